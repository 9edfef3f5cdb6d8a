//! Replacing a file whole, one process at a time.
//!
//! The new contents go to `FILE.saving`, which is then renamed over `FILE`. That same file is the lock. The system
//! frees it when its holder dies, and the next save reuses what a killed one left, so there is never anything to tidy.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::{BookError, Header, Nodes, Settings, format};

/// The right to replace a file. Read the old contents only while holding it. Dropping it leaves the file as it was.
pub(crate) struct Save {
    file: File,
    /// `None` once it has been renamed.
    temporary: Option<PathBuf>,
    destination: PathBuf,
}

impl Save {
    /// Waits until no other save of `path` is under way.
    pub(crate) fn begin(path: &Path) -> io::Result<Self> {
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        // Through a symbolic link, it is the target that is replaced.
        let destination = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let temporary = destination.with_added_extension("saving");
        let file = loop {
            let file = File::options().write(true).create(true).truncate(false).open(&temporary)?;
            file.lock()?;
            // The last holder may have renamed or removed it during the wait.
            match Handle::from_path(&temporary) {
                Ok(named) if named == Handle::from_file(file.try_clone()?)? => break file,
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        };
        let save = Self { file, temporary: Some(temporary), destination };
        if save.destination.metadata().is_ok_and(|metadata| metadata.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        save.file.set_len(0)?;
        Ok(save)
    }

    /// Where to write the new contents.
    pub(crate) fn file(&self) -> &File {
        &self.file
    }

    pub(super) fn folder(&self) -> &Path {
        self.destination.parent().unwrap_or(Path::new("."))
    }

    /// Puts the new contents in place, once they are on the disk.
    pub(crate) fn commit(mut self) -> io::Result<()> {
        if let Ok(old) = self.destination.metadata() {
            self.file.set_permissions(old.permissions())?;
        }
        self.file.sync_all()?;
        self.temporary.iter().try_for_each(|temporary| fs::rename(temporary, &self.destination))?;
        self.temporary = None;
        // Not every system can sync a folder, and either file is whole if the rename is lost.
        let _ = File::open(self.folder()).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// Writes a book, which errors call `name`, and commits it.
    pub(super) fn store(self, name: &Path, settings: Settings, nodes: impl Nodes) -> Result<Header, BookError> {
        let header = format::write(self.file(), name, settings, nodes)?;
        self.commit().map_err(BookError::writing(name))?;
        Ok(header)
    }
}

impl Drop for Save {
    fn drop(&mut self) {
        // If it cannot be removed, the next save takes it over.
        let _ = self.temporary.as_ref().map(fs::remove_file);
    }
}
