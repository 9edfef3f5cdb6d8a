//! Positions and games in the formats that other programs write.
//!
//! A [`Reader`] recognises each record from its content and yields it as soon as its last byte has arrived, holding one
//! record at a time. Every move is replayed as it is read, so a [`Record`] is always a legal game. A damaged record
//! becomes an error in its place, and reading goes on.

mod cursor;
mod diagram;
mod error;
pub(crate) mod fen;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
pub(crate) mod ggf;
mod lines;
mod oneline;
mod pgn;
mod quest;
mod reader;
mod record;
mod sgf;
#[cfg(test)]
mod tests;
mod text;
mod transcript;
mod tree;
mod typography;
mod writer;
pub(crate) mod wthor;

pub(crate) use error::RecordError;
pub(crate) use lines::Lines;
pub(crate) use oneline::looks_like_board;
pub(crate) use reader::{Entry, Origin, Reader};
pub(crate) use record::{Annotation, Answer, Details, Record, Verdict, printable};
pub(crate) use text::starts_analysis;
pub(crate) use writer::Format;

/// The most bytes in a line or a record. A game with a long comment on every move has a few percent of this.
const MAX_RECORD: usize = 1 << 20;
/// The deepest nesting of variations. Some programs open a level for every move, and a game has at most 120 plies.
const MAX_NESTING: usize = 128;
