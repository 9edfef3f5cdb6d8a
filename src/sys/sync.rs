//! Threads and locks. Code that takes its atomics and locks from here can be run under a model checker.

pub(crate) use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, AtomicUsize, fence};
pub(crate) use std::sync::{Condvar, Mutex};
use std::sync::{MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

#[cfg(any(test, feature = "instruments"))]
use super::simulation;

/// Locks a mutex, poisoned or not. A panic is reported by its own thread, and need not cause another.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A thread with room on its stack for the deepest search, in a build without optimisation too.
pub(crate) fn search_thread() -> thread::Builder {
    thread::Builder::new().name("search".into()).stack_size(16 << 20)
}

/// Waits a moment, less eagerly each time, so that threads that outnumber the cores leave them to those with work.
#[derive(Default)]
pub(crate) struct Backoff(u32);

impl Backoff {
    const SPINS: u32 = 20;
    const YIELDS: u32 = 600;
    const NAP: Duration = Duration::from_micros(50);

    /// Whether it is time to sleep.
    pub(crate) fn is_exhausted(&self) -> bool {
        #[cfg(any(test, feature = "instruments"))]
        if simulation::is_running() {
            return false;
        }
        self.0 >= Self::SPINS + Self::YIELDS
    }

    pub(crate) fn wait(&mut self) {
        #[cfg(any(test, feature = "instruments"))]
        if simulation::is_running() {
            // A thread that would be asleep takes a nap to wake.
            self.0 = self.0.saturating_add(1);
            simulation::charge(if self.0 > Self::SPINS + Self::YIELDS { Self::NAP.as_nanos() as u64 } else { 700 });
            return simulation::switch();
        }
        if self.is_exhausted() {
            return thread::sleep(Self::NAP);
        }
        self.0 += 1;
        if self.0 <= Self::SPINS { (0..16).for_each(|_| std::hint::spin_loop()) } else { thread::yield_now() }
    }
}
