//! MOVES, the argument that names one position by the way to it.

use std::ffi::OsString;

use anyhow::bail;

use super::input::{self, Problems};
use super::status::Usage;
use crate::board::Game;

/// The game that the words of MOVES give, or `None` once its fault has been reported.
pub(super) fn read_moves(words: &[OsString], problems: &mut Problems) -> anyhow::Result<Option<Game>> {
    let mut entries = input::read(&words.join(" ".as_ref()), None);
    let Some(entry) = entries.next() else { return Ok(Some(Game::new())) };
    match entry.record {
        Ok(_) if entries.next().is_some() => bail!(Usage("MOVES must be one line of moves or one position".into())),
        Ok(record) => Ok(Some(record.game)),
        Err(error) => problems.report(&entry.origin, &error).map(|()| None),
    }
}

/// The first `moves` moves of a game, not counting passes.
pub(super) fn shortened(mut game: Game, moves: usize) -> Game {
    while game.squares().count() > moves {
        game.undo();
    }
    game
}
