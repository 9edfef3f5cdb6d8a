//! What one thread needs in order to search.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::budget::Budget;
use super::cache::{EndgameCache, EvalCache};
use super::cost::Cost;
use super::journal::{self, Journal};
use super::params::{self, hundredths};
use super::pool::ThreadPool;
use super::probcut::ProbCut;
use super::split::{Split, SplitJob, Task, elders};
use super::tree::Tree;
use super::tt::{TranspositionTable, TtEntry};
use super::types::{Phase, SearchDepth, Window};
use super::ybwc::Seat;
use crate::board::isa::Isa;
use crate::board::{Bitboard, Board, Move, Square};
use crate::eval::{Batch, Evaluation, Indices, Weights};

/// The most empties that the last plies of a solve have room for.
pub(super) const SCRATCH_EMPTIES: usize = 11;

pub(super) struct ThreadData {
    /// This thread's number in the pool.
    pub(super) id: usize,
    /// Positions visited and not yet added to the budget.
    pub(super) nodes: u64,
    /// The budget is consulted when `nodes` reaches this.
    allowance: u64,
    /// Counts the results that rested on pruning.
    pub(super) selective_cuts: u64,
    /// The line of the PV node that returned last, last move first.
    pub(super) pv: Vec<Move>,
    /// The nearest split point above the position being searched.
    pub(super) split: Option<Arc<Split>>,
    pub(super) cache: EndgameCache,
    eval_cache: Box<EvalCache>,
    batch: Box<Batch>,
    /// By empties, the square that last cut a search of one ply.
    pub(super) killers: [u64; 64],
    /// Each square's flips and replies, by empties. Unlike an array on the stack it needs no clearing.
    pub(super) scratch: [[(u64, u64); 64]; SCRATCH_EMPTIES + 1],
    pub(super) budget: Arc<Budget>,
    pub(super) tt: Arc<TranspositionTable>,
    pub(super) tree: Arc<Tree>,
    pub(super) weights: Arc<Weights>,
    pub(super) probcut: Arc<ProbCut>,
    pub(super) pool: Arc<ThreadPool<SplitJob>>,
    #[cfg(test)]
    pub(super) spy: Arc<super::spy::Spy>,
}

impl ThreadData {
    /// The data of each thread of one pool, in order.
    pub(super) fn of_pool(
        threads: usize,
        (tt, tree): (TranspositionTable, Tree),
        weights: Arc<Weights>,
    ) -> impl Iterator<Item = Self> {
        let probcut = Arc::new(ProbCut::new(&weights.calibration().spread));
        let (tt, tree, pool) = (Arc::new(tt), Arc::new(tree), Arc::new(ThreadPool::new(threads)));
        #[cfg(test)]
        let spy = Arc::default();
        (0..threads).map(move |id| Self {
            id,
            nodes: 0,
            allowance: 0,
            selective_cuts: 0,
            pv: Vec::new(),
            split: None,
            cache: EndgameCache::new(),
            eval_cache: EvalCache::new(),
            batch: Batch::new(),
            killers: [0; 64],
            scratch: [[(0, 0); 64]; _],
            budget: Arc::default(),
            tt: Arc::clone(&tt),
            tree: Arc::clone(&tree),
            weights: Arc::clone(&weights),
            probcut: Arc::clone(&probcut),
            pool: Arc::clone(&pool),
            #[cfg(test)]
            spy: Arc::clone(&spy),
        })
    }

    /// Forgets all that could change the result or the node count of a search on one thread.
    pub(super) fn clear(&mut self) {
        self.tt.clear();
        self.tree.clear();
        self.cache.clear();
        self.killers.fill(0);
    }

    /// Counts a position, and returns `None` if its result is no longer wanted.
    #[inline(always)]
    pub(super) fn enter(&mut self) -> Option<()> {
        self.nodes += 1;
        self.keep_time(Cost::Entry);
        if self.nodes >= self.allowance {
            self.flush_nodes();
        }
        self.is_wanted().then_some(())
    }

    #[inline(always)]
    pub(super) fn is_wanted(&self) -> bool {
        !self.budget.is_spent() && !self.split.as_ref().is_some_and(|split| split.is_aborted())
    }

    /// Adds this thread's nodes to the budget, which checks its limits.
    pub(super) fn flush_nodes(&mut self) {
        Cost::Node.charge(self.nodes);
        self.allowance = self.budget.spend(std::mem::take(&mut self.nodes));
    }

    /// Under the simulated clock, charges for a step and the nodes before it, and lets other threads catch up.
    #[inline(always)]
    pub(super) fn keep_time(&mut self, step: Cost) {
        step.charge(1);
        #[cfg(any(test, feature = "instruments"))]
        if crate::sys::simulation::is_running() {
            self.flush_nodes();
            crate::sys::simulation::switch();
        }
    }

    /// The nodes of this search so far, on all threads.
    pub(super) fn total_nodes(&self) -> u64 {
        self.budget.nodes() + self.nodes
    }

    #[inline(always)]
    pub(super) fn static_eval<I: Isa>(&mut self, isa: I, board: Board) -> i32 {
        self.evaluate(isa, board).score
    }

    /// As [`Self::static_eval`], given a quicker way to the board's indices.
    #[inline(always)]
    pub(super) fn static_eval_with<I: Isa>(&mut self, isa: I, board: Board, indices: impl FnOnce() -> Indices) -> i32 {
        self.evaluate_with(isa, board, indices).score
    }

    #[inline(always)]
    pub(super) fn evaluate<I: Isa>(&mut self, isa: I, board: Board) -> Evaluation {
        self.evaluate_with(
            isa,
            board,
            #[inline(always)]
            || Indices::of(board),
        )
    }

    /// As [`Self::evaluate`], given a quicker way to the board's indices.
    #[inline(always)]
    pub(super) fn evaluate_with<I: Isa>(
        &mut self,
        isa: I,
        board: Board,
        indices: impl FnOnce() -> Indices,
    ) -> Evaluation {
        let weights = &self.weights;
        self.eval_cache.get_or_insert_with(
            board,
            #[inline(always)]
            || {
                Cost::Evaluation.charge(1);
                weights.evaluator(board.empties().len()).evaluate(isa, board, &indices())
            },
        )
    }

    /// Each of a board's `moves`, with the evaluation of the position after it. Too few repeat for the cache to pay.
    #[inline(always)]
    pub(super) fn evaluate_children<I: Isa>(
        &mut self,
        isa: I,
        board: Board,
        moves: Bitboard,
    ) -> impl Iterator<Item = (Square, Evaluation)> {
        Cost::Evaluation.charge(moves.len() as u64);
        self.batch.evaluate(isa, &self.weights, board, moves)
    }

    /// The journal, if there is one and a search of this depth uses it.
    #[inline(always)]
    fn journal(&self, depth: SearchDepth) -> Option<&Journal> {
        if depth.plies >= journal::MIN_PLIES { self.budget.journal.as_deref() } else { None }
    }

    /// What the TT, or the journal behind it, knows of a position.
    #[inline(always)]
    pub(super) fn probe(&self, board: Board, depth: SearchDepth, window: Window) -> Option<TtEntry> {
        let entry = self.tt.probe(board);
        match self.journal(depth) {
            Some(journal) => journal.recall(board, depth, window, entry),
            None => entry,
        }
    }

    /// The count from which [`Self::store`] tells the cost of a subtree.
    #[inline(always)]
    pub(super) fn mark(&self, depth: SearchDepth) -> u64 {
        if self.journal(depth).is_some() { self.total_nodes() } else { 0 }
    }

    /// Puts a result in the TT, and in the journal if it has cost enough since the `mark`.
    #[inline(always)]
    pub(super) fn store(&self, board: Board, entry: TtEntry, mark: u64) {
        self.tt.store(board, entry);
        if let Some(journal) = self.journal(entry.depth()) {
            // The count is that of all threads, most of which were at work elsewhere.
            let total = self.total_nodes();
            journal.note(board, entry, total.saturating_sub(mark) / self.pool.size() as u64, total);
        }
    }

    /// The score, if a TT entry puts it outside the window.
    #[inline(always)]
    pub(super) fn tt_cutoff(&mut self, entry: Option<TtEntry>, depth: SearchDepth, window: Window) -> Option<i32> {
        let score = entry?.cutoff(depth, window)?;
        self.selective_cuts += u64::from(entry?.depth().is_selective());
        Some(score)
    }

    /// Whether to offer other threads the moves of a position, once so many have been `searched` and have failed.
    /// `lead` is that of its static score over the bound.
    #[inline(always)]
    pub(super) fn should_split<P: Phase>(&self, depth: SearchDepth, searched: usize, lead: i32) -> bool {
        let (least, usual) = match P::ENDGAME {
            true => (params::hungry_split_empties(), params::split_empties()),
            false => (params::hungry_split_depth(), params::split_depth()),
        };
        if self.pool.size() == 1 || depth.plies < least {
            return false;
        }
        let is_hungry = self.is_hungry();
        (is_hungry || depth.plies >= usual) && searched >= elders(lead, is_hungry)
    }

    /// Whether other threads may be at work on a position of the softmax search that has this `reach`.
    #[inline(always)]
    pub(super) fn shares(&self, reach: f32) -> bool {
        self.pool.size() > 1 && reach >= hundredths(params::shared_reach())
    }

    /// Whether some thread is waiting for work.
    #[inline(always)]
    fn is_hungry(&self) -> bool {
        self.pool.has_idle() || self.split.as_ref().is_some_and(|split| split.is_awaited())
    }

    /// Has this thread, and any that are idle, `work` at a new split point for a `task` of this depth and so many moves.
    /// Returns it when all of them have left.
    pub(super) fn share(
        &mut self,
        task: Task,
        (depth, moves): (u32, usize),
        mut work: impl FnMut(&mut Self, &Seat<SplitJob>),
    ) -> Arc<Split> {
        let split = Split::new(self.split.clone(), depth, moves, SplitJob { budget: Arc::clone(&self.budget), task });
        self.keep_time(Cost::Split);
        Arc::clone(&self.pool).share(self.id, &split, |seat| work(self, seat));
        split
    }

    /// Runs `search` on the number of each move that this thread gets at a split point, until one is stopped.
    pub(super) fn take_moves(
        &mut self,
        (split, first): &Seat<SplitJob>,
        mut search: impl FnMut(&mut Self, usize) -> Option<()>,
    ) {
        Cost::Join.charge(u64::from(*first > 0));
        let outer = self.split.replace(Arc::clone(split));
        let search_all = || {
            std::iter::once(*first).chain(std::iter::from_fn(|| split.take_move())).try_for_each(|index| {
                #[cfg(test)]
                self.spy.note_move(self.id);
                search(self, index)
            })
        };
        // A thread that unwound past a split point would leave the others waiting there for ever.
        if let Err(panic) = catch_unwind(AssertUnwindSafe(search_all)) {
            split.job.budget.abort(panic);
        }
        self.split = outer;
    }
}
