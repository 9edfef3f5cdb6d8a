//! The flag that names the data folder.

use std::path::{Path, PathBuf};

#[derive(clap::Args, Clone, Debug)]
pub(in crate::cli) struct DataArgs {
    /// Folder for learned games, drill history and web games [default: your data folder]
    #[arg(long, env = "OUTFLANK_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
}

impl DataArgs {
    /// The folder, which may not exist yet. Some systems have none.
    pub(in crate::cli) fn folder(&self) -> Option<PathBuf> {
        self.data.clone().or_else(|| Some(dirs::data_dir()?.join("outflank")))
    }

    pub(in crate::cli) fn required_folder(&self) -> anyhow::Result<PathBuf> {
        self.folder().ok_or_else(|| anyhow::anyhow!("this system has no data folder for you: name one with --data"))
    }

    /// The file for the games that are learned while playing from `book`, or from the built-in one.
    pub(in crate::cli) fn learned_book(&self, book: Option<&Path>) -> Option<PathBuf> {
        let suffix = book.and_then(Path::file_stem).map(|stem| format!("-{}", stem.display()));
        Some(self.folder()?.join(format!("learned{}.book", suffix.unwrap_or_default())))
    }
}
