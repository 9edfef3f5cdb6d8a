//! Files read through the page cache, with no copy.

use std::fs::File;
use std::io;

pub(crate) use memmap2::Mmap as Mapping;

/// Maps the whole of a file for reading. Use it only for files that are replaced by renaming, never edited in place.
pub(crate) fn map(file: &File) -> io::Result<Mapping> {
    // SAFETY: the bytes must not change while they are mapped. Outflank saves such files under another name and then
    // renames them, which leaves the mapped file as it was, and the manual asks the same of other programs.
    unsafe { Mapping::map(file) }
}
