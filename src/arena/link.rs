//! The line to one engine: requests out, replies in before a deadline, and the ways in which that fails.

use std::io;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use super::spec::EngineSpec;
use crate::board::{IllegalMove, Move};
use crate::records::printable;
use crate::search::Stop;
use crate::sys::child::{Child, Silence};
use crate::sys::transcript::Transcript;

/// The default wait for a reply that needs no search. It covers loading a large book or evaluation.
const PROMPT_REPLY: Duration = Duration::from_secs(20);
/// The default wait for a move when no clock runs.
const UNTIMED_MOVE: Duration = Duration::from_secs(300);
/// Characters of an engine's reply that a fault repeats.
const QUOTED: usize = 60;

/// How long the runner waits for engines.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patience {
    /// The longest wait for any one reply, in place of the defaults.
    pub(crate) timeout: Option<Duration>,
    /// How far an engine may overstep its time.
    pub(crate) margin: Duration,
}

/// Why an engine gave no move that can be played. Each reads as the rest of a sentence about the engine.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("could not be started: {0}")]
    Spawn(io::Error),
    #[error("exited ({0})")]
    Exited(ExitStatus),
    #[error("closed its output")]
    Closed,
    #[error("timed out: no reply in {0:?}")]
    Silent(Duration),
    #[error("overstepped its time")]
    OutOfTime,
    #[error("flooded its output")]
    Flooded,
    #[error("made an illegal move: {0}")]
    Illegal(IllegalMove),
    #[error("made an illegal move: {0:?} is not a square")]
    NotAMove(String),
    #[error("refused {command:?} with {reply:?}")]
    Refused { command: String, reply: String },
    #[error("has no GTP command that sets up a position: give it openings that are moves from the standard start")]
    NoSetup,
    #[error("does not have the XBoard feature setboard")]
    NoSetboard,
    #[error("resigned")]
    Resigned,
    /// Not the engine's doing: the match is being stopped.
    #[error("was interrupted")]
    Cancelled,
}

/// As much of an engine's text as belongs in a message.
pub(super) fn quoted(text: &str) -> String {
    text.chars().take(QUOTED).collect()
}

/// Whether an engine that gives this name reads fractions of a second, which no protocol provides for.
pub(super) fn reads_fractions(name: &str) -> bool {
    name.starts_with("Outflank")
}

pub(super) fn parse_move(word: &str) -> Result<Move, Fault> {
    word.parse().map_err(|_| Fault::NotAMove(quoted(word)))
}

/// A request that is waiting for its reply.
#[derive(Clone, Copy)]
pub(super) struct Pending {
    pub(super) sent: Instant,
    wait: Duration,
    /// Whether it is the engine's clock that ends the wait.
    timed: bool,
}

pub(super) struct Link {
    child: Child,
    timeout: Option<Duration>,
    stop: Stop,
    pub(super) transcript: Transcript,
}

impl Link {
    pub(super) fn open(spec: &EngineSpec, timeout: Option<Duration>, stop: &Stop) -> Result<Self, Fault> {
        let child = Child::spawn(&spec.command[0], &spec.command[1..], spec.directory.as_deref());
        Ok(Self { child: child.map_err(Fault::Spawn)?, timeout, stop: stop.clone(), transcript: Transcript::default() })
    }

    /// Sends lines that need no search.
    pub(super) fn request(&mut self, lines: &str) -> Pending {
        self.send(lines, self.timeout.unwrap_or(PROMPT_REPLY), false)
    }

    /// Sends lines that ask for a move, which under a clock must come within `allowed`.
    pub(super) fn request_move(&mut self, lines: &str, allowed: Option<Duration>) -> Pending {
        match allowed.filter(|&allowed| self.timeout.is_none_or(|timeout| allowed <= timeout)) {
            Some(allowed) => self.send(lines, allowed, true),
            None => self.send(lines, self.timeout.unwrap_or(UNTIMED_MOVE), false),
        }
    }

    fn send(&mut self, lines: &str, wait: Duration, timed: bool) -> Pending {
        lines.lines().for_each(|line| self.transcript.note('>', line));
        self.child.send(lines);
        Pending { sent: Instant::now(), wait, timed }
    }

    /// Skips lines until `pick` finds the reply in one.
    pub(super) fn reply<T>(&mut self, pending: Pending, mut pick: impl FnMut(&str) -> Option<T>) -> Result<T, Fault> {
        loop {
            let line = self.child.receive(pending.sent + pending.wait, || self.stop.is_raised());
            let line = line.map_err(|silence| match silence {
                Silence::Ended(status) => status.map_or(Fault::Closed, Fault::Exited),
                Silence::TimedOut if pending.timed => Fault::OutOfTime,
                Silence::TimedOut => Fault::Silent(pending.wait),
                Silence::Flooded => Fault::Flooded,
                Silence::Cancelled => Fault::Cancelled,
            })?;
            self.transcript.note('<', &printable(&line));
            if let Some(reply) = pick(&line) {
                return Ok(reply);
            }
        }
    }

    /// The engine's last few lines, with nothing in them that a terminal would obey.
    pub(super) fn last_output(&self) -> Vec<String> {
        self.child.last_output().iter().map(|line| printable(line).into_owned()).collect()
    }

    /// Ends the log with a fault, and with the engine's last lines, since standard error is not otherwise kept.
    pub(super) fn note_fault(&mut self, fault: &Fault) {
        self.transcript.note('#', &format!("the engine {fault}"));
        for line in self.last_output() {
            self.transcript.note('#', &format!("last output: {line}"));
        }
    }

    /// Asks the engine to leave. Dropping the link kills it without asking.
    pub(super) fn quit(self) {
        self.child.close("quit\n");
    }
}
