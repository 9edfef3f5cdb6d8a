//! What is proven of a final score, kept apart from what is estimated.
//!
//! There is no conversion from a score. A proof comes from the rules, from a finished and unpruned search, which only
//! the parent module can vouch for, or from a file that stored one.

use std::ops::Neg;

use crate::board::{Board, Discs, Score};

/// The final score under perfect play lies in this range, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Proof {
    lower: i8,
    upper: i8,
}

impl Proof {
    pub(crate) const UNKNOWN: Self = Self { lower: -64, upper: 64 };

    /// What the rules say with no search: the result if the game is over, and otherwise nothing.
    pub(crate) fn by_rule(board: Board) -> Self {
        let score = board.final_score() as i8;
        if board.is_over() { Self { lower: score, upper: score } } else { Self::UNKNOWN }
    }

    /// An exact score that was proven before it was stored.
    pub(crate) fn from_stored(score: Discs) -> Self {
        Self { lower: score as i8, upper: score as i8 }
    }

    /// The same for two bounds. Any that lies beyond 64 discs says nothing.
    pub(crate) fn from_stored_bounds(lower: Discs, upper: Discs) -> Self {
        Self { lower: lower.clamp(-64, 64) as i8, upper: upper.clamp(-64, 64) as i8 }
    }

    /// The fail-soft `score` of a finished, unpruned search to the end of the game.
    pub(super) fn from_solve(score: i32, (alpha, beta): (i32, i32)) -> Self {
        // Final scores are even, so a bound between two rounds down.
        let discs = score.div_euclid(Score::DISC).clamp(-64, 64) as i8 & !1;
        Self { lower: if score > alpha { discs } else { -64 }, upper: if score < beta { discs } else { 64 } }
    }

    /// The same for one that stopped short of the end. That proves only a wipe-out, since no estimate reaches 64.
    pub(super) fn from_midgame(score: i32, window: (i32, i32)) -> Self {
        match Score(score) {
            Score::MAX => Self::from_solve(score, window).at_least(),
            Score::MIN => Self::from_solve(score, window).at_most(),
            _ => Self::UNKNOWN,
        }
    }

    /// The proof of a position, from that of every legal move. One lost move cannot prove a loss.
    pub(crate) fn of_position(moves: impl IntoIterator<Item = Self>) -> Self {
        let higher = |a: Self, b: Self| Self { lower: a.lower.max(b.lower), upper: a.upper.max(b.upper) };
        moves.into_iter().reduce(higher).unwrap_or(Self::UNKNOWN)
    }

    /// What two proofs of one score show together.
    pub(crate) fn and(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// What holds whichever of the two does.
    pub(crate) fn or(self, other: Self) -> Self {
        Self { lower: self.lower.min(other.lower), upper: self.upper.max(other.upper) }
    }

    /// The lower bound alone.
    pub(crate) fn at_least(self) -> Self {
        Self { upper: 64, ..self }
    }

    /// The upper bound alone.
    pub(crate) fn at_most(self) -> Self {
        Self { lower: -64, ..self }
    }

    pub(crate) fn lower(self) -> Discs {
        self.lower.into()
    }

    pub(crate) fn upper(self) -> Discs {
        self.upper.into()
    }

    /// Whether the score is above `bound`, if that is proven either way.
    pub(crate) fn is_above(self, bound: Discs) -> Option<bool> {
        (self.lower() > bound || self.upper() <= bound).then_some(self.lower() > bound)
    }

    pub(crate) fn exact(self) -> Option<Discs> {
        (self.lower == self.upper).then_some(self.lower())
    }
}

/// The same for the other side.
impl Neg for Proof {
    type Output = Self;

    fn neg(self) -> Self {
        Self { lower: -self.upper, upper: -self.lower }
    }
}
