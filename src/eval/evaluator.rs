//! One evaluation, from the board to the score.

use super::calibration::Correction;
use super::evaluation::{Evaluation, Uncertainty};
use super::network::{self, Head, Slots};
use super::pattern::Indices;
use super::stage::Stage;
use super::terms::Terms;
use crate::board::isa::Isa;
use crate::board::{Board, Score};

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
                            return Evaluation {
                                score: board.final_score() * Score::DISC,
                                uncertainty: Uncertainty::default(),
                            };
                        }
                        let terms = Terms::new(board, moves, replies, indices);
                        let features = network::features($stage, self.slots, &terms);
                        let score = self.correction.apply(self.head.score(isa, &features));
                        Evaluation { score, uncertainty: self.head.uncertainty(isa, &features) }
                    },
                )
            };
        }
        if self.stage.has_all_terms() { evaluate_in!(Stage::Early) } else { evaluate_in!(Stage::Late) }
    }
}
