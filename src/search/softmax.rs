//! The softmax search, which takes the place of alpha-beta in a midgame that has no depth limit.
//!
//! Minimax takes the best move's score for true. But scores are only estimates, so a position with several good moves is
//! worth more than one with a single move as good. Here a position scores the *softmax* of its moves, which also lets
//! their errors cancel.
//!
//! That needs every plausible move's score, so nothing is cut off. Instead effort follows the chance that a line is
//! played, as in realisation probability search. A position's *reach* is the logarithm of its effort. Each move earns
//! that, less the logarithm of its chance and a little for the ply, and stays a leaf while it has earned none.
//!
//! `None` means that the search was stopped. What it had found by then stays in the tree.

pub(super) mod root;

use std::sync::Arc;

use super::params;
use super::split::{Split, SplitJob, Step, Task};
use super::thread::ThreadData;
use super::tree::Entry;
use super::tree::node::{Branch, Estimate, LANES, Node, Shares, hundredths};
use super::types::empties;
use super::ybwc::Seat;
use crate::board::isa::Isa;
use crate::board::{Bitboard, Board, Score};
use crate::eval::Indices;

/// Searches the `branch` that leads to `child`, with the next step towards the reach that it has `earned`.
#[inline(always)]
fn extend<I: Isa>(isa: I, thread: &mut ThreadData, child: Board, branch: Branch, earned: f32) -> Option<Branch> {
    let reach = branch.next_reach(earned);
    let Growth { estimate, spare, is_new } = grow(isa, thread, child, reach, -branch.estimate.score)?;
    // Where the tree is too full to keep a subtree, each step means searching it all again, so the steps are longer.
    let slack = hundredths(if is_new && !branch.is_leaf() { params::lost_slack() } else { params::reach_slack() });
    Some(Branch::searched(estimate, reach + if spare > slack { spare } else { slack }))
}

/// What comes of growing the tree below a position.
struct Growth {
    estimate: Estimate,
    /// The further reach that would change nothing.
    spare: f32,
    /// Whether the tree lacked the position.
    is_new: bool,
}

/// Grows the tree below `board` to this `reach`. If the position is new, `eval` is taken for its static score.
#[inline(always)]
fn grow<I: Isa>(isa: I, thread: &mut ThreadData, board: Board, reach: f32, eval: i32) -> Option<Growth> {
    isa.outlined(
        #[inline(always)]
        move || {
            thread.enter()?;
            let moves = isa.moves(board);
            if moves == 0 {
                if isa.moves(board.swapped()) == 0 {
                    let estimate = Estimate { score: board.final_score() * Score::DISC, deviation: 0 };
                    return Some(Growth { estimate, spare: f32::INFINITY, is_new: false });
                }
                let mut growth = grow(isa, thread, board.swapped(), reach, -eval)?;
                growth.estimate.score *= -1;
                return Some(growth);
            }
            let (stored, place) = thread.tree.probe(board, moves);
            let mut entry = match stored {
                Some(entry) => entry,
                None => Entry { node: expand(isa, thread, board, moves), eval },
            };
            let spare = extend_moves(isa, thread, board, &mut entry.node, reach);
            thread.tree.store(place, entry, reach);
            Some(Growth { spare: spare?, estimate: entry.node.estimate(entry.eval), is_new: stored.is_none() })
        },
    )
}

/// A node with the static score of each move.
#[inline(always)]
fn expand<I: Isa>(isa: I, thread: &mut ThreadData, board: Board, moves: u64) -> Node {
    let (indices, mut node) = (Indices::of(board), Node::EMPTY);
    thread.nodes += u64::from(moves.count_ones());
    for square in Bitboard(moves) {
        let (square, flips) = (square.index(), isa.flips(board, square.index()));
        let eval = thread.static_eval_with(
            isa,
            board.after(square, flips),
            #[inline(always)]
            || indices.after(square, flips),
        );
        node.push(square, Branch::leaf(eval, empties(board)));
    }
    node
}

/// Extends the moves that are due, until none is, and returns the reach to spare. Each new score changes the shares.
#[inline(always)]
fn extend_moves<I: Isa>(isa: I, thread: &mut ThreadData, board: Board, node: &mut Node, reach: f32) -> Option<f32> {
    let mut children = [board; LANES];
    loop {
        let Shares { earned, due, spare } = node.share_out(reach);
        if due == 0 {
            return Some(spare);
        }
        let mut lanes = Bitboard(due.into()).map(|lane| lane.index());
        for lane in lanes.clone() {
            children[lane] = isa.child(board, node.square(lane));
            thread.tree.prefetch(children[lane]);
        }
        let mut is_shared = false;
        while let Some(lane) = lanes.next() {
            if !is_shared && let Some(least) = thread.split_reach(reach) {
                let step = |lane: usize| (children[lane], node.branch(lane), earned[lane]);
                is_shared = share(isa, thread, std::iter::once(lane).chain(lanes.clone()).map(step), least);
            }
            node.set(lane, extend(isa, thread, children[lane], node.branch(lane), earned[lane])?);
        }
    }
}

/// Takes some steps with whatever threads are idle, after which the tree has their results. Does nothing, and says so,
/// unless two have the `least` reach that repays that.
fn share<I: Isa>(isa: I, thread: &mut ThreadData, steps: impl Iterator<Item = Step>, least: f32) -> bool {
    let reach = |&(_, branch, earned): &Step| branch.next_reach(earned);
    let mut steps: Vec<Step> = steps.filter(|step| reach(step) >= least).collect();
    if steps.len() < 2 {
        return false;
    }
    steps.sort_by(|a, b| reach(b).total_cmp(&reach(a)));
    let (depth, count) = (1 + reach(&steps[1]) as u32, steps.len());
    let job = SplitJob { budget: Arc::clone(&thread.budget), task: Task::Grow(steps) };
    thread.share(&Split::new(thread.split.clone(), depth, count, job), |thread, seat| work_at(isa, thread, seat));
    true
}

/// The work at a split point of this search, for its owner and its helpers alike.
pub(super) fn work_at<I: Isa>(isa: I, thread: &mut ThreadData, seat: &Seat<SplitJob>) {
    if let Task::Grow(steps) = &seat.0.job.task {
        thread.take_moves(seat, |thread, index| {
            let (child, branch, earned) = steps[index];
            extend(isa, thread, child, branch, earned).map(drop)
        });
    }
}
