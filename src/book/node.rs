//! One position of a book.

use crate::board::{Board, Move, Score, Square};

/// No search is deeper, and Edax has no higher level.
pub(crate) const MAX_DEPTH: u8 = 60;
/// A pass, in our files and in Edax's.
const PASS: u8 = 64;

/// A move with its score for the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Edge {
    pub(super) played: Move,
    pub(super) score: Score,
}

/// How a leaf got its score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Source {
    pub(super) depth: u8,
    /// Whether the score is exact, and no other move outside the links is better.
    pub(super) proven: bool,
    /// The checksum of the weights, or 0 for another program's.
    pub(super) weights: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Node {
    /// The least of the position's eight images. Moves are in this orientation.
    pub(super) board: Board,
    /// The moves that lead to other positions of the book. Moves that give mirror images each have a link.
    pub(super) links: Vec<Edge>,
    /// The best of the other moves. It is `None` exactly when there are no others.
    pub(super) leaf: Option<Edge>,
    pub(super) source: Source,
}

impl Node {
    /// The score of the position.
    pub(super) fn value(&self) -> Score {
        self.edges().map(|edge| edge.score).max().unwrap_or_else(|| Score::from_discs(self.board.final_score()))
    }

    /// The links, then the leaf.
    pub(super) fn edges(&self) -> impl Iterator<Item = &Edge> {
        self.links.iter().chain(&self.leaf)
    }

    pub(super) fn is_linked(&self, played: Move) -> bool {
        self.links.iter().any(|link| link.played == played)
    }

    /// Adds a link, or replaces the one for the same move. The leaf is the caller's to renew.
    pub(super) fn link(&mut self, edge: Edge) {
        match self.links.iter_mut().find(|link| link.played == edge.played) {
            Some(link) => *link = edge,
            None => self.links.push(edge),
        }
    }

    /// The canonical board after one of the node's moves.
    pub(super) fn child(&self, played: Move) -> Board {
        self.board.play(played).expect("a node's moves are checked when it is read").canonical().0
    }

    /// Takes in what another book knows of the position. The better searched leaf stays, and `newer` wins ties.
    pub(super) fn absorb(&mut self, newer: Self) {
        newer.links.iter().for_each(|&link| self.link(link));
        let leaves = [(self.leaf, self.source), (newer.leaf, newer.source)].into_iter();
        let rank = |&(leaf, source): &(Option<Edge>, Source)| {
            (leaf.is_some_and(|leaf| !self.is_linked(leaf.played)), leaf.is_some(), source.proven, source.depth)
        };
        (self.leaf, self.source) = leaves.max_by_key(rank).unwrap_or_default();
        if self.links.len() == move_count(self.board) {
            self.leaf = None;
        } else if let Some(leaf) = self.leaf {
            // When each book has linked the other's leaf, one link must stand in as the leaf until the next search.
            self.links.retain(|link| link.played != leaf.played);
        }
    }

    /// A node from another program, with a leaf exactly when it has moves that are not linked. Where none was given, the
    /// worst link stands in. `None` if no move has a score.
    pub(super) fn completed(mut self) -> Option<Self> {
        self.leaf = self.leaf.filter(|leaf| !self.is_linked(leaf.played));
        if self.leaf.is_none() && self.links.len() < move_count(self.board) {
            let worst = (0..self.links.len()).min_by_key(|&index| self.links[index].score)?;
            self.leaf = Some(self.links.remove(worst));
        }
        Some(self)
    }

    /// What is wrong with a node that was read from a file, if anything.
    pub(super) fn flaw(&self) -> Option<&'static str> {
        self.illegality().or_else(|| {
            let lacks_leaf = self.leaf.is_none() && self.links.len() < move_count(self.board);
            lacks_leaf.then_some("a position has no score for its other moves")
        })
    }

    /// The same, but a missing leaf is let pass.
    pub(super) fn illegality(&self) -> Option<&'static str> {
        if self.board.mover & self.board.opponent != 0 {
            return Some("two discs are on one square");
        }
        let mut unseen = match self.board.legal_moves().0 {
            0 => u128::from(self.board.must_pass()) << PASS,
            squares => u128::from(squares),
        };
        for edge in self.edges() {
            let bit = 1 << code(edge.played);
            if unseen & bit == 0 {
                return Some("a move is illegal or is there twice");
            }
            if !(Score::MIN..=Score::MAX).contains(&edge.score) {
                return Some("a score is beyond 64 discs");
            }
            unseen ^= bit;
        }
        (self.source.depth > MAX_DEPTH).then_some("a depth is beyond 60")
    }
}

/// The number of a square, or 64 for a pass.
pub(super) fn code(played: Move) -> u8 {
    played.square().map_or(PASS, |square| square.index() as u8)
}

pub(super) fn from_code(code: u8) -> Option<Move> {
    Square::from_index(code.into()).map(Move::Place).or((code == PASS).then_some(Move::Pass))
}

/// Each legal move, a forced pass included, with the canonical board that it leads to.
pub(super) fn successors(board: Board) -> impl Iterator<Item = (Move, Board)> {
    let pass = board.must_pass().then_some((Move::Pass, board.swapped()));
    let placements = board.children().map(|(square, child)| (Move::Place(square), child));
    placements.chain(pass).map(|(played, child)| (played, child.canonical().0))
}

/// The number of [`successors`].
pub(super) fn move_count(board: Board) -> usize {
    match board.legal_moves().len() {
        0 => usize::from(board.must_pass()),
        squares => squares,
    }
}

/// The discs placed since the standard start.
pub(super) fn plies(board: Board) -> u8 {
    60u8.saturating_sub(board.empties().len() as u8)
}

/// A number that every move lowers, a pass included, and by three at most.
pub(super) fn stage(board: Board) -> usize {
    2 * board.empties().len() + usize::from(board.legal_moves().is_empty())
}

pub(super) type Key = (usize, Board);

/// The order of a book, in which a position comes after all that it leads to.
pub(super) fn key(board: Board) -> Key {
    (stage(board), board)
}
