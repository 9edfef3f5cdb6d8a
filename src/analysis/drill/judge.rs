//! Whether a move that is in no line is as good as the line's.

use crate::board::{Board, Move, Score};
use crate::book::{BookError, Library};
use crate::engine::{Engine, EngineError, Options};
use crate::search::{Goal, Limits};

/// Deep enough to tell a sound opening move from a bad one, and quick enough not to be noticed.
const DEPTH: u32 = 14;

pub(crate) struct Judge {
    engine: Engine,
    book: Library,
    /// A move this close to the line's is as good.
    margin: Score,
}

impl Judge {
    pub(crate) fn new(book: Library, margin: Score) -> Result<Self, EngineError> {
        // One thread gives the same verdict every time.
        Ok(Self { engine: Engine::new(Options { threads: 1, use_book: false, ..Options::default() })?, book, margin })
    }

    /// The book decides if it can, and otherwise a search. Both moves are legal.
    pub(super) fn is_as_good(&mut self, board: Board, played: Move, expected: Move) -> Result<bool, BookError> {
        let leaf = self.book.moves(board)?.into_iter().find(|entry| entry.leaf);
        match (self.book.score(board, played)?, self.book.score(board, expected)?) {
            (Some(score), Some(wanted)) => Ok(score >= wanted - self.margin),
            // No move outside the book is better than its leaf.
            (None, Some(wanted)) if leaf.is_some_and(|leaf| leaf.score < wanted - self.margin) => Ok(false),
            _ => Ok(self.score(board, played) >= self.score(board, expected) - self.margin),
        }
    }

    fn score(&mut self, board: Board, played: Move) -> Score {
        let limits = Limits { goal: Goal::Play, ..Limits::depth(DEPTH) };
        self.engine.clear();
        board.play(played).map_or(Score::MIN, |after| -self.engine.search(after, &limits).score())
    }
}
