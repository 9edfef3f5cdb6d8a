//! Split points and the thread pool, for the Young Brothers Wait Concept (YBWC). Nothing here knows what a move is.
//!
//! The owner of a split point offers its moves to the pool and goes on searching them itself. When none is left, it
//! helps beneath its own split point until the last is done. Each thread lists its offers behind its own lock, so there
//! is no queue that all must pass through. An idle thread joins the deepest that it can see. It spins briefly, and then
//! sleeps until one is offered. `tests/loom.rs` runs this file under a model checker.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::{Arc, PoisonError};

use crate::sys::sync::{AtomicBool, AtomicUsize, Backoff, Condvar, Mutex, lock};

pub(super) struct SplitPoint<J> {
    pub(super) job: J,
    parent: Option<Arc<Self>>,
    /// A deeper one is better to join, since it is not soon over.
    depth: i32,
    moves: usize,
    next: AtomicUsize,
    is_cut_off: AtomicBool,
    /// Threads other than the owner that are at work here.
    helpers: AtomicUsize,
}

impl<J> SplitPoint<J> {
    /// `parent` is the nearest split point above this one.
    pub(super) fn new(parent: Option<Arc<Self>>, depth: i32, moves: usize, job: J) -> Self {
        Self { job, parent, depth, moves, next: 0.into(), is_cut_off: false.into(), helpers: 0.into() }
    }

    /// The number of a move that no other thread has taken.
    pub(super) fn take_move(&self) -> Option<usize> {
        (!self.is_cut_off.load(Relaxed)).then(|| self.next.fetch_add(1, Relaxed)).filter(|&index| index < self.moves)
    }

    /// Calls off the other moves, and all the work beneath them.
    pub(super) fn cut_off(&self) {
        self.is_cut_off.store(true, Relaxed);
    }

    /// Whether a cutoff here or above has made the work pointless.
    #[inline]
    pub(super) fn is_aborted(&self) -> bool {
        self.lineage().any(|split| split.is_cut_off.load(Relaxed))
    }

    fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |split| split.parent.as_deref())
    }

    /// Whether there is a move to take, for a thread that must stay beneath `within`.
    fn is_open(&self, within: Option<&Self>) -> bool {
        self.next.load(Relaxed) < self.moves
            && within.is_none_or(|top| self.lineage().any(|split| std::ptr::eq(split, top)))
            && !self.is_aborted()
    }
}

/// One thread's split points, outermost first.
#[repr(align(128))]
struct Offers<J> {
    splits: Mutex<Vec<Arc<SplitPoint<J>>>>,
    /// Their number, to be read without the lock.
    count: AtomicUsize,
}

/// Where the threads of one engine find work. They are numbered from 0, which is the one that starts each search.
pub(super) struct ThreadPool<J> {
    offers: Box<[Offers<J>]>,
    sleepers: AtomicUsize,
    is_shut_down: Mutex<bool>,
    wake_up: Condvar,
}

impl<J> ThreadPool<J> {
    pub(super) fn new(threads: usize) -> Self {
        let offers = (0..threads).map(|_| Offers { splits: Mutex::default(), count: 0.into() }).collect();
        Self { offers, sleepers: 0.into(), is_shut_down: Mutex::new(false), wake_up: Condvar::new() }
    }

    #[inline(always)]
    pub(super) fn size(&self) -> usize {
        self.offers.len()
    }

    /// Has the owner of `split`, and any idle threads, `work` there. Returns when all of them have left.
    pub(super) fn share(
        &self,
        thread_id: usize,
        split: &Arc<SplitPoint<J>>,
        mut work: impl FnMut(&Arc<SplitPoint<J>>),
    ) {
        let offers = &self.offers[thread_id];
        lock(&offers.splits).push(Arc::clone(split));
        offers.count.fetch_add(1, SeqCst);
        if self.sleepers.load(SeqCst) > 0 {
            drop(lock(&self.is_shut_down));
            self.wake_up.notify_one();
        }
        work(split);
        offers.count.fetch_sub(1, Relaxed);
        // Helpers join under the same lock, so none comes after this.
        lock(&offers.splits).pop();
        let mut backoff = Backoff::default();
        while split.helpers.load(Acquire) > 0 {
            if let Some(beneath) = self.join(thread_id, Some(split)) {
                work(&beneath);
                beneath.helpers.fetch_sub(1, Release);
                backoff = Backoff::default();
            } else {
                backoff.wait();
            }
        }
    }

    /// The life of a helper thread: it does `work` at others' split points until the pool is shut down.
    pub(super) fn serve(&self, thread_id: usize, mut work: impl FnMut(&Arc<SplitPoint<J>>)) {
        while let Some(split) = self.wait_for_work(thread_id) {
            work(&split);
            split.helpers.fetch_sub(1, Release);
        }
    }

    pub(super) fn shut_down(&self) {
        *lock(&self.is_shut_down) = true;
        self.wake_up.notify_all();
    }

    /// Counts this thread in at another's split point, which must lie beneath `within` if that is given.
    fn join(&self, thread_id: usize, within: Option<&SplitPoint<J>>) -> Option<Arc<SplitPoint<J>>> {
        let others = (1..self.size()).map(|step| &self.offers[(thread_id + step) % self.size()]);
        let depth = |offers: &Offers<J>| Some(lock(&offers.splits).iter().find(|split| split.is_open(within))?.depth);
        let busy = others.filter(|offers| offers.count.load(SeqCst) > 0);
        let (_, offers) = busy.filter_map(|offers| Some((depth(offers)?, offers))).max_by_key(|found| found.0)?;
        let splits = lock(&offers.splits);
        let split = splits.iter().find(|split| split.is_open(within))?;
        split.helpers.fetch_add(1, Relaxed);
        Some(Arc::clone(split))
    }

    fn wait_for_work(&self, thread_id: usize) -> Option<Arc<SplitPoint<J>>> {
        let mut backoff = Backoff::default();
        while !backoff.is_exhausted() {
            if let Some(split) = self.join(thread_id, None) {
                return Some(split);
            }
            backoff.wait();
        }
        let mut is_shut_down = lock(&self.is_shut_down);
        self.sleepers.fetch_add(1, SeqCst);
        let mut split = self.join(thread_id, None);
        while split.is_none() && !*is_shut_down {
            is_shut_down = self.wake_up.wait(is_shut_down).unwrap_or_else(PoisonError::into_inner);
            split = self.join(thread_id, None);
        }
        self.sleepers.fetch_sub(1, SeqCst);
        split
    }
}
