//! The evaluation of all the children of a board together.
//!
//! One evaluation is a chain of steps that each wait for the last, and several of them for memory. Here a step is done
//! for every child before the next begins, so the waits overlap.

use bytemuck::Zeroable;

use super::evaluation::Evaluation;
use super::network::{self, Features};
use super::pattern::Indices;
use super::stage::with_terms_of;
use super::terms::{MoveTerms, Terms};
use super::weights::Weights;
use crate::board::isa::Isa;
use crate::board::{Bitboard, Board, Square};
use crate::sys::memory::prefetch;

/// What is known of a child between the steps.
#[derive(Clone, Copy)]
struct Child {
    indices: Indices,
    features: Features,
    move_terms: MoveTerms,
    board: Board,
    is_over: bool,
    evaluation: Evaluation,
}

/// Room for a child on each square. Unlike an array on the stack it needs no clearing.
pub(crate) struct Batch([Child; 64]);

impl Batch {
    pub(crate) fn new() -> Box<Self> {
        let child = Child {
            indices: Indices::of(Board::START),
            features: Features::zeroed(),
            move_terms: MoveTerms::default(),
            board: Board::START,
            is_over: false,
            evaluation: Evaluation::default(),
        };
        Box::new(Self([child; _]))
    }

    /// Each of a board's `moves`, with the evaluation of the position after it. There must be at least one.
    #[inline(always)]
    pub(crate) fn evaluate<I: Isa>(
        &mut self,
        isa: I,
        weights: &Weights,
        board: Board,
        moves: Bitboard,
    ) -> impl Iterator<Item = (Square, Evaluation)> {
        let (evaluator, children) = (weights.evaluator(board.empties().len() - 1), &mut self.0[..moves.len()]);
        with_terms_of!(evaluator.stage, STAGE => isa.outlined(
            #[inline(always)]
            || {
                let indices = Indices::of(board);
                for (child, square) in children.iter_mut().zip(moves) {
                    let flips = isa.flips(board, square.index());
                    child.board = board.after(square.index(), flips);
                    child.indices = indices.after(square.index(), flips);
                }
                for child in children.iter_mut() {
                    let (moves, replies) = (isa.moves_and_one_way(child.board), isa.moves(child.board.swapped()));
                    child.is_over = moves.0 | replies == 0;
                    child.move_terms = MoveTerms::new(child.board, moves, replies, &child.indices);
                    // From memory a slot's number is one load, where a vector's lane would take a shuffle.
                    std::hint::black_box(&*child).terms().for_each_scattered(
                        STAGE,
                        #[inline(always)]
                        |slot| prefetch(&evaluator.slots.0[slot]),
                    );
                }
                for child in children.iter_mut() {
                    child.features = network::features(STAGE, evaluator.slots, &child.terms());
                }
                for child in children.iter_mut() {
                    child.evaluation = match child.is_over {
                        true => Evaluation::of_finished(child.board),
                        false => evaluator.of_features(isa, &child.features),
                    };
                }
            },
        ));
        moves.zip(children.iter().map(|child| child.evaluation))
    }
}

impl Child {
    #[inline(always)]
    fn terms(&self) -> Terms<'_> {
        Terms { indices: &self.indices, move_terms: &self.move_terms }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Tier;
    use crate::board::isa::{Portable, with_isa};
    use crate::board::reference::random_games;

    #[test]
    fn children_get_the_same_evaluations_together_as_alone() {
        let (weights, mut batch, mut finished) = (Weights::embedded(), Batch::new(), 0);
        for game in random_games(6).take(10) {
            for board in game.plies().iter().map(|ply| ply.before.board()).filter(|board| !board.must_pass()) {
                let alone: Vec<_> =
                    board.children().map(|(at, child)| (at, weights.evaluate(Portable, child))).collect();
                finished += board.children().filter(|(_, child)| child.is_over()).count();
                for tier in Tier::available() {
                    let together: Vec<_> =
                        with_isa!(tier, isa => batch.evaluate(isa, &weights, board, board.legal_moves()).collect());
                    assert_eq!(together, alone, "{tier} on {board:?}");
                }
            }
        }
        assert!(finished >= 10);
    }
}
