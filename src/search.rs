//! Limits in, reports out.
//!
//! Start with [`pvs`], which is one node of the alpha-beta search in numbered steps, and [`root`], which runs it for one
//! iteration. [`softmax`] takes their place in a midgame with no depth limit, and [`deepening`] goes from one to the
//! other. The rest is data and formulas, and each module below imports only those that are listed before it.

// Thresholds and vocabulary.
mod params;

mod types;

// What a search remembers, and its margins.
mod blend;
mod cache;
mod movelist;
mod tree;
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
mod softmax;

mod deepening;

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

pub(crate) use headway::Headway;
pub(crate) use journal::{Journal, JournalError};
pub(crate) use limits::MAX_SECONDS;
pub use limits::{Clock, Goal, Limits, Stop};
pub(crate) use null_window::Finding;
pub(crate) use pvs::proof::Proof;
pub use report::{Bound, Line, Outcome, Report};
pub use request::RequestError;

use crate::board::isa::with_isa;
use crate::board::{Board, Discs, Move, Score, Tier};
use crate::eval::Weights;
use crate::sys::sync::search_thread;
use budget::{Budget, Pace};
use deepening::{begin, deepen};
use split::Task;
use thread::ThreadData;
use tree::Tree;
use tt::TranspositionTable;
use types::empties;

/// What the system would not give.
#[derive(Debug)]
pub(crate) enum Shortage {
    Memory(io::Error),
    Threads(io::Error),
}

/// A transposition table, a tree of half its size for the softmax search, a pool of threads and an evaluation.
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
        let tree = Tree::new(hash_mb.max(1).saturating_mul(1 << 19)).map_err(Shortage::Memory)?;
        let mut threads = ThreadData::of_pool(threads, (tt, tree), weights);
        let main = threads.next().expect("a pool has a thread");
        let mut searcher = Self { tier, main, helpers: Vec::new(), journal: None, pace: None };
        for mut thread in threads {
            let serve = move || {
                Arc::clone(&thread.pool).serve(thread.id, |seat| {
                    if !Arc::ptr_eq(&thread.budget, &seat.0.job.budget) {
                        thread.budget = Arc::clone(&seat.0.job.budget);
                    }
                    with_isa!(tier, isa => match seat.0.job.task {
                        Task::Scout(_) => pvs::work_at(isa, &mut thread, seat),
                        Task::Grow(task) => softmax::root::help(isa, &mut thread, seat, task),
                    });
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
