//! Lets a test watch, and sabotage, the moves that are taken at split points.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

#[derive(Default)]
pub(super) struct Spy {
    pub(super) taken_by_helpers: AtomicUsize,
    /// A bit for each thread that is to panic at its next move.
    pub(super) doomed: AtomicU64,
}

impl Spy {
    pub(super) fn note_move(&self, thread: usize) {
        self.taken_by_helpers.fetch_add(usize::from(thread > 0), Relaxed);
        assert!(self.doomed.load(Relaxed) >> thread & 1 == 0, "an injected panic");
        // On a busy machine this gives the others their chance.
        std::thread::yield_now();
    }
}
