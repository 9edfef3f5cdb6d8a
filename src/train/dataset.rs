//! Labelled positions from self-play games.
//!
//! Games stay packed in memory, at about 200 bytes each, and are replayed a few at a time.

use std::fs::File;
use std::path::PathBuf;

use super::games::{self, Choice, Packed};
use super::{TrainError, in_file};
use crate::board::Board;

/// One game in this many is held out. Its checksum decides, so it stays held out whatever other games there are.
const HELD_OUT: u32 = 50;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sample {
    pub(super) board: Board,
    /// In discs.
    pub(super) label: f32,
}

#[derive(Default)]
pub(crate) struct Dataset {
    pub(super) training: Vec<Packed>,
    pub(super) held_out: Vec<Packed>,
}

impl Dataset {
    pub(crate) fn read(paths: &[PathBuf]) -> Result<Self, TrainError> {
        let mut dataset = Self::default();
        for path in paths {
            let file = File::open(path).map_err(in_file(path))?;
            let keep = |game: Packed| match game.checksum() % HELD_OUT {
                0 => dataset.held_out.push(game),
                _ => dataset.training.push(game),
            };
            games::read(&file, keep).map_err(in_file(path))?;
        }
        Ok(dataset)
    }
}

/// A game's scored positions, last first. A label is the search's score blended with the next label, which has the
/// share `hindsight`, unless a random move comes between. The position after an unplayed move has only its own score.
pub(super) fn samples(game: &Packed, hindsight: f32) -> impl Iterator<Item = Sample> {
    let turns: Vec<_> = game.replay().collect();
    let mut later = None;
    turns.into_iter().rev().filter_map(move |(board, turn, alternates)| {
        let score = turn.score.as_f64() as f32;
        if turn.choice == Choice::Unplayed {
            return Some(Sample { board: board.play(turn.square).ok()?, label: -score });
        }
        let label = match (turn.choice, later.take()) {
            (Choice::Blind, _) => return None,
            (Choice::Best, Some(later)) => score + hindsight * (later - score),
            _ => score,
        };
        later = Some(if alternates { -label } else { label });
        Some(Sample { board, label })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Score;
    use crate::train::games::Turn;

    #[test]
    fn labels_look_ahead_past_unplayed_moves_as_far_as_the_next_random_one() {
        let turns = [
            ("f5", Choice::Blind, 0),
            ("d6", Choice::Best, 2),
            ("c3", Choice::Stray, -6),
            ("g5", Choice::Unplayed, 7),
            ("d3", Choice::Best, 10),
            ("c4", Choice::Best, -20),
        ];
        let turns = turns.map(|(square, choice, discs)| Turn {
            square: square.parse().unwrap(),
            choice,
            score: Score::from_discs(discs),
        });
        let labels: Vec<f32> = samples(&Packed::new(&turns), 0.5).map(|sample| sample.label).collect();
        assert_eq!(labels, [-20.0, 15.0, -7.0, -6.0, 4.0]);
    }
}
