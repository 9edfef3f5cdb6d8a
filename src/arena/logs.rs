//! The folder of `--log`: a folder for each engine, and in it a file for each game.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::plan::Plan;
use crate::sys::transcript::Transcript;

/// Characters of an engine's name that go into the name of its folder.
const NAME_LENGTH: usize = 40;

/// The default keeps no logs.
#[derive(Default)]
pub(crate) struct Logs {
    /// Each engine's folder.
    folders: Vec<PathBuf>,
}

impl Logs {
    /// Makes the folders, such as `1-New`. The number keeps apart names that differ only in case or punctuation.
    pub(crate) fn create(root: &Path, plan: &Plan) -> io::Result<Self> {
        let plain = |name: &str| -> String {
            name.chars().take(NAME_LENGTH).map(|symbol| if symbol.is_alphanumeric() { symbol } else { '-' }).collect()
        };
        let engines = plan.identity.engines.iter().zip(1..);
        let folders: Vec<PathBuf> =
            engines.map(|(engine, n)| root.join(format!("{n}-{}", plain(&engine.name)))).collect();
        folders.iter().try_for_each(fs::create_dir_all)?;
        Ok(Self { folders })
    }

    /// Opens one of an engine's logs. The match goes on without one that cannot be opened.
    pub(super) fn open(&self, engine: usize, name: &str, title: &str) -> Transcript {
        let Some(path) = self.folders.get(engine).map(|folder| folder.join(format!("{name}.log"))) else {
            return Transcript::default();
        };
        Transcript::open(&path, title).unwrap_or_else(|error| {
            // There is nowhere left to report a failure to write to standard error.
            let _ = writeln!(io::stderr(), "warning: cannot write {}: {error}", path.display());
            Transcript::default()
        })
    }
}
