//! What the engine and the tools ask of a book: the moves of a position, in its own orientation.

use std::cmp::Reverse;
use std::path::Path;

use super::node::{Edge, Node};
use super::{Book, BookError, Settings, backup};
use crate::board::{Board, Move, Score};
use crate::search::{Line, Proof};

/// Added to each move's chance of being chosen, so that one at the very edge of the margin still has some.
const LEAST_CHANCE: i32 = Score::DISC / 4;

/// A book move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Entry {
    #[serde(rename = "move")]
    pub(crate) played: Move,
    pub(crate) score: Score,
    /// Whether the book ends with this move, which is then the best of all those that it does not follow.
    pub(crate) leaf: bool,
    /// The depth at which the position's leaf was searched.
    pub(crate) depth: u8,
    /// Whether the score is proven. Only a leaf's is known to be.
    pub(crate) exact: bool,
}

impl Entry {
    /// The score, or `draw` in its place if it is a draw to the nearest disc and `draw` favours a side.
    pub(crate) fn worth(&self, draw: Score) -> Score {
        if self.score.round() == 0 && draw != Score::ZERO { draw } else { self.score }
    }
}

/// A book, with the games that have been learned laid over it. Clones share both.
#[derive(Clone)]
pub(crate) struct Library {
    main: Book,
    /// The learned positions, each merged with what `main` has for it.
    learned: Book,
    /// How many of those `main` lacks.
    additions: u64,
}

impl Library {
    pub(crate) fn empty() -> Self {
        Self::from(Book::empty(Settings::default()))
    }

    pub(crate) fn built_in() -> Self {
        Self::open(None).expect("the built-in book is sound")
    }

    /// The book in a file, or else the built-in one.
    pub(crate) fn open(path: Option<&Path>) -> Result<Self, BookError> {
        Book::open_or_embedded(path).map(Self::from)
    }

    /// The same book under the learned games in `path`, if there is such a file. They are merged here and not in their
    /// file, so that they outlast the book that they were learned with.
    pub(crate) fn with_learned(&self, path: &Path) -> Result<Self, BookError> {
        let Some(games) = Book::open_if_present(path)? else { return Ok(self.clone()) };
        let mut additions = 0;
        let nodes = games.nodes().map(|node| {
            let mut node = node?;
            match self.main.get(node.board)? {
                Some(known) => node.absorb(known),
                None => additions += 1,
            }
            Ok(node)
        });
        let learned = Book::collect(games.header.settings, backup::renewed(nodes))?;
        Ok(Self { main: self.main.clone(), learned, additions })
    }

    pub(crate) fn positions(&self) -> u64 {
        self.main.header.positions + self.additions
    }

    /// The book's moves, best first. They are all legal, and there are none if the position is not in the book.
    pub(crate) fn moves(&self, board: Board) -> Result<Vec<Entry>, BookError> {
        let (canonical, symmetry) = board.canonical();
        let Some(node) = self.node(canonical)? else { return Ok(Vec::new()) };
        let entry = |edge: &Edge| {
            let (played, leaf) = (symmetry.inverse().of_move(edge.played), node.leaf == Some(*edge));
            Entry { played, score: edge.score, leaf, depth: node.source.depth, exact: leaf && node.source.proven }
        };
        let mut entries: Vec<Entry> = node.edges().map(entry).collect();
        entries.sort_by_key(|entry| (Reverse(entry.score), entry.leaf, entry.played));
        Ok(entries)
    }

    /// The book's score for a move, or for one that gives a mirror image of the same position.
    pub(crate) fn score(&self, board: Board, played: Move) -> Result<Option<Score>, BookError> {
        let outcome = |played| board.play(played).map(|after| after.canonical().0);
        Ok(self.moves(board)?.iter().find(|entry| outcome(entry.played) == outcome(played)).map(|entry| entry.score))
    }

    /// One of the [`Self::moves`] of `board`, followed by the book's best moves for as long as it has any.
    pub(crate) fn line(&self, mut board: Board, entry: Entry) -> Result<Line, BookError> {
        let (mut pv, mut next) = (Vec::new(), Some(entry.played));
        while let Some((played, Ok(after))) = next.map(|played| (played, board.play(played))) {
            pv.push(played);
            board = after;
            next = self.moves(board)?.first().map(|best| best.played);
        }
        let Entry { score, depth, exact, .. } = entry;
        let proof = if exact { Proof::from_stored(score.round()) } else { Proof::UNKNOWN };
        Ok(Line::stored(pv, score, depth.into(), proof))
    }

    /// A random move no more than `margin` below the best. Its chance falls in step with what it gives away. `draw`
    /// is what a drawn line is worth to the mover.
    pub(crate) fn choose(
        &self,
        board: Board,
        margin: Score,
        draw: Score,
        random: &mut fastrand::Rng,
    ) -> Result<Option<Entry>, BookError> {
        let mut entries = self.moves(board)?;
        let Some(best) = entries.iter().map(|entry| entry.worth(draw)).max() else { return Ok(None) };
        let floor = best - margin.max(Score::ZERO);
        entries.retain(|entry| entry.worth(draw) >= floor);
        let chance = |entry: &Entry| (entry.worth(draw) - floor).0 + LEAST_CHANCE;
        let mut ticket = random.i32(0..entries.iter().map(chance).sum());
        Ok(entries.into_iter().find(|entry| {
            ticket -= chance(entry);
            ticket < 0
        }))
    }

    fn node(&self, board: Board) -> Result<Option<Node>, BookError> {
        self.learned.get(board)?.map_or_else(|| self.main.get(board), |node| Ok(Some(node)))
    }
}

impl From<Book> for Library {
    fn from(main: Book) -> Self {
        Self { main, learned: Book::empty(Settings::default()), additions: 0 }
    }
}

impl std::fmt::Debug for Library {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Library of {} positions", self.positions())
    }
}
