//! A book file, searched where it lies.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use super::error::{BookError, Fault};
use super::format::{self, Header, Nodes, Pages, Settings};
use super::node::Node;
use crate::board::Board;
use crate::sys::mapping;

/// A file up to this size is read and verified whole, in about a millisecond. A larger one is mapped, and each page is
/// verified when it is used.
const SMALL_BYTES: u64 = 2 << 20;

/// Clones share the bytes.
#[derive(Clone)]
pub(crate) struct Book {
    pub(super) bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    pub(super) header: Header,
    /// What errors call it.
    pub(super) name: Arc<Path>,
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
        static EMBEDDED: &[u8] = include_bytes!("../../book/outflank.book");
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
    pub(super) fn from_file(file: &File, name: &Path) -> Result<Self, BookError> {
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

    pub(super) fn new(bytes: impl AsRef<[u8]> + Send + Sync + 'static, name: &Path) -> Result<Self, BookError> {
        let header = Header::parse(bytes.as_ref()).map_err(|fault| fault.of(name))?;
        Ok(Self { bytes: Arc::new(bytes), header, name: name.into() })
    }

    /// A book in memory.
    pub(super) fn collect(settings: Settings, nodes: impl Nodes) -> Result<Self, BookError> {
        let (mut bytes, name) = (Cursor::new(Vec::new()), Path::new("in memory"));
        format::write(&mut bytes, name, settings, nodes)?;
        Self::new(bytes.into_inner(), name)
    }

    pub(crate) fn header(&self) -> Header {
        self.header
    }

    /// The node of a canonical board. Its moves are legal whatever the file holds.
    pub(super) fn get(&self, board: Board) -> Result<Option<Node>, BookError> {
        self.pages().find(board).map_err(|fault| fault.of(&self.name))
    }

    pub(super) fn nodes(&self) -> impl Nodes + Send {
        self.pages().nodes().map(|node| node.map_err(|fault| fault.of(&self.name)))
    }

    pub(super) fn pages(&self) -> Pages<'_> {
        Pages::new((*self.bytes).as_ref())
    }
}
