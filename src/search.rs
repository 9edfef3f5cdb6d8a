//! Limits in, reports out.
//!
//! Start with [`pvs`], which is one node of the search in numbered steps, and [`root`], which runs it for one
//! iteration. The rest is data and formulas, and each module below imports only those that are listed before it.

// Thresholds and vocabulary.
mod params;

mod types;

// What a search remembers, and its margins.
mod blend;
mod cache;
mod movelist;
mod tt;

mod journal;
mod probcut;

// What ends a search.
mod limits;

mod budget;
mod iterations;
mod request;
mod timeman;

// Threads.
mod cost;
mod ybwc;

mod pool;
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

// What a long solve needs besides.
mod headway;
mod null_window;
#[cfg(any(test, feature = "instruments"))]
mod perfect_order;
#[cfg(any(test, feature = "instruments"))]
mod proof_costs;
#[cfg(test)]
mod tests;

use std::io;
use std::sync::Arc;
use std::thread::JoinHandle;

use web_time::Instant;

pub(crate) use headway::Headway;
pub(crate) use journal::{Journal, JournalError};
pub(crate) use limits::MAX_SECONDS;
pub use limits::{Clock, Goal, Limits, Stop};
pub(crate) use null_window::Finding;
pub(crate) use pvs::proof::Proof;
pub use report::{Bound, Line, Outcome, Report};
pub use request::RequestError;

use crate::board::isa::{Isa, with_isa};
use crate::board::{Board, Discs, Move, Score, Tier};
use crate::eval::Weights;
use crate::sys::sync::search_thread;
use budget::{Budget, Pace};
use root::Root;
use thread::ThreadData;
use tt::TranspositionTable;
use types::{INFINITY, SearchDepth, Window, empties};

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
    /// Unlike the table, it outlasts [`Self::clear`].
    pub(crate) journal: Option<Arc<Journal>>,
    pace: Option<Pace>,
}

impl Searcher {
    /// There must be at least one thread.
    pub(crate) fn new(weights: Arc<Weights>, tier: Tier, threads: usize, hash_mb: usize) -> Result<Self, Shortage> {
        let tt = TranspositionTable::new(hash_mb).map_err(Shortage::Memory)?;
        let mut threads = ThreadData::of_pool(threads, tt, weights);
        let main = threads.next().expect("a pool has a thread");
        let mut searcher = Self { tier, main, helpers: Vec::new(), journal: None, pace: None };
        for mut thread in threads {
            let serve = move || {
                Arc::clone(&thread.pool).serve(thread.id, |seat| {
                    if !Arc::ptr_eq(&thread.budget, &seat.0.job.budget) {
                        thread.budget = Arc::clone(&seat.0.job.budget);
                    }
                    with_isa!(tier, isa => pvs::work_at(isa, &mut thread, seat));
                    thread.flush_nodes();
                });
            };
            #[cfg(any(test, feature = "instruments"))]
            if crate::sys::simulation::is_running() {
                crate::sys::simulation::spawn(serve);
                continue;
            }
            searcher.helpers.push(search_thread().spawn(serve).map_err(Shortage::Threads)?);
        }
        Ok(searcher)
    }

    /// Replaces the function that may hold each search up, and drops the last one.
    #[cfg(feature = "web")]
    pub(crate) fn set_pace(&mut self, pace: Option<Pace>) {
        (self.pace, self.main.budget) = (pace, Arc::default());
    }

    pub(crate) fn clear(&mut self) {
        self.main.clear();
    }

    pub(crate) fn search(
        &mut self,
        board: Board,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let (journal, pace) = (self.journal.clone(), self.pace.clone());
        with_isa!(self.tier, isa => deepen(isa, &mut self.main, board, limits, (stop, journal, pace), progress))
    }

    /// Asks whether the score is above `bound`, through the iterations of `limits`. It gives up after `most_nodes`.
    pub(crate) fn test(
        &mut self,
        board: Board,
        bound: Discs,
        limits: &Limits,
        (stop, most_nodes): (&Stop, Option<u64>),
    ) -> (Finding, u64) {
        let (budget, tier) = (Budget::new(stop.clone(), None, most_nodes, self.journal.clone()), self.tier);
        self.counted(budget, |thread| {
            let iterations = begin(thread, limits, empties(board));
            with_isa!(tier, isa => null_window::test(isa, thread, board, bound * Score::DISC, &iterations))
        })
    }

    /// The moves in the order in which a test would try them. There must be one.
    pub(crate) fn order(&mut self, board: Board, bound: Discs) -> (Vec<Move>, u64) {
        let (budget, tier) = (Budget::new(Stop::new(), None, None, self.journal.clone()), self.tier);
        self.counted(
            budget,
            |thread| with_isa!(tier, isa => null_window::order(isa, thread, board, bound * Score::DISC)),
        )
    }

    /// A guess at the nodes of an unpruned test that has this answer.
    pub(crate) fn size(&mut self, board: Board, bound: Discs, is_above: bool) -> (f64, u64) {
        let (tier, alpha) = (self.tier, bound * Score::DISC);
        self.counted(
            Budget::default(),
            |thread| with_isa!(tier, isa => null_window::size(isa, thread, board, alpha, is_above)),
        )
    }

    /// The nodes of a proof of this exact score with perfect ordering.
    #[cfg(any(test, feature = "instruments"))]
    pub(crate) fn smallest_proof(&mut self, board: Board, score: Score) -> u64 {
        with_isa!(self.tier, isa => perfect_order::nodes(isa, &mut self.main, board, score))
    }

    /// The table of the learnt order, fitted to a proof for each board: that its score is above the bound, or is not.
    #[cfg(any(test, feature = "instruments"))]
    pub(crate) fn fit_order(&mut self, questions: &[(Board, Discs)]) -> Vec<u8> {
        let choices = |&(board, bound): &(Board, Discs)| {
            self.main.clear();
            self.main.budget = Arc::default();
            begin(&mut self.main, &Limits::solve(), empties(board));
            with_isa!(self.tier, isa => proof_costs::choices(isa, &mut self.main, board, bound))
        };
        endgame::order::fit::table(questions.iter().flat_map(choices).collect())
    }

    /// What `work` returns, and the nodes that it took.
    fn counted<T>(&mut self, budget: Budget, work: impl FnOnce(&mut ThreadData) -> T) -> (T, u64) {
        self.main.budget = Arc::new(budget);
        let result = work(&mut self.main);
        self.main.flush_nodes();
        self.main.budget.resume_panic();
        (result, self.main.budget.nodes())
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
    (stop, journal, pace): (&Stop, Option<Arc<Journal>>, Option<Pace>),
    progress: &mut dyn FnMut(&Report),
) -> Report {
    let (start, empties) = (Instant::now(), empties(board));
    if board.is_over() {
        let line = Line::stored(Vec::new(), Score::from_discs(board.final_score()), 0, Proof::by_rule(board));
        return Report { lines: vec![line], nodes: 1, elapsed: start.elapsed() };
    }
    let mut timeman = limits.clock.map(|clock| timeman::allot(clock, empties));
    let time = limits.time.into_iter().chain(timeman.as_ref().map(|timeman| timeman.hard)).min();
    let deadline = time.and_then(|time| start.checked_add(time));
    let budget = Budget::new(stop.clone(), deadline, limits.nodes, journal.clone());
    thread.budget = Arc::new(budget.aiming_at(limits.goal).paced_by(pace));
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

    let mut iterations = begin(thread, limits, empties);
    let last = iterations.last().copied();
    let resumed = journal.as_deref().and_then(|journal| root.resume(journal));
    iterations.retain(|&depth| Some(depth) > resumed || Some(depth) == last);
    if resumed.is_some() {
        progress(&report(&root, thread));
    }
    for depth in iterations {
        if root.iterate(isa, thread, depth).is_none() {
            break;
        }
        thread.budget.resume_panic();
        let latest = report(&root, thread);
        journal.iter().for_each(|journal| root.note(journal, depth, latest.nodes));
        progress(&latest);
        let soft = timeman.as_mut().map(|timeman| timeman.soft(latest.best_move(), root.rivalry) / haste);
        if root.is_solved() || soft.is_some_and(|soft| latest.elapsed >= soft) {
            break;
        }
    }
    thread.budget.resume_panic();
    report(&root, thread)
}

/// Plans the iterations, and gets the table ready for them.
fn begin(thread: &mut ThreadData, limits: &Limits, empties: i32) -> Vec<SearchDepth> {
    let iterations = iterations::plan(limits, empties);
    let entries = iterations.last().map_or(0, |&last| iterations::entries(last, empties, limits, thread.pool.size()));
    thread.tt.begin(entries, || {
        thread.budget.spend(0);
        thread.budget.is_spent()
    });
    thread.flush_nodes();
    iterations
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
