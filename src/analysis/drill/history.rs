//! The file that keeps a player's cards.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, result};

use super::cards::{Cards, VERSION};
use crate::board::Position;
use crate::sys::replacement::Replacement;
use crate::sys::stored::read_json;

#[derive(Debug, thiserror::Error)]
#[error("cannot use the drill history {}: {cause}", path.display())]
pub(crate) struct HistoryError {
    path: PathBuf,
    cause: io::Error,
}

pub(super) type Result<T> = result::Result<T, HistoryError>;

pub(crate) struct History {
    path: PathBuf,
    pub(crate) cards: Cards,
}

impl History {
    /// A file that is missing is an empty history.
    pub(crate) fn open(path: PathBuf) -> Result<Self> {
        match read(&path) {
            Ok(cards) => Ok(Self { path, cards }),
            Err(cause) => Err(HistoryError { path, cause }),
        }
    }

    /// Notes an answer and saves it, keeping what other drills have saved meanwhile.
    pub(super) fn record(&mut self, position: Position, right: bool) -> Result<()> {
        let mut update = || {
            self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let save = Replacement::lock(&self.path)?;
            self.cards = read(&self.path)?;
            self.cards.record(position, right);
            save.file().write_all(&serde_json::to_vec_pretty(&self.cards)?)?;
            save.finish()
        };
        update().map_err(|cause| HistoryError { path: self.path.clone(), cause })
    }
}

fn read(path: &Path) -> io::Result<Cards> {
    Ok(read_json(path, VERSION)?.unwrap_or_default())
}
