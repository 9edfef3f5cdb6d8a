//! Why a record could not be read or written.

use super::request::Request;
use super::typography::printable;
use crate::board::{Color, Move, ParseError, TreeError};

/// The most bytes in a line or a record. A game with a long comment on every move has a few percent of this.
pub(crate) const MAX_RECORD: usize = 1 << 20;
/// The deepest nesting of variations. Some programs open a level for every move, and a game has at most 120 plies.
pub(super) const MAX_NESTING: usize = 128;
/// Characters of the offending text that an error repeats.
const QUOTED: usize = 40;

/// What is wrong with one record. Text from the input is always quoted with its control characters escaped.
#[derive(Debug, thiserror::Error)]
pub(crate) enum RecordError {
    #[error(transparent)]
    Notation(#[from] ParseError),
    #[error("cannot be read: {0}")]
    Io(#[from] std::io::Error),
    #[error("{0:?} is not a position or a game in any known format")]
    Unrecognised(String),
    #[error("{0:?} is not a file, a position or a game")]
    NoSuchInput(String),
    #[error("this is {0}, not a position or a game")]
    Binary(&'static str),
    #[error("the record is longer than the limit of {MAX_RECORD} bytes")]
    TooLong,
    #[error("the record is nested deeper than the limit of {MAX_NESTING} levels")]
    TooDeep,
    #[error("the record is cut short: {0}")]
    CutShort(String),
    #[error("{found:?} is not a valid {what}")]
    Invalid { what: &'static str, found: String },
    #[error("move {number} ({played}) is given to {color}, but it is {}'s turn", color.other())]
    WrongTurn { number: usize, played: Move, color: Color },
    #[error("a board in digits is ambiguous, as 0 is White to some programs and Black to others: write X and O")]
    Digits,
    #[error("the diagram does not say who is to move: add a line such as \"Black to move\"")]
    NoMover,
    #[error("row {0} of the diagram does not have 8 squares")]
    RowLength(usize),
    #[error("these moves are illegal from the start but continue the line above: put each game on one line")]
    Wrapped,
    #[error("these lines may be one game or a game each: say which with --format pgn or --format transcript")]
    OneGameOrMore,
    /// Two readings would disagree.
    #[error("this is ambiguous: {0}")]
    Ambiguous(&'static str),
    #[error("{0}")]
    Unsupported(&'static str),
    #[error("{found:?} is not in the format {named}, which --format names")]
    OtherFormat { named: &'static str, found: String },
    #[error("the record has more than the limit of {0} {1}")]
    TooMany(usize, &'static str),
    #[error("discs are added or removed in the middle of the game")]
    LateSetup,
    #[error("this is not a game from Othello Quest or Egaroucid: {}", printable(&.0.to_string().chars().take(120).collect::<String>()))]
    Json(serde_json::Error),
    #[error("WTHOR holds only games from the standard start")]
    CustomStart,
    #[error("WTHOR's name files hold at most {} names", u16::MAX)]
    TooManyNames,
    #[error("this is a request, which only analyse and solve take")]
    Request(Box<Request>),
    #[error("the request is malformed: {0}")]
    BadRequest(String),
    #[error("expected one game or position, and this is a second")]
    Second,
    #[error("{cause}, on line {line}")]
    OnLine { line: u64, cause: Box<Self> },
    #[error(transparent)]
    Tree(#[from] TreeError),
    /// Sound, but not a game of standard Othello.
    #[error("skipped {0}")]
    Skipped(String),
}

impl RecordError {
    pub(super) fn invalid(what: &'static str, found: &str) -> Self {
        Self::Invalid { what, found: Self::quote(found) }
    }

    pub(super) fn other_size(size: impl std::fmt::Display) -> Self {
        Self::Skipped(format!("a game on a board of size {size}: only 8x8 is supported"))
    }

    /// Refuses a stated board size other than 8.
    pub(super) fn check_size(size: &str) -> Result<(), Self> {
        let sides: Result<Vec<u32>, _> = size.split([':', 'x', 'X']).take(2).map(|side| side.trim().parse()).collect();
        match sides {
            Ok(sides) if sides.iter().all(|&side| side == 8) => Ok(()),
            Ok(_) => Err(Self::other_size(printable(&Self::quote(size)))),
            Err(_) => Err(Self::invalid("board size", size)),
        }
    }

    /// As much of `text` as an error repeats.
    pub(crate) fn quote(text: &str) -> String {
        text.trim().chars().take(QUOTED).collect()
    }

    /// Whether a whole input is missing, rather than one record of it.
    pub(crate) fn is_unreadable(&self) -> bool {
        matches!(self, Self::Io(_) | Self::NoSuchInput(_))
    }

    /// Whether this deserves a note rather than a failure.
    pub(crate) fn is_skip(&self) -> bool {
        matches!(self, Self::Skipped(_))
    }
}
