//! The console's `load` and `save`.

use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::board::Game;
use crate::records::{Format, Reader};
use crate::sys::replacement::Replacement;

/// The first game of a file, in any format.
pub(in crate::protocol) fn load(path: &str) -> Result<Game> {
    Ok(Reader::open(Path::new(path))?.next().context("it has no game")?.record?.game)
}

/// Writes a game in the format that the file's extension names.
pub(super) fn save(game: &Game, path: &str) -> Result<()> {
    let path = Path::new(path);
    let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("txt") => Format::Transcript,
        Some("ggf") => Format::Ggf,
        Some("pgn") => Format::Pgn,
        Some("sgf") => Format::Sgf,
        _ => bail!("the file's name must end in .txt, .ggf, .pgn or .sgf"),
    };
    Ok(Replacement::save(path, format.write(&game.clone().into()).as_bytes())?)
}
