//! Threads and locks.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

/// Locks a mutex, poisoned or not. A panic is reported by its own thread, and need not cause another.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A thread with as much stack as a program's main one has, since a search recurses on it.
pub(crate) fn search_thread() -> thread::Builder {
    thread::Builder::new().name("search".into()).stack_size(8 << 20)
}
