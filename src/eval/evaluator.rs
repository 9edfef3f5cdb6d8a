//! One evaluation, from the board to the score.

use super::calibration::Correction;
use super::evaluation::Evaluation;
use super::network::{self, Features, Head, Slots};
use super::pattern::Indices;
use super::stage::{Stage, with_terms_of};
use super::terms::{MoveTerms, Terms};
use crate::board::Board;
use crate::board::isa::Isa;

/// The weights for positions with one number of empty squares.
#[derive(Clone, Copy)]
pub(crate) struct Evaluator<'a> {
    pub(super) stage: Stage,
    pub(super) slots: &'a Slots,
    pub(super) head: &'a Head,
    pub(super) correction: Correction,
}

impl Evaluator<'_> {
    #[inline(always)]
    pub(crate) fn evaluate<I: Isa>(self, isa: I, board: Board, indices: &Indices) -> Evaluation {
        with_terms_of!(self.stage, STAGE => isa.outlined(
            #[inline(always)]
            move || {
                let (moves, replies) = (isa.moves_and_one_way(board), isa.moves(board.swapped()));
                if moves.0 | replies == 0 {
                    return Evaluation::of_finished(board);
                }
                let terms = Terms { indices, move_terms: &MoveTerms::new(board, moves, replies, indices) };
                self.of_features(isa, &network::features(STAGE, self.slots, &terms))
            },
        ))
    }

    #[inline(always)]
    pub(super) fn of_features<I: Isa>(self, isa: I, features: &Features) -> Evaluation {
        let score = self.correction.apply(self.head.score(isa, features));
        Evaluation { score, uncertainty: self.head.uncertainty(isa, features) }
    }
}
