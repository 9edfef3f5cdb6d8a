//! Files that one process at a time may write, and any may read.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

/// Opens a file for writing, or gives `None` while another handle has it so. The system frees it when its holder dies.
#[cfg(not(windows))]
pub(crate) fn open(path: &Path, options: &mut OpenOptions) -> io::Result<Option<File>> {
    let file = options.open(path)?;
    // Some cluster file systems have no locks, which is no reason to stop.
    Ok((!matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock))).then_some(file))
}

/// A lock would shut readers out as well on Windows, so the file is opened without sharing the right to write.
#[cfg(windows)]
pub(crate) fn open(path: &Path, options: &mut OpenOptions) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;

    use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
    use windows_sys::Win32::Storage::FileSystem::{FILE_SHARE_DELETE, FILE_SHARE_READ};

    match options.share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION.cast_signed()) => Ok(None),
        file => file.map(Some),
    }
}

/// Opens or makes a file to be read and written, and keeps what it holds.
pub(crate) fn in_place() -> OpenOptions {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    options
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_second_writer_is_refused_and_a_reader_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("held");
        let mut first = open(&path, &mut in_place()).unwrap().unwrap();
        first.write_all(b"so far").unwrap();
        assert!(open(&path, &mut in_place()).unwrap().is_none());
        assert_eq!(std::fs::read(&path).unwrap(), b"so far");
    }
}
