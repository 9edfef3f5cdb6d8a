use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use super::queue::CAPACITY;
use super::schedule::Load;
use super::*;
use crate::board::Board;
use crate::search::Limits;

const LONG_ENOUGH: Duration = Duration::from_secs(60);

fn batch(threads: usize, jobs: Option<usize>) -> Batch {
    Batch { options: Options { threads, hash_mb: 16, ..Options::default() }, jobs, stop: Stop::new() }
}

/// The threads and megabytes of the engine that each job was given.
fn shares(batch: &Batch, sizes: Vec<Size>) -> Vec<(usize, usize)> {
    let mut shares = Vec::new();
    let work = |engine: &mut Engine, ()| (engine.options().threads, engine.options().hash_mb);
    let deliver = |share, _| {
        shares.push(share);
        anyhow::Ok(())
    };
    batch.run(sizes.into_iter().map(|size| (size, ())), work, deliver).unwrap();
    shares
}

#[test]
fn results_keep_their_order_however_the_lanes_change() {
    for jobs in [None, Some(1), Some(3)] {
        let size = |number: usize| if number % 997 == 5 { Size::Large } else { Size::Small };
        let mut results = Vec::new();
        let deliver = |number, _| {
            results.push(number);
            anyhow::Ok(())
        };
        batch(3, jobs).run((0..3 * CAPACITY).map(move |number| (size(number), number)), |_, job| job, deliver).unwrap();
        assert!(results.into_iter().eq(0..3 * CAPACITY), "{jobs:?}");
    }
}

#[test]
fn lanes_divide_the_threads_and_the_table() {
    assert_eq!(shares(&batch(4, Some(2)), vec![Size::Large; 9]), [(2, 8); 9]);
    assert_eq!(shares(&batch(4, Some(1)), vec![Size::Tiny; 9]), [(4, 16); 9]);
    assert_eq!(shares(&batch(2, Some(7)), vec![Size::Tiny; 9]), [(1, 8); 9]);
    assert_eq!(shares(&batch(2, None), vec![Size::Large; 9]), [(2, 16); 9]);
    assert_eq!(shares(&batch(2, None), vec![Size::Small]), [(2, 16)]);
}

#[test]
fn lanes_open_for_many_short_searches_and_close_for_a_long_or_lonely_one() {
    let lanes = |current, next, waiting| Schedule::Adaptive(4).lanes(current, Load { next, waiting, undelivered: 0 });
    assert_eq!((lanes(1, Size::Small, 7), lanes(1, Size::Small, 8)), (1, 4));
    assert_eq!((lanes(4, Size::Small, 3), lanes(4, Size::Small, 4)), (1, 4));
    assert_eq!((lanes(4, Size::Tiny, 1), lanes(4, Size::Large, 100)), (4, 1));
    let sizes =
        [Limits::depth(2), Limits::nodes(1 << 30), Limits::solve()].map(|limits| Size::of(Board::START, &limits));
    assert_eq!(sizes, [Size::Tiny, Size::Small, Size::Large]);
}

#[test]
fn fixed_lanes_really_work_at_the_same_time() {
    let (meet, met) = crossbeam_channel::bounded(0);
    let work = |_: &mut Engine, first: bool| {
        if first { met.recv_timeout(LONG_ENOUGH).is_ok() } else { meet.send_timeout((), LONG_ENOUGH).is_ok() }
    };
    let deliver = |together: bool, _| if together { Ok(()) } else { Err(anyhow::anyhow!("a job ran alone")) };
    batch(2, Some(2)).run([(Size::Large, true), (Size::Large, false)].into_iter(), work, deliver).unwrap();
}

#[test]
fn a_job_is_answered_before_the_next_is_given() {
    for jobs in [None, Some(2)] {
        let (answer, answers) = mpsc::channel();
        let asked = (0..5).map(move |number| (Size::Tiny, number == 0 || answers.recv_timeout(LONG_ENOUGH).is_ok()));
        let deliver = move |in_turn: bool, _| {
            assert!(in_turn);
            let _ = answer.send(());
            anyhow::Ok(())
        };
        batch(2, jobs).run(asked, |_, job| job, deliver).unwrap();
    }
}

#[test]
fn endless_input_is_read_a_bounded_way_ahead_until_the_output_fails() {
    static READ: AtomicUsize = AtomicUsize::new(0);
    let jobs = std::iter::repeat_with(|| (Size::Tiny, READ.fetch_add(1, Ordering::Relaxed)));
    let deliver = |number: usize, _| {
        assert!(READ.load(Ordering::Relaxed) <= number + 1 + CAPACITY);
        if number < 3 * CAPACITY { Ok(()) } else { Err(anyhow::anyhow!("no room")) }
    };
    assert_eq!(batch(2, None).run(jobs, |_, job| job, deliver).unwrap_err().to_string(), "no room");
}
