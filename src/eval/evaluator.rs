//! One evaluation, from the board to the score.

use super::calibration::Correction;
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
    /// The mover's expected lead, in steps of [`Score`].
    #[inline(always)]
    pub(crate) fn score<I: Isa>(self, isa: I, board: Board, indices: &Indices) -> i32 {
        // Each stage gets a function of its own, in which its terms are constants.
        macro_rules! score_in {
            ($stage:expr) => {
                isa.outlined(
                    #[inline(always)]
                    move || {
                        let (moves, replies) = (isa.moves_and_one_way(board), isa.moves(board.swapped()));
                        if moves.0 | replies == 0 {
                            return board.final_score() * Score::DISC;
                        }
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
