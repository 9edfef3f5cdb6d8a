//! Books of other programs, told apart by their first bytes.

use std::io::BufRead;
use std::path::Path;

use super::edax::{self, Imported};
use super::error::Fault;
use super::{BookError, egaroucid, format};

/// Replaces `out` with the book of Edax or Egaroucid in `input`, as [`edax::import`] describes.
pub(crate) fn import(
    mut input: impl BufRead,
    name: &Path,
    length: Option<u64>,
    skip_bad: bool,
    out: &Path,
) -> Result<Imported, BookError> {
    if input.fill_buf().map_err(|cause| Fault::Io(cause).of(name))?.first() != format::EGAROUCID_MAGIC.first() {
        return edax::import(input, name, length, skip_bad, out);
    }
    let book = egaroucid::Positions::read(input, length, skip_bad).map_err(|fault| fault.of(name))?;
    let header = format::replace(out, |new| format::write(new.file(), out, book.settings(), book.nodes()))?;
    Ok(Imported { header, skipped: book.skipped + book.len().saturating_sub(header.positions) })
}
