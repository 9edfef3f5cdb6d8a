//! Negamax over a stream of positions.
//!
//! A position's children come shortly before it in a book's order, so only the last few stages need remembering.

use super::Nodes;
use super::node::{Edge, Node, stage, successors};
use crate::board::{Board, Score};

/// A move lowers the stage by no more than this.
const REACH: usize = 3;

/// Something about each position that a later one may lead to.
pub(super) struct Recent<T> {
    /// Sorted by board, for each stage.
    stages: Vec<Vec<(Board, T)>>,
}

impl<T: Copy> Recent<T> {
    pub(super) fn new() -> Self {
        Self { stages: Vec::new() }
    }

    /// Boards must come in a book's order.
    pub(super) fn insert(&mut self, board: Board, fact: T) {
        let stage = stage(board);
        if stage >= self.stages.len() {
            self.stages.resize(stage + 1, Vec::new());
            self.stages[..stage.saturating_sub(REACH)].iter_mut().for_each(|past| *past = Vec::new());
        }
        self.stages[stage].push((board, fact));
    }

    pub(super) fn get(&self, board: Board) -> Option<T> {
        let peers = self.stages.get(stage(board))?;
        peers.binary_search_by_key(&board, |&(board, _)| board).ok().map(|index| peers[index].1)
    }
}

/// Links every move that leads to a position of the stream, and gives each link the score of that position.
pub(super) fn renewed(nodes: impl Nodes) -> impl Nodes {
    let mut values = Recent::new();
    nodes.map(move |node| {
        let mut node = node?;
        renew(&mut node, &values);
        values.insert(node.board, node.value());
        Ok(node)
    })
}

fn renew(node: &mut Node, values: &Recent<Score>) {
    let (mut found, mut complete) = (Vec::new(), true);
    for (played, child) in successors(node.board) {
        match values.get(child) {
            Some(value) => found.push(Edge { played, score: -value }),
            None => complete &= node.is_linked(played),
        }
    }
    if complete {
        node.leaf = None;
    }
    for edge in found {
        match &mut node.leaf {
            // The leaf has been reached by another order of moves. Only a search can find the next, so it stays.
            Some(leaf) if leaf.played == edge.played => {
                leaf.score = if node.source.proven { leaf.score } else { edge.score };
            }
            _ => node.link(edge),
        }
    }
}
