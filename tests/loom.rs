//! The table's slots and the split points, in every order of events that the memory model allows.

// The model checker cannot unwind its own stacks under MinGW.
#![cfg(not(windows))]

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use loom::cell::Cell;
use loom::thread;
use pool::ThreadPool;
use slot::Slot;
use sys::sync::AtomicBool;
use ybwc::{Seat, SplitPoint};

#[path = "../src/search/pool.rs"]
#[expect(dead_code)]
mod pool;
#[path = "../src/search/tt/slot.rs"]
#[expect(dead_code)]
mod slot;
#[path = "../src/search/ybwc.rs"]
mod ybwc;

/// What those files take from the crate, on the model checker's atomics and locks.
mod sys {
    pub mod sync {
        use loom::sync::MutexGuard;
        pub use loom::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, AtomicUsize, fence};
        pub use loom::sync::{Condvar, Mutex};

        pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
            mutex.lock().unwrap()
        }

        /// Sends an idle thread to sleep at once.
        #[derive(Default)]
        pub struct Backoff(());

        impl Backoff {
            pub fn is_exhausted(&self) -> bool {
                true
            }

            pub fn wait(&mut self) {
                loom::thread::yield_now();
            }
        }
    }
}

fn model(test: impl Fn() + Send + Sync + 'static) {
    let mut builder = loom::model::Builder::new();
    builder.preemption_bound = Some(3);
    builder.check(test);
}

const OLD: slot::Key = (1, [10, 11]);
const NEW: slot::Key = (1, [20, 21]);

#[test]
fn a_reader_never_gets_the_value_of_another_position() {
    model(|| {
        let slot: Arc<Slot> = Arc::default();
        slot.write(OLD, |_| 1);
        let shared = Arc::clone(&slot);
        // The checker tries more orders this way round than with the writer on the new thread.
        let reader = thread::spawn(move || (shared.read(OLD), shared.read(NEW)));
        slot.write(NEW, |_| 2);
        assert!(matches!(reader.join().unwrap(), (None | Some(1), None | Some(2))));
        assert_eq!(slot.read(NEW), Some(2));
    });
}

#[test]
fn two_writers_leave_one_whole_entry() {
    model(|| {
        let slot: Arc<Slot> = Arc::default();
        let shared = Arc::clone(&slot);
        let writer = thread::spawn(move || shared.write(NEW, |_| 2));
        slot.write(OLD, |_| 1);
        writer.join().unwrap();
        assert!(matches!((slot.read(OLD), slot.read(NEW)), (Some(1), None) | (None, Some(2))));
    });
}

/// Runs `owner` as thread 0 of a pool whose other thread does `work`.
fn with_helper<J: 'static>(work: fn(&ThreadPool<J>, usize, &Seat<J>), owner: impl FnOnce(&ThreadPool<J>)) {
    let pool = Arc::new(ThreadPool::new(2));
    let shared = Arc::clone(&pool);
    let helper = thread::spawn(move || shared.serve(1, |seat| work(&shared, 1, seat)));
    owner(&pool);
    pool.shut_down();
    helper.join().unwrap();
}

#[test]
fn each_move_is_searched_once_and_its_owner_sees_the_result() {
    // A plain cell makes the checker report any race.
    type Counts = [Cell<u32>; 3];
    fn work(_: &ThreadPool<Counts>, _: usize, (split, first): &Seat<Counts>) {
        for index in std::iter::once(*first).chain(std::iter::from_fn(|| split.take_move())) {
            split.job[index].set(split.job[index].get() + 1);
        }
    }
    model(|| {
        with_helper(work, |pool| {
            let split = SplitPoint::new(None, 5, 3, [0; 3].map(Cell::new));
            pool.share(0, &split, |seat| work(pool, 0, seat));
            assert_eq!(split.job.each_ref().map(Cell::get), [1; 3]);
        });
    });
}

#[test]
fn no_helper_is_at_a_split_point_after_a_cutoff_has_closed_it() {
    fn work(_: &ThreadPool<AtomicBool>, _: usize, (split, _): &Seat<AtomicBool>) {
        split.cut_off();
        assert!(!split.job.load(SeqCst), "the owner has left");
    }
    model(|| {
        with_helper(work, |pool| {
            let split = SplitPoint::new(None, 5, 3, AtomicBool::new(false));
            pool.share(0, &split, |seat| work(pool, 0, seat));
            split.job.store(true, SeqCst);
            assert_eq!(split.take_move(), None);
        });
    });
}

#[test]
fn an_offer_wakes_a_sleeper() {
    fn work(_: &ThreadPool<AtomicBool>, _: usize, (split, _): &Seat<AtomicBool>) {
        split.job.store(true, SeqCst);
    }
    model(|| {
        with_helper(work, |pool| {
            let split = SplitPoint::new(None, 5, 2, AtomicBool::new(false));
            pool.share(0, &split, |_| {
                while !split.job.load(SeqCst) {
                    thread::yield_now();
                }
            });
            assert_eq!(split.spare_moves(), 0);
        });
    });
}

#[test]
fn a_signal_reaches_all_beneath_it_even_as_they_are_made_and_none_above() {
    model(|| {
        let top = SplitPoint::new(None, 9, 2, ());
        let middle = SplitPoint::new(Some(Arc::clone(&top)), 8, 2, ());
        let shared = Arc::clone(&middle);
        let other = thread::spawn(move || {
            shared.set_waiting(true);
            shared.cut_off();
        });
        let bottom = SplitPoint::new(Some(Arc::clone(&middle)), 7, 2, ());
        other.join().unwrap();
        let signals = |split: &SplitPoint<()>| [split.is_aborted(), split.is_awaited()];
        assert_eq!([signals(&bottom), signals(&top)], [[true; 2], [false; 2]]);
        middle.set_waiting(false);
        assert_eq!(signals(&bottom), [true, false]);
        bottom.unlink();
        middle.unlink();
    });
}
