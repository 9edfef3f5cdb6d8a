//! Every claim of a search, under every goal and limit, against plain alpha-beta.

use super::*;
use crate::board::Discs;
use crate::board::reference::{alpha_beta, lopsided_boards};

/// A board with the exact score of each move, best first.
struct Solved {
    board: Board,
    moves: Vec<(Move, Discs)>,
}

impl Solved {
    fn new(board: Board) -> Self {
        let legal = board.legal_moves().map(Move::Place).chain(board.must_pass().then_some(Move::Pass));
        let mut moves: Vec<_> = legal.map(|it| (it, -alpha_beta(board.play(it).unwrap(), -64, 64))).collect();
        moves.sort_by_key(|&(_, score)| -score);
        Self { board, moves }
    }

    fn assert_true(&self, report: &Report, limits: &Limits) {
        let context = || format!("{report:?} for {limits:?} on {:?} with {:?}", self.board, self.moves);
        assert_eq!(report.lines().len(), limits.multipv.min(self.moves.len()), "{}", context());
        assert!(report.lines().is_sorted_by_key(|line| -line.score), "{}", context());
        let own = |line: &Line| self.moves.iter().find(|it| Some(it.0) == line.first()).unwrap().1;
        let claims = report.lines().iter().map(|line| (line, own(line))).chain([(report.best(), self.moves[0].1)]);
        for (line, truth) in claims {
            assert!((line.lower()..=line.upper()).contains(&truth), "{}", context());
            assert!((line.lower()..=line.upper()).contains(&line.score.round()), "{}", context());
            let holds = match line.bound {
                Bound::Equal => line.score == Score::from_discs(truth),
                Bound::AtLeast => line.score <= Score::from_discs(truth),
                Bound::AtMost => line.score >= Score::from_discs(truth),
            };
            // Protocols print these two fields, and their clients take them for a proof.
            assert!(holds || !(line.is_proven() || line.to_the_end && line.confidence == 100), "{}", context());
            let outcome = [Outcome::Loss, Outcome::Draw, Outcome::Win][(truth.signum() + 1) as usize];
            assert!(line.outcome().is_none_or(|proven| proven == outcome), "{}", context());
        }
        if limits.is_bounded() || limits.confidence.is_some() {
            return;
        }
        let best = report.best();
        let (floor, ceiling) = deepening::window(limits);
        let is_outside = best.lower() * Score::DISC >= ceiling || best.upper() * Score::DISC <= floor;
        assert!(best.is_proven() && (best.is_exact() || is_outside), "{}", context());
        if limits.goal == Goal::Solve && limits.window.is_none() {
            for (line, &(_, score)) in report.lines().iter().zip(&self.moves) {
                let ends = [line.score, played_out(self.board, &line.pv)];
                assert!(line.is_exact() && ends == [Score::from_discs(score); 2], "{}", context());
            }
        }
    }
}

/// Searches that end by themselves, and some that a depth, the nodes or the confidence end sooner.
fn requests(random: &mut fastrand::Rng) -> Vec<Limits> {
    let low = random.choice([-66, -64, -63, 60, 62, random.clone().i32(-60..60)]).unwrap();
    let window = Some((Score::from_discs(low), Score::from_discs(low + random.i32(1..5))));
    let solves =
        [Limits::solve(), Limits { goal: Goal::Outcome, ..Limits::solve() }, Limits { window, ..Limits::solve() }];
    let mut all = solves.to_vec();
    all.extend(solves.map(|limits| Limits { nodes: Some(1 << random.u32(0..16)), ..limits }));
    all.extend([
        Limits { confidence: Some(73), ..Limits::solve() },
        Limits::depth(random.u32(1..16)),
        Limits { window, ..Limits::depth(random.u32(1..16)) },
        Limits { goal: Goal::Play, ..Limits::depth(random.u32(1..9)) },
        Limits { confidence: Some(100), ..Limits::depth(random.u32(1..7)) },
        Limits::nodes(1 << random.u32(0..17)),
    ]);
    all.into_iter().flat_map(|limits| [1, 2, usize::MAX].map(|moves| limits.clone().with_multipv(moves))).collect()
}

/// Returns how many of the boards have a move that ends in a wipe-out.
fn check_every_claim(boards: impl Iterator<Item = Board>) -> usize {
    let mut searchers = [1, 2, 8, 64].map(|threads| searcher(Tier::fastest(), threads));
    let mut random = fastrand::Rng::with_seed(1);
    let check = |solved: &Solved| {
        let searcher = &mut searchers[random.usize(0..4)];
        for limits in requests(&mut random) {
            // Mostly from an empty table, and sometimes from what the last search left.
            if random.u8(0..4) > 0 {
                searcher.clear();
            }
            let check = |report: &Report| solved.assert_true(report, &Limits { nodes: Some(1), ..limits.clone() });
            solved.assert_true(&searcher.search(solved.board, &limits, &Stop::new(), &mut |it| check(it)), &limits);
        }
    };
    let solved = boards.filter(|board| !board.is_over()).map(Solved::new).inspect(check);
    solved.filter(|solved| solved.moves.iter().any(|(_, score)| score.abs() == 64)).count()
}

#[test]
fn every_claim_on_a_lopsided_board_is_true() {
    let wipe_outs = check_every_claim((8..=15).flat_map(|empties| lopsided_boards(empties as u64, empties).take(45)));
    assert!(wipe_outs > 40, "only {wipe_outs} boards have a wipe-out");
}

#[test]
#[ignore = "takes minutes"]
fn every_claim_on_many_lopsided_boards_is_true() {
    check_every_claim((10..=17).flat_map(|empties| lopsided_boards(99, empties).take(500)));
}

#[test]
fn every_claim_on_an_ordinary_board_is_true() {
    check_every_claim((1..=13).flat_map(|empties| random_boards(23, empties).take(6)));
}

#[test]
fn a_wipe_out_that_a_pruned_search_sees_is_proven_at_once() {
    let mut searcher = searcher(Tier::fastest(), 1);
    let pruned = Limits { confidence: Some(73), ..Limits::depth(9) };
    let reports = lopsided_boards(5, 30).take(200).map(|board| run(&mut searcher, board, &pruned));
    let wipe_outs: Vec<Report> = reports.filter(|report| report.score().round().abs() == 64).collect();
    assert!(wipe_outs.iter().any(|report| report.best().pv.len() > 2));
    assert!(wipe_outs.iter().all(|report| report.best().is_exact()), "{wipe_outs:?}");
}
