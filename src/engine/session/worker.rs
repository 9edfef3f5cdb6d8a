//! The thread that owns the engine. It runs one order after another and sleeps in between.

use std::io;
use std::thread::JoinHandle;

use crossbeam_channel::{Receiver, Sender};

use super::{Event, Finding, Task};
use crate::board::{Game, Move, Position};
use crate::engine::Engine;
use crate::search::{Limits, Report, Stop};
use crate::sys::sync::search_thread;

type Order = Box<dyn FnOnce(&mut Engine) + Send>;

/// A search that was ordered. Dropping it stops the search.
pub(super) struct Job {
    pub(super) events: Receiver<Event>,
    pub(super) stop: Stop,
}

impl Job {
    /// A job whose answer is already known.
    pub(super) fn finished(finding: Finding) -> Self {
        let (job, events) = Self::open();
        events.send(Event::Done { finding, stopped: false });
        job
    }

    fn open() -> (Self, Events) {
        let (sender, events) = crossbeam_channel::unbounded();
        (Self { events, stop: Stop::new() }, Events(sender))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.stop.raise();
    }
}

struct Events(Sender<Event>);

impl Events {
    fn send(&self, event: Event) {
        // Nobody listens to a job that was abandoned.
        let _ = self.0.send(event);
    }

    fn finish(&self, engine: &mut Engine, finding: Finding, stopped: bool) {
        engine.take_book_error().into_iter().for_each(|error| self.send(Event::Warning(error.to_string())));
        self.send(Event::Done { finding, stopped });
    }
}

pub(super) struct Worker {
    /// `None` tells the thread to end.
    orders: Sender<Option<Order>>,
    thread: Option<JoinHandle<()>>,
}

impl Worker {
    pub(super) fn start(mut engine: Engine) -> io::Result<Self> {
        let (orders, inbox) = crossbeam_channel::unbounded::<Option<Order>>();
        let thread = search_thread().spawn(move || {
            while let Ok(Some(order)) = inbox.recv() {
                order(&mut engine);
            }
        })?;
        Ok(Self { orders, thread: Some(thread) })
    }

    /// Does something to the engine once the earlier orders are done.
    pub(super) fn change(&self, order: impl FnOnce(&mut Engine) + Send + 'static) {
        // If the thread has died the order is dropped, and its job's channel closes to say so.
        let _ = self.orders.send(Some(Box::new(order)));
    }

    pub(super) fn search(&self, task: Task, position: Position, limits: Limits) -> Job {
        self.order(move |engine, stop, events| {
            let searched = |report| Finding { task, position, report, book_moves: Vec::new() };
            let progress = |report: &Report| events.send(Event::Progress(searched(report.clone())));
            let finding = match task {
                Task::Play | Task::Choose => match engine.book_move(position) {
                    Some(report) => {
                        Finding { book_moves: report.best_move().into_iter().collect(), ..searched(report) }
                    }
                    None => searched(engine.choose(position.board(), &limits, stop, progress)),
                },
                _ => searched(engine.search_with(position.board(), &limits, stop, progress)),
            };
            events.finish(engine, finding, stop.is_raised());
        })
    }

    pub(super) fn hint(&self, position: Position, limits: Limits) -> Job {
        self.order(move |engine, stop, events| {
            let finding = |report, book_moves| Finding { task: Task::Hint, position, report, book_moves };
            let progress =
                |report: &Report, moves: &[Move]| events.send(Event::Progress(finding(report.clone(), moves.to_vec())));
            let (report, book_moves) = engine.hint(position.board(), &limits, stop, progress);
            events.finish(engine, finding(report, book_moves), stop.is_raised());
        })
    }

    pub(super) fn learn(&self, game: Game, depth: u8) -> Job {
        self.order(move |engine, _, events| {
            let outcome = engine.learn(&game, depth).map_err(|error| format!("{error:#}"));
            events.send(Event::Learned(outcome.map(|()| engine.book().clone())));
        })
    }

    /// Scores `positions`, of which there is at least one, from the last to the first.
    pub(super) fn review(&self, positions: Vec<Position>, limits: Limits) -> Job {
        self.order(move |engine, stop, events| {
            for (plies, position) in positions.into_iter().enumerate().rev() {
                let report = engine.search_with(position.board(), &limits, stop, |_| {});
                let stopped = stop.is_raised();
                if !stopped {
                    let for_black = position.side_to_move().signed(report.score());
                    events.send(Event::Scored { plies, for_black });
                }
                if stopped || plies == 0 {
                    let finding = Finding { task: Task::Review, position, report, book_moves: Vec::new() };
                    return events.finish(engine, finding, stopped);
                }
            }
        })
    }

    fn order(&self, work: impl FnOnce(&mut Engine, &Stop, &Events) + Send + 'static) -> Job {
        let (job, events) = Job::open();
        let stop = job.stop.clone();
        self.change(move |engine| work(engine, &stop, &events));
        job
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // Either fails only if the thread has panicked, which it has reported itself.
        let _ = self.orders.send(None);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
