//! The search's small vocabulary: how deep and how selectively a position is searched, and at what kind of node.

use super::params;
use crate::board::{Board, Score};

/// Beyond every score.
pub(super) const INFINITY: i32 = 65 * Score::DISC;
/// Stands for no square in packed storage.
pub(super) const NO_SQUARE: u8 = 64;

/// Alpha and beta. A score that is not strictly between them comes back as a bound.
pub(super) type Window = (i32, i32);

pub(super) trait NodeType {
    const PV: bool;
}

/// A node on the principal variation, which has an open window and prunes nothing.
pub(super) struct Pv;
/// Any other node. It has a null window, so it asks only whether the score exceeds alpha.
pub(super) struct NonPv;

impl NodeType for Pv {
    const PV: bool = true;
}

impl NodeType for NonPv {
    const PV: bool = false;
}

pub(super) trait Phase {
    const ENDGAME: bool;
}

/// A search that stops short of the end of the game, and evaluates its leaves.
pub(super) struct Midgame;
/// A solve, whose depth is the number of empty squares.
pub(super) struct Endgame;

impl Phase for Midgame {
    const ENDGAME: bool = false;
}

impl Phase for Endgame {
    const ENDGAME: bool = true;
}

/// How much a search may prune. A greater value prunes less, and so is trusted more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Selectivity(pub(super) u8);

impl Selectivity {
    pub(super) const MAX: Self = Self(0);
    pub(super) const NONE: Self = Self(5);
    /// The chance, in percent, that a normal error stays within each level's margin.
    const CONFIDENCE: [u8; 6] = [73, 87, 95, 98, 99, 100];

    /// The most selective level that keeps this confidence.
    pub(super) fn keeping(confidence: u8) -> Self {
        Self::CONFIDENCE.iter().position(|&kept| kept >= confidence).map_or(Self::NONE, |level| Self(level as u8))
    }

    pub(super) fn confidence(self) -> u8 {
        Self::CONFIDENCE[usize::from(self.0)]
    }
}

/// The plies never exceed the empties, and equal them in a solve. A greater value is trusted more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SearchDepth {
    pub(super) plies: i32,
    pub(super) selectivity: Selectivity,
}

impl SearchDepth {
    #[inline(always)]
    pub(super) fn less(self, plies: i32) -> Self {
        Self { plies: self.plies - plies, ..self }
    }

    #[inline(always)]
    pub(super) fn solves(self, board: Board) -> bool {
        self.plies >= empties(board)
    }

    #[inline(always)]
    pub(super) fn is_selective(self) -> bool {
        self.selectivity != Selectivity::NONE
    }

    /// By how much a move has to beat the best so far on this board, if it is to replace it.
    #[inline(always)]
    pub(super) fn tie_margin(self, board: Board) -> i32 {
        if self.is_selective() && !self.solves(board) { params::tie_margin() } else { 0 }
    }

    /// Whether a result of this depth will do for a search of the other.
    #[inline(always)]
    pub(super) fn covers(self, other: Self) -> bool {
        self.plies >= other.plies && self.selectivity >= other.selectivity
    }
}

#[inline(always)]
pub(super) fn empties(board: Board) -> i32 {
    board.empties().len() as i32
}

/// The highest final score that does not exceed `score`. Final scores are even numbers of discs.
#[inline(always)]
pub(super) fn even_floor(score: i32) -> i32 {
    score & -(2 * Score::DISC)
}

/// Mixes a board into 64 bits, the same on every CPU.
#[inline(always)]
pub(super) fn hash(board: Board) -> u64 {
    let fold = |word: u64, factor: u64| {
        let product = u128::from(word) * u128::from(factor);
        product as u64 ^ (product >> 64) as u64
    };
    fold(board.mover, 0x9e37_79b9_7f4a_7c15).wrapping_add(fold(board.opponent, 0xd6e8_feb8_6659_fd93))
}

/// Which of so many `buckets` a hash falls in.
#[inline(always)]
pub(super) fn bucket_of(hash: u64, buckets: usize) -> usize {
    ((u128::from(hash) * buckets as u128) >> 64) as usize
}
