//! Limits in, reports out.
//!
//! Start with [`pvs`], which is one node of the search in numbered steps, and [`root`], which runs it for one
//! iteration. The rest is data and formulas, and each module below imports only those that are listed before it.

// Thresholds and vocabulary.
mod params;

mod types;

// What ends a search.
mod limits;

mod budget;
mod iterations;
mod timeman;

// What a search remembers, and its margins.
mod cache;
mod movelist;
mod probcut;
mod tt;

// Threads.
mod ybwc;

mod split;
#[cfg(test)]
mod spy;
mod thread;

// The last plies of a solve and of a midgame search, and move ordering above them.
mod endgame;
mod shallow;

mod movepick;

// The search itself.
mod pvs;
mod report;
mod root;
#[cfg(test)]
mod tests;

use std::io;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Instant;

pub(crate) use limits::MAX_SECONDS;
pub use limits::{Clock, Goal, Limits, Stop};
pub(crate) use pvs::proof::Proof;
pub(crate) use report::LineJson;
pub use report::{Bound, Line, Outcome, Report};

use crate::board::isa::{Isa, with_isa};
use crate::board::{Board, Score, Tier};
use crate::eval::Weights;
use crate::sys::sync::search_thread;
use budget::Budget;
use root::Root;
use thread::ThreadData;
use tt::TranspositionTable;
use types::{INFINITY, Window, empties};

/// What the system would not give.
#[derive(Debug)]
pub(crate) enum Shortage {
    Memory(io::Error),
    Threads(io::Error),
}

/// A transposition table, a pool of threads and an evaluation.
pub(crate) struct Searcher {
    tier: Tier,
    /// For whichever thread calls a search.
    main: ThreadData,
    helpers: Vec<JoinHandle<()>>,
}

impl Searcher {
    /// There must be at least one thread.
    pub(crate) fn new(weights: Arc<Weights>, tier: Tier, threads: usize, hash_mb: usize) -> Result<Self, Shortage> {
        let tt = TranspositionTable::new(hash_mb).map_err(Shortage::Memory)?;
        let mut threads = ThreadData::of_pool(threads, tt, weights);
        let mut searcher = Self { tier, main: threads.next().expect("a pool has a thread"), helpers: Vec::new() };
        for mut thread in threads {
            let serve = move || {
                Arc::clone(&thread.pool).serve(thread.id, |split| {
                    thread.budget = Arc::clone(&split.job.budget);
                    with_isa!(tier, isa => pvs::work_at(isa, &mut thread, split));
                    thread.flush_nodes();
                });
            };
            searcher.helpers.push(search_thread().spawn(serve).map_err(Shortage::Threads)?);
        }
        Ok(searcher)
    }

    /// Forgets all that could change the result or the node count of a search on one thread.
    pub(crate) fn clear(&mut self) {
        self.main.tt.clear();
        self.main.cache.clear();
        self.main.killers.fill(0);
    }

    pub(crate) fn search(
        &mut self,
        board: Board,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        with_isa!(self.tier, isa => deepen(isa, &mut self.main, board, limits, stop, progress))
    }
}

impl Drop for Searcher {
    fn drop(&mut self) {
        self.main.pool.shut_down();
        // A thread that panicked has already said so.
        self.helpers.drain(..).for_each(|helper| drop(helper.join()));
    }
}

/// Iterative deepening.
fn deepen<I: Isa>(
    isa: I,
    thread: &mut ThreadData,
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
    let mut timeman = limits.clock.map(|clock| timeman::allot(clock, empties));
    let time = limits.time.into_iter().chain(timeman.as_ref().map(|timeman| timeman.hard)).min();
    thread.budget = Arc::new(Budget::new(stop.clone(), time.and_then(|time| start.checked_add(time)), limits.nodes));
    // With no choice to make, a clock is spent only on a rough score.
    let haste = if board.legal_moves().len() > 1 { 1 } else { 20 };

    let (floor, ceiling) = window(limits);
    let passes = board.must_pass();
    let mut root = match passes {
        true => Root::new(isa, thread, board.swapped(), 1, (-ceiling, -floor)),
        false => Root::new(isa, thread, board, limits.multipv, (floor, ceiling)),
    };
    let report = |root: &Root, thread: &mut ThreadData| {
        thread.flush_nodes();
        let lines = if passes { root.lines().into_iter().map(Line::after_passing).collect() } else { root.lines() };
        Report { lines, nodes: thread.budget.nodes(), elapsed: start.elapsed() }
    };

    let iterations = iterations::plan(limits, empties);
    let entries = iterations.last().map_or(0, |&last| iterations::entries(last, empties, limits));
    thread.tt.begin(entries, || {
        thread.budget.spend(0);
        thread.budget.is_spent()
    });
    thread.flush_nodes();
    for depth in iterations {
        if root.iterate(isa, thread, depth).is_none() {
            break;
        }
        thread.budget.resume_panic();
        let latest = report(&root, thread);
        progress(&latest);
        let soft = timeman.as_mut().map(|timeman| timeman.soft(latest.best_move(), root.rivalry) / haste);
        if root.is_solved() || soft.is_some_and(|soft| latest.elapsed >= soft) {
            break;
        }
    }
    thread.budget.resume_panic();
    report(&root, thread)
}

fn window(limits: &Limits) -> Window {
    match limits.window {
        _ if limits.goal == Goal::Outcome => (-Score::DISC, Score::DISC),
        Some((low, high)) => {
            let floor = low.0.clamp(-INFINITY, INFINITY - 1);
            (floor, high.0.clamp(floor + 1, INFINITY))
        }
        None => (-INFINITY, INFINITY),
    }
}
