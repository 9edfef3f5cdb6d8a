//! The thread pool, where idle threads find split points to help at.
//!
//! The owner of a split point offers its moves and goes on searching them itself. When none is left, it helps beneath
//! its own split point until the last is done. Each thread lists its offers behind its own lock, and shows the depth of
//! the deepest in a word that needs none. An idle thread joins the deepest that it can see. It spins briefly, and then sleeps
//! until one is offered. `tests/loom.rs` runs this file under a model checker.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::{Arc, PoisonError};

use crossbeam_utils::CachePadded;

use super::ybwc::{Seat, SplitPoint};
use crate::sys::sync::{AtomicBool, AtomicU32, AtomicUsize, Backoff, Condvar, Mutex, fence, lock};

/// One thread's split points.
struct Offers<J> {
    splits: Mutex<Vec<Arc<SplitPoint<J>>>>,
    /// The depth of the deepest that was open when the list was last looked at, or 0.
    depth: CachePadded<AtomicU32>,
}

impl<J> Offers<J> {
    /// Does something with the list, and shows the depth that is left.
    fn visit<T>(&self, action: impl FnOnce(&mut Vec<Arc<SplitPoint<J>>>) -> T) -> T {
        let mut splits = lock(&self.splits);
        let result = action(&mut splits);
        self.depth.store(best(&splits).map_or(0, |split| split.depth), Relaxed);
        result
    }
}

fn best<J>(splits: &[Arc<SplitPoint<J>>]) -> Option<&Arc<SplitPoint<J>>> {
    splits.iter().filter(|split| split.is_open()).max_by_key(|split| split.depth)
}

/// Where the threads of one engine find work. They are numbered from 0, which is the one that starts each search.
pub(super) struct ThreadPool<J> {
    offers: Box<[Offers<J>]>,
    /// The helpers that have no work, asleep or not.
    idle: CachePadded<AtomicUsize>,
    sleepers: CachePadded<AtomicUsize>,
    is_shut_down: AtomicBool,
    /// Held only to fall asleep and to wake a sleeper.
    bed: Mutex<()>,
    wake_up: Condvar,
}

impl<J> ThreadPool<J> {
    pub(super) fn new(threads: usize) -> Self {
        Self {
            offers: (0..threads).map(|_| Offers { splits: Mutex::default(), depth: CachePadded::default() }).collect(),
            idle: CachePadded::new((threads - 1).into()),
            sleepers: CachePadded::default(),
            is_shut_down: false.into(),
            bed: Mutex::default(),
            wake_up: Condvar::new(),
        }
    }

    #[inline(always)]
    pub(super) fn size(&self) -> usize {
        self.offers.len()
    }

    #[inline(always)]
    pub(super) fn has_idle(&self) -> bool {
        self.idle.load(Relaxed) > 0
    }

    /// Has the owner of `split`, and any idle threads, `work` there. Returns when all of them have left.
    pub(super) fn share(&self, thread_id: usize, split: &Arc<SplitPoint<J>>, mut work: impl FnMut(&Seat<J>)) {
        self.offers[thread_id].visit(|splits| splits.push(Arc::clone(split)));
        self.wake(split.spare_moves());
        work(&(Arc::clone(split), 0));
        split.close();
        self.offers[thread_id].visit(Vec::pop);
        while split.has_helpers()
            && let Some(seat) = wait_beneath(split)
        {
            work(&seat);
            seat.0.leave();
        }
        split.unlink();
    }

    /// The life of a helper thread: it does `work` at others' split points until the pool is shut down.
    pub(super) fn serve(&self, thread_id: usize, mut work: impl FnMut(&Seat<J>)) {
        let mut next = self.wait_for_work(thread_id);
        while let Some(seat) = next {
            work(&seat);
            seat.0.leave();
            next = self.join(thread_id).or_else(|| {
                self.idle.fetch_add(1, Relaxed);
                self.wait_for_work(thread_id)
            });
        }
    }

    pub(super) fn shut_down(&self) {
        self.is_shut_down.store(true, Relaxed);
        drop(lock(&self.bed));
        self.wake_up.notify_all();
    }

    /// The other thread that shows the best offer.
    fn best_offers(&self, thread_id: usize) -> Option<&Offers<J>> {
        let others = self.offers[thread_id + 1..].iter().chain(&self.offers[..thread_id]);
        let (depth, offers) = others.map(|offers| (offers.depth.load(Relaxed), offers)).max_by_key(|found| found.0)?;
        (depth > 0).then_some(offers)
    }

    fn join(&self, thread_id: usize) -> Option<Seat<J>> {
        loop {
            let offers = self.best_offers(thread_id)?;
            let shown = offers.depth.load(Relaxed);
            // If the depth was out of date, another thread may have a better offer.
            let seat = offers.visit(|splits| best(splits).filter(|split| split.depth >= shown)?.admit());
            if seat.is_some() {
                return seat;
            }
        }
    }

    /// For a thread that is counted as idle. `None` means a shut-down.
    fn wait_for_work(&self, thread_id: usize) -> Option<Seat<J>> {
        let mut backoff = Backoff::default();
        while !self.is_shut_down.load(Relaxed) {
            if let Some(seat) = self.join(thread_id) {
                self.idle.fetch_sub(1, Relaxed);
                return Some(seat);
            }
            if backoff.is_exhausted() {
                self.sleep(thread_id);
                backoff = Backoff::default();
            } else {
                backoff.wait();
            }
        }
        None
    }

    fn sleep(&self, thread_id: usize) {
        let mut bed = lock(&self.bed);
        self.sleepers.fetch_add(1, Relaxed);
        // With the fence in `wake`, either this thread sees the offer or its owner sees this thread.
        fence(SeqCst);
        if self.best_offers(thread_id).is_none() && !self.is_shut_down.load(Relaxed) {
            bed = self.wake_up.wait(bed).unwrap_or_else(PoisonError::into_inner);
        }
        self.sleepers.fetch_sub(1, Relaxed);
        drop(bed);
    }

    fn wake(&self, wanted: usize) {
        fence(SeqCst);
        let count = self.sleepers.load(Relaxed).min(wanted);
        if count > 0 {
            drop(lock(&self.bed));
            (0..count).for_each(|_| self.wake_up.notify_one());
        }
    }
}

/// Work for an owner beneath its own split point, or `None` once its helpers have left.
fn wait_beneath<J>(split: &SplitPoint<J>) -> Option<Seat<J>> {
    split.set_waiting(true);
    let (mut backoff, mut seat) = (Backoff::default(), split.admit_beneath());
    while seat.is_none() && split.has_helpers() {
        backoff.wait();
        seat = split.admit_beneath();
    }
    split.set_waiting(false);
    seat
}
