//! The search against plain minimax, on every instruction set and on several threads.

use super::*;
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

/// Plain alpha-beta, for positions too large for minimax.
fn alpha_beta(board: Board, mut alpha: i32, beta: i32) -> i32 {
    let mut children: Vec<Board> = board.children().map(|(_, child)| child).collect();
    if children.is_empty() {
        return if board.is_over() { board.final_score() } else { -alpha_beta(board.swapped(), -beta, -alpha) };
    }
    children.sort_by_cached_key(|child| child.legal_moves().len());
    for child in children {
        if alpha < beta {
            alpha = alpha.max(-alpha_beta(child, -beta, -alpha));
        }
    }
    alpha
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
fn threads_that_share_the_work_score_every_move_like_alpha_beta() {
    let mut searchers = [1, 2, 8].map(|threads| searcher(Tier::fastest(), threads));
    for board in random_boards(21, 15).take(6) {
        let mut expected: Vec<_> = board.children().map(|(_, child)| -alpha_beta(child, -64, 64)).collect();
        expected.sort_by_key(|score| -score);
        for searcher in &mut searchers {
            for moves in [1, 3, usize::MAX] {
                searcher.clear();
                run(searcher, board, &Limits::nodes(20_000));
                let report = run(searcher, board, &Limits::solve().with_multipv(moves));
                for (line, &expected) in report.lines().iter().zip(&expected) {
                    assert_eq!(
                        [line.score, played_out(board, &line.pv)],
                        [Score::from_discs(expected); 2],
                        "{board:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn threads_agree_on_larger_endgames() {
    let mut searchers = [1, 2, 8].map(|threads| searcher(Tier::fastest(), threads));
    for board in random_boards(22, 19).take(8) {
        let scores = searchers.each_mut().map(|searcher| run(searcher, board, &Limits::solve()).score());
        assert_eq!(scores, [scores[0]; 3], "{board:?}");
    }
}

#[test]
fn an_outcome_or_a_window_gives_a_true_bound() {
    let mut searcher = searcher(Tier::fastest(), 1);
    for (board, low) in random_boards(23, 12).zip((-30..30).cycle()).take(120) {
        let truth = Score::from_discs(alpha_beta(board, -64, 64));
        let window = Some((Score::from_discs(low), Score::from_discs(low + 3)));
        for limits in [Limits { goal: Goal::Outcome, ..Limits::solve() }, Limits { window, ..Limits::solve() }] {
            searcher.clear();
            let (report, (floor, ceiling)) = (run(&mut searcher, board, &limits), super::window(&limits));
            let line = report.best();
            assert!(line.is_proven());
            match line.bound {
                Bound::Equal => assert_eq!(line.score, truth),
                Bound::AtLeast => assert!(ceiling <= line.score.0 && line.score <= truth, "{board:?}"),
                Bound::AtMost => assert!(truth <= line.score && line.score.0 <= floor, "{board:?}"),
            }
        }
    }
}

#[test]
fn a_search_cut_short_claims_only_what_is_true() {
    let mut searcher = searcher(Tier::fastest(), 1);
    for board in random_boards(24, 13).take(10) {
        let truth = Score::from_discs(alpha_beta(board, -64, 64));
        for nodes in (0..17).map(|power| 1 << power) {
            searcher.clear();
            let report = run(&mut searcher, board, &Limits { nodes: Some(nodes), ..Limits::solve() });
            let line = report.best();
            assert!(board.play(line.pv[0]).is_ok());
            match line.bound {
                _ if !line.is_proven() => {}
                Bound::Equal => assert_eq!(line.score, truth),
                Bound::AtLeast => assert!(line.score <= truth),
                Bound::AtMost => assert!(line.score >= truth),
            }
        }
    }
}

#[test]
fn an_unpruned_midgame_search_equals_minimax_over_the_evaluation() {
    let (weights, mut searcher) = (Weights::embedded(), searcher(Tier::fastest(), 1));
    for (empties, depth) in [(50, 1), (44, 2), (36, 3), (30, 4), (18, 5), (9, 7)] {
        for board in random_boards(25, empties).take(5) {
            searcher.clear();
            let score = run(&mut searcher, board, &Limits::depth(depth)).score();
            assert_eq!(score.0, evaluated_minimax(&weights, board, depth), "{board:?}");
        }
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
