//! Limits in, reports out.
//!
//! From the top down: `plan` lists the iterations, `root` runs one, `principal` follows the best line and `scout`
//! refutes the others. Below them a midgame search goes through `midgame` and `leaves`, and a solve through `endgame`,
//! `few` and `last`, in the order that `picker` and `proof_size` give.

mod aim;
mod budget;
mod cache;
mod children;
mod clock;
mod endgame;
mod few;
mod last;
mod leaves;
mod limits;
mod memo;
mod midgame;
mod order;
mod params;
mod picker;
mod plan;
mod pool;
mod principal;
mod probcut;
mod proof_size;
mod report;
mod root;
mod scout;
mod split;
mod table;
#[cfg(test)]
mod tests;
mod worker;

use std::io;
use std::sync::Arc;
use std::time::Instant;

pub(crate) use limits::MAX_SECONDS;
pub use limits::{Clock, Goal, Limits, Stop};
pub(crate) use principal::proof::Proof;
pub(crate) use report::LineJson;
pub use report::{Bound, Line, Outcome, Report};

use crate::board::isa::{Isa, with_isa};
use crate::board::{Board, Score, Tier};
use crate::eval::Weights;
use aim::{INFINITY, empties};
use budget::Budget;
use pool::{Pool, Team};
use root::Root;
use table::Table;
use worker::Worker;

/// What the system would not give.
#[derive(Debug)]
pub(crate) enum Shortage {
    Memory(io::Error),
    Threads(io::Error),
}

/// A table, a pool of threads and an evaluation.
pub(crate) struct Searcher {
    tier: Tier,
    leader: Worker,
    _pool: Pool,
}

impl Searcher {
    pub(crate) fn new(weights: Arc<Weights>, tier: Tier, threads: usize, hash_mb: usize) -> Result<Self, Shortage> {
        let table = Table::new(hash_mb).map_err(Shortage::Memory)?;
        let leader = Worker::new(Arc::new(table), weights, Arc::new(Team::new(threads)));
        let pool = Pool::start(&leader, tier).map_err(Shortage::Threads)?;
        Ok(Self { tier, leader, _pool: pool })
    }

    /// Forgets all that could change the result or the node count of a search on one thread.
    pub(crate) fn clear(&mut self) {
        self.leader.table.clear();
        self.leader.cache.clear();
        self.leader.killers.fill(0);
    }

    pub(crate) fn search(
        &mut self,
        board: Board,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        with_isa!(self.tier, isa => deepen(isa, &mut self.leader, board, limits, stop, progress))
    }
}

fn deepen<I: Isa>(
    isa: I,
    worker: &mut Worker,
    board: Board,
    limits: &Limits,
    stop: &Stop,
    progress: &mut dyn FnMut(&Report),
) -> Report {
    let (start, empties) = (Instant::now(), empties(board));
    if board.is_over() {
        let line = Line::stored(Vec::new(), Score::from_discs(board.final_score()), 0, Proof::by_rule(board));
        return Report { lines: vec![line], nodes: 1, elapsed: start.elapsed() };
    }
    let mut allotment = limits.clock.map(|clock| clock::allot(clock, empties));
    let time = limits.time.into_iter().chain(allotment.as_ref().map(|allotment| allotment.hard)).min();
    worker.budget = Arc::new(Budget::new(stop.clone(), time.and_then(|time| start.checked_add(time)), limits.nodes));
    // With no choice to make, a clock is spent only on a rough score.
    let haste = if board.legal_moves().len() > 1 { 1 } else { 20 };

    let (floor, ceiling) = window(limits);
    let passes = board.must_pass();
    let mut root = match passes {
        true => Root::new(isa, worker, board.swapped(), 1, (-ceiling, -floor)),
        false => Root::new(isa, worker, board, limits.multipv, (floor, ceiling)),
    };
    let report = |root: &Root, worker: &mut Worker| {
        worker.settle_up();
        let lines = if passes { root.lines().into_iter().map(Line::after_passing).collect() } else { root.lines() };
        Report { lines, nodes: worker.budget.nodes(), elapsed: start.elapsed() }
    };

    let iterations = plan::iterations(limits, empties);
    let entries = iterations.last().map_or(0, |&last| plan::entries(last, empties, limits));
    worker.table.begin(entries, || {
        worker.budget.spend(0);
        worker.budget.is_spent()
    });
    worker.settle_up();
    for aim in iterations {
        if root.iterate(isa, worker, aim).is_none() {
            break;
        }
        worker.budget.resume_panic();
        let latest = report(&root, worker);
        progress(&latest);
        let soft = allotment.as_mut().map(|allotment| allotment.soft(latest.best_move(), root.rivalry) / haste);
        if root.is_solved() || soft.is_some_and(|soft| latest.elapsed >= soft) {
            break;
        }
    }
    worker.budget.resume_panic();
    report(&root, worker)
}

fn window(limits: &Limits) -> (i32, i32) {
    match limits.window {
        _ if limits.goal == Goal::Outcome => (-Score::DISC, Score::DISC),
        Some((low, high)) => {
            let floor = low.0.clamp(-INFINITY, INFINITY - 1);
            (floor, high.0.clamp(floor + 1, INFINITY))
        }
        None => (-INFINITY, INFINITY),
    }
}
