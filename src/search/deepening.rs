//! One search from its limits to its report: the passes of the softmax search, then the iterations of alpha-beta.

use std::sync::Arc;

use web_time::Instant;

use super::budget::{Budget, Pace};
use super::iterations::{self, SoftmaxPlan, rough_solve};
use super::journal::Journal;
use super::limits::{Goal, Limits, Stop};
use super::pvs::proof::Proof;
use super::report::{Line, Report};
use super::root::Root;
use super::softmax::root::{SoftmaxRoot, with_helpers};
use super::split::GrowTask;
use super::thread::ThreadData;
use super::timeman::{self, TimeManager};
use super::tt::TtEntry;
use super::types::{INFINITY, SearchDepth, Selectivity, Window, empties};
use crate::board::isa::Isa;
use crate::board::{Board, Score};

/// From this score a wipe-out may be in sight, which only alpha-beta can prove.
const LOPSIDED: i32 = 52 * Score::DISC;

pub(super) fn deepen<I: Isa>(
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
    let timeman = limits.clock.map(|clock| timeman::allot(clock, empties));
    let time = limits.time.into_iter().chain(timeman.as_ref().map(|timeman| timeman.hard)).min();
    let budget = Budget::new(stop.clone(), time.and_then(|time| start.checked_add(time)), limits.nodes, journal);
    thread.budget = Arc::new(budget.aiming_at(limits.goal).paced_by(pace));

    let ((floor, ceiling), passes) = (window(limits), board.must_pass());
    // With no choice to make, a clock is spent only on a rough score.
    let haste = if board.legal_moves().len() > 1 { 1 } else { 20 };
    let (board, scored, window) = match passes {
        true => (board.swapped(), 1, (-ceiling, -floor)),
        false => (board, limits.multipv, (floor, ceiling)),
    };
    let plan = SoftmaxPlan::new(limits, timeman.as_ref(), empties, thread.pool.size()).filter(|plan| {
        // Where an earlier solve has been, the TT knows the move, and another solve is quick.
        let solve = thread.tt.probe(board).map(TtEntry::depth).filter(|&depth| depth > rough_solve(empties));
        solve.is_none_or(|depth| depth.is_selective() && plan.hand_over.is_none())
    });
    let root = Root::new(isa, thread, board, scored, window);
    let mut search = Search { isa, board, passes, root, start, timeman, haste, progress };
    match plan {
        Some(plan) => search.softmax_first(thread, limits, GrowTask { board, scored, window }, &plan),
        None => {
            let iterations = begin(thread, limits, empties);
            search.iterate(thread, iterations);
        }
    }
    thread.budget.resume_panic();
    search.report(thread)
}

/// A search under way.
struct Search<'a, I> {
    isa: I,
    /// The position, after the pass if it `passes`.
    board: Board,
    passes: bool,
    root: Root,
    start: Instant,
    timeman: Option<TimeManager>,
    /// What the time manager's limits are divided by.
    haste: u32,
    progress: &'a mut dyn FnMut(&Report),
}

impl<I: Isa> Search<'_, I> {
    /// The softmax search, and alpha-beta after it once the position can be solved or is lopsided.
    fn softmax_first(&mut self, thread: &mut ThreadData, limits: &Limits, task: GrowTask, plan: &SoftmaxPlan) {
        thread.tree.begin(plan.kept);
        thread.flush_nodes();
        let (empties, mut known) = (empties(self.board), None);
        with_helpers(thread, task, |thread| known = self.softmax(thread, task, plan));
        let Some(known) = known else { return };

        let [warm_up, iterations] = iterations::beyond(known, begin(thread, limits, empties), empties);
        let mut scratch = self.root.clone();
        if warm_up.into_iter().all(|depth| scratch.iterate(self.isa, thread, depth).is_some()) {
            self.iterate(thread, iterations);
        }
    }

    /// The passes of the softmax search. Unless they end the whole search, returns the depth that alpha-beta has to beat.
    fn softmax(&mut self, thread: &mut ThreadData, task: GrowTask, plan: &SoftmaxPlan) -> Option<SearchDepth> {
        let (mut softmax, mut shown) = (SoftmaxRoot::new(self.isa, thread, task), 0);
        while softmax.score().abs() < LOPSIDED {
            if softmax.is_exhausted() || plan.hand_over.is_some_and(|nodes| thread.total_nodes() >= nodes) {
                return Some(rough_solve(empties(self.board)));
            }
            let is_stopped = softmax.lead(self.isa, thread).is_none();
            let soft = self.timeman.as_ref().map(|timeman| timeman.soft_among(softmax.rivals()) / self.haste);
            let is_deep = plan.depth.is_some_and(|depth| softmax.depth().plies >= depth);
            let is_last = is_stopped || is_deep || soft.is_some_and(|soft| self.start.elapsed() >= soft);
            if is_last || softmax.depth().plies > shown {
                shown = softmax.depth().plies;
                self.root.adopt(softmax.lines(&thread.tree));
                self.show(thread);
            }
            if is_last {
                return None;
            }
        }
        Some(SearchDepth { plies: shown, selectivity: Selectivity::MAX })
    }

    /// Iterative deepening. It goes on from what a journal has seen of these `iterations`.
    fn iterate(&mut self, thread: &mut ThreadData, mut iterations: Vec<SearchDepth>) {
        let (journal, last) = (thread.budget.journal.clone(), iterations.last().copied());
        let resumed = journal.as_deref().and_then(|journal| self.root.resume(journal));
        iterations.retain(|&depth| Some(depth) > resumed || Some(depth) == last);
        if resumed.is_some() {
            self.show(thread);
        }
        for depth in iterations {
            if self.root.iterate(self.isa, thread, depth).is_none() {
                break;
            }
            thread.budget.resume_panic();
            journal.iter().for_each(|journal| self.root.note(journal, depth, thread.total_nodes()));
            let latest = self.show(thread);
            let soft = self.timeman.as_mut().map(|it| it.soft(latest.best_move(), self.root.rivalry) / self.haste);
            if self.root.is_solved() || soft.is_some_and(|soft| latest.elapsed >= soft) {
                break;
            }
        }
    }

    fn report(&self, thread: &mut ThreadData) -> Report {
        thread.flush_nodes();
        let lines = self.root.lines();
        let lines = if self.passes { lines.into_iter().map(Line::after_passing).collect() } else { lines };
        Report { lines, nodes: thread.budget.nodes(), elapsed: self.start.elapsed() }
    }

    /// Reports the progress.
    fn show(&mut self, thread: &mut ThreadData) -> Report {
        let report = self.report(thread);
        (self.progress)(&report);
        report
    }
}

/// Plans the iterations, and gets the TT ready for them.
pub(super) fn begin(thread: &mut ThreadData, limits: &Limits, empties: i32) -> Vec<SearchDepth> {
    let iterations = iterations::plan(limits, empties);
    let entries = iterations.last().map_or(0, |&last| iterations::entries(last, empties, limits, thread.pool.size()));
    // The tree counts against the size that was asked for.
    thread.tt.begin(entries.min(thread.tt.entries_sparing(thread.tree.bytes_in_use())), || {
        thread.budget.spend(0);
        thread.budget.is_spent()
    });
    thread.flush_nodes();
    iterations
}

pub(super) fn window(limits: &Limits) -> Window {
    match limits.window {
        _ if limits.goal == Goal::Outcome => (-Score::DISC, Score::DISC),
        Some((low, high)) => {
            let floor = low.0.clamp(-INFINITY, INFINITY - 1);
            (floor, high.0.clamp(floor + 1, INFINITY))
        }
        None => (-INFINITY, INFINITY),
    }
}
