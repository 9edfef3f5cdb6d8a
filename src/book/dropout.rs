//! Which leaves to expand next: Lincke's drop-out expansion.
//!
//! A line costs its length, plus some plies for each disc that its moves give away, and the cheapest leaves go first.
//! So sound lines run deep, and an opponent can leave the book early only by paying for it. The book is prepared for
//! each colour in turn as its owner, whose errors cost more, since the engine will hardly make them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::node::plies;
use super::{Book, BookError, Settings};
use crate::board::{Board, Score};

/// How many times dearer the owner's errors are than the opponent's. It is finite so that a move which trails by a
/// fraction of a disc, and may be played or prove the best, is followed too.
const OWNER_FACTOR: i64 = 3;
/// The cost of a ply, in the units of a score times those of [`Settings::drop_out`].
const PLY: i64 = 100 * Score::DISC as i64;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    /// Look at the moves of a position.
    Visit { board: Board, owner_moves: bool },
    /// Expand the leaf that leads from one board to the other.
    Expand([Board; 2]),
}

/// Up to `count` leaves below the canonical board `root`, cheapest first, each as its parent and its child.
pub(super) fn cheapest(
    book: &Book,
    root: Board,
    settings: Settings,
    count: usize,
) -> Result<Vec<[Board; 2]>, BookError> {
    let roots = [true, false].map(|owner_moves| Reverse((0, Step::Visit { board: root, owner_moves })));
    let (mut queue, mut leaves) = (BinaryHeap::from(roots), Vec::new());
    let (mut visited, mut expanded) = (HashSet::new(), HashSet::new());
    while leaves.len() < count
        && let Some(Reverse((cost, step))) = queue.pop()
    {
        match step {
            Step::Expand(pair) => leaves.extend(expanded.insert(pair[1]).then_some(pair)),
            Step::Visit { board, owner_moves } if visited.insert((board, owner_moves)) => {
                let Some(node) = book.get(board)? else { continue };
                let weight = i64::from(settings.drop_out) * if owner_moves { OWNER_FACTOR } else { 1 };
                let (value, owner_moves) = (node.value(), !owner_moves);
                let cost_of = |score: Score| cost + PLY + weight * i64::from((value - score).0);
                for link in &node.links {
                    let board = node.child(link.played);
                    queue.push(Reverse((cost_of(link.score), Step::Visit { board, owner_moves })));
                }
                let Some((leaf, child)) = node.leaf.map(|leaf| (leaf, node.child(leaf.played))) else { continue };
                if book.get(child)?.is_some() {
                    // It has been reached another way, and no longer says how good the remaining moves are.
                    queue.push(Reverse((cost, Step::Expand([board, child]))));
                } else if plies(child) <= settings.plies {
                    queue.push(Reverse((cost_of(leaf.score), Step::Expand([board, child]))));
                }
            }
            Step::Visit { .. } => {}
        }
    }
    Ok(leaves)
}
