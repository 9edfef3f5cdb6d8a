//! The root of a softmax search. Its reach grows by small passes, and each of its moves keeps a score.

use std::cmp::Reverse;

use super::{extend, share};
use crate::board::isa::Isa;
use crate::board::{Board, Move, Score, Square};
use crate::eval::calibration::LIMIT;
use crate::search::params;
use crate::search::report::{Bound, Line};
use crate::search::thread::ThreadData;
use crate::search::tree::node::{Branch, MOST_REACH, hundredths};
use crate::search::tree::{Entry, Tree};
use crate::search::types::{SearchDepth, Selectivity, empties};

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
    board: Board,
    /// Best first.
    moves: Vec<RootMove>,
    /// How many get the whole reach.
    scored: usize,
    reach: f32,
}

impl SoftmaxRoot {
    pub(in crate::search) fn new<I: Isa>(isa: I, thread: &mut ThreadData, board: Board, scored: usize) -> Self {
        let mut moves = Vec::new();
        isa.outlined(
            #[inline(always)]
            || {
                for (square, child) in board.children() {
                    let branch = Branch::leaf(thread.static_eval(isa, child), empties(board));
                    moves.push(RootMove { square, child, branch, image: child.canonical().0 });
                }
            },
        );
        let mut root = Self { board, scored: scored.clamp(1, moves.len()), moves, reach: 0.0 };
        root.sort();
        root
    }

    fn sort(&mut self) {
        self.moves.sort_by_key(|it| Reverse(it.branch.estimate.score));
    }

    /// Searches with a little more reach. What is found before a stop is kept.
    pub(in crate::search) fn pass<I: Isa>(&mut self, isa: I, thread: &mut ThreadData) -> Option<()> {
        self.reach += hundredths(params::pass_reach());
        loop {
            let (reach, bar) = (self.reach, self.moves[self.scored - 1].branch.estimate.score);
            let earned = |it: &RootMove| reach + it.branch.log_odds(bar).min(0.0) * hundredths(params::root_focus());
            let mut due: Vec<&mut RootMove> = self.moves.iter_mut().filter(|it| it.branch.is_due(earned(it))).collect();
            if due.is_empty() {
                return Some(());
            }
            if let Some(least) = thread.split_reach(reach) {
                share(isa, thread, due.iter().map(|it| (it.child, it.branch, earned(it))), least);
            }
            let finished = due.iter_mut().try_for_each(|it| {
                it.branch = extend(isa, thread, it.child, it.branch, earned(it))?;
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
        let plies = (1 + (self.reach * PLIES_A_REACH) as i32).min(empties(self.board) - 1);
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
        let line = |(rank, it): (usize, &RootMove)| {
            let sequel =
                best_line(tree, it.child).take(if rank < self.scored { self.depth().plies as usize - 1 } else { 0 });
            let pv = std::iter::once(it.square.into()).chain(sequel).collect();
            let score = Score(it.branch.estimate.score.clamp(-LIMIT, LIMIT));
            Line::searched(self.board, self.depth(), pv, score, Bound::Equal)
        };
        self.moves.iter().enumerate().map(line).collect()
    }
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
