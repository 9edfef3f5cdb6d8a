//! The reader as other programs use it.

use std::io::{self, Read};
use std::path::Path;
use std::str::FromStr;

use super::{InputFormat, Origin, Reader, Record, RecordError};

/// The games and positions of a file or a stream, in any format that `outflank convert` reads.
///
/// Each is yielded as soon as it has arrived. A damaged one is an error in its place, and reading goes on.
///
/// ```
/// use outflank::{Format, Records};
///
/// let text = "[Black \"Ann\"]\n1. f5 d6 *\n\nf5f5\n";
/// let mut records = Records::new(text.as_bytes());
/// let first = records.next().unwrap()?;
/// assert_eq!(first.details.black.as_deref(), Some("Ann"));
/// assert_eq!(Format::Transcript.write(&first), "f5d6\n");
/// assert_eq!(records.next().unwrap().unwrap_err().line(), 4);
/// # Ok::<(), outflank::ReadError>(())
/// ```
pub struct Records<'a>(Reader<'a>);

/// A record that cannot be read. Its text names the line and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{origin}: {cause}")]
pub struct ReadError {
    origin: Origin,
    cause: RecordError,
}

impl ReadError {
    /// The line on which the record starts, or its number in a binary file.
    pub fn line(&self) -> u64 {
        self.origin.line
    }

    /// Whether the record is sound, but not a game of standard Othello.
    pub fn is_skip(&self) -> bool {
        self.cause.is_skip()
    }
}

impl From<(Origin, RecordError)> for ReadError {
    fn from((origin, cause): (Origin, RecordError)) -> Self {
        Self { origin, cause }
    }
}

impl<'a> Records<'a> {
    /// Reads a stream, or bytes in memory.
    pub fn new(input: impl Read + Send + 'a) -> Self {
        Self(Reader::new(input))
    }

    /// Reads a file. A WTHOR file takes its names from the files beside it.
    ///
    /// # Errors
    /// Fails if the file cannot be opened.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        Reader::open(path.as_ref()).map(Self)
    }

    /// Reads the input as the format that `--format` calls `name`, or gives `None` if there is no such format.
    pub fn with_format(self, name: &str) -> Option<Self> {
        InputFormat::named(name).map(|format| Self(self.0.with_format(Some(format))))
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next().map(|entry| entry.record.map_err(|cause| (entry.origin, cause).into()))
    }
}

/// One game or position in any format. Empty text is the standard start.
impl FromStr for Record {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(Reader::new(text.as_bytes()).only()?)
    }
}
