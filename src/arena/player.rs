//! An engine as the referee sees it, whichever protocol it speaks.

use std::time::Duration;

use super::gtp::Gtp;
use super::link::{Fault, Link};
use super::nboard::NBoard;
use super::spec::{EngineSpec, Protocol};
use crate::board::{Color, Game, Move, Ply, Score};
use crate::records::Annotation;
use crate::search::Stop;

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

/// An engine that could not be made ready to play.
#[derive(Debug, thiserror::Error)]
#[error("engine {name:?} {fault}\n  command: {command}{}", listed(.output))]
pub(crate) struct StartError {
    name: String,
    command: String,
    fault: Fault,
    output: Vec<String>,
}

fn listed(output: &[String]) -> String {
    if output.is_empty() { String::new() } else { format!("\n  last output:\n    {}", output.join("\n    ")) }
}

/// A running engine that has passed its handshake.
pub(super) struct Player {
    pub(super) link: Link,
    driver: Box<dyn Driver>,
}

impl Player {
    pub(super) fn start(
        spec: &EngineSpec,
        needs_positions: bool,
        timeout: Option<Duration>,
        stop: &Stop,
    ) -> Result<Self, Box<StartError>> {
        let error = |fault: Fault, output: Vec<String>| {
            Box::new(StartError { name: spec.name.clone(), command: spec.command_line(), fault, output })
        };
        let mut link = Link::open(spec, timeout, stop).map_err(|fault| error(fault, Vec::new()))?;
        let mut driver: Box<dyn Driver> = match spec.protocol {
            Protocol::NBoard => Box::new(NBoard::new(spec.limits)),
            Protocol::Gtp => Box::new(Gtp::new(spec.limits.time)),
        };
        driver.greet(&mut link, needs_positions).map_err(|fault| error(fault, link.last_output()))?;
        Ok(Self { link, driver })
    }

    pub(super) fn new_game(&mut self, opening: &Game) -> Result<(), Fault> {
        self.driver.new_game(&mut self.link, opening)
    }

    pub(super) fn choose(&mut self, question: &Question) -> Result<Answer, Fault> {
        self.driver.choose(&mut self.link, question)
    }
}
