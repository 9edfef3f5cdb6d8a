//! The depth, node and time limits that flags and commands have set, and the request that they make for one search.

use std::time::Duration;

use super::clocks::Allowance;
use crate::board::{Board, Score};
use crate::search::{Goal, Limits};

/// The length of a search that nothing else limits.
const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// The same for all the positions of a game together.
const REVIEW_TIME: Duration = Duration::from_secs(5);
/// A game is learned at the depth of play, kept within these bounds: deep enough to be worth playing from, and over in
/// seconds. With no depth it is learned at the lower one.
const LEARNING_DEPTHS: (u32, u32) = (12, 18);
/// No game is longer.
const MAX_DEPTH: u32 = 64;

#[derive(Clone, Debug)]
pub(crate) struct Strength {
    limits: Limits,
    /// With this many empties or fewer, the depth gives way to an exact solve.
    exact_empties: u32,
    /// The scores of interest. One at either end or beyond comes back as a bound.
    pub(crate) window: (Score, Score),
}

impl Strength {
    pub(crate) fn new(limits: &Limits) -> Self {
        let limits = Limits { goal: Goal::Play, ..limits.clone() };
        Self { limits, exact_empties: 0, window: (Score::MIN, Score::MAX) }
    }

    /// Sets the midgame depth. The engine chooses when to solve.
    pub(crate) fn set_depth(&mut self, plies: u32) {
        (self.limits.depth, self.exact_empties) = (Some(plies.clamp(1, MAX_DEPTH)), 0);
    }

    /// Sets a level as Edax has it: a depth, and exact scores at least as early as its users count on them.
    pub(crate) fn set_level(&mut self, level: u32) {
        self.set_depth(level);
        self.exact_empties = match level {
            0..=10 => 2 * level,
            11..=18 => 21,
            19..=24 => 24,
            25..=29 => 27,
            30..=35 => 30,
            36..=59 => level - 6,
            60.. => MAX_DEPTH,
        };
    }

    /// The request for one search. A time for each move replaces the one from the flags.
    pub(super) fn limits(&self, board: Board, allowance: Allowance) -> Limits {
        let mut limits = self.limits_for_pondering(board);
        limits.time = self.limits.time;
        match allowance {
            Allowance::Clock(clock) => limits.clock = Some(clock),
            Allowance::Time(time) => limits.time = Some(time),
            Allowance::Free if !limits.is_bounded() => limits.time = Some(DEFAULT_TIME),
            Allowance::Free => {}
        }
        limits
    }

    /// The request for a search that the opponent's move will end.
    pub(super) fn limits_for_pondering(&self, board: Board) -> Limits {
        let window =
            Some(self.window).filter(|&(alpha, beta)| alpha < beta && (alpha, beta) != (Score::MIN, Score::MAX));
        let limits = Limits { time: None, window, ..self.limits.clone() };
        if board.empties().len() as u32 <= self.exact_empties {
            return Limits { goal: Goal::Solve, depth: Some(MAX_DEPTH), ..limits };
        }
        limits
    }

    pub(super) fn depth_for_learning(&self) -> u8 {
        self.limits.depth.unwrap_or_default().clamp(LEARNING_DEPTHS.0, LEARNING_DEPTHS.1) as u8
    }

    /// The request for each of the `positions` of a game.
    pub(super) fn limits_for_review(&self, positions: usize) -> Limits {
        let share = (!self.limits.is_bounded()).then(|| REVIEW_TIME / positions as u32);
        Limits { time: self.limits.time.or(share), ..self.limits.clone() }
    }
}
