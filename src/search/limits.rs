//! What a search is asked to do, and what ends it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::board::Score;

/// The longest time that a flag, a command or a clock may give: about thirty years.
pub(crate) const MAX_SECONDS: f64 = 1e9;

/// How far a search wants to go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Deepen until a limit is reached. A depth is nominal plies, and solves only if they reach the end of the game.
    #[default]
    Analyse,
    /// Choose a move. As `Analyse`, but a depth is a measure of effort: the search may follow some lines further and
    /// others less far, and near the end it stretches to a solve of about the same cost.
    Play,
    /// Prove the final score as soon as possible.
    Solve,
    /// Prove only whether the game is won, drawn or lost.
    Outcome,
}

/// The mover's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// Time left.
    pub remaining: Duration,
    /// Time added after each move.
    pub increment: Duration,
    /// Moves that `remaining` must last, when that is not the rest of the game.
    pub moves_to_go: Option<u32>,
    /// Time for each move once `remaining` has run out.
    pub overtime: Duration,
}

impl Clock {
    /// A clock with this much left for the rest of the game, and this much added after each move.
    pub fn new(remaining: Duration, increment: Duration) -> Self {
        Self { remaining, increment, ..Self::default() }
    }
}

/// The request for one search. The first limit reached ends it. With none it runs until the position is solved or it
/// is stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// How far to go.
    pub goal: Goal,
    /// Plies to look ahead. A pass is not counted.
    pub depth: Option<u32>,
    /// Positions to visit.
    pub nodes: Option<u64>,
    /// Time for this search.
    pub time: Option<Duration>,
    /// A clock from which the engine takes its own share of time.
    pub clock: Option<Clock>,
    /// How many of the best moves get a score. `usize::MAX` is all of them.
    pub multipv: usize,
    /// The scores of interest, both ends left out. A score outside them comes back as a bound.
    pub window: Option<(Score, Score)>,
    /// Prune no more than keeps this confidence in each cut, in percent. At 100 nothing is pruned. A solve that was
    /// asked for, by the goal or the depth, ends at the first pass that reaches it.
    pub confidence: Option<u8>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            goal: Goal::Analyse,
            depth: None,
            nodes: None,
            time: None,
            clock: None,
            multipv: 1,
            window: None,
            confidence: None,
        }
    }
}

impl Limits {
    /// Look this many plies ahead.
    pub fn depth(plies: u32) -> Self {
        Self { depth: Some(plies), ..Self::default() }
    }

    /// Visit about this many positions.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// Search for this long.
    pub fn time(time: Duration) -> Self {
        Self { time: Some(time), ..Self::default() }
    }

    /// Prove the final score, however long that takes.
    pub fn solve() -> Self {
        Self { goal: Goal::Solve, ..Self::default() }
    }

    /// The same limits, scoring the best `moves` moves.
    pub fn with_multipv(self, moves: usize) -> Self {
        Self { multipv: moves, ..self }
    }

    /// Whether a depth, a node count, a time or a clock is set.
    pub fn is_bounded(&self) -> bool {
        self.depth.is_some() || self.is_rationed()
    }

    /// Whether a node count, a time or a clock may cut the search short.
    pub(super) fn is_rationed(&self) -> bool {
        self.nodes.is_some() || self.time.is_some() || self.clock.is_some()
    }
}

/// Ends a search from another thread. Clones share one flag, which stays raised.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// A flag that has not been raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes every search that was given this flag return its best move so far, within a few milliseconds.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the flag has been raised.
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
