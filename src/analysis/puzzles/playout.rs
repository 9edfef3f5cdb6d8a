//! Playing a puzzle to the end of the game, against perfect defence.

use super::puzzle::{keeping, solve};
use crate::board::{Game, IllegalMove, Move, Position, Square};
use crate::engine::Engine;
use crate::search::{Line, Outcome, Report};

pub(crate) struct Playout<'a> {
    engine: &'a mut Engine,
    game: Game,
    /// The exact score of every move in the position now.
    answers: Report,
}

impl<'a> Playout<'a> {
    /// The player has the side to move.
    pub(crate) fn new(engine: &'a mut Engine, position: Position) -> Self {
        Self::resume(engine, Game::from_position(position))
    }

    /// The player had the side to move at the start of `game`.
    pub(crate) fn resume(engine: &'a mut Engine, game: Game) -> Self {
        Self { answers: solve(engine, game.position().board()), engine, game }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// What the side to move can force.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.answers.best().outcome()
    }

    /// The moves that keep that.
    pub(crate) fn solutions(&self) -> Vec<Square> {
        keeping(&self.answers)
    }

    /// Plays the defender's best move or a forced pass of either side, if one is due, and returns it.
    pub(crate) fn reply(&mut self) -> Option<Move> {
        let defends = self.game.position().side_to_move() != self.game.start().side_to_move();
        let played = self.answers.best_move().filter(|&played| defends || played == Move::Pass)?;
        self.play(played).ok().map(|()| played)
    }

    /// Plays the player's move if it keeps the outcome. If not, nothing is played, and the result is the line that
    /// refutes it, with its score.
    pub(crate) fn answer(&mut self, square: Square) -> Result<Option<&Line>, IllegalMove> {
        self.game.position().play(square)?;
        if self.solutions().contains(&square) {
            return self.play(square.into()).map(|()| None);
        }
        Ok(self.answers.lines().iter().find(|line| line.first() == Some(square.into())))
    }

    fn play(&mut self, played: Move) -> Result<(), IllegalMove> {
        self.game.play(played)?;
        self.answers = solve(self.engine, self.game.position().board());
        Ok(())
    }
}
