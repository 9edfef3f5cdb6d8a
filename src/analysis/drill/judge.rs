//! Whether a move that is in no line is as good as the line's.

use crate::board::{Board, Move, Score};
use crate::book::{BookError, Library};
use crate::engine::Engine;
use crate::search::{Goal, Limits};

/// Deep enough to tell a sound opening move from a bad one, and quick enough not to be noticed.
const DEPTH: u32 = 14;

pub(crate) struct Judge<'a> {
    /// With one thread it gives the same verdict every time.
    pub(crate) engine: &'a mut Engine,
    pub(crate) book: &'a Library,
    /// A move this close to the line's is as good.
    pub(crate) margin: Score,
}

impl Judge<'_> {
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
