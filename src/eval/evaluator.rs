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
