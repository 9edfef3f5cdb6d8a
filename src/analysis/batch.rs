//! Searches a stream of positions and answers them in order.
//!
//! Threads that share one search spend part of their time waiting for each other, and threads with a position each do
//! not. So there are two ways to work: one engine with every thread, or several side by side in *lanes*, which divide
//! the threads and the table between them. Only one set of engines exists at a time.

pub(crate) mod assignment;
pub(crate) mod check;
mod queue;
mod schedule;
pub(crate) mod tally;
#[cfg(test)]
mod tests;

use std::io;
use std::sync::Arc;
use std::thread;

use crate::board::Board;
use crate::engine::{Engine, EngineError, Options};
use crate::search::{Limits, Report, Stop};
use crate::sys::sync::search_thread;
use queue::{Queue, Sink};
use schedule::Schedule;
pub(crate) use schedule::Size;

/// Why a batch cannot go on.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BatchError {
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("cannot start a thread")]
    Thread(#[source] io::Error),
}

/// How to run a batch.
pub(crate) struct Batch {
    /// What all the engines together may use.
    pub(crate) options: Options,
    /// Positions side by side, or `None` for whichever is faster.
    pub(crate) jobs: Option<usize>,
    /// Ends the batch. Jobs that have begun are still delivered.
    pub(crate) stop: Stop,
}

impl Batch {
    /// Does `work` for each job, on an engine that has forgotten all others, and hands the results to `deliver` in
    /// order, each as soon as those before it are done, with the number of jobs known to follow it.
    ///
    /// `jobs` is drawn on by a thread of its own, a bounded distance ahead, so it may block and may be endless.
    pub(crate) fn run<J: Send + 'static, R: Send, E: From<BatchError> + Send>(
        &self,
        jobs: impl Iterator<Item = (Size, J)> + Send + 'static,
        work: impl Fn(&mut Engine, J) -> R + Sync,
        deliver: impl FnMut(R, usize) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let schedule = Schedule::new(&self.options, self.jobs);
        let start = |lanes| Engine::side_by_side(&self.options, lanes).map_err(BatchError::Engine);
        let mut engines = start(schedule.first_lanes())?;
        let queue = Arc::new(Queue::new(self.stop.clone()));
        let filled = Arc::clone(&queue);
        // Never joined: after a stop it may be blocked on input that never comes.
        thread::Builder::new().spawn(move || filled.fill(jobs)).map_err(BatchError::Thread)?;

        let sink = Sink::new(deliver);
        let lane = |engine: &mut Engine, lanes: usize| {
            let _guard = queue.stop_on_panic();
            while let Some((number, job)) = queue.take(|load| schedule.lanes(lanes, load) == lanes) {
                engine.clear();
                sink.put(&queue, number, work(engine, job));
            }
        };
        while let Some(load) = queue.reopen() {
            let lanes = schedule.lanes(engines.len(), load);
            if lanes != engines.len() {
                engines.clear();
                engines = start(lanes)?;
            }
            thread::scope(|scope| {
                let (first, others) = engines.split_first_mut().expect("there is at least one lane");
                for engine in others {
                    let started = search_thread().spawn_scoped(scope, || lane(engine, lanes));
                    started.map_err(BatchError::Thread).inspect_err(|_| self.stop.raise())?;
                }
                lane(first, lanes);
                Ok::<(), BatchError>(())
            })?;
        }
        sink.finish()
    }
}

impl Engine {
    /// Searches many boards with this engine's options, side by side where that is faster, and gives `deliver` the
    /// reports in order. After `stop` it delivers only those that had begun.
    ///
    /// ```
    /// use outflank::{Board, Engine, Limits, Options, Stop};
    ///
    /// let (boards, mut scores) = (Board::START.children().map(|(_, board)| board), Vec::new());
    /// let engine = Engine::new(Options::default())?;
    /// engine.search_many(boards, &Limits::depth(4), &Stop::new(), |report| scores.push(report.score()))?;
    /// assert_eq!(scores, [scores[0]; 4]);
    /// # Ok::<(), outflank::EngineError>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the tables or the threads cannot be had.
    pub fn search_many(
        &self,
        boards: impl IntoIterator<Item = Board, IntoIter: Send + 'static>,
        limits: &Limits,
        stop: &Stop,
        mut deliver: impl FnMut(Report) + Send,
    ) -> Result<(), EngineError> {
        let (batch, sizing) =
            (Batch { options: self.options().clone(), jobs: None, stop: stop.clone() }, limits.clone());
        let jobs = boards.into_iter().map(move |board| (Size::of(board, &sizing), board));
        let work = |engine: &mut Self, board: Board| engine.search_with(board, limits, stop, |_| {});
        let outcome = batch.run(jobs, work, |report, _| {
            deliver(report);
            Ok(())
        });
        outcome.map_err(|error| match error {
            BatchError::Engine(error) => error,
            BatchError::Thread(cause) => EngineError::Threads { threads: batch.options.threads, cause },
        })
    }
}
