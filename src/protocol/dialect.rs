//! What each protocol provides to the driver.

use super::wire::Replies;
use crate::engine::session::{Event, Session};

pub(super) const NAME: &str = "Outflank";
pub(super) const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What a line does when it arrives during a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Urgency {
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
pub(super) enum Ending {
    /// It answers with what it has.
    Answer,
    /// It answers, and the lines that waited behind it are dropped.
    Flush,
    /// It says nothing.
    Abandon,
}

/// The parser and printer of one protocol.
pub(super) trait Dialect {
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
