//! Playing opening lines from memory.
//!
//! Everything is compared and remembered by canonical board, so a mirrored line is the same line, and what is known
//! of a position holds in every line that passes through it.

pub(crate) mod cards;
mod history;
mod judge;
mod repertoire;
mod session;

pub(crate) use history::History;
pub(crate) use judge::Judge;
pub(crate) use repertoire::Repertoire;
pub(crate) use session::Session;

use crate::board::{Game, IllegalMove, Move, Square, Symmetry};
use crate::book::BookError;
use repertoire::outcome;

/// What became of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// It is the line's move or a mirror image of it, and has been played.
    Right,
    /// It belongs to another line, or is as good as this one's. It is no mistake, and has not been played.
    AsGood,
    /// It is worse, and has not been played.
    Wrong,
    Illegal(IllegalMove),
}

/// One run through a line, in whichever orientation the player takes it.
pub(crate) struct Attempt<'a> {
    repertoire: &'a Repertoire,
    line: &'a Game,
    game: Game,
}

impl<'a> Attempt<'a> {
    pub(crate) fn new(repertoire: &'a Repertoire, line: &'a Game) -> Self {
        Self::resume(repertoire, line, Game::from_position(line.start()))
    }

    /// An attempt that has come as far as `game`.
    pub(crate) fn resume(repertoire: &'a Repertoire, line: &'a Game, game: Game) -> Self {
        Self { repertoire, line, game }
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
    pub(crate) fn answer(&mut self, square: Square, judge: &mut Judge<'_>) -> Result<Verdict, BookError> {
        let (position, played) = (self.game.position(), Move::Place(square));
        let (reached, expected) = match outcome(position, played) {
            Ok(reached) => (reached, self.expected().unwrap_or(played)),
            Err(cause) => return Ok(Verdict::Illegal(cause)),
        };
        if outcome(position, expected) == Ok(reached) {
            return Ok(self.game.play(square).map_or_else(Verdict::Illegal, |()| Verdict::Right));
        }
        let board = position.board();
        let is_as_good = self.repertoire.allows(board, reached) || judge.is_as_good(board, played, expected)?;
        Ok(if is_as_good { Verdict::AsGood } else { Verdict::Wrong })
    }
}
