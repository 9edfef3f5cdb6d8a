//! Replacing a book whole, one process at a time.

use std::io;
use std::path::Path;

use super::{BookError, Header, Nodes, Settings, format};
use crate::sys::replacement::Replacement;

pub(super) struct Save(pub(super) Replacement);

impl Save {
    pub(super) fn begin(path: &Path) -> io::Result<Self> {
        Replacement::lock(path).map(Self)
    }

    /// Writes a book, which errors call `name`, and commits it.
    pub(super) fn store(self, name: &Path, settings: Settings, nodes: impl Nodes) -> Result<Header, BookError> {
        let header = format::write(self.0.file(), name, settings, nodes)?;
        self.0.finish().map_err(BookError::writing(name))?;
        Ok(header)
    }
}
