//! Output files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use tempfile::TempPath;

/// A file written beside its destination and renamed over it at the end. Dropping it leaves the old file as it was.
pub(super) struct Replacement {
    file: BufWriter<File>,
    /// `None` for a device or a pipe, which is written directly.
    temporary: Option<TempPath>,
    destination: PathBuf,
}

impl Replacement {
    pub(super) fn create(path: &Path) -> anyhow::Result<Self> {
        Self::open(path).with_context(|| format!("cannot write {}", path.display()))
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
    pub(super) fn is_file(&self) -> bool {
        self.temporary.is_some()
    }

    pub(super) fn commit(mut self) -> anyhow::Result<()> {
        let context = format!("cannot write {}", self.destination.display());
        self.file.flush().context(context.clone())?;
        let Some(temporary) = self.temporary else { return Ok(()) };
        self.file.get_ref().sync_all().context(context.clone())?;
        drop(self.file);
        temporary.persist(&self.destination).context(context)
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
