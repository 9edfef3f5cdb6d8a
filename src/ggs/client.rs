//! The loop that waits for the server, the search and the time at once, and connects again when it has to.

use std::io;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, at, select_biased};

use super::connection::Connection;
use super::dialogue::{Action, Backoff, Dialogue, Event};
use super::rules::Rules;
use super::thinker::Thinker;
use crate::board::Move;
use crate::engine::session::Session;
use crate::records::printable;
use crate::sys::transcript::Transcript;

/// Tries at a first login. After one has worked there is no limit.
const FIRST_TRIES: u32 = 5;
/// The longest silence during the login, and after it, when something is sent each minute.
const SILENCE: (Duration, Duration) = (Duration::from_secs(30), Duration::from_secs(150));
/// A connection that lasts this long, or carries a move, starts the back-off afresh.
const HEALTHY: Duration = Duration::from_secs(60);
/// How often the dialogue is told the time when nothing happens.
const TICK: Duration = Duration::from_millis(250);
/// Stands for the password in whatever is shown or kept.
const HIDDEN: &str = "********";

/// Where to log in, and as whom.
pub(crate) struct Account {
    /// `HOST:PORT`.
    pub(crate) server: String,
    pub(crate) login: String,
    pub(crate) password: String,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum GgsError {
    #[error("the server refused the login: {0}")]
    Refused(String),
    #[error("cannot log in at {server}: {cause}")]
    Unreachable { server: String, cause: io::Error },
    #[error("the search thread has failed")]
    Search,
    #[error("cannot report a game")]
    Report(#[source] io::Error),
}

/// Why a connection ended before its time.
enum Break {
    Lost(io::Error),
    Fatal(GgsError),
}

pub(crate) struct Client<R> {
    account: Account,
    dialogue: Dialogue,
    thinker: Thinker,
    transcript: Transcript,
    report: R,
    backoff: Backoff,
    /// Whether a login has ever worked.
    admitted: bool,
}

impl<R: FnMut(Event) -> io::Result<()>> Client<R> {
    pub(crate) fn new(account: Account, rules: Rules, session: Session, transcript: Transcript, report: R) -> Self {
        let (dialogue, thinker) = (Dialogue::new(&account.login, rules, Instant::now()), Thinker::new(session));
        Self { account, dialogue, thinker, transcript, report, backoff: Backoff::default(), admitted: false }
    }

    /// Plays until the matches that were wanted are over or `interrupt` has a message, and says whether they are. Every
    /// game is reported, finished or not.
    pub(crate) fn run(mut self, interrupt: &Receiver<()>) -> Result<bool, GgsError> {
        let outcome = self.stay_connected(interrupt);
        self.dialogue.close();
        let reported = self.report_the_rest();
        outcome.and(reported).map(|()| self.dialogue.is_done())
    }

    fn stay_connected(&mut self, interrupt: &Receiver<()>) -> Result<(), GgsError> {
        for tries in 1.. {
            let opened = Instant::now();
            let connection = Connection::open(&self.account.server).map_err(Break::Lost);
            let cause = match connection.and_then(|mut connection| self.converse(&mut connection, interrupt)) {
                Ok(()) => break,
                // The server may not yet have noticed that our last connection has gone.
                Err(Break::Fatal(refusal @ GgsError::Refused(_))) if self.admitted => io::Error::other(refusal),
                Err(Break::Fatal(error)) => return Err(error),
                Err(Break::Lost(cause)) => cause,
            };
            self.dialogue.disconnect();
            self.thinker.attend(Vec::new(), Instant::now());
            self.report_the_rest()?;
            if !self.admitted && tries >= FIRST_TRIES {
                return Err(GgsError::Unreachable { server: self.account.server.clone(), cause });
            }
            if self.dialogue.is_done() {
                break;
            }
            if opened.elapsed() >= HEALTHY {
                self.backoff = Backoff::default();
            }
            let wait = self.backoff.next();
            self.tell_user(Event::Note(format!("no connection: {cause}; trying again in {wait:?}")))?;
            if interrupt.recv_timeout(wait).is_ok() {
                break;
            }
        }
        Ok(())
    }

    fn converse(&mut self, connection: &mut Connection, interrupt: &Receiver<()>) -> Result<(), Break> {
        let lost = |cause: &str| Break::Lost(io::Error::other(cause));
        let mut heard = Instant::now();
        while !self.dialogue.is_done() {
            let wake = self.thinker.cutoff().into_iter().fold(Instant::now() + TICK, Instant::min);
            select_biased! {
                recv(interrupt) -> _ => break,
                recv(self.thinker.events()) -> event => {
                    let event = event.map_err(|_| Break::Fatal(GgsError::Search))?;
                    if let Some((game, played, score)) = self.thinker.accept(event) {
                        self.dialogue.play(&game, played, Some(score), Instant::now());
                        self.backoff = Backoff::default();
                    }
                }
                recv(connection.lines) -> line => {
                    let (arrived, line) = line.map_err(|_| lost("the server closed it"))?;
                    heard = arrived;
                    self.transcript.note('<', &self.hide_password(&line));
                    self.dialogue.hear(&line, arrived);
                }
                recv(at(wake)) -> _ => {}
            }
            self.admitted |= self.dialogue.is_logged_in();
            if heard.elapsed() > if self.dialogue.is_logged_in() { SILENCE.1 } else { SILENCE.0 } {
                return Err(lost("the server has fallen silent"));
            }
            self.attend(Instant::now());
            self.act(connection)?;
        }
        if self.dialogue.is_logged_in() {
            // We are leaving whether or not the server hears it.
            let _ = self.send(connection, "quit");
        }
        Ok(())
    }

    /// Passes where there is no move, and has the engine think about the other boards.
    fn attend(&mut self, now: Instant) {
        self.dialogue.tick(now);
        let (passes, turns): (Vec<_>, _) =
            self.dialogue.turns().into_iter().partition(|it| it.position.board().must_pass());
        passes.iter().for_each(|turn| self.dialogue.play(&turn.game, Move::Pass, None, now));
        self.thinker.attend(turns, now);
    }

    fn act(&mut self, connection: &mut Connection) -> Result<(), Break> {
        while let Some(action) = self.dialogue.actions.pop_front() {
            match action {
                Action::Send(line) => self.send(connection, &line).map_err(Break::Lost)?,
                Action::SendPassword => {
                    self.transcript.note('>', HIDDEN);
                    connection.send(&self.account.password).map_err(Break::Lost)?;
                }
                Action::Refused(reason) => return Err(Break::Fatal(GgsError::Refused(self.hide_password(&reason)))),
                Action::Report(event) => self.tell_user(event).map_err(Break::Fatal)?,
            }
        }
        Ok(())
    }

    fn send(&mut self, connection: &mut Connection, line: &str) -> io::Result<()> {
        self.transcript.note('>', &self.hide_password(line));
        connection.send(line)
    }

    /// Reports all that is left once the connection has gone, even if some of it cannot be.
    fn report_the_rest(&mut self) -> Result<(), GgsError> {
        let mut outcome = Ok(());
        for action in std::mem::take(&mut self.dialogue.actions) {
            if let Action::Report(event) = action {
                outcome = outcome.and(self.tell_user(event));
            }
        }
        outcome
    }

    fn tell_user(&mut self, mut event: Event) -> Result<(), GgsError> {
        if let Event::Note(text) = &mut event {
            *text = self.hide_password(text);
            self.transcript.note('#', text);
        }
        (self.report)(event).map_err(GgsError::Report)
    }

    /// A server may repeat what it was sent.
    fn hide_password(&self, text: &str) -> String {
        printable(&text.replace(&self.account.password, HIDDEN)).into_owned()
    }
}
