//! The search against plain minimax, on every instruction set and on several threads.

mod instruments;
mod proofs;
mod softmax;
mod threads;

use super::*;
use crate::board::Move;
use crate::board::isa::Portable;
use crate::board::reference::{minimax, random_boards};

fn searcher(tier: Tier, threads: usize) -> Searcher {
    Searcher::new(Weights::embedded(), tier, threads, 1).unwrap()
}

fn run(searcher: &mut Searcher, board: Board, limits: &Limits) -> Report {
    searcher.search(board, limits, &Stop::new(), &mut |_| {})
}

/// The score that a line of play ends in.
fn played_out(board: Board, pv: &[Move]) -> Score {
    let end = pv.iter().fold(board, |board, &played| board.play(played).unwrap());
    assert!(end.is_over(), "{pv:?} on {board:?}");
    Score::from_discs(end.final_score() * if pv.len().is_multiple_of(2) { 1 } else { -1 })
}

fn evaluated_minimax(weights: &Weights, board: Board, depth: u32) -> i32 {
    if depth == 0 || board.is_over() {
        return weights.score(Portable, board);
    }
    let best = board.children().map(|(_, child)| -evaluated_minimax(weights, child, depth - 1)).max();
    best.unwrap_or_else(|| -evaluated_minimax(weights, board.swapped(), depth))
}

#[test]
fn every_instruction_set_solves_like_plain_minimax() {
    let boards = (1..=9).flat_map(|empties| random_boards(empties as u64, empties).take(25));
    let cases: Vec<_> = boards.map(|board| (board, Score::from_discs(minimax(board)))).collect();
    for (tier, threads) in Tier::available().flat_map(|tier| [1, 2, 8].map(|threads| (tier, threads))) {
        let mut searcher = searcher(tier, threads);
        for &(board, expected) in &cases {
            let report = run(&mut searcher, board, &Limits::solve());
            assert!(report.best().is_exact());
            assert_eq!(report.score(), expected, "{tier} on {board:?}");
            assert_eq!(played_out(board, &report.best().pv), expected, "{tier} on {board:?}");
        }
    }
}

#[test]
fn a_larger_search_does_not_make_the_table_forget_a_smaller() {
    let mut searcher = Searcher::new(Weights::embedded(), Tier::fastest(), 1, 16).unwrap();
    let [small, large] = [16, 19].map(|empties| random_boards(27, empties).next().unwrap());
    let first = run(&mut searcher, small, &Limits::solve()).nodes;
    run(&mut searcher, large, &Limits::solve());
    let again = run(&mut searcher, small, &Limits::solve()).nodes;
    assert!(again < first / 2, "{first} nodes, and then {again}");
}

#[test]
fn an_unpruned_midgame_search_equals_minimax_over_the_evaluation() {
    let (weights, mut searcher) = (Weights::embedded(), searcher(Tier::fastest(), 1));
    for (empties, depth) in [(50, 1), (44, 2), (36, 3), (30, 4), (18, 5), (9, 7)] {
        for board in random_boards(25, empties).take(5) {
            searcher.clear();
            let score = run(&mut searcher, board, &Limits { confidence: Some(100), ..Limits::depth(depth) }).score();
            assert_eq!(score.0, evaluated_minimax(&weights, board, depth), "{board:?}");
        }
    }
}

#[test]
fn odd_and_even_depths_agree_on_average_and_each_costs_more_than_the_last() {
    let mut searcher = searcher(Tier::fastest(), 1);
    let mut search = |board, depth| {
        searcher.clear();
        run(&mut searcher, board, &Limits::depth(depth))
    };
    let mut play_on = |board: Board, _| board.play(search(board, 2).best_move()?).ok();
    let openings = random_boards(28, 54).zip((4..24).cycle());
    let boards: Vec<Board> =
        openings.filter_map(|(it, plies)| (0..plies).try_fold(it, &mut play_on)).take(120).collect();
    let totals = (8..=12).map(|depth| {
        let reports = boards.iter().map(|&board| search(board, depth));
        reports.fold((0.0, 0), |(discs, nodes), report| (discs + report.score().as_f64(), nodes + report.nodes))
    });
    for &[less, middle, more] in totals.collect::<Vec<_>>().array_windows() {
        let swing = (middle.0 - f64::midpoint(less.0, more.0)) / boards.len() as f64;
        assert!(swing.abs() < 0.4 && less.1 < middle.1 && middle.1 < more.1, "{less:?} {middle:?} {more:?}");
    }
}

#[test]
fn every_instruction_set_visits_the_same_nodes_and_clearing_repeats_a_search() {
    for (empties, limits) in [(40, Limits::depth(11)), (30, Limits::nodes(100_000)), (17, Limits::solve())] {
        let board = random_boards(26, empties).next().unwrap();
        let mut results = Vec::new();
        for mut searcher in Tier::available().map(|tier| searcher(tier, 1)) {
            for _ in 0..2 {
                let report = run(&mut searcher, board, &limits);
                results.push((report.lines, report.nodes));
                searcher.clear();
            }
        }
        assert!(results.iter().all(|result| *result == results[0]), "{results:?}");
    }
}
