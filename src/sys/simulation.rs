//! Any number of threads on one core, under a simulated clock.
//!
//! Each thread has a stack and a clock of its own, and only the one whose clock is earliest runs. The code that runs
//! says what its steps cost, so a run is the same on every machine. Nothing is charged for contention over locks, caches
//! or memory. A thread must hold no lock when it [`switch`]es.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::time::Duration;

use generator::{Generator, Gn};

/// In words.
const STACK: usize = 1 << 19;

thread_local! {
    /// The running thread's clock in nanoseconds, during a simulation.
    static NOW: Cell<Option<u64>> = const { Cell::new(None) };
    /// The earliest clock of the others, while a spawned thread runs.
    static TURN_ENDS: Cell<Option<u64>> = const { Cell::new(None) };
    /// The spawned threads that are not running, by clock and number.
    static WAITING: RefCell<BTreeMap<(u64, usize), Generator<'static, (), ()>>> = RefCell::default();
}

/// Runs `main`, and then to their ends the threads that it has spawned.
pub(crate) fn run<T>(main: impl FnOnce() -> T) -> T {
    NOW.set(Some(0));
    let result = main();
    run_others(u64::MAX);
    NOW.set(None);
    result
}

#[inline(always)]
pub(crate) fn is_running() -> bool {
    NOW.get().is_some()
}

pub(crate) fn now() -> Duration {
    Duration::from_nanos(clock())
}

fn clock() -> u64 {
    NOW.get().unwrap_or_default()
}

/// Only the main thread may call it.
pub(crate) fn spawn(body: impl FnOnce() + Send + 'static) {
    WAITING.with_borrow_mut(|waiting| {
        let number = waiting.keys().map(|key| key.1 + 1).max().unwrap_or(0);
        waiting.insert((clock(), number), Gn::new_opt(STACK, body));
    });
}

/// Moves the running thread's clock on.
#[inline(always)]
pub(crate) fn charge(nanoseconds: u64) {
    NOW.set(NOW.get().map(|now| now + nanoseconds));
}

/// Lets every thread with an earlier clock catch up.
pub(crate) fn switch() {
    match TURN_ENDS.get() {
        #[expect(deprecated, reason = "a scope could not be handed down through the search")]
        Some(end) if clock() > end => generator::yield_with(()),
        Some(_) => {}
        None => run_others(clock()),
    }
}

fn run_others(until: u64) {
    let own = NOW.get();
    let earliest = || WAITING.with_borrow(|waiting| waiting.first_key_value().map_or(u64::MAX, |(key, _)| key.0));
    while earliest() < until
        && let Some(((start, number), mut thread)) = WAITING.with_borrow_mut(BTreeMap::pop_first)
    {
        NOW.set(Some(start));
        TURN_ENDS.set(Some(earliest().min(until)));
        thread.resume();
        if !thread.is_done() {
            WAITING.with_borrow_mut(|waiting| waiting.insert((clock(), number), thread));
        }
    }
    TURN_ENDS.set(None);
    NOW.set(own);
}
