//! What a session's searches are for, and what they report.

use crate::board::{Move, Position, Score};
use crate::book::Library;
use crate::search::{Line, Report};

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    /// Choose a move and play it.
    Play,
    /// Choose a move and leave the game as it is.
    Choose,
    /// Score moves within the limits.
    Hint,
    /// Score every position of the game.
    Review,
    /// Add the game to the learned book.
    Learn,
    /// Search until something else is asked for.
    Analyse,
    /// Fill the table while the opponent thinks.
    Ponder,
}

/// What a search has found in a position.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) task: Task,
    pub(crate) position: Position,
    pub(crate) report: Report,
    /// The moves of the report that come from the book.
    pub(super) book_moves: Vec<Move>,
}

impl Finding {
    /// Whether one of the report's lines comes from the book.
    pub(crate) fn is_booked(&self, line: &Line) -> bool {
        line.first().is_some_and(|played| self.book_moves.contains(&played))
    }

    /// The best move. A finished game has none, which every protocol writes as a pass.
    pub(crate) fn best_move(&self) -> Move {
        self.report.best_move().unwrap_or(Move::Pass)
    }
}

/// News from the search.
#[derive(Clone, Debug)]
pub(crate) enum Event {
    /// An iteration is complete.
    Progress(Finding),
    /// A review has scored the position after this many plies.
    Scored { plies: usize, for_black: Score },
    /// The search is over, early if `stopped`. The move of a [`Task::Play`] is on the board.
    Done { finding: Finding, stopped: bool },
    /// A [`Task::Learn`] is over, with the book as it now is or the reason for failing.
    Learned(Result<Library, String>),
    /// The book turned out to be damaged, and the search went on without it.
    Warning(String),
}
