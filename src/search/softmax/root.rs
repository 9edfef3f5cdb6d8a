//! The root of a softmax search. Its reach grows by small passes, and each of its moves keeps a score.

use std::cmp::Reverse;

use super::{Attempt, try_extend};
use crate::board::isa::Isa;
use crate::board::{Bitboard, Board, Move, Score, Square};
use crate::eval::calibration::LIMIT;
use crate::search::params::{self, hundredths};
use crate::search::report::{Bound, Line};
use crate::search::split::{GrowTask, SplitJob, Task};
use crate::search::thread::ThreadData;
use crate::search::tree::node::{Branch, MOST_REACH, least_temperature};
use crate::search::tree::{Entry, Tree};
use crate::search::types::{SearchDepth, Selectivity, empties};
use crate::search::ybwc::Seat;
use crate::sys::sync::Backoff;

/// Plies that are reported for each unit of reach. Alpha-beta takes about as many nodes for such a depth.
const PLIES_A_REACH: f32 = 1.5;

struct RootMove {
    square: Square,
    child: Board,
    branch: Branch,
    /// The same for moves that are mirror images.
    image: Board,
}

/// A position that has a move, and what the softmax search has found so far.
pub(in crate::search) struct SoftmaxRoot {
    task: GrowTask,
    /// Best first.
    moves: Vec<RootMove>,
    reach: f32,
}

impl SoftmaxRoot {
    pub(in crate::search) fn new<I: Isa>(isa: I, thread: &mut ThreadData, task: GrowTask) -> Self {
        let board = task.board;
        let leaves = thread.evaluate_children(isa, board, board.legal_moves()).map(|(square, eval)| {
            let child = isa.child(board, square.index());
            RootMove { square, child, branch: Branch::leaf(eval, empties(board)), image: child.canonical().0 }
        });
        let moves: Vec<RootMove> = leaves.collect();
        let mut root = Self { task: GrowTask { scored: task.scored.clamp(1, moves.len()), ..task }, moves, reach: 0.0 };
        root.sort();
        root
    }

    fn sort(&mut self) {
        self.moves.sort_by_key(|it| Reverse(it.branch.estimate.score));
    }

    /// The reach that each move earns. It is less for one that trails, and for all if they lie outside the window.
    fn earnings(&self) -> impl Fn(&RootMove) -> f32 + use<> {
        let ((floor, ceiling), last, reach) = (self.task.window, self.moves[self.task.scored - 1].branch, self.reach);
        let temperature = least_temperature(reach, empties(self.task.board));
        let (bar, excess) = (last.estimate.score.max(floor), last.log_odds(ceiling, temperature).max(0.0));
        move |it| reach + (it.branch.log_odds(bar, temperature).min(0.0) - excess) * hundredths(params::root_focus())
    }

    /// A pass of the main thread, which sets the pace for the others.
    pub(in crate::search) fn lead<I: Isa>(&mut self, isa: I, thread: &mut ThreadData) -> Option<()> {
        thread.budget.set_reach(self.reach);
        self.pass(isa, thread)
    }

    /// Searches with a little more reach. What is found before a stop is kept.
    fn pass<I: Isa>(&mut self, isa: I, thread: &mut ThreadData) -> Option<()> {
        self.reach += hundredths(params::pass_reach());
        let mut backoff = Backoff::default();
        loop {
            self.extend_moves(isa, thread)?;
            let earned = self.earnings();
            if !self.moves.iter().any(|it| it.branch.is_due(earned(it) - hundredths(params::most_arrears()))) {
                return Some(());
            }
            // The pass would count for more than it is while other threads have yet to finish their part.
            wait(thread, &mut backoff)?;
        }
    }

    /// Extends the moves that are due, until none is but those that are left to other threads.
    fn extend_moves<I: Isa>(&mut self, isa: I, thread: &mut ThreadData) -> Option<()> {
        let mut left = Bitboard::default();
        loop {
            let earned = self.earnings();
            let is_due = |it: &&mut RootMove| it.branch.is_due(earned(it)) && !left.contains(it.square);
            let due: Vec<&mut RootMove> = self.moves.iter_mut().filter(is_due).collect();
            if due.is_empty() {
                return Some(());
            }
            let finished = due.into_iter().try_for_each(|it| {
                match try_extend(isa, thread, it.child, it.branch, earned(it))? {
                    Attempt::Searched(branch) => it.branch = branch,
                    Attempt::Left => left = left.with(it.square),
                }
                Some(())
            });
            self.sort();
            finished?;
        }
    }

    /// Whether there is no room for another pass.
    pub(in crate::search) fn is_exhausted(&self) -> bool {
        self.reach + hundredths(params::pass_reach()) > MOST_REACH
    }

    /// The depth that is reported. The lines differ in length, and none is proven, so it stops short of the end.
    pub(in crate::search) fn depth(&self) -> SearchDepth {
        let plies = (1 + (self.reach * PLIES_A_REACH) as i32).min(empties(self.task.board) - 1);
        SearchDepth { plies, selectivity: Selectivity::MAX }
    }

    pub(in crate::search) fn score(&self) -> i32 {
        self.moves[0].branch.estimate.score
    }

    /// The number of other moves that a longer search might prefer, with each counted the less the further it trails.
    pub(in crate::search) fn rivals(&self) -> f64 {
        let odds = |it: &RootMove| {
            libm::exp(f64::from(it.branch.estimate.score - self.score()) / f64::from(params::rival_width()))
        };
        self.moves.iter().filter(|it| it.image != self.moves[0].image).map(odds).sum()
    }

    /// A line for every move, best first. Only those of the scored moves go beyond the first ply.
    pub(in crate::search) fn lines(&self, tree: &Tree) -> Vec<Line> {
        let GrowTask { board, scored, window } = self.task;
        let line = |(rank, it): (usize, &RootMove)| {
            let sequel =
                best_line(tree, it.child).take(if rank < scored { self.depth().plies as usize - 1 } else { 0 });
            let pv = std::iter::once(it.square.into()).chain(sequel).collect();
            let score = it.branch.estimate.score.clamp(-LIMIT, LIMIT);
            Line::searched(board, self.depth(), pv, Score(score), Bound::of(score, window))
        };
        self.moves.iter().enumerate().map(line).collect()
    }
}

/// Runs `search` on this thread, while each other one makes passes of its own for the `task` and so grows the same tree.
pub(in crate::search) fn with_helpers(
    thread: &mut ThreadData,
    task: GrowTask,
    mut search: impl FnMut(&mut ThreadData),
) {
    if thread.pool.size() == 1 {
        return search(thread);
    }
    // The split point has a seat for each thread in place of moves.
    thread.share(Task::Grow(task), (1, thread.pool.size()), |thread, seat| {
        thread.take_moves(seat, |thread, _| {
            search(thread);
            seat.0.cut_off();
            None
        });
    });
}

/// The part of each of those others.
pub(in crate::search) fn help<I: Isa>(isa: I, thread: &mut ThreadData, seat: &Seat<SplitJob>, task: GrowTask) {
    thread.take_moves(seat, |thread, _| {
        let mut root = SoftmaxRoot::new(isa, thread, task);
        while !root.is_exhausted() {
            // Only the main thread's passes are reported, so while it is held up the limits must not be used up without it.
            let mut backoff = Backoff::default();
            while root.reach > thread.budget.reach() + hundredths(params::most_arrears()) {
                wait(thread, &mut backoff)?;
            }
            root.pass(isa, thread)?;
        }
        None
    });
}

/// Gives other threads a moment, unless the search is over.
fn wait(thread: &mut ThreadData, backoff: &mut Backoff) -> Option<()> {
    thread.flush_nodes();
    thread.is_wanted().then(|| backoff.wait())
}

/// The best moves from `board`, as far as the tree has them.
fn best_line(tree: &Tree, mut board: Board) -> impl Iterator<Item = Move> {
    std::iter::from_fn(move || {
        let played = match tree.probe(board, board.legal_moves().0).0 {
            Some(Entry { node, .. }) => Square::lowest(1 << node.square(node.best_lane())).into(),
            None => Move::Pass,
        };
        board = board.play(played).ok()?;
        Some(played)
    })
}
