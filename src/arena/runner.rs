//! Playing a match: workers play pairs of games side by side, and one thread stores, counts and reports them.

use std::io;
use std::path::Path;
use std::thread;

use crossbeam_channel::{Receiver, Sender};

use super::link::Patience;
use super::logs::Logs;
use super::plan::Plan;
use super::player::StartError;
use super::referee::Referee;
use super::result::{GameResult, Played};
use super::sprt::Sprt;
use super::store::{Store, StoreError};
use super::summary::Summary;
use super::tally::Tally;
use crate::search::Stop;

/// What ends a match before its time. The games finished until then are kept.
#[derive(Debug, thiserror::Error)]
pub(crate) enum MatchError {
    #[error(transparent)]
    Start(#[from] Box<StartError>),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("cannot start a thread")]
    Thread(#[source] io::Error),
    #[error("cannot report a game")]
    Report(#[source] io::Error),
}

/// What a worker tells the thread in charge.
enum Event {
    /// Its engines are running, and it wants a pair to play.
    Idle,
    Played(Box<Played>),
    Failed(Box<StartError>),
}

/// A match, with the games that it has played so far.
pub(crate) struct Match<'a> {
    plan: &'a Plan,
    store: Option<Store>,
    tally: Tally,
}

impl<'a> Match<'a> {
    /// Takes up the match in `folder`, or begins it. With no folder nothing is saved.
    pub(crate) fn open(plan: &'a Plan, sprt: Option<Sprt>, folder: Option<&Path>) -> Result<Self, StoreError> {
        let mut tally = Tally::new(plan.identity.names(), sprt);
        let store = folder.map(|folder| Store::open(folder, plan, sprt, &mut tally)).transpose()?;
        Ok(Self { plan, store, tally })
    }

    pub(crate) fn summary(&self) -> Summary {
        self.tally.summary()
    }

    /// Plays until no game is left, the SPRT has a verdict or `stop` is raised. `report` sees each game once it is
    /// saved. When this returns, every engine has ended.
    pub(crate) fn play(
        &mut self,
        concurrency: usize,
        patience: Patience,
        logs: &Logs,
        stop: &Stop,
        report: impl FnMut(&GameResult, &Self) -> io::Result<()>,
    ) -> Result<(), MatchError> {
        let plan = self.plan;
        let unplayed = plan.pairs().filter(|&pair| !self.unplayed(pair).is_empty());
        let workers = if self.tally.verdict().is_some() { 0 } else { unplayed.take(concurrency).count() };
        let outcome = thread::scope(|scope| {
            let (jobs, job_source) = crossbeam_channel::unbounded();
            // With no buffer, a worker cannot run ahead of the disk.
            let (event_sink, events) = crossbeam_channel::bounded(0);
            let spawned = (0..workers).try_for_each(move |_| {
                let (jobs, events) = (job_source.clone(), event_sink.clone());
                let body = move || {
                    if let Err(error) = work(Referee::new(plan, patience, logs, stop), &jobs, &events) {
                        // If nobody listens, the match has already ended for another reason.
                        let _ = events.send(Event::Failed(error));
                    }
                };
                thread::Builder::new().spawn_scoped(scope, body).map(drop).map_err(MatchError::Thread)
            });
            spawned.and_then(|()| self.direct(workers, &jobs, &events, stop, report)).inspect_err(|_| stop.raise())
        });
        let synced = self.store.as_mut().map_or(Ok(()), Store::sync);
        outcome.and(synced.map_err(MatchError::from))
    }

    fn unplayed(&self, pair: [u64; 2]) -> Vec<u64> {
        pair.into_iter().filter(|&index| !self.tally.has(index)).collect()
    }

    /// Hands out pairs and takes in games. A verdict holds only if it survives the pairs that were still being played.
    fn direct(
        &mut self,
        mut workers: usize,
        jobs: &Sender<Vec<u64>>,
        events: &Receiver<Event>,
        stop: &Stop,
        mut report: impl FnMut(&GameResult, &Self) -> io::Result<()>,
    ) -> Result<(), MatchError> {
        let mut pairs = self.plan.pairs();
        let (mut idle, mut all_started) = (0, false);
        for event in events {
            match event {
                Event::Idle => idle += 1,
                Event::Failed(_) if stop.is_raised() => workers -= 1,
                Event::Failed(error) => return Err(error.into()),
                Event::Played(played) => {
                    if let Some(store) = &mut self.store {
                        store.append(&played)?;
                    }
                    self.tally.add(&played.result);
                    report(&played.result, self).map_err(MatchError::Report)?;
                }
            }
            all_started |= idle == workers;
            while all_started && idle > 0 && !stop.is_raised() && self.tally.verdict().is_none() {
                let Some(job) = pairs.by_ref().map(|pair| self.unplayed(pair)).find(|job| !job.is_empty()) else {
                    break;
                };
                idle -= usize::from(jobs.send(job).is_ok());
            }
            if idle == workers {
                break;
            }
        }
        Ok(())
    }
}

/// Starts the engines, then plays the games that it is given until there are no more or nobody listens.
fn work(mut referee: Referee, jobs: &Receiver<Vec<u64>>, events: &Sender<Event>) -> Result<(), Box<StartError>> {
    referee.start_engines()?;
    while events.send(Event::Idle).is_ok()
        && let Ok(job) = jobs.recv()
    {
        for index in job {
            if referee.play(index)?.is_none_or(|played| events.send(Event::Played(Box::new(played))).is_err()) {
                break;
            }
        }
    }
    Ok(())
}
