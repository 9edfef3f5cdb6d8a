//! A position's score without search.
//!
//! The score is a sum of weights, one for what each of 46 patterns of squares holds and a few for the legal moves of
//! both sides. Everything is an integer, so every CPU agrees.

pub(crate) mod layout;
pub(crate) mod pattern;
pub(crate) mod phase;
pub(crate) mod spread;
mod weights;

pub(crate) use pattern::Indices;
pub(crate) use weights::Weights;
pub use weights::WeightsError;

use crate::board::isa::Isa;
use crate::board::{Board, Score};

/// The largest estimate. Only a finished game scores 64 discs.
const LIMIT: i32 = 63 * Score::DISC;

/// The weights for positions with one number of empty squares.
#[derive(Clone, Copy)]
pub(crate) struct Evaluator<'a> {
    slots: &'a [i16; layout::SLOTS],
}

impl Evaluator<'_> {
    /// The mover's expected lead, in steps of [`Score`]. `moves` are the mover's legal squares.
    #[inline(always)]
    pub(crate) fn score<I: Isa>(self, isa: I, board: Board, moves: u64, indices: &Indices) -> i32 {
        let replies = isa.moves(board.swapped());
        if moves | replies == 0 {
            return board.final_score() * Score::DISC;
        }
        let mut sum = 0;
        layout::for_each_slot(
            board,
            moves,
            replies,
            indices,
            #[inline(always)]
            |slot| sum += i32::from(self.slots[slot]),
        );
        sum.clamp(-LIMIT, LIMIT)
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
    use crate::board::Symmetry;
    use crate::board::isa::Portable;
    use crate::board::reference::random_games;

    #[test]
    fn every_image_of_a_board_has_the_same_score() {
        let weights = Weights::embedded();
        let mut scores = std::collections::HashSet::new();
        for game in random_games(5).take(20) {
            for board in game.plies().iter().map(|ply| ply.before.board()) {
                let score = weights.score(Portable, board);
                scores.insert(score);
                for symmetry in Symmetry::ALL {
                    assert_eq!(weights.score(Portable, board.transformed(symmetry)), score, "{board:?}");
                }
            }
        }
        assert!(scores.len() > 500, "only {} different scores", scores.len());
    }
}
