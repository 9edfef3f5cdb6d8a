//! Playing opening lines from memory.
//!
//! Everything is compared and remembered by canonical board, so a mirrored line is the same line, and what is known
//! of a position holds in every line that passes through it.

mod history;
mod repertoire;
mod session;

pub(crate) use history::History;
pub(crate) use repertoire::{BookLines, Repertoire};
pub(crate) use session::Session;

use crate::board::{Game, IllegalMove, Move, Square, Symmetry};
use repertoire::outcome;

/// What became of a legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// It is the line's move or a mirror image of it, and has been played.
    Right,
    /// It belongs to another line. It is no mistake, and has not been played.
    Elsewhere,
    /// It is in no line, and has not been played.
    Wrong,
}

/// One run through a line, in whichever orientation the player takes it.
pub(crate) struct Attempt<'a> {
    repertoire: &'a Repertoire,
    line: &'a Game,
    game: Game,
}

impl<'a> Attempt<'a> {
    pub(crate) fn new(repertoire: &'a Repertoire, line: &'a Game) -> Self {
        Self { repertoire, line, game: Game::from_position(line.start()) }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// The line's next move as the board now lies, or `None` at its end.
    pub(crate) fn expected(&self) -> Option<Move> {
        let ply = self.line.plies().get(self.game.plies().len())?;
        let (theirs, ours) = (ply.before.board(), self.game.position().board());
        let mut symmetries = Symmetry::ALL.into_iter();
        symmetries.find(|&symmetry| theirs.transformed(symmetry) == ours).map(|symmetry| symmetry.of_move(ply.played))
    }

    /// Plays the line's next move, if it is not one that the player is asked for, and returns it.
    pub(crate) fn reply(&mut self) -> Option<Move> {
        let played = self.expected().filter(|_| !self.repertoire.asks(self.game.position()))?;
        self.game.play(played).ok().map(|()| played)
    }

    /// Judges the player's move.
    pub(crate) fn answer(&mut self, square: Square) -> Result<Verdict, IllegalMove> {
        let position = self.game.position();
        let reached = outcome(position, square.into())?;
        if self.expected().is_some_and(|expected| outcome(position, expected) == Ok(reached)) {
            return self.game.play(square).map(|()| Verdict::Right);
        }
        Ok(if self.repertoire.allows(position.board(), reached) { Verdict::Elsewhere } else { Verdict::Wrong })
    }
}
