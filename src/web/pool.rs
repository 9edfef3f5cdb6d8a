//! The engines. Each search under way has one, and they run by [`Turns`], away from the threads that relay moves.

use std::sync::{Arc, Mutex};

use tokio::sync::Semaphore;

use super::turns::Turns;
use crate::book::Library;
use crate::engine::{Engine, EngineError, Options};
use crate::page::refusal::Refusal;
use crate::search::Stop;
use crate::sys::sync::lock;

/// Each engine's table is this part of the size that was asked for.
const TABLE_PARTS: usize = 8;
/// Engines that are kept for each thread when there is nothing to do.
const IDLE_PER_THREAD: usize = 4;
/// Threads for the work that is no search.
const OTHER_THREADS: usize = 16;

/// Each kind of search has places of its own, so that none waits for the end of a longer kind.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// A move below the full level, which takes a slice or two.
    Weak,
    /// A move at the full level, a hint or the coach.
    Play,
    Analysis,
    Review,
    Practice,
}

impl Kind {
    const ALL: [Self; 5] = [Self::Weak, Self::Play, Self::Analysis, Self::Review, Self::Practice];

    pub(super) fn of_level(level: u8) -> Self {
        if level < Options::FULL_SKILL { Self::Weak } else { Self::Play }
    }

    /// The searches that may be under way for each thread.
    fn places(self) -> usize {
        match self {
            Self::Weak | Self::Practice => 4,
            Self::Play => 16,
            Self::Analysis | Self::Review => 9,
        }
    }

    /// Whether one more waits for a place, rather than being refused. Those are bounded by the games and the sockets.
    fn waits(self) -> bool {
        matches!(self, Self::Weak | Self::Play)
    }
}

pub(super) struct Pool {
    threads: usize,
    /// Lends its weights and its book to the others, and never searches.
    model: Mutex<Engine>,
    idle: Mutex<Vec<Engine>>,
    places: [Arc<Semaphore>; Kind::ALL.len()],
    turns: Arc<Turns>,
}

/// Ends the search when whoever wanted it goes away.
struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

impl Pool {
    pub(super) fn new(options: &Options) -> Result<Self, EngineError> {
        let (threads, hash_mb) = (options.threads, (options.hash_mb / TABLE_PARTS).max(1));
        Ok(Self {
            threads,
            model: Mutex::new(Engine::new(Options { threads: 1, hash_mb, ..options.clone() })?),
            idle: Mutex::default(),
            places: Kind::ALL.map(|kind| Arc::new(Semaphore::new(threads * kind.places()))),
            turns: Arc::new(Turns::new(threads)),
        })
    }

    pub(super) fn book(&self) -> Library {
        lock(&self.model).book().clone()
    }

    /// The threads that may block at once.
    pub(super) fn most_threads(&self) -> usize {
        Kind::ALL.into_iter().map(Kind::places).sum::<usize>() * self.threads + OTHER_THREADS
    }

    /// Runs `job` in slices. Dropping the future gives up its place, or stops its search.
    pub(super) async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        kind: Kind,
        job: impl FnOnce(&mut Engine, &Stop) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let places = self.places[kind as usize].clone();
        let place = if kind.waits() { places.acquire_owned().await.ok() } else { places.try_acquire_owned().ok() };
        let place = place.ok_or(Refusal::Full("searches under way"))?;
        let (pool, guard) = (self.clone(), StopOnDrop(Stop::new()));
        let stop = guard.0.clone();
        let search = move || {
            let (_place, turn, spare) = (place, pool.turns.take(), lock(&pool.idle).pop());
            let engine = spare.map_or_else(|| lock(&pool.model).another(), Ok);
            let mut engine = engine.map_err(|_| Refusal::Failed("start a search"))?;
            engine.searcher().set_pace(Some(Arc::new(move || turn.share())));
            let outcome = job(&mut engine, &stop);
            engine.searcher().set_pace(None);
            let mut idle = lock(&pool.idle);
            if idle.len() < pool.threads * IDLE_PER_THREAD {
                idle.push(engine);
            }
            Ok(outcome)
        };
        tokio::task::spawn_blocking(search).await?
    }
}
