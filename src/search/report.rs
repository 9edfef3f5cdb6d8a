//! What a search found.

use std::time::Duration;

use crate::board::{Move, Score};

/// How a score relates to the value that the search was looking for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// It is the value.
    Equal,
    /// The value is this or more.
    AtLeast,
    /// The value is this or less.
    AtMost,
}

/// The end of the game under perfect play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// More discs.
    Win,
    /// As many discs.
    Draw,
    /// Fewer discs.
    Loss,
}

/// One move with its score and the play expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The expected moves, starting with the one scored. It is empty only when the game is over.
    pub pv: Vec<Move>,
    /// Discs for the side to move.
    pub score: Score,
    /// Whether the score is a value or only a bound.
    pub bound: Bound,
    /// Plies searched.
    pub depth: u32,
    /// The confidence of each pruning decision, in percent. It is 100 when nothing was pruned.
    pub confidence: u8,
    /// Whether the search reached the end of the game, though perhaps with pruning.
    pub to_the_end: bool,
}

impl Line {
    /// The move scored, or `None` when the game is over.
    pub fn first(&self) -> Option<Move> {
        self.pv.first().copied()
    }

    /// Whether the score, or the bound, holds for certain under perfect play.
    pub fn is_proven(&self) -> bool {
        self.to_the_end && self.confidence == 100
    }

    /// Whether the score is the final disc difference under perfect play.
    pub fn is_exact(&self) -> bool {
        self.is_proven() && self.bound == Bound::Equal
    }

    /// The outcome, if it is proven.
    pub fn outcome(&self) -> Option<Outcome> {
        match (self.score.0.signum(), self.bound) {
            _ if !self.is_proven() => None,
            (1, Bound::Equal | Bound::AtLeast) => Some(Outcome::Win),
            (-1, Bound::Equal | Bound::AtMost) => Some(Outcome::Loss),
            (0, Bound::Equal) => Some(Outcome::Draw),
            _ => None,
        }
    }
}

/// The state of a search after an iteration, or at its end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// Never empty.
    pub(crate) lines: Vec<Line>,
    /// Positions visited, by all threads.
    pub nodes: u64,
    /// Time since the search began.
    pub elapsed: Duration,
}

impl Report {
    /// The scored moves, best first. A forced pass is one line, and so is a finished game.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The best line.
    pub fn best(&self) -> &Line {
        &self.lines[0]
    }

    /// The best move, which is always legal, or `None` when the game is over.
    pub fn best_move(&self) -> Option<Move> {
        self.best().first()
    }

    /// The score of the best line.
    pub fn score(&self) -> Score {
        self.best().score
    }
}
