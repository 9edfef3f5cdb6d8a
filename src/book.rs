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
mod dropout;
pub(crate) mod edax;
pub(crate) mod egaroucid;
mod error;
mod format;
pub(crate) mod grow;
pub(crate) mod import;
mod library;
pub(crate) mod merge;
mod node;
mod scorer;
#[cfg(test)]
mod tests;
pub(crate) mod trim;

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

pub(crate) use error::BookError;
pub(crate) use format::{Header, Settings};
pub(crate) use library::{Entry, Library};
pub(crate) use node::MAX_DEPTH;
pub(crate) use scorer::Scorer;

use crate::board::Board;
use crate::sys::mapping;
use error::Fault;
use format::{Nodes, Pages};
use node::Node;

/// A file up to this size is read and verified whole, in about a millisecond. A larger one is mapped, and each page is
/// verified when it is used.
const SMALL_BYTES: u64 = 2 << 20;

/// A book file, searched where it lies. Clones share it.
#[derive(Clone)]
pub(crate) struct Book {
    bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    header: Header,
    /// What errors call it.
    name: Arc<Path>,
}

impl Book {
    pub(crate) fn empty(settings: Settings) -> Self {
        Self::collect(settings, std::iter::empty()).expect("writing to memory cannot fail")
    }

    pub(crate) fn open(path: &Path) -> Result<Self, BookError> {
        Self::from_file(&File::open(path).map_err(|cause| Fault::Io(cause).of(path))?, path)
    }

    /// The book in a file, or else the one inside the program.
    pub(crate) fn open_or_embedded(path: Option<&Path>) -> Result<Self, BookError> {
        static EMBEDDED: &[u8] = include_bytes!("../book/outflank.book");
        path.map_or_else(|| Self::new(EMBEDDED, Path::new("built into this program")), Self::open)
    }

    /// As [`Self::open`], but a file that is missing or empty is a book still to be made.
    pub(crate) fn open_if_present(path: &Path) -> Result<Option<Self>, BookError> {
        match path.metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Ok(metadata) if metadata.is_file() && metadata.len() == 0 => Ok(None),
            _ => Self::open(path).map(Some),
        }
    }

    /// `file` is at its start.
    fn from_file(file: &File, name: &Path) -> Result<Self, BookError> {
        let unreadable = |cause| Fault::Io(cause).of(name);
        if file.metadata().map_err(unreadable)?.len() > SMALL_BYTES {
            return Self::new(mapping::map(file).map_err(unreadable)?, name);
        }
        let mut bytes = Vec::new();
        file.take(SMALL_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
        let book = Self::new(bytes, name)?;
        book.pages().verify().map_err(|fault| fault.of(name))?;
        Ok(book)
    }

    fn new(bytes: impl AsRef<[u8]> + Send + Sync + 'static, name: &Path) -> Result<Self, BookError> {
        let header = Header::parse(bytes.as_ref()).map_err(|fault| fault.of(name))?;
        Ok(Self { bytes: Arc::new(bytes), header, name: name.into() })
    }

    /// A book in memory.
    fn collect(settings: Settings, nodes: impl Nodes) -> Result<Self, BookError> {
        let (mut bytes, name) = (Cursor::new(Vec::new()), Path::new("in memory"));
        format::write(&mut bytes, name, settings, nodes)?;
        Self::new(bytes.into_inner(), name)
    }

    pub(crate) fn header(&self) -> Header {
        self.header
    }

    /// The node of a canonical board. Its moves are legal whatever the file holds.
    fn get(&self, board: Board) -> Result<Option<Node>, BookError> {
        self.pages().find(board).map_err(|fault| fault.of(&self.name))
    }

    fn nodes(&self) -> impl Nodes + Send {
        self.pages().nodes().map(|node| node.map_err(|fault| fault.of(&self.name)))
    }

    fn pages(&self) -> Pages<'_> {
        Pages::new((*self.bytes).as_ref())
    }
}
