//! A position's score without search.
//!
//! What some patterns of squares hold, and what moves both sides have, picks rows of small numbers, and a narrow
//! network turns their sums into a score. Everything is an integer, so every CPU agrees.

pub(crate) mod calibration;
pub(crate) mod layout;
pub(crate) mod network;
pub(crate) mod pattern;
pub(crate) mod terms;
mod weights;

pub(crate) use pattern::Indices;
pub(crate) use weights::Weights;
pub use weights::WeightsError;

use crate::board::isa::Isa;
use crate::board::{Board, Score};
use calibration::Correction;
use network::{Head, Slots};
use terms::Terms;

/// Each part of the game has a network of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// This one orders the solver's moves. It leaves out the terms that tell little near the end, and is quicker.
    Late,
    Early,
}

impl Stage {
    pub(crate) const ALL: [Self; 2] = [Self::Late, Self::Early];

    #[inline(always)]
    pub(crate) fn of(empties: usize) -> Self {
        if empties < 20 { Self::Late } else { Self::Early }
    }
}

/// The weights for positions with one number of empty squares.
#[derive(Clone, Copy)]
pub(crate) struct Evaluator<'a> {
    stage: Stage,
    slots: &'a Slots,
    head: &'a Head,
    correction: Correction,
}

impl Evaluator<'_> {
    /// The mover's expected lead, in steps of [`Score`]. `moves` are the mover's legal squares.
    #[inline(always)]
    pub(crate) fn score<I: Isa>(self, isa: I, board: Board, moves: u64, indices: &Indices) -> i32 {
        let replies = isa.moves(board.swapped());
        if moves | replies == 0 {
            return board.final_score() * Score::DISC;
        }
        // Each stage gets a function of its own, in which its terms are constants.
        macro_rules! score_in {
            ($stage:expr) => {
                isa.outlined(
                    #[inline(always)]
                    move || {
                        let terms = Terms::new(board, moves, replies, indices);
                        self.correction.apply(self.head.score(isa, &network::features($stage, self.slots, &terms)))
                    },
                )
            };
        }
        match self.stage {
            Stage::Late => score_in!(Stage::Late),
            Stage::Early => score_in!(Stage::Early),
        }
    }
}

impl Weights {
    /// The score of a board about which nothing is known yet.
    #[inline(always)]
    pub(crate) fn score<I: Isa>(&self, isa: I, board: Board) -> i32 {
        self.evaluator(board.empties().len()).score(isa, board, isa.moves(board), &Indices::of(board))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::isa::{Portable, with_isa};
    use crate::board::reference::random_games;
    use crate::board::{Symmetry, Tier};

    #[test]
    fn every_image_of_a_board_has_the_same_score_on_every_instruction_set() {
        let weights = Weights::embedded();
        let mut scores = std::collections::HashSet::new();
        for game in random_games(5).take(20) {
            for board in game.plies().iter().map(|ply| ply.before.board()) {
                let score = weights.score(Portable, board);
                scores.insert(score);
                for (symmetry, tier) in Symmetry::ALL.into_iter().zip(Tier::available().collect::<Vec<_>>().repeat(8)) {
                    let image = board.transformed(symmetry);
                    assert_eq!(with_isa!(tier, isa => weights.score(isa, image)), score, "{tier} on {board:?}");
                }
            }
        }
        assert!(scores.len() > 500, "only {} different scores", scores.len());
    }
}
