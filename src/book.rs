//! The opening book.
//!
//! A book is a graph of positions, one for each set of mirror images. A [`Node`] has a *link* for each move that leads
//! to another position of the book, and a *leaf*: the best of the other moves, scored by a search. Scores are backed up
//! from the leaves by negamax.
//!
//! A book is never edited. Its positions are stored with every child before its parents, so each change is one pass
//! over sorted streams: [`merge`] joins the old positions with the new, [`backup`] renews the scores, and
//! [`mod@format`] writes them to a file that takes the place of the old.

mod backup;
pub(crate) mod check;
mod draft;
pub(crate) mod edax;
pub(crate) mod egaroucid;
mod error;
mod expansion;
mod file;
mod format;
pub(crate) mod grow;
pub(crate) mod import;
mod library;
pub(crate) mod merge;
mod node;
mod public;
mod scorer;
#[cfg(test)]
mod tests;
pub(crate) mod trim;

pub(crate) use error::BookError;
pub(crate) use expansion::Expansion;
pub(crate) use file::Book;
use format::Nodes;
pub(crate) use format::{Header, Settings};
pub(crate) use library::{Entry, Library};
pub(crate) use node::MAX_DEPTH;
pub use public::{BookMove, OpeningBook};
pub(crate) use scorer::Scorer;
