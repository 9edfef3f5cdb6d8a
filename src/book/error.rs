//! What can go wrong with a book, and with which file.

use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub(crate) enum BookError {
    #[error("cannot use the book {}: {fault}", name.display())]
    Read { name: PathBuf, fault: Fault },
    #[error("cannot write {}: {cause}", name.display())]
    Write { name: PathBuf, cause: io::Error },
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
}

impl BookError {
    pub(crate) fn writing(name: &Path) -> impl Fn(io::Error) -> Self + Copy {
        move |cause| Self::Write { name: name.into(), cause }
    }
}

impl From<BookError> for io::Error {
    fn from(error: BookError) -> Self {
        let kind = match &error {
            BookError::Read { fault: Fault::Io(cause), .. } | BookError::Write { cause, .. } => cause.kind(),
            _ => io::ErrorKind::InvalidData,
        };
        Self::new(kind, error)
    }
}

/// Why a file is not a usable book.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not an Outflank book")]
    Foreign,
    #[error("it is in Edax's format: convert it with `outflank book import`")]
    Edax,
    #[error("it is not a binary Edax book or an Egaroucid .egbk3 book")]
    NotImportable,
    #[error("it is in Egaroucid's format: convert it with `outflank book import`")]
    Egaroucid,
    #[error("it has more than the limit of {0} positions")]
    TooLarge(u64),
    #[error("it is an Outflank book already")]
    Ours,
    #[error("it has format version {found}, and this Outflank reads version {known}")]
    Version { found: u32, known: u32 },
    #[error("it is truncated within its header")]
    NoHeader,
    #[error("it is truncated: its header claims {0} positions, which is more than it holds")]
    Truncated(u64),
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
    #[error("it is damaged: page {number}: {flaw}")]
    Page { number: usize, flaw: &'static str },
    #[error("it is damaged: position {number}: {flaw} (--skip-bad leaves such positions out)")]
    Position { number: u64, flaw: &'static str },
}

impl Fault {
    pub(super) fn of(self, name: &Path) -> BookError {
        BookError::Read { name: name.into(), fault: self }
    }
}
