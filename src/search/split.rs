//! What the threads at a split point share. In alpha-beta that is the moves that are left, the bound, and the best
//! result so far. The bound never changes, since only null-window searches are shared.

use std::sync::{Arc, Mutex};

use super::budget::Budget;
use super::movelist::{Best, Child};
use super::params;
use super::types::{SearchDepth, Window};
use super::ybwc::SplitPoint;
use crate::board::Board;
use crate::sys::sync::lock;

pub(super) type Split = SplitPoint<SplitJob>;

/// How many moves are searched alone before a split, at a node whose static score has this `lead` over the bound.
/// The pool `is_hungry` if a thread is waiting for work.
#[inline(always)]
pub(super) fn elders(lead: i32, is_hungry: bool) -> usize {
    match lead {
        _ if lead > if is_hungry { params::hungry_lead() } else { 0 } => params::elder_moves() as usize,
        _ if lead < -params::solver_hopeless() => 0,
        _ => 1,
    }
}

/// The null-window search that each move of one position gets.
#[derive(Clone, Copy)]
pub(super) struct Scout {
    /// That of the position, not of its children.
    pub(super) depth: SearchDepth,
    pub(super) alpha: i32,
}

pub(super) struct SplitJob {
    pub(super) budget: Arc<Budget>,
    pub(super) task: Task,
}

pub(super) enum Task {
    Scout(ScoutTask),
    Grow(GrowTask),
}

/// A softmax search. Each thread takes part in all of it.
#[derive(Clone, Copy)]
pub(super) struct GrowTask {
    pub(super) board: Board,
    /// How many moves get the whole reach.
    pub(super) scored: usize,
    pub(super) window: Window,
}

pub(super) struct ScoutTask {
    pub(super) scout: Scout,
    pub(super) moves: Vec<Child>,
    /// With whether a selective cut went into it.
    best: Mutex<(Best, bool)>,
}

impl ScoutTask {
    pub(super) fn new(scout: Scout, moves: Vec<Child>, best: Best) -> Self {
        Self { scout, moves, best: Mutex::new((best, false)) }
    }

    pub(super) fn update(&self, child: Child, score: i32, has_cut_selectively: bool) {
        let (best, is_selective) = &mut *lock(&self.best);
        best.update(child.square, score, self.scout.alpha);
        *is_selective |= has_cut_selectively;
    }

    pub(super) fn result(&self) -> (Best, bool) {
        *lock(&self.best)
    }
}
