//! What the reader asks of each format.

use super::clues::Clues;
use super::cursor::Cursor;
use super::{Record, RecordError};

/// Reads one format. A new one is made wherever the format claims the input.
pub(super) trait Parser: Send {
    /// Whether an input that starts with these bytes is in this binary format.
    fn claims_file(_head: &[u8]) -> bool
    where
        Self: Sized,
    {
        false
    }

    /// Whether a line is meant to start a record of this text format, though it may be damaged.
    fn claims_line(_clues: &Clues) -> bool
    where
        Self: Sized,
    {
        false
    }

    /// Takes the record at the cursor, and waits for nothing after it. `None` is a heading or the like.
    fn read(&mut self, cursor: &mut Cursor) -> Result<Option<Record>, RecordError>;

    /// Passes over what trails the last record, and says whether the next is this parser's too, as in a table.
    fn resume(&mut self, _cursor: &mut Cursor) -> Result<bool, RecordError> {
        Ok(false)
    }
}
