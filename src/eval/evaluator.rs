//! One evaluation, from the board to the score.

use super::calibration::Correction;
use super::evaluation::Evaluation;
use super::network::{self, Features, Head, Slots};
use super::pattern::Indices;
use super::stage::Stage;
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
        // Each set of terms gets a function of its own, in which they are constants.
        macro_rules! evaluate_in {
            ($stage:expr) => {
                isa.outlined(
                    #[inline(always)]
                    move || {
                        let (moves, replies) = (isa.moves_and_one_way(board), isa.moves(board.swapped()));
                        if moves.0 | replies == 0 {
                            return Evaluation::of_finished(board);
                        }
                        let terms = Terms { indices, move_terms: &MoveTerms::new(board, moves, replies, indices) };
                        self.of_features(isa, &network::features($stage, self.slots, &terms))
                    },
                )
            };
        }
        if self.stage.has_all_terms() { evaluate_in!(Stage::Early) } else { evaluate_in!(Stage::Late) }
    }

    #[inline(always)]
    pub(super) fn of_features<I: Isa>(self, isa: I, features: &Features) -> Evaluation {
        let score = self.correction.apply(self.head.score(isa, features));
        Evaluation { score, uncertainty: self.head.uncertainty(isa, features) }
    }
}
