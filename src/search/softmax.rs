//! The softmax search, which takes the place of alpha-beta in the midgame.
//!
//! Minimax takes the best move's score for true. But scores are only estimates, so a position with several good moves is
//! worth more than one with a single move as good. Here a position scores the *softmax* of its moves, which also lets
//! their errors cancel.
//!
//! That needs every plausible move's score, so nothing is cut off. Instead effort follows the chance that a line is
//! played, as in realisation probability search. A position's *reach* is the logarithm of its effort. Each move earns
//! that, less the logarithm of its chance and a little for the ply, and stays a leaf while it has earned none.
//!
//! Threads never meet at a barrier. Each walks down from the root by itself. Where the reach gets small it *claims* the
//! position, and the others go on to other moves.
//!
//! `None` means that the search was stopped. What it had found by then stays in the tree.

pub(super) mod root;

use super::cost::Cost;
use super::params::{self, hundredths};
use super::thread::ThreadData;
use super::tree::Entry;
use super::tree::node::{Branch, Estimate, LANES, Node, Shares};
use super::types::empties;
use crate::board::isa::Isa;
use crate::board::{Bitboard, Board, Score};

/// A move that has just been searched.
struct Extension {
    branch: Branch,
    /// See [`Growth::spare`].
    spare: f32,
}

/// Searches the `branch` that leads to `child`, with the next step towards the reach that it has `earned`.
#[inline(always)]
fn extend<I: Isa>(isa: I, thread: &mut ThreadData, child: Board, branch: Branch, earned: f32) -> Option<Extension> {
    let reach = branch.next_reach(earned);
    let Growth { estimate, spare, is_new } = grow(isa, thread, child, reach, -branch.estimate.score)?;
    // Where the tree is too full to keep a subtree, each step means searching it all again, so the steps are longer.
    let slack = hundredths(if is_new && !branch.is_leaf() { params::lost_slack() } else { params::reach_slack() });
    Some(Extension { branch: Branch::searched(estimate, reach + if spare > slack { spare } else { slack }), spare })
}

/// What comes of a thread's turn at a move.
enum Attempt {
    Searched(Branch),
    /// Other threads are still at work on it.
    Left,
}

/// As [`extend`], unless another thread has claimed the position or much of what lies below it.
#[inline(always)]
fn try_extend<I: Isa>(isa: I, thread: &mut ThreadData, child: Board, branch: Branch, earned: f32) -> Option<Attempt> {
    let needs_claim = thread.pool.size() > 1 && !thread.shares(branch.next_reach(earned));
    Cost::SharedMove.charge(2);
    if needs_claim && !thread.tree.claim(child) {
        return Some(Attempt::Left);
    }
    let extension = extend(isa, thread, child, branch, earned);
    if needs_claim {
        thread.tree.release(child);
    }
    let Extension { branch, spare } = extension?;
    Some(if spare > -hundredths(params::most_arrears()) { Attempt::Searched(branch) } else { Attempt::Left })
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
            let spare = if thread.shares(reach) {
                if stored.is_none() {
                    thread.tree.store(place, entry, reach);
                }
                extend_shared_moves(isa, thread, (board, moves), &mut entry, reach)
            } else {
                let spare = extend_moves(isa, thread, board, &mut entry.node, reach);
                thread.tree.store(place, entry, reach);
                spare
            };
            Some(Growth { spare: spare?, estimate: entry.node.estimate(entry.eval), is_new: stored.is_none() })
        },
    )
}

/// A node with a leaf for each move.
#[inline(always)]
fn expand<I: Isa>(isa: I, thread: &mut ThreadData, board: Board, moves: u64) -> Node {
    let mut node = Node::EMPTY;
    thread.nodes += u64::from(moves.count_ones());
    for (square, eval) in thread.evaluate_children(isa, board, Bitboard(moves)) {
        node.push(square.index(), Branch::leaf(eval, empties(board)));
    }
    node
}

/// Extends the moves that are due, until none is, and returns the reach to spare. Each new score changes the shares.
#[inline(always)]
fn extend_moves<I: Isa>(isa: I, thread: &mut ThreadData, board: Board, node: &mut Node, reach: f32) -> Option<f32> {
    let mut children = [board; LANES];
    loop {
        let Shares { earned, due, spare } = node.share_out(reach, empties(board));
        if due == 0 {
            return Some(spare);
        }
        let lanes = Bitboard(due.into()).map(|lane| lane.index());
        for lane in lanes.clone() {
            children[lane] = isa.child(board, node.square(lane));
            thread.tree.prefetch(children[lane]);
        }
        for lane in lanes {
            node.set(lane, extend(isa, thread, children[lane], node.branch(lane), earned[lane])?.branch);
        }
    }
}

/// The same where other threads are at work too, so the node is read and written for each move. The reach to spare is
/// negative if moves that are due were left to them.
#[inline(always)]
fn extend_shared_moves<I: Isa>(
    isa: I,
    thread: &mut ThreadData,
    (board, moves): (Board, u64),
    entry: &mut Entry,
    reach: f32,
) -> Option<f32> {
    let mut left: u32 = 0;
    loop {
        let Shares { earned, due, spare } = entry.node.share_out(reach, empties(board));
        if due & !left == 0 {
            return Some(spare);
        }
        let lane = (due & !left).trailing_zeros() as usize;
        let child = isa.child(board, entry.node.square(lane));
        let attempt = try_extend(isa, thread, child, entry.node.branch(lane), earned[lane])?;
        let (latest, place) = thread.tree.probe(board, moves);
        *entry = latest.unwrap_or(*entry);
        match attempt {
            Attempt::Searched(branch) => {
                entry.node.set(lane, branch);
                thread.tree.store(place, *entry, reach);
            }
            Attempt::Left => left |= 1 << lane,
        }
    }
}
