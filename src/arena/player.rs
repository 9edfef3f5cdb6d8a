//! An engine as the referee sees it, whichever protocol it speaks.

use std::time::Duration;

use super::driver::{Answer, Driver, Question};
use super::edax::Console;
use super::gtp::Gtp;
use super::link::{Fault, Link};
use super::nboard::NBoard;
use super::spec::{EngineSpec, Protocol};
use super::xboard::XBoard;
use crate::board::Game;
use crate::search::Stop;
use crate::sys::transcript::Transcript;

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
        transcript: Transcript,
    ) -> Result<Self, Box<StartError>> {
        let error = |fault: Fault, output: Vec<String>| {
            Box::new(StartError { name: spec.name.clone(), command: spec.command_line(), fault, output })
        };
        let mut link = Link::open(spec, timeout, stop).map_err(|fault| error(fault, Vec::new()))?;
        link.transcript = transcript;
        let mut driver: Box<dyn Driver> = match spec.protocol {
            Protocol::NBoard => Box::new(NBoard::new(spec.limits)),
            Protocol::Gtp => Box::new(Gtp::new(spec.limits.time)),
            Protocol::Edax => Box::new(Console { limits: spec.limits }),
            Protocol::XBoard => Box::new(XBoard::new(spec.limits)),
        };
        let greeted = driver.greet(&mut link, needs_positions).inspect_err(|fault| link.note_fault(fault));
        greeted.map_err(|fault| error(fault, link.last_output()))?;
        Ok(Self { link, driver })
    }

    pub(super) fn new_game(&mut self, opening: &Game) -> Result<(), Fault> {
        self.driver.new_game(&mut self.link, opening)
    }

    pub(super) fn choose(&mut self, question: &Question) -> Result<Answer, Fault> {
        self.driver.choose(&mut self.link, question)
    }
}
