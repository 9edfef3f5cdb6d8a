//! The way of a job from the input to a lane, and of its result back into order.
//!
//! A job counts against the queue's capacity until its result is delivered, so one bound covers both the jobs that wait
//! for a lane and the results that wait for a slow job before them.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::schedule::{Load, Size};
use crate::search::Stop;
use crate::sys::sync::lock;

/// Jobs read but not delivered. A full queue is refilled only once it is half empty, because waking the reader for
/// each job would take a core from a search thousands of times a second.
pub(super) const CAPACITY: usize = 4096;
/// How often a waiting thread looks at the stop flag, which wakes nobody.
const PATIENCE: Duration = Duration::from_millis(50);

struct State<J> {
    waiting: VecDeque<(Size, J)>,
    taken: u64,
    undelivered: usize,
    /// The input has ended.
    ended: bool,
    /// A lane has refused the next job, and so all must.
    closed: bool,
}

impl<J> State<J> {
    fn load(&self) -> Option<Load> {
        let &(next, _) = self.waiting.front()?;
        Some(Load { next, waiting: self.waiting.len(), undelivered: self.undelivered })
    }

    fn held(&self) -> usize {
        self.waiting.len() + self.undelivered
    }
}

pub(super) struct Queue<J> {
    state: Mutex<State<J>>,
    news: Condvar,
    room: Condvar,
    stop: Stop,
}

impl<J> Queue<J> {
    pub(super) fn new(stop: Stop) -> Self {
        let state = State { waiting: VecDeque::new(), taken: 0, undelivered: 0, ended: false, closed: false };
        Self { state: Mutex::new(state), news: Condvar::new(), room: Condvar::new(), stop }
    }

    /// Adds jobs until they end or the batch is stopped.
    pub(super) fn fill(&self, jobs: impl Iterator<Item = (Size, J)>) {
        let _guard = self.stop_on_panic();
        for job in jobs {
            let mut state = lock(&self.state);
            if state.waiting.is_empty() {
                self.news.notify_all();
            }
            state.waiting.push_back(job);
            if state.held() >= CAPACITY && self.wait(state, &self.room, |state| state.held() <= CAPACITY / 2).is_none()
            {
                return;
            }
        }
        lock(&self.state).ended = true;
        self.news.notify_all();
    }

    /// Waits for a job, and lets lanes take jobs again. `None` means that there will be no more.
    pub(super) fn reopen(&self) -> Option<Load> {
        lock(&self.state).closed = false;
        self.wait_for_news()?.load()
    }

    /// Waits for the next job and returns it with its number. If it is not `wanted`, the queue closes to every lane.
    pub(super) fn take(&self, wanted: impl FnOnce(Load) -> bool) -> Option<(u64, J)> {
        let mut state = self.wait_for_news()?;
        if state.closed || !wanted(state.load()?) {
            state.closed = true;
            self.news.notify_all();
            return None;
        }
        let (number, (_, job)) = (state.taken, state.waiting.pop_front()?);
        state.taken += 1;
        state.undelivered += 1;
        Some((number, job))
    }

    /// A guard that stops the batch if this thread panics, so that no other waits for it for ever.
    pub(super) fn stop_on_panic(&self) -> impl Drop {
        struct Guard(Stop);
        impl Drop for Guard {
            fn drop(&mut self) {
                if thread::panicking() {
                    self.0.raise();
                }
            }
        }
        Guard(self.stop.clone())
    }

    /// Frees one job's place, and returns the number of jobs still held.
    fn release(&self) -> usize {
        let mut state = lock(&self.state);
        state.undelivered -= 1;
        if state.held() == CAPACITY / 2 {
            self.room.notify_one();
        }
        state.held()
    }

    fn wait_for_news(&self) -> Option<MutexGuard<'_, State<J>>> {
        self.wait(lock(&self.state), &self.news, |state| !state.waiting.is_empty() || state.ended || state.closed)
    }

    /// Waits until `ready`, or returns `None` once the batch is stopped.
    fn wait<'a>(
        &self,
        mut state: MutexGuard<'a, State<J>>,
        signal: &Condvar,
        ready: impl Fn(&State<J>) -> bool,
    ) -> Option<MutexGuard<'a, State<J>>> {
        while !self.stop.is_raised() {
            if ready(&state) {
                return Some(state);
            }
            state = signal.wait_timeout(state, PATIENCE).unwrap_or_else(PoisonError::into_inner).0;
        }
        None
    }
}

/// Puts results back in order. The lane that finishes the oldest job delivers it, and any that waited behind it.
pub(super) struct Sink<R, D, E>(Mutex<Pending<R, D, E>>);

struct Pending<R, D, E> {
    early: BTreeMap<u64, R>,
    next: u64,
    deliver: D,
    outcome: Result<(), E>,
}

impl<R, E, D: FnMut(R, usize) -> Result<(), E>> Sink<R, D, E> {
    pub(super) fn new(deliver: D) -> Self {
        Self(Mutex::new(Pending { early: BTreeMap::new(), next: 0, deliver, outcome: Ok(()) }))
    }

    /// Takes the result of job `number`. A failure to deliver stops the batch.
    pub(super) fn put<J>(&self, queue: &Queue<J>, number: u64, result: R) {
        let Pending { early, next, deliver, outcome } = &mut *lock(&self.0);
        early.insert(number, result);
        while outcome.is_ok()
            && let Some(result) = early.remove(next)
        {
            *next += 1;
            *outcome = deliver(result, queue.release()).inspect_err(|_| queue.stop.raise());
        }
    }

    /// The failure to deliver, if there was one.
    pub(super) fn finish(self) -> Result<(), E> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner).outcome
    }
}
