//! A game as clients send it: a forced pass may be sent or left out, and moves may be taken back and replayed.

use crate::board::{Color, Game, IllegalMove, Move, ParseError};

/// Why a client's move was not played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("it is not {0}'s turn")]
    OutOfTurn(Color),
}

/// A game with what is needed to undo it in the client's own steps. A refused move changes nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    game: Game,
    /// The places of the passes that the client left out. Each is taken back with the move after it.
    implied: Vec<usize>,
    /// Moves taken back, the earliest last.
    undone: Vec<Move>,
}

impl From<Game> for History {
    fn from(game: Game) -> Self {
        Self { game, ..Self::default() }
    }
}

impl History {
    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// Plays a move, after the forced pass if that was left out. A pass after the end of the game is ignored.
    pub(crate) fn play(&mut self, played: Move) -> Result<(), IllegalMove> {
        self.extend(played)?;
        self.undone.clear();
        Ok(())
    }

    /// Plays a move for a named side.
    pub(crate) fn play_as(&mut self, color: Color, played: Move) -> Result<(), Refusal> {
        let mut next = self.clone();
        next.give_turn_to(color)?;
        if !next.game.is_over() {
            next.game.position().play(played)?;
        }
        next.play(played)?;
        *self = next;
        Ok(())
    }

    /// Plays a transcript up to its first bad move. The passes that it leaves out are plies like any other.
    pub(crate) fn play_transcript(&mut self, transcript: &str) -> Result<(), ParseError> {
        let plies = self.game.plies().len();
        let outcome = self.game.play_transcript(transcript);
        if self.game.plies().len() > plies {
            self.undone.clear();
        }
        outcome
    }

    /// Makes `color` the mover, by passing for the other side if it must. Once the game is over either side will do.
    pub(super) fn give_turn_to(&mut self, color: Color) -> Result<(), Refusal> {
        if self.game.position().side_to_move() == color || self.game.is_over() {
            return Ok(());
        }
        self.game.play(Move::Pass).map_err(|_| Refusal::OutOfTurn(color))?;
        self.implied.push(self.game.plies().len() - 1);
        Ok(())
    }

    /// Takes back `moves` moves, or none if there are not that many, and says whether it did.
    pub(crate) fn undo(&mut self, moves: usize) -> bool {
        if self.game.plies().len() - self.implied.len() < moves {
            return false;
        }
        for _ in 0..moves {
            self.undone.extend(self.game.undo());
            if self.implied.pop_if(|place| *place + 1 == self.game.plies().len()).is_some() {
                self.game.undo();
            }
        }
        true
    }

    /// Replays the last move taken back, and says whether there was one.
    pub(crate) fn redo(&mut self) -> bool {
        self.undone.pop().is_some_and(|played| self.extend(played).is_ok())
    }

    fn extend(&mut self, played: Move) -> Result<(), IllegalMove> {
        let place = self.game.plies().len();
        self.game.record(played)?;
        if self.game.plies().len() == place + 2 {
            self.implied.push(place);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn black_must_pass() -> History {
        History::from("d3c3b3b2f5a3a1c1".parse::<Game>().unwrap())
    }

    #[test]
    fn a_pass_is_undone_as_it_was_sent() {
        let (mut history, e3) = (black_must_pass(), "e3".parse().unwrap());
        history.play(e3).unwrap();
        assert!(history.undo(1));
        assert_eq!(history.game(), black_must_pass().game());
        assert!(history.redo() && history.game().plies().len() == 10);

        let mut history = black_must_pass();
        history.play(Move::Pass).unwrap();
        history.play(e3).unwrap();
        assert!(history.undo(1));
        assert_eq!(history.game().position().side_to_move(), Color::White);
    }

    #[test]
    fn a_refusal_changes_nothing() {
        let mut history = black_must_pass();
        for (color, played) in [(Color::Black, "e3"), (Color::White, "h8"), (Color::White, "pass")] {
            assert!(history.play_as(color, played.parse().unwrap()).is_err());
        }
        assert!(!history.undo(9));
        assert_eq!(history.game(), black_must_pass().game());
    }
}
