//! How deep and how carefully a position is searched.

use super::{few, params};
use crate::board::{Board, Score};

/// Beyond every score.
pub(super) const INFINITY: i32 = 65 * Score::DISC;

/// How much a search may prune, from the most to none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Level(pub(super) u8);

impl Level {
    pub(super) const BOLDEST: Self = Self(0);
    pub(super) const UNPRUNED: Self = Self(5);
    /// The chance, in percent, that a normal error stays within each level's margin.
    const CONFIDENCE: [u8; 6] = [73, 87, 95, 98, 99, 100];

    /// The most selective level that keeps this confidence.
    pub(super) fn keeping(confidence: u8) -> Self {
        Self::CONFIDENCE.iter().position(|&kept| kept >= confidence).map_or(Self::UNPRUNED, |level| Self(level as u8))
    }

    pub(super) fn confidence(self) -> u8 {
        Self::CONFIDENCE[usize::from(self.0)]
    }
}

/// A depth and a level. The depth never exceeds the empties, and equals them in a solve. More is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Aim {
    pub(super) depth: i32,
    pub(super) level: Level,
}

impl Aim {
    #[inline(always)]
    pub(super) fn less(self, plies: i32) -> Self {
        Self { depth: self.depth - plies, ..self }
    }

    #[inline(always)]
    pub(super) fn solves(self, board: Board) -> bool {
        self.depth >= empties(board)
    }

    /// Whether a solve with this aim is large enough for the shared table.
    #[inline(always)]
    pub(super) fn is_tabled(self) -> bool {
        self.depth > few::MOST_EMPTIES as i32 || self.level < Level::UNPRUNED && self.depth >= params::probcut_empties()
    }

    /// Whether a result with this aim will do for a search with the other.
    #[inline(always)]
    pub(super) fn covers(self, other: Self) -> bool {
        self.depth >= other.depth && self.level >= other.level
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
