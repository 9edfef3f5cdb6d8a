//! The engine protocols: NBoard, GTP, XBoard, Cassio and the Edax console.
//!
//! A dialect turns a line into calls on a [`Session`] and turns the session's events into lines. It knows no rules of
//! Othello and never waits: [`driver`] reads on while the engine searches, and hands it each line in its turn.

mod cassio;
mod choice;
mod dialect;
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

use crate::engine::session::Session;
use dialect::{Dialect, Ending, NAME, Urgency, VERSION};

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
