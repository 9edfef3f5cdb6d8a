//! Searches that several threads really share.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;

use super::*;
use crate::board::reference::alpha_beta;

/// Runs `check` on `least` boards, and on more until the helpers have had a real share.
fn until_shared(threads: usize, empties: usize, least: usize, mut check: impl FnMut(&mut Searcher, Board)) {
    let mut searcher = searcher(Tier::fastest(), threads);
    for (done, board) in random_boards(21, empties).filter(|it| !it.legal_moves().is_empty()).take(200).enumerate() {
        if done >= least && searcher.main.spy.taken_by_helpers.load(Relaxed) >= 10 {
            return;
        }
        searcher.clear();
        check(&mut searcher, board);
    }
    panic!("{threads} threads never shared the work");
}

#[test]
fn threads_that_share_a_solve_score_every_move_like_alpha_beta() {
    for threads in [2, 8] {
        until_shared(threads, 16, 2, |searcher, board| {
            let mut expected: Vec<_> = board.children().map(|(_, child)| -alpha_beta(child, -64, 64)).collect();
            expected.sort_by_key(|score| -score);
            for moves in [1, 3, usize::MAX] {
                searcher.clear();
                run(searcher, board, &Limits::nodes(20_000));
                let report = run(searcher, board, &Limits::solve().with_multipv(moves));
                let found = report.lines().iter().map(|line| [line.score, played_out(board, &line.pv)]);
                let expected = expected.iter().take(moves).map(|&score| [Score::from_discs(score); 2]);
                assert!(found.eq(expected), "{report:?} on {board:?}");
            }
        });
    }
}

#[test]
fn threads_agree_with_one_on_larger_endgames_and_unpruned_midgames() {
    let mut alone = searcher(Tier::fastest(), 1);
    for (empties, limits) in [(19, Limits::solve()), (36, Limits { confidence: Some(100), ..Limits::depth(8) })] {
        for threads in [2, 8, 64] {
            until_shared(threads, empties, 3, |searcher, board| {
                alone.clear();
                assert_eq!(run(searcher, board, &limits).score(), run(&mut alone, board, &limits).score(), "{board:?}");
            });
        }
    }
}

#[test]
fn threads_that_share_a_softmax_search_reach_about_the_score_of_one() {
    let (mut alone, limits, mut gaps) = (searcher(Tier::fastest(), 1), Limits::nodes(50_000), Vec::new());
    for threads in [2, 8] {
        until_shared(threads, 40, 5, |searcher, board| {
            alone.clear();
            let [shared, single] = [searcher, &mut alone].map(|searcher| run(searcher, board, &limits));
            assert!(shared.best().depth + 3 >= single.best().depth, "{shared:?} and {single:?}");
            gaps.push((shared.score() - single.score()).as_f64().abs());
        });
    }
    assert!(gaps.iter().sum::<f64>() < 0.5 * gaps.len() as f64, "{gaps:?}");
}

#[test]
fn helpers_do_not_use_up_the_nodes_while_the_main_thread_is_held_up() {
    let (board, limits) = (random_boards(21, 40).next().unwrap(), Limits::nodes(50_000));
    let mut hold_up = Some(std::time::Duration::from_millis(300));
    let mut progress = |_: &Report| hold_up.take().into_iter().for_each(std::thread::sleep);
    let shared = searcher(Tier::fastest(), 3).search(board, &limits, &Stop::new(), &mut progress);
    let single = run(&mut searcher(Tier::fastest(), 1), board, &limits);
    assert!(shared.best().depth + 3 >= single.best().depth, "{shared:?} and {single:?}");
}

#[test]
fn a_panic_on_any_thread_ends_the_search_and_the_next_one_works() {
    let (mut searcher, searches) = (searcher(Tier::fastest(), 3), [(19, Limits::solve()), (40, Limits::nodes(50_000))]);
    for (doomed, (empties, limits)) in [0b001, 0b110].into_iter().flat_map(|it| searches.clone().map(|job| (it, job))) {
        searcher.main.spy.doomed.store(doomed, Relaxed);
        let search = |board| catch_unwind(AssertUnwindSafe(|| run(&mut searcher, board, &limits))).err();
        let panic = random_boards(22, empties).take(200).find_map(search).expect("no search was ended");
        assert_eq!(panic.downcast_ref::<&str>(), Some(&"an injected panic"));
    }
    searcher.main.spy.doomed.store(0, Relaxed);
    let board = random_boards(22, 15).next().unwrap();
    assert_eq!(run(&mut searcher, board, &Limits::solve()).score().round(), alpha_beta(board, -64, 64));
}
