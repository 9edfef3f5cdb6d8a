//! Which leaves to expand next.
//!
//! Each line has a cost, and the cheapest leaves go first. A book is prepared for one colour as its *owner*, or for each in turn.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::node::{Edge, Node, plies};
use super::{Book, BookError, Settings};
use crate::board::{Board, Color, Position, Score};

/// How many times dearer the owner's errors are than the opponent's, since the engine will hardly make them. It is finite
/// so that a move which trails by a fraction of a disc, and may be played or prove the best, is followed too.
const OWNER_FACTOR: i64 = 3;
/// The cost of a ply, in the units of a score times those of [`Settings::drop_out`].
const PLY: i64 = 100 * Score::DISC as i64;
/// See [`doubt`].
const MOST_DOUBT: i64 = 28;

/// What a line costs.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Expansion {
    /// Lincke's: its length, plus some plies for each disc that its moves give away. So sound lines run deep, and an
    /// opponent can leave the book early only by paying for it.
    DropOut,
    /// The discs that the opponent gives away, while the owner plays only the best move. Those lines are the critical
    /// tree, on which the score rests, and each is followed until it is solved.
    BestFirst,
}

impl Expansion {
    /// A round adds at most one position for this many in the book, so that its choices rest on fresh scores.
    pub(super) fn positions_per_leaf(self) -> u64 {
        match self {
            Self::DropOut => 32,
            Self::BestFirst => 2048,
        }
    }

    /// What a move adds to the cost of a line, beside its position's `best`, if it is followed at all.
    fn cost(self, edge: &Edge, best: &Edge, owner_moves: bool, settings: Settings) -> Option<i64> {
        let loss = i64::from((best.score - edge.score).0);
        match self {
            Self::DropOut => {
                Some(PLY + loss * i64::from(settings.drop_out) * if owner_moves { OWNER_FACTOR } else { 1 })
            }
            Self::BestFirst if owner_moves => (edge == best).then_some(0),
            Self::BestFirst => Some(loss),
        }
    }

    /// The whole cost of a line whose `moves` have cost so much, the last leading from `node` to `child`. `None` if it ends there.
    fn at_leaf(self, moves: i64, node: &Node, child: Board, settings: Settings) -> Option<i64> {
        match self {
            Self::DropOut => (plies(child) <= settings.plies).then_some(moves),
            Self::BestFirst if node.source.proven => None,
            // Results differ by two discs, so a leaf has to make up its loss and one more to change the score. This is
            // never less than `moves`, so every position on a cheaper line is visited first.
            Self::BestFirst => Some((moves + i64::from(Score::DISC)) * MOST_DOUBT / doubt(node.board)),
        }
    }

    /// Up to `count` leaves below `root`, cheapest first, each as the canonical boards of its parent and its child.
    pub(super) fn cheapest(
        self,
        book: &Book,
        (root, owner): (Position, Option<Color>),
        settings: Settings,
        count: usize,
    ) -> Result<Vec<[Board; 2]>, BookError> {
        let owners = Color::BOTH.into_iter().filter(|&color| owner.is_none_or(|owner| owner == color));
        let start =
            |owner: Color| Step::Visit { board: root.board().canonical().0, owner_moves: owner == root.side_to_move() };
        let (mut queue, mut leaves) =
            (BinaryHeap::from_iter(owners.map(|owner| Reverse((0, start(owner))))), Vec::new());
        let (mut visited, mut expanded) = (HashSet::new(), HashSet::new());
        while leaves.len() < count
            && let Some(Reverse((cost, step))) = queue.pop()
        {
            match step {
                Step::Expand(pair) => leaves.extend(expanded.insert(pair[1]).then_some(pair)),
                Step::Visit { board, owner_moves } if visited.insert((board, owner_moves)) => {
                    let Some(node) = book.get(board)? else { continue };
                    let Some(best) = node.edges().max_by_key(|edge| edge.score) else { continue };
                    let after = |edge: &Edge| Some(cost + self.cost(edge, best, owner_moves, settings)?);
                    for link in &node.links {
                        let step = Step::Visit { board: node.child(link.played), owner_moves: !owner_moves };
                        queue.extend(after(link).map(|cost| Reverse((cost, step))));
                    }
                    let Some((leaf, child)) = node.leaf.map(|leaf| (leaf, node.child(leaf.played))) else { continue };
                    if book.get(child)?.is_some() {
                        // It has been reached another way, and no longer says how good the remaining moves are.
                        queue.push(Reverse((cost, Step::Expand([board, child]))));
                    } else if let Some(cost) =
                        after(&leaf).and_then(|moves| self.at_leaf(moves, &node, child, settings))
                    {
                        queue.push(Reverse((cost, Step::Expand([board, child]))));
                    }
                }
                Step::Visit { .. } => {}
            }
        }
        Ok(leaves)
    }
}

/// The usual error of a leaf in twelfths of a disc, which falls as the search comes within sight of the end.
fn doubt(board: Board) -> i64 {
    (board.empties().len() as i64 - 8).clamp(1, MOST_DOUBT)
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    /// Look at the moves of a position.
    Visit { board: Board, owner_moves: bool },
    /// Expand the leaf that leads from one board to the other.
    Expand([Board; 2]),
}
