//! Positions and games in the formats that other programs write.
//!
//! A [`Reader`] recognises each record from its content and yields it as soon as its last byte has arrived, holding one
//! record at a time. Every move is replayed as it is read, so a [`Record`] is always a legal game. A damaged record
//! becomes an error in its place, and reading goes on.

mod cursor;
mod decode;
mod diagram;
mod error;
pub(crate) mod fen;
pub(crate) mod filter;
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
mod tag;
#[cfg(test)]
mod tests;
mod text;
mod transcript;
mod tree;
mod typography;
mod writer;
pub(crate) mod wthor;

pub(crate) use decode::whole_text;
pub(crate) use error::RecordError;
use error::{MAX_NESTING, MAX_RECORD};
pub(crate) use lines::Lines;
pub(crate) use oneline::looks_like_board;
pub(crate) use reader::{Entry, Origin, Reader};
pub(crate) use record::{Annotation, Answer, Details, Record, Verdict};
pub(crate) use text::starts_analysis;
pub(crate) use typography::printable;
pub(crate) use writer::Format;
