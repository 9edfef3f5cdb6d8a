//! Positions and games in the formats that other programs write.
//!
//! A [`Reader`] recognises each record from its content and yields it as soon as its last byte has arrived, holding one
//! record at a time. Every move is replayed as it is read, so a [`Record`] is always a legal game. A damaged record
//! becomes an error in its place, and reading goes on.
//!
//! To add a format, implement `parser::Parser` in a file of its own, and give it a row in `formats`.

mod caption;
mod cassio;
mod clues;
mod cursor;
mod decode;
mod diagram;
mod dispatch;
mod edax_book;
mod edx;
mod egaroucid;
mod error;
pub(crate) mod fen;
pub(crate) mod filter;
mod formats;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
pub(crate) mod ggf;
mod ggs;
mod grid;
mod json;
mod label;
mod lines;
mod link;
mod logistello;
pub(crate) mod loss;
mod move_list;
mod nested;
mod oneline;
mod parser;
mod pgn;
mod quest;
mod reader;
mod record;
mod request;
mod reversatile;
mod sensei;
mod sgf;
mod stream;
mod table;
mod tag;
#[cfg(test)]
mod tests;
mod training;
mod transcript;
mod tree;
mod typography;
mod variations;
mod writer;
pub(crate) mod wthor;
mod wzebra;
mod zebra;

pub(crate) use clues::looks_like_board;
pub(crate) use decode::whole_text;
use error::MAX_NESTING;
pub(crate) use error::{MAX_RECORD, RecordError};
pub(crate) use formats::{InputFormat, starts_analysis};
pub(crate) use lines::Lines;
pub(crate) use reader::{Entry, Origin, Reader};
pub(crate) use record::{Annotation, Answer, Verdict};
pub use record::{Details, Record};
pub use stream::{ReadError, Records};
pub(crate) use typography::{escaped, printable};
pub(crate) use variations::tidy as tidy_comment;
pub use writer::Format;
