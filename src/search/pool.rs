//! The persistent threads of one engine, and how they find work.
//!
//! Each thread lists its own split points behind its own lock, so there is no queue that all must pass through. An
//! idle thread takes the largest open one that it can see. It spins briefly, and then sleeps until one is offered.

use std::io;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::split::{self, Split};
use super::worker::Worker;
use crate::board::Tier;
use crate::board::isa::with_isa;
use crate::sys::sync::lock;

/// Room for the deepest search, in a build without optimisation too.
const STACK_BYTES: usize = 16 << 20;

/// One thread's split points, outermost first.
#[derive(Default)]
#[repr(align(128))]
struct Offers {
    splits: Mutex<Vec<Arc<Split>>>,
    /// Their number, to be read without the lock.
    count: AtomicUsize,
}

pub(super) struct Team {
    offers: Box<[Offers]>,
    sleepers: AtomicUsize,
    bed: Mutex<()>,
    alarm: Condvar,
    dismissed: AtomicBool,
    #[cfg(test)]
    pub(super) spy: super::tests::Spy,
}

impl Team {
    pub(super) fn new(threads: usize) -> Self {
        let offers = std::iter::repeat_with(Offers::default).take(threads).collect();
        Self {
            offers,
            sleepers: 0.into(),
            bed: Mutex::new(()),
            alarm: Condvar::new(),
            dismissed: false.into(),
            #[cfg(test)]
            spy: Default::default(),
        }
    }

    #[inline(always)]
    pub(super) fn size(&self) -> usize {
        self.offers.len()
    }

    pub(super) fn offer(&self, seat: usize, split: &Arc<Split>) {
        lock(&self.offers[seat].splits).push(Arc::clone(split));
        self.offers[seat].count.fetch_add(1, SeqCst);
        if self.sleepers.load(SeqCst) > 0 {
            drop(lock(&self.bed));
            self.alarm.notify_one();
        }
    }

    /// Takes back a thread's latest offer.
    pub(super) fn withdraw(&self, seat: usize) {
        self.offers[seat].count.fetch_sub(1, Relaxed);
        lock(&self.offers[seat].splits).pop();
    }

    /// Gets this thread admitted to another's split point, which must lie beneath `within` if that is given.
    pub(super) fn find_work(&self, seat: usize, within: Option<&Split>) -> Option<Arc<Split>> {
        let others = (1..self.size()).map(|step| &self.offers[(seat + step) % self.size()]);
        let appeal = |offers: &Offers| Some(lock(&offers.splits).iter().find(|split| split.is_open(within))?.appeal());
        let candidates = others.filter(|offers| offers.count.load(SeqCst) > 0);
        let (_, offers) =
            candidates.filter_map(|offers| Some((appeal(offers)?, offers))).max_by_key(|found| found.0)?;
        let splits = lock(&offers.splits);
        let split = splits.iter().find(|split| split.is_open(within))?;
        split.admit();
        Some(Arc::clone(split))
    }

    /// Waits for work. Returns `None` when the engine is dropped.
    fn next_job(&self, seat: usize) -> Option<Arc<Split>> {
        let mut patience = Patience::default();
        while !patience.is_worn_out() {
            if let Some(split) = self.find_work(seat, None) {
                return Some(split);
            }
            patience.wait();
        }
        let mut bed = lock(&self.bed);
        self.sleepers.fetch_add(1, SeqCst);
        let mut job = self.find_work(seat, None);
        while job.is_none() && !self.dismissed.load(Relaxed) {
            bed = self.alarm.wait(bed).unwrap_or_else(PoisonError::into_inner);
            job = self.find_work(seat, None);
        }
        self.sleepers.fetch_sub(1, SeqCst);
        job
    }
}

/// Waits a moment, less eagerly each time, so that threads that outnumber the cores leave them to those with work.
#[derive(Default)]
pub(super) struct Patience(u32);

impl Patience {
    const SPINS: u32 = 20;
    const YIELDS: u32 = 600;

    fn is_worn_out(&self) -> bool {
        self.0 >= Self::SPINS + Self::YIELDS
    }

    pub(super) fn wait(&mut self) {
        if self.is_worn_out() {
            return thread::sleep(Duration::from_micros(50));
        }
        self.0 += 1;
        if self.0 <= Self::SPINS { (0..16).for_each(|_| std::hint::spin_loop()) } else { thread::yield_now() }
    }
}

/// The threads that help the one that calls a search.
pub(super) struct Pool {
    team: Arc<Team>,
    threads: Vec<JoinHandle<()>>,
}

impl Pool {
    pub(super) fn start(leader: &Worker, tier: Tier) -> io::Result<Self> {
        let mut pool = Self { team: Arc::clone(&leader.team), threads: Vec::new() };
        for seat in 1..pool.team.size() {
            let mut worker = leader.colleague(seat);
            let serve = move || {
                while let Some(split) = worker.team.next_job(seat) {
                    with_isa!(tier, isa => split::help(isa, &mut worker, &split));
                }
            };
            pool.threads
                .push(thread::Builder::new().name(format!("search-{seat}")).stack_size(STACK_BYTES).spawn(serve)?);
        }
        Ok(pool)
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.team.dismissed.store(true, Relaxed);
        drop(lock(&self.team.bed));
        self.team.alarm.notify_all();
        for thread in self.threads.drain(..) {
            // A thread that panicked has already said so.
            let _ = thread.join();
        }
    }
}
