//! The loop that waits for the client and the search at once.
//!
//! Lines are carried out in order. While a search owes an answer they queue, and an urgent one sets a [`Cutoff`] on
//! the search and on every line ahead of it, so that it can never end a search that was asked for after it.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, at, never, select_biased};

use super::wire::{Line, Output, Replies};
use super::{Dialect, Ending, Urgency};
use crate::engine::session::{Event, Session};

/// A line that comes this soon after a search began was sent without waiting for it.
const ONE_BREATH: Duration = Duration::from_millis(100);
/// The time that [`Urgency::EndsSoon`] leaves to such searches, all together.
const GRACE: Duration = Duration::from_secs(1);
/// How often to look whether anyone still reads the replies, once the input has ended.
const WATCH: Duration = Duration::from_millis(100);
/// Input is left in the pipe while this much is queued.
const MAX_QUEUED_BYTES: usize = 4 << 20;

#[derive(Clone, Copy)]
struct Cutoff {
    at: Instant,
    ending: Ending,
}

struct Queued {
    line: Line,
    cutoff: Option<Cutoff>,
}

impl Queued {
    fn bytes(&self) -> usize {
        size_of::<Self>() + self.line.as_ref().map_or(0, String::len)
    }
}

struct Driver {
    dialect: Box<dyn Dialect>,
    session: Session,
    replies: Replies,
    output: Output,
    /// `None` once the input has ended.
    input: Option<Receiver<Line>>,
    queue: VecDeque<Queued>,
    queued_bytes: usize,
    /// The cutoff of the line being carried out.
    cutoff: Option<Cutoff>,
}

pub(super) fn run(
    dialect: Box<dyn Dialect>,
    session: Session,
    input: Receiver<Line>,
    output: Output,
) -> io::Result<()> {
    let (replies, queue) = (Replies::default(), VecDeque::new());
    let mut driver =
        Driver { dialect, session, replies, output, input: Some(input), queue, queued_bytes: 0, cutoff: None };
    driver.dialect.greet(&mut driver.session, &mut driver.replies);
    while driver.catch_up()? {
        driver.wait()?;
    }
    Ok(())
}

impl Driver {
    /// Carries out lines until one needs the search, and says whether there is anything left to wait for.
    fn catch_up(&mut self) -> io::Result<bool> {
        while !self.session.is_busy() && !self.replies.is_closed() {
            let Some(Queued { line, cutoff }) = self.dequeue() else { break };
            self.cutoff = cutoff;
            self.carry_out(line);
        }
        let drained = self.input.is_none() && !self.session.is_busy();
        if drained && !self.replies.is_closed() {
            self.dialect.part(&mut self.replies);
        }
        self.output.send(&mut self.replies)?;
        if drained || self.replies.is_closed() {
            return Ok(false);
        }
        self.session.rest();
        Ok(true)
    }

    fn wait(&mut self) -> io::Result<()> {
        let input = self.input.clone().filter(|_| self.queued_bytes < MAX_QUEUED_BYTES);
        let watch = if input.is_none() { at(Instant::now() + WATCH) } else { never() };
        let cutoff = self.cutoff.map_or_else(never, |cutoff| at(cutoff.at));
        select_biased! {
            recv(self.session.events()) -> event => {
                let event = event.map_err(|_| io::Error::other("the search thread has failed"))?;
                match self.session.accept(event) {
                    // The game goes on whether or not the warning can be shown.
                    Some(Event::Warning(text)) => _ = writeln!(io::stderr(), "warning: {text}"),
                    Some(event) => self.dialect.event(event, &mut self.session, &mut self.replies),
                    None => {}
                }
            }
            recv(cutoff) -> _ => self.cut_off(),
            recv(input.unwrap_or_else(never)) -> line => match line {
                Ok(line) => self.receive(line),
                Err(_) => self.input = None,
            },
            recv(watch) -> _ => self.output.check_reader()?,
        }
        Ok(())
    }

    fn receive(&mut self, line: Line) {
        self.output.note_received(&line);
        let urgency = match &line {
            Ok(text) if self.session.is_busy() => self.dialect.urgency(text, !self.queue.is_empty()),
            _ => Urgency::InTurn,
        };
        match urgency {
            Urgency::InTurn => {}
            Urgency::AtOnce => return self.carry_out(line),
            Urgency::Ends(ending) => self.set_cutoff(Duration::ZERO, ending),
            Urgency::EndsSoon(ending) => {
                let scripted = self.session.effort().is_some_and(|(_, age)| age < ONE_BREATH);
                self.set_cutoff(if scripted { GRACE } else { Duration::ZERO }, ending);
            }
        }
        let queued = Queued { line, cutoff: None };
        self.queued_bytes += queued.bytes();
        self.queue.push_back(queued);
    }

    fn dequeue(&mut self) -> Option<Queued> {
        self.queue.pop_front().inspect(|queued| self.queued_bytes -= queued.bytes())
    }

    fn carry_out(&mut self, line: Line) {
        match line {
            Ok(text) => self.dialect.command(&text, &mut self.session, &mut self.replies),
            Err(reason) => self.dialect.refuse(&reason.to_string(), &mut self.session, &mut self.replies),
        }
    }

    fn set_cutoff(&mut self, delay: Duration, ending: Ending) {
        let cutoff = Cutoff { at: Instant::now() + delay, ending };
        // Cutoffs never get later towards the front, so the first that is soon enough ends the walk.
        let earlier = self.queue.iter_mut().rev().map(|queued| &mut queued.cutoff).chain([&mut self.cutoff]);
        for slot in earlier.take_while(|slot| slot.is_none_or(|old| old.at > cutoff.at)) {
            *slot = Some(cutoff);
        }
    }

    fn cut_off(&mut self) {
        match self.cutoff.take().filter(|_| self.session.is_busy()).map(|cutoff| cutoff.ending) {
            None => {}
            Some(Ending::Answer) => self.session.stop(),
            Some(Ending::Abandon) => self.session.abandon(),
            Some(Ending::Flush) => {
                self.session.stop();
                let now = Instant::now();
                while self.queue.front().is_some_and(|queued| queued.cutoff.is_some_and(|cutoff| cutoff.at <= now)) {
                    self.dequeue();
                }
            }
        }
    }
}
