//! The simulated clock, and perfect ordering.

use super::*;
use crate::sys::simulation;

#[test]
fn simulated_threads_agree_with_one_in_less_time_and_the_same_way_each_run() {
    let board = random_boards(31, 19).next().unwrap();
    let solve = |threads| {
        simulation::run(|| {
            let report = run(&mut searcher(Tier::fastest(), threads), board, &Limits::solve());
            (report.score(), report.nodes, simulation::now())
        })
    };
    let (alone, shared) = (solve(1), solve(8));
    assert_eq!(shared.0, alone.0);
    assert!(alone.2 / 8 < shared.2 && shared.2 < alone.2 / 2, "{alone:?} {shared:?}");
    assert_eq!(solve(8), shared);
}

#[test]
fn simulated_threads_reach_the_depth_of_a_softmax_search_in_far_less_time() {
    let (board, limits) = (random_boards(34, 42).next().unwrap(), Limits { goal: Goal::Play, ..Limits::depth(21) });
    let [alone, shared] = [1, 8].map(|threads| {
        simulation::run(|| {
            assert_eq!(run(&mut searcher(Tier::fastest(), threads), board, &limits).best().depth, 21);
            simulation::now()
        })
    });
    assert!(shared < alone / 3, "{alone:?} {shared:?}");
}

#[test]
fn perfect_ordering_needs_fewer_nodes_than_the_usual_order_with_the_score_given() {
    let (mut searcher, mut usual, mut perfect) = (searcher(Tier::fastest(), 1), 0, 0);
    for board in random_boards(32, 16).take(6) {
        let score = run(&mut searcher, board, &Limits::solve()).score();
        searcher.clear();
        for bound in [score.round() - 1, score.round() + 1] {
            usual += searcher.test(board, bound, &Limits::solve(), (&Stop::new(), None)).1;
        }
        perfect += searcher.smallest_proof(board, score);
    }
    assert!(perfect < usual * 3 / 4, "{perfect} against {usual}");
}

#[test]
fn the_order_is_fitted_to_the_moves_that_truly_cut_off() {
    let (mut searcher, mut tries) = (searcher(Tier::fastest(), 1), 0);
    let questions: Vec<(Board, Discs)> = random_boards(33, 13).zip([-9, -1, 3, 11]).collect();
    for &(board, bound) in &questions {
        let is_above = run(&mut searcher, board, &Limits::solve()).score().round() > bound;
        for choice in proof_costs::choices(Portable, &mut searcher.main, board, bound) {
            for it in choice.tries {
                let score =
                    -run(&mut searcher, choice.board.play(it.square).unwrap(), &Limits::solve()).score().round();
                assert_eq!(it.cuts_off, score > if is_above { bound } else { -bound - 1 }, "{:?}", choice.board);
                tries += 1;
            }
        }
    }
    assert!(tries > 100 && searcher.fit_order(&questions).iter().any(|&weight| weight != 0), "{tries}");
}
