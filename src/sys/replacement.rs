//! Output files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

#[derive(Debug, thiserror::Error)]
#[error("cannot write {}", path.display())]
pub(crate) struct WriteError {
    path: PathBuf,
    #[source]
    cause: io::Error,
}

/// A file written beside its destination and renamed over it at the end. Dropping it leaves the old file as it was.
pub(crate) struct Replacement {
    file: BufWriter<File>,
    /// `None` for a device or a pipe, which is written directly.
    temporary: Option<TempPath>,
    destination: PathBuf,
}

impl Replacement {
    pub(crate) fn create(path: &Path) -> Result<Self, WriteError> {
        Self::open(path).map_err(|cause| WriteError { path: path.into(), cause })
    }

    /// Replaces a file with these bytes.
    pub(crate) fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = Self::open(path)?;
        file.write_all(bytes)?;
        file.finish()
    }

    fn open(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return Ok(Self { file: BufWriter::new(File::create(path)?), temporary: None, destination: path.into() });
        }
        // Through a symbolic link, it is the target that is replaced.
        let destination = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = destination.parent().unwrap_or(Path::new("."));
        let (file, temporary) = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?.into_parts();
        if let Some(metadata) = existing {
            file.set_permissions(metadata.permissions())?;
        }
        Ok(Self { file: BufWriter::new(file), temporary: Some(temporary), destination })
    }

    /// Whether the destination is an ordinary file.
    pub(crate) fn is_file(&self) -> bool {
        self.temporary.is_some()
    }

    pub(crate) fn commit(self) -> Result<(), WriteError> {
        let path = self.destination.clone();
        self.finish().map_err(|cause| WriteError { path, cause })
    }

    fn finish(mut self) -> io::Result<()> {
        self.file.flush()?;
        let Some(temporary) = self.temporary else { return Ok(()) };
        self.file.get_ref().sync_all()?;
        drop(self.file);
        Ok(temporary.persist(&self.destination)?)
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
