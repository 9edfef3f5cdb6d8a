//! What the network says of a position.

use crate::board::{Board, Score};

/// A static score, and how far to trust it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Evaluation {
    /// The mover's expected lead, in steps of [`Score`].
    pub(crate) score: i32,
    pub(crate) uncertainty: Uncertainty,
}

impl Evaluation {
    #[inline(always)]
    pub(super) fn of_finished(board: Board) -> Self {
        Self { score: board.final_score() * Score::DISC, uncertainty: Uncertainty::default() }
    }
}

/// How much further a search is expected to move a score than is usual with so many empty squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Uncertainty(pub(crate) i8);

impl Uncertainty {
    /// The steps that make it twice as far.
    pub(crate) const STEPS: i32 = 128;
    /// No score is trusted more than this.
    const LEAST: i32 = -72;

    #[inline(always)]
    pub(super) fn new(steps: i32) -> Self {
        Self(steps.clamp(Self::LEAST, i8::MAX.into()) as i8)
    }

    /// What a `usual` margin or deviation becomes.
    #[inline(always)]
    pub(crate) fn scale(self, usual: i32) -> i32 {
        usual + usual * i32::from(self.0) / Self::STEPS
    }
}
