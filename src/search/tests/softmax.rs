//! The softmax search, against exact scores and against alpha-beta.

use super::*;
use crate::search::softmax::root::SoftmaxRoot;
use crate::search::split::GrowTask;
use crate::search::types::INFINITY;

fn playable(seed: u64, empties: usize) -> impl Iterator<Item = Board> {
    random_boards(seed, empties).filter(|board| !board.is_over())
}

/// Any window keeps a search with no depth to alpha-beta.
fn by_alpha_beta(limits: Limits) -> Limits {
    Limits { window: Some((Score(-9000), Score(9000))), ..limits }
}

#[test]
fn it_comes_nearer_the_exact_score_than_alpha_beta_with_as_many_nodes() {
    let (mut searcher, mut errors) = (searcher(Tier::fastest(), 1), [0.0; 2]);
    for board in playable(41, 18).take(150) {
        let exact = run(&mut searcher, board, &Limits::solve()).score();
        for (error, limits) in errors.iter_mut().zip([Limits::nodes(3000), by_alpha_beta(Limits::nodes(3000))]) {
            searcher.clear();
            *error += (run(&mut searcher, board, &limits).score() - exact).as_f64().powi(2);
        }
    }
    assert!(errors[0] < 0.9 * errors[1], "{errors:?}");
}

fn playing(depth: u32) -> Limits {
    Limits { goal: Goal::Play, ..Limits::depth(depth) }
}

#[test]
fn it_plays_at_the_depth_that_is_asked_for_and_comes_nearer_the_exact_score_than_alpha_beta() {
    let (mut searcher, mut errors) = (searcher(Tier::fastest(), 1), [0.0; 2]);
    for board in playable(48, 20).take(60) {
        let exact = run(&mut searcher, board, &Limits::solve()).score();
        for (error, limits) in errors.iter_mut().zip([playing(12), Limits::depth(12)]) {
            searcher.clear();
            let report = run(&mut searcher, board, &limits);
            assert!(report.best().depth == 12 || report.best().is_exact(), "{report:?}");
            *error += (report.score() - exact).as_f64().powi(2);
        }
    }
    assert!(errors[0] < 0.9 * errors[1], "{errors:?}");
}

#[test]
fn a_score_outside_the_window_is_a_bound_and_costs_less() {
    let mut searcher = searcher(Tier::fastest(), 1);
    for board in playable(49, 44).take(4) {
        let mut search = |window| {
            searcher.clear();
            run(&mut searcher, board, &Limits { window, ..playing(18) })
        };
        let open = search(None);
        let at = |discs| open.score() + Score::from_discs(discs);
        let [above, below, around] =
            [(-20, -8), (8, 20), (-30, 30)].map(|(low, high)| search(Some((at(low), at(high)))));
        assert_eq!(
            [&above, &below].map(|it| (it.best().bound, it.best().depth)),
            [(Bound::AtLeast, 18), (Bound::AtMost, 18)]
        );
        assert!(above.nodes.max(below.nodes) < open.nodes / 4, "{above:?}, {below:?} and {open:?}");
        assert_eq!(around.lines, open.lines);
    }
}

#[test]
fn every_move_gets_a_legal_line_that_claims_no_proof() {
    let mut searcher = searcher(Tier::fastest(), 1);
    let crowded = playable(42, 36).filter(|board| board.legal_moves().len() > 13).take(3);
    let children = playable(43, 24).flat_map(|board| board.children().map(|(_, child)| child));
    let passing =
        children.filter(|&it| it.must_pass() && Weights::embedded().score(Portable, it) > -30 * Score::DISC).take(1);
    let boards: Vec<Board> = crowded.chain(passing).collect();
    assert_eq!(boards.len(), 4);
    for board in boards {
        let (limits, mut depths) = (Limits::nodes(30_000).with_multipv(usize::MAX), Vec::new());
        let report = searcher.search(board, &limits, &Stop::new(), &mut |so_far| depths.push(so_far.best().depth));
        assert!(depths.is_sorted() && depths.len() > 5, "{depths:?}");
        assert_eq!(report.lines().len(), board.legal_moves().len().max(1));
        assert!(report.lines().is_sorted_by_key(|line| -line.score));
        for line in report.lines() {
            assert!(line.pv.iter().try_fold(board, |board, &played| board.play(played)).is_ok(), "{line:?}");
            assert!(line.pv.len() > 3 && !line.is_proven() && !line.to_the_end, "{line:?}");
        }
    }
}

#[test]
fn it_gives_way_to_a_solve_only_where_the_limits_leave_room_for_one() {
    let mut searcher = searcher(Tier::fastest(), 1);
    for board in playable(44, 19).take(5) {
        let exact = run(&mut searcher, board, &Limits::solve()).score();
        searcher.clear();
        let short = run(&mut searcher, board, &Limits::nodes(10_000));
        assert!(!short.best().to_the_end || exact.round().abs() > 40, "{short:?}");
        for limits in [Limits::default(), Limits::nodes(1 << 40)] {
            searcher.clear();
            let mut depths = Vec::new();
            let report = searcher.search(board, &limits, &Stop::new(), &mut |so_far| depths.push(so_far.best().depth));
            assert!(report.best().is_exact() && depths.is_sorted(), "{report:?} after {depths:?}");
            assert_eq!([report.score(), played_out(board, &report.best().pv)], [exact; 2]);
        }
    }
}

#[test]
fn no_rough_solve_takes_its_place() {
    let mut searcher = searcher(Tier::fastest(), 1);
    let is_close = |&board: &Board| Weights::embedded().score(Portable, board).abs() < 20 * Score::DISC;
    for board in playable(50, 20).filter(is_close).take(4) {
        let mut confidences = Vec::new();
        searcher.clear();
        searcher.search(board, &Limits::default(), &Stop::new(), &mut |so_far| {
            confidences.extend(so_far.best().to_the_end.then_some(so_far.best().confidence));
        });
        assert_eq!(confidences, [98, 100], "{board:?}");
    }
}

#[test]
fn a_line_that_has_been_solved_is_left_to_alpha_beta() {
    for board in playable(47, 20).take(3) {
        let [plain, windowed] = [Limits::nodes(2000), by_alpha_beta(Limits::nodes(2000))].map(|limits| {
            let mut searcher = searcher(Tier::fastest(), 1);
            let solved = run(&mut searcher, board, &Limits::solve());
            let next = solved.best().pv[..2].iter().fold(board, |board, &played| board.play(played).unwrap());
            run(&mut searcher, next, &limits).lines
        });
        assert_eq!(plain, windowed, "{board:?}");
    }
}

#[test]
fn mirror_images_of_the_best_move_are_no_rivals() {
    let mut searcher = searcher(Tier::fastest(), 1);
    let mut rivals = |board| {
        let task = GrowTask { board, scored: 1, window: (-INFINITY, INFINITY) };
        SoftmaxRoot::new(Portable, &mut searcher.main, task).rivals()
    };
    assert_eq!(rivals(Board::START), 0.0);
    assert!(rivals(Board::START.children().next().unwrap().1) > 0.01);
}

#[test]
fn the_next_search_starts_from_the_tree_of_the_last() {
    let (mut searcher, board) = (searcher(Tier::fastest(), 1), playable(45, 44).next().unwrap());
    let depths = [0; 4].map(|_| run(&mut searcher, board, &Limits::nodes(10_000)).best().depth);
    assert!(depths[0] < depths[3], "{depths:?}");
}

#[test]
fn a_tree_that_overflows_twentyfold_costs_little_depth() {
    for board in playable(46, 42).take(4) {
        let [small, large] = [1, 64].map(|megabytes| {
            let mut searcher = Searcher::new(Weights::embedded(), Tier::fastest(), 1, megabytes).unwrap();
            run(&mut searcher, board, &Limits::nodes(2_000_000))
        });
        assert!(small.best().depth + 2 >= large.best().depth, "{small:?} and {large:?}");
        assert!((small.score() - large.score()).as_f64().abs() < 1.0, "{small:?} and {large:?}");
    }
}
