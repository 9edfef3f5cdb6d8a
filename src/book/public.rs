//! The book as other programs use it.

use std::io;
use std::path::Path;

use super::{Entry, Library};
use crate::board::{Board, Move, Score};

/// An opening book. It knows a position in any orientation, and by any order of moves.
///
/// ```
/// use outflank::{Game, OpeningBook};
///
/// let board = "f5".parse::<Game>()?.position().board();
/// let moves = OpeningBook::built_in().moves(board)?;
/// assert!(moves.len() == 3 && moves[0].score >= moves[1].score);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct OpeningBook(Library);

/// A move that a book knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct BookMove {
    /// The move, which is legal.
    #[serde(rename = "move")]
    pub played: Move,
    /// Discs for the side to move.
    pub score: Score,
    /// Whether the book holds the score as proven.
    pub exact: bool,
}

impl OpeningBook {
    /// The book inside the library.
    pub fn built_in() -> Self {
        Self(Library::built_in())
    }

    /// A file that `outflank book` wrote.
    ///
    /// # Errors
    /// Fails if it cannot be read, with that error's kind, or is not a sound book, with `InvalidData`.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        Ok(Self(Library::open(Some(path.as_ref()))?))
    }

    /// The number of positions, counting mirror images once.
    pub fn positions(&self) -> u64 {
        self.0.positions()
    }

    /// The book's moves, best first. There are none if the position is not in the book.
    ///
    /// # Errors
    /// A large book is verified only where it is read, so damage may show here.
    pub fn moves(&self, board: Board) -> io::Result<Vec<BookMove>> {
        let public = |Entry { played, score, exact, .. }| BookMove { played, score, exact };
        Ok(self.0.moves(board)?.into_iter().map(public).collect())
    }
}
