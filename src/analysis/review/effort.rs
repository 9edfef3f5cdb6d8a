//! How hard a review searches.
//!
//! Every position is searched in round 0. Round 1 confirms a mistake, and later rounds go to the moves at which the lead
//! changes hands. Each round is deeper than the one before.

use std::time::Duration;

use web_time::Instant;

use crate::board::Board;
use crate::search::{Goal, Limits};

/// The search time for a game when no limit is given. It leaves a second of the promised five for a slow machine.
const DEFAULT_TIME: Duration = Duration::from_secs(4);
/// What [`Effort::Counted`] takes for a second: about the speed of a midgame search on one recent core.
const NODES_PER_SECOND: f64 = 7e6;
/// Positions are solved from some number of empty squares between these: the more effort, the earlier. A move that may
/// have decided the game gets the most.
const LEAST_SOLVED: u32 = 14;
const MOST_SOLVED: u32 = 20;
/// Under [`Effort::Total`], a mistake with up to this many empty squares is confirmed by a search to the end.
pub(super) const CONFIRMED_TO_THE_END: u32 = 24;
/// The confidence of a search to the end that confirms a mistake. It takes about a tenth of the time of a solve.
const CONFIDENCE: u8 = 87;
/// The confidence of the rounds after that, under a depth limit. More depth alone seldom brings back a pruned move.
pub(super) const WARY: u8 = 95;
/// A wary search of this depth takes about a tenth of a second, which the few moves that decide a game are worth.
const CHEAP_DEPTH: u32 = 16;
/// Round 0 gets one part in this many of the total time, and is shared as if there were at least so many positions.
const FIRST_ROUND_PARTS: u32 = 8;
const LEAST_POSITIONS: usize = 8;
/// Each round has this many times the time or the nodes of the one before.
const GROWTH: u32 = 3;

/// How hard to search.
#[derive(Clone, Debug)]
pub(crate) enum Effort {
    /// Solve the endgame, and share what is left of this time among the other positions.
    Total(Duration),
    /// The same, with the time counted in nodes, so that on one thread the review is always the same.
    Counted(Duration),
    /// The same limits for the first search of each position.
    Each(Limits),
}

impl Effort {
    /// The effort that a user's limits, which may be none, ask for.
    pub(crate) fn new(limits: Limits) -> Self {
        if limits.is_bounded() { Self::Each(limits) } else { Self::Total(DEFAULT_TIME) }
    }
}

/// An effort, as it is spent on one game.
pub(super) struct Budget<'a> {
    effort: &'a Effort,
    started: Instant,
    /// The nodes searched so far.
    pub(super) nodes: u64,
    /// The positions that round 0 will not solve.
    unsolved: u32,
}

impl<'a> Budget<'a> {
    pub(super) fn new(effort: &'a Effort, boards: impl Iterator<Item = Board>) -> Self {
        let unsolved = boards.filter(|&board| empties(board) > MOST_SOLVED).count().max(LEAST_POSITIONS) as u32;
        Self { effort, started: Instant::now(), nodes: 0, unsolved }
    }

    pub(super) fn limits(&self, board: Board, round: u32) -> Limits {
        let empties = empties(board);
        match *self.effort {
            Effort::Total(_) | Effort::Counted(_) if empties <= MOST_SOLVED => Limits::solve(),
            Effort::Total(_) | Effort::Counted(_) if empties <= CONFIRMED_TO_THE_END && round == 1 => {
                to_the_end(Limits::default())
            }
            Effort::Total(total) => Limits::time(self.time(total, round)),
            Effort::Counted(total) => Limits::nodes((self.time(total, round).as_secs_f64() * NODES_PER_SECOND) as u64),
            Effort::Each(ref first) => {
                let limits = Limits {
                    depth: first.depth.map(|depth| deeper(depth, round)),
                    time: first.time.map(|time| time.saturating_mul(GROWTH.pow(round))),
                    nodes: first.nodes.map(|nodes| nodes.saturating_mul(GROWTH.pow(round).into())),
                    ..first.clone()
                };
                let by_depth = first.depth.map_or(0, |depth| depth.saturating_add(1).saturating_mul(2));
                let solved = if round > 1 { MOST_SOLVED } else { by_depth.clamp(LEAST_SOLVED, MOST_SOLVED) };
                // A selective search to the end costs about as much as one of this depth, and is wrong far less often.
                let reaches_the_end = |depth: u32| depth < empties && empties <= (2 * depth).min(depth / 2 + 18);
                if empties <= solved {
                    Limits { goal: Goal::Solve, depth: None, ..limits }
                } else if round > 0 && limits.depth.is_some_and(reaches_the_end) {
                    to_the_end(limits)
                } else if round > 1 && limits.depth.is_some_and(|depth| depth <= CHEAP_DEPTH) {
                    Limits { confidence: limits.confidence.or(Some(WARY)), ..limits }
                } else {
                    limits
                }
            }
        }
    }

    /// Whether a move's two positions can be searched in a round that no mistake is waiting for.
    pub(super) fn affords(&self, round: u32, decides: bool) -> bool {
        match *self.effort {
            // A third search is kept in hand, for a mistake that these two may bring to light.
            Effort::Total(total) | Effort::Counted(total) => {
                (decides || round <= 2) && self.spent() + 3 * self.time(total, round) < total
            }
            Effort::Each(ref first) => {
                let is_cheap = |depth: u32| deeper(depth, round) <= (depth.min(CHEAP_DEPTH) * 2 + 2).min(CHEAP_DEPTH);
                decides && (round == 2 || first.depth.is_some_and(is_cheap))
            }
        }
    }

    fn spent(&self) -> Duration {
        match self.effort {
            Effort::Counted(_) => Duration::from_secs_f64(self.nodes as f64 / NODES_PER_SECOND),
            _ => self.started.elapsed(),
        }
    }

    fn time(&self, total: Duration, round: u32) -> Duration {
        let first = (total / FIRST_ROUND_PARTS / self.unsolved).max(Duration::from_millis(1));
        first.saturating_mul(GROWTH.saturating_pow(round))
    }
}

/// The depth of a round. A shallow search is cheap and often wrong, so it is overruled by a much deeper one.
fn deeper(depth: u32, round: u32) -> u32 {
    depth.saturating_add(2 * round + if round > 0 && depth <= 10 { 2 } else { 0 })
}

fn to_the_end(limits: Limits) -> Limits {
    Limits { goal: Goal::Solve, depth: None, confidence: limits.confidence.or(Some(CONFIDENCE)), ..limits }
}

fn empties(board: Board) -> u32 {
    board.empties().len() as u32
}
