//! The engine protocols: NBoard, GTP, XBoard, Cassio and the Edax console.
//!
//! A dialect turns a line into calls on a [`Session`] and turns the session's events into lines. It knows no rules of
//! Othello and never waits: [`driver`] reads on while the engine searches, and hands it each line in its turn.

mod cassio;
mod choice;
mod driver;
pub(crate) mod edax;
mod gtp;
mod nboard;
mod wire;
mod words;
mod xboard;

use std::io::{self, BufRead};

pub(crate) use choice::{Opening, Protocol};
pub(crate) use wire::Output;

use crate::engine::session::{Event, Session};
use wire::Replies;

const NAME: &str = "Outflank";
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What a line does when it arrives during a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Urgency {
    /// It waits for its turn.
    InTurn,
    /// It is answered at once, and the search goes on.
    AtOnce,
    /// It ends the searches asked for before it, and then has its turn.
    Ends(Ending),
    /// The same, but searches that were sent in one breath with it first get a moment to finish. A script that ends in
    /// `quit` still wants its answers, while a person who gives up on a search wants it over.
    EndsSoon(Ending),
}

/// What becomes of a search that is ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ending {
    /// It answers with what it has.
    Answer,
    /// It answers, and the lines that waited behind it are dropped.
    Flush,
    /// It says nothing.
    Abandon,
}

/// The parser and printer of one protocol.
trait Dialect {
    /// Says what comes before the first reply.
    fn greet(&mut self, _session: &mut Session, _out: &mut Replies) {}

    /// Judges a line that arrives during a search. `queued` is whether others are already waiting.
    fn urgency(&self, line: &str, queued: bool) -> Urgency;

    /// Carries out a line. One that is refused changes nothing.
    fn command(&mut self, line: &str, session: &mut Session, out: &mut Replies);

    /// Refuses a line that could not be read.
    fn refuse(&mut self, reason: &str, session: &mut Session, out: &mut Replies);

    /// Reports what the search has found.
    fn event(&mut self, event: Event, session: &mut Session, out: &mut Replies);

    /// Says what follows the end of the input.
    fn part(&mut self, _out: &mut Replies) {}
}

/// Talks to one client until it quits or its input ends.
pub(crate) fn serve(
    protocol: Protocol,
    console: edax::Manner,
    session: Session,
    input: impl BufRead + Send + 'static,
    output: Output,
) -> io::Result<()> {
    let dialect: Box<dyn Dialect> = match protocol {
        Protocol::Nboard => Box::new(nboard::NBoard::default()),
        Protocol::Gtp => Box::new(gtp::Gtp::default()),
        Protocol::Xboard => Box::new(xboard::XBoard::default()),
        Protocol::Cassio => Box::new(cassio::Cassio),
        Protocol::Edax => Box::new(edax::Console::new(console)),
    };
    driver::run(dialect, session, wire::listen(input)?, output)
}
