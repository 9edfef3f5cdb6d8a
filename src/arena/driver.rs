//! What the referee asks of an engine, and each protocol has to provide.

use std::time::Duration;

use super::link::{Fault, Link};
use crate::board::{Color, Game, Move, Ply, Score};
use crate::records::Annotation;

/// A move of the game, with what its player said of it and the time taken. A forced pass has neither.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) ply: Ply,
    pub(super) notes: Annotation,
}

/// A request for a move. The side to move always has a square to play.
pub(super) struct Question<'a> {
    /// Every turn since the opening.
    pub(super) turns: &'a [Turn],
    pub(super) side: Color,
    /// The time on the engine's clock, and that plus what is left of its margin.
    pub(super) remaining: Option<Duration>,
    pub(super) allowed: Option<Duration>,
    pub(super) opponent_remaining: Option<Duration>,
}

impl Question<'_> {
    /// The turns of which the engine has not been told. In most protocols it plays its own move on its board.
    pub(super) fn news(&self, plays_own_move: bool) -> &[Turn] {
        let is_own = |turn: &Turn| turn.ply.before.side_to_move() == self.side && turn.ply.played != Move::Pass;
        &self.turns[self.turns.iter().rposition(is_own).map_or(0, |last| last + usize::from(plays_own_move))..]
    }
}

/// An engine's move, not yet checked against the board.
pub(super) struct Answer {
    pub(super) played: Move,
    pub(super) score: Option<Score>,
    pub(super) time: Duration,
}

/// The runner's half of a protocol.
pub(super) trait Driver {
    /// Makes sure that the engine speaks the protocol and is ready, and that it can take positions if it will have to.
    fn greet(&mut self, link: &mut Link, needs_positions: bool) -> Result<(), Fault>;
    fn new_game(&mut self, link: &mut Link, opening: &Game) -> Result<(), Fault>;
    /// Brings the engine up to date with the game and asks for its move.
    fn choose(&mut self, link: &mut Link, question: &Question) -> Result<Answer, Fault>;
}
