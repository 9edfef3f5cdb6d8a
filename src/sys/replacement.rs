//! Files that are replaced whole or not at all.
//!
//! The new contents go to a file beside the destination, which is then renamed over it. When writers must take turns,
//! that file is `FILE.saving` and is also the lock. The system frees it when its holder dies, and the next writer reuses
//! what a killed one left, so there is never anything to tidy.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::TempPath;

use super::interrupt::Unfinished;

#[derive(Debug, thiserror::Error)]
#[error("cannot write {}", path.display())]
pub(crate) struct WriteError {
    path: PathBuf,
    #[source]
    cause: io::Error,
}

/// The new contents of a file. Dropping it leaves the old file as it was.
pub(crate) struct Replacement {
    /// `None` for a device or a pipe, which is written directly. It comes first, to be removed before it is unlocked.
    temporary: Option<(TempPath, Unfinished)>,
    file: BufWriter<File>,
    destination: PathBuf,
}

impl Replacement {
    pub(crate) fn create(path: &Path) -> Result<Self, WriteError> {
        Self::open(path).map_err(|cause| WriteError { path: path.into(), cause })
    }

    /// Waits until nobody else has locked `path`. To update a file, read its old contents only after this.
    pub(crate) fn lock(path: &Path) -> io::Result<Self> {
        match path.metadata() {
            Ok(old) if !old.is_file() => Err(io::Error::other("it is not an ordinary file")),
            Ok(old) if old.permissions().readonly() => {
                Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"))
            }
            _ => Self::beside(path, |destination| take_turn(destination.with_added_extension("saving"))),
        }
    }

    /// Replaces a file with these bytes.
    pub(crate) fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = Self::open(path)?;
        file.write_all(bytes)?;
        file.finish()
    }

    fn open(path: &Path) -> io::Result<Self> {
        if path.metadata().is_ok_and(|old| !old.is_file()) {
            return Ok(Self { temporary: None, file: BufWriter::new(File::create(path)?), destination: path.into() });
        }
        Self::beside(path, |destination| {
            let create = |path: &Path| Unfinished::create(path, || File::create_new(path));
            Ok(tempfile::Builder::new().make_in(folder_of(destination), create)?.into_parts())
        })
    }

    fn beside(path: &Path, make: impl FnOnce(&Path) -> io::Result<Begun>) -> io::Result<Self> {
        // Through a symbolic link, it is the target that is replaced.
        let destination = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let ((file, unfinished), temporary) = make(&destination)?;
        let new = Self { temporary: Some((temporary, unfinished)), file: BufWriter::new(file), destination };
        if let Ok(old) = new.destination.metadata() {
            new.file().set_permissions(old.permissions())?;
        }
        Ok(new)
    }

    /// The file without its buffer, for a writer that seeks.
    pub(crate) fn file(&self) -> &File {
        self.file.get_ref()
    }

    pub(crate) fn folder(&self) -> &Path {
        folder_of(&self.destination)
    }

    /// Whether the destination is an ordinary file.
    pub(crate) fn is_file(&self) -> bool {
        self.temporary.is_some()
    }

    /// As [`Self::finish`], with an error that names the file.
    pub(crate) fn commit(self) -> Result<(), WriteError> {
        let path = self.destination.clone();
        self.finish().map_err(|cause| WriteError { path, cause })
    }

    /// Puts the new contents in place, once they are on the disk. Windows refuses while the old file is mapped.
    pub(crate) fn finish(mut self) -> io::Result<()> {
        self.file.flush()?;
        let Some((temporary, _)) = &mut self.temporary else { return Ok(()) };
        self.file.get_ref().sync_all()?;
        // Unlike `TempPath::persist`, this can replace a file that is open for reading on Windows.
        fs::rename(&temporary, &self.destination)?;
        temporary.disable_cleanup(true);
        self.temporary = None;
        // Not every system can sync a folder, and either file is whole if the rename is lost.
        let _ = File::open(self.folder()).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// A new file, which is removed when it is dropped or a signal ends the process.
type Begun = ((File, Unfinished), TempPath);

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}

/// Waits for the lock on the file at `path`, and empties it.
fn take_turn(path: PathBuf) -> io::Result<Begun> {
    loop {
        let file = File::options().write(true).create(true).truncate(false).open(&path)?;
        file.lock()?;
        // The last holder may have renamed or removed it during the wait.
        match Handle::from_path(&path) {
            Ok(named) if named == Handle::from_file(file.try_clone()?)? => {
                file.set_len(0)?;
                return Ok((Unfinished::create(&path, || Ok(file))?, TempPath::try_from_path(path)?));
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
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
