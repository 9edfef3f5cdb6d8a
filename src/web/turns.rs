//! Shares the cores among searches, in short slices.
//!
//! Each search has a thread of its own, and runs only while it holds a turn. When its slice is up it goes to the back of
//! the queue, and later carries on where it was. A search that has not yet run waits in a queue of its own, which gets
//! every other turn: so a short one is never behind the long ones, and those are never starved.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::sys::sync::lock;

/// Long enough that changing searches costs little, and for most moves of the lower levels.
const SLICE: Duration = Duration::from_millis(5);

pub(super) struct Turns(Mutex<Queues>);

struct Queues {
    free: usize,
    /// Those that have not run yet, and the others.
    waiting: [VecDeque<Sender<()>>; 2],
    /// The queue that is served next, unless it is empty.
    due: usize,
}

/// The right to search, which is passed on when it is dropped.
pub(super) struct Turn {
    turns: Arc<Turns>,
    since: Mutex<Instant>,
}

impl Turns {
    pub(super) fn new(cores: usize) -> Self {
        Self(Mutex::new(Queues { free: cores, waiting: Default::default(), due: 0 }))
    }

    /// Waits for a first turn.
    pub(super) fn take(self: &Arc<Self>) -> Turn {
        self.wait_in(0);
        Turn { turns: self.clone(), since: Mutex::new(Instant::now()) }
    }

    fn wait_in(&self, queue: usize) {
        let mut queues = lock(&self.0);
        if queues.free > 0 {
            queues.free -= 1;
            return;
        }
        let (sender, call) = mpsc::channel();
        queues.waiting[queue].push_back(sender);
        drop(queues);
        // Dropping the sender is the call.
        let _ = call.recv();
    }

    fn pass_on(&self) {
        let Queues { free, waiting, due } = &mut *lock(&self.0);
        let queue = if waiting[*due].is_empty() { 1 - *due } else { *due };
        *free += usize::from(waiting[queue].pop_front().is_none());
        *due = 1 - queue;
    }
}

impl Turn {
    /// If the slice is up, waits until the others have had theirs.
    pub(super) fn share(&self) {
        let mut since = lock(&self.since);
        if since.elapsed() >= SLICE {
            self.turns.pass_on();
            self.turns.wait_in(1);
            *since = Instant::now();
        }
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        self.turns.pass_on();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    #[test]
    fn searches_that_never_end_all_get_turns_and_never_too_many_at_once() {
        let (turns, running, started) = (Arc::new(Turns::new(2)), AtomicUsize::new(0), AtomicUsize::new(0));
        let search = || {
            let turn = turns.take();
            started.fetch_add(1, SeqCst);
            let mut most = 0;
            while started.load(SeqCst) < 8 {
                most = most.max(running.fetch_add(1, SeqCst) + 1);
                std::thread::sleep(SLICE / 4);
                running.fetch_sub(1, SeqCst);
                turn.share();
            }
            most
        };
        let most = std::thread::scope(|scope| [(); 8].map(|()| scope.spawn(search)).map(|it| it.join().unwrap()));
        assert!(most.iter().all(|&most| most <= 2), "{most:?}");
        assert_eq!(lock(&turns.0).free, 2);
    }
}
