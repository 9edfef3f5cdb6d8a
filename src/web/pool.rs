//! The engines. There is a fixed number, and they search away from the threads that relay moves.

use std::sync::{Arc, Mutex};

use tokio::sync::Semaphore;

use super::refusal::Refusal;
use crate::engine::{Engine, EngineError, Options};
use crate::search::Stop;
use crate::sys::sync::lock;

/// Analyses, or reviews, that may wait for each engine.
const QUEUE_PER_ENGINE: usize = 8;

/// Each kind of search has engines of its own, so that a long one never holds up a short one.
pub(super) struct Pools {
    /// The computer's moves and hints. Their queue is bounded by the games and the sockets, at one search for each.
    pub(super) play: Pool,
    pub(super) analysis: Pool,
    pub(super) review: Pool,
}

impl Pools {
    pub(super) fn new(options: &Options) -> Result<Self, EngineError> {
        let engines = (options.threads / 3).max(1);
        let each = Options { threads: 1, hash_mb: (options.hash_mb / (3 * engines)).max(1), ..options.clone() };
        Ok(Self {
            play: Pool::new(&each, engines, Semaphore::MAX_PERMITS)?,
            analysis: Pool::new(&each, engines, engines * (1 + QUEUE_PER_ENGINE))?,
            review: Pool::new(&each, engines, engines * (1 + QUEUE_PER_ENGINE))?,
        })
    }
}

pub(super) struct Pool {
    options: Options,
    idle: Arc<Mutex<Vec<Engine>>>,
    /// A permit for each engine.
    running: Arc<Semaphore>,
    /// A permit for each job, running or waiting.
    admitted: Semaphore,
}

/// Ends the search when whoever wanted it goes away.
struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

impl Pool {
    fn new(options: &Options, engines: usize, jobs: usize) -> Result<Self, EngineError> {
        let idle = (0..engines).map(|_| Engine::new(options.clone())).collect::<Result<Vec<_>, _>>()?;
        Ok(Self {
            options: options.clone(),
            idle: Arc::new(Mutex::new(idle)),
            running: Arc::new(Semaphore::new(engines)),
            admitted: Semaphore::new(jobs),
        })
    }

    /// Runs `job` when an engine is free. Dropping the future gives up its place, or stops its search.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Engine, &Stop) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let _place = self.admitted.try_acquire().map_err(|_| Refusal::Full("searches waiting"))?;
        let turn = self.running.clone().acquire_owned().await.map_err(|_| Refusal::Failed("start a search"))?;
        let (idle, options, guard) = (self.idle.clone(), self.options.clone(), StopOnDrop(Stop::new()));
        let stop = guard.0.clone();
        let search = move || {
            let (_turn, idle) = (turn, || lock(&idle));
            // None is idle only if a search has panicked and taken its engine with it.
            let spare = idle().pop();
            let mut engine =
                spare.map_or_else(|| Engine::new(options), Ok).map_err(|_| Refusal::Failed("start a search"))?;
            let outcome = job(&mut engine, &stop);
            idle().push(engine);
            Ok(outcome)
        };
        tokio::task::spawn_blocking(search).await?
    }
}
