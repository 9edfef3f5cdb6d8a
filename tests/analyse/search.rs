//! Kinds of search fault that other Othello programs have had.

use outflank::{Engine, Limits, Options, Position, Score, Stop, Tier};
use serde_json::{Value, json};

use crate::common::{BOOKED, CLOSE, SEVEN, STUCK, public_data};
use crate::{answer, answers, column, follow, one_a_line, positions, run};

/// Each scored move of an answer, with its score.
fn scores(answer: &Value) -> Value {
    let moves = answer["moves"].as_array().unwrap();
    moves.iter().map(|it| (it["move"].as_str().unwrap(), it["score"].clone())).collect()
}

#[test]
fn every_move_gets_its_exact_score_on_any_threads_and_instruction_set() {
    for (tier, threads) in Tier::available().flat_map(|tier| ["1", "2", "8"].map(|threads| (tier, threads))) {
        let seven = answer(&["solve", SEVEN, "--multipv", "all", "--isa", &tier.to_string(), "--threads", threads]);
        assert_eq!(scores(&seven), json!({"b7": 0, "h2": -2, "g8": -2, "c8": -4, "c7": -22}));
        assert_eq!(column(seven["moves"].as_array().unwrap(), "score"), json!([0, -2, -2, -4, -22]));
        assert_eq!(column(seven["moves"].as_array().unwrap(), "exact"), json!([true, true, true, true, true]));
    }
}

/// Searches positions of `hard-20.obf` selectively and in part, then scores every move on the same table.
fn solve_after_other_searches(lines: usize) {
    let Some(path) = public_data("positions/hard-20.obf") else { return };
    let mut engine = Engine::new(Options::default()).unwrap();
    for line in std::fs::read_to_string(path).unwrap().lines().take(lines) {
        let (position, listed) = line.split_once(';').unwrap();
        let board = position.parse::<Position>().unwrap().board();
        let mut selective = Limits::solve();
        selective.confidence = Some(70);
        engine.search(board, &Limits::depth(8));
        engine.search(board, &selective);
        let mut cut_short = Limits::solve().with_multipv(usize::MAX);
        cut_short.nodes = Some(200_000);
        engine.search(board, &cut_short);
        let stop = Stop::new();
        engine.search_with(board, &Limits::solve(), &stop, |_| stop.raise());

        let report = engine.search(board, &Limits::solve().with_multipv(usize::MAX));
        assert_eq!(report.lines().len(), board.legal_moves().len());
        for found in report.lines() {
            let (played, score) = (found.pv[0].to_string().to_uppercase(), Score::round(found.score));
            assert!(found.is_exact() && listed.contains(&format!("{played}:{score:+};")), "{found:?} on {line}");
        }
    }
}

#[test]
fn earlier_searches_do_not_spoil_an_exact_one() {
    solve_after_other_searches(2);
}

#[test]
#[ignore = "takes minutes"]
fn earlier_searches_spoil_none_of_many_exact_ones() {
    solve_after_other_searches(usize::MAX);
}

#[test]
fn every_position_gets_a_legal_move_whatever_the_limit() {
    let games = [CLOSE, BOOKED, "d3c3b3b2f5a3a1c1", "d3c3b3d2e1d6d7e3f4"];
    let positions: Vec<Position> = games.into_iter().flat_map(positions).collect();
    let limits = [["analyse", "--nodes", "1"], ["analyse", "--time", "0.001"], ["analyse", "--depth", "1"]];
    for limit in limits.into_iter().chain([["solve", "--nodes", "1"], ["solve", "--time", "0.001"]]) {
        let answers = answers(&[&limit[..], &["--threads", "2", "--jobs", "1"]].concat(), &one_a_line(&positions));
        assert_eq!(answers.len(), positions.len());
        for (answer, position) in answers.iter().zip(&positions) {
            assert_eq!(answer["position"], position.to_string());
            assert_eq!(answer["best"].is_null(), position.board().is_over(), "{answer}");
            follow(answer);
        }
    }
}

#[test]
fn one_thread_gives_the_same_answers_on_every_run_and_instruction_set() {
    let input = one_a_line(&positions(BOOKED).into_iter().step_by(7).collect::<Vec<_>>());
    for limit in [["--depth", "7"], ["--nodes", "20000"]] {
        let on = |tier: Tier| {
            let isa = tier.to_string();
            let answers = answers(&[&["analyse", "--threads", "1", "--isa", &isa], &limit[..]].concat(), &input);
            ["best", "score", "pv", "nodes"].map(|field| column(&answers, field))
        };
        let expected = on(Tier::fastest());
        Tier::available().for_each(|tier| assert_eq!(on(tier), expected, "{tier}"));
    }
}

#[test]
fn a_wipe_out_scores_64_even_at_depth_1() {
    let found = answer(&["analyse", "d3c3b3d2e1d6d7e3", "--depth", "1"]);
    assert_eq!([&found["best"], &found["score"]], [&json!("f4"), &json!(64)]);
}

#[test]
fn a_move_that_loses_every_disc_does_not_pass_for_the_position() {
    let cornered = answer(&["solve", "O-------OOOOOO--O-OOOOO--OOOOOOO--OOOOOO--OOOOXO-OOOOOOO--OOOOOO X"]);
    let fields = ["score", "exact", "lower", "upper"].map(|field| &cornered[field]);
    assert_eq!(json!(fields), json!([-14, true, -14, -14]));

    let game = "e6f6f5f4f3d6c4b4c6c5c3b6a4c2d2g2c1a3a5a6g7e1g5h8f7f8e2d1e3b1g3h6g1h1f2b2d3h3g4f1g6h4g8h7";
    let won = answer(&["solve", "--wld", game]);
    assert_eq!(json!([won["outcome"], won["exact"], won["upper"]]), json!(["win", false, 64]));
    assert!((2..=6).contains(&won["lower"].as_i64().unwrap()), "{won}");
}

#[test]
fn a_search_near_a_wipe_out_is_still_pruned() {
    let hopeless = "------------X-XO----X-XO--XXXOXO---XXOXO--XXXOOO---XOXOO--XXXXXO X";
    let found = answer(&["analyse", hopeless, "--depth", "16", "--threads", "1"]);
    assert!(found["score"].as_f64() < Some(-55.0) && found["nodes"].as_u64() < Some(100_000), "{found}");
}

#[test]
fn an_estimate_has_no_proven_bounds_and_confidence_sets_the_pruning() {
    let at = |percent| answer(&["analyse", "f5d6c3", "--depth", "8", "--threads", "1", "--confidence", percent]);
    let [bold, unpruned] = ["73", "100"].map(at);
    for it in [&unpruned, &unpruned["moves"][0]] {
        assert_eq!(json!([it["lower"], it["upper"], it["exact"], it["confidence"]]), json!([-64, 64, false, 100]));
    }
    assert!(bold["confidence"] == 73 && bold["nodes"].as_u64() < unpruned["nodes"].as_u64(), "{bold}");
}

#[test]
fn only_a_proven_score_is_exact_and_solve_proves_it_at_any_level() {
    let sixteen_empties = &CLOSE[..2 * 44];
    let estimate = answer(&["analyse", sixteen_empties, "--depth", "8"]);
    assert_eq!((&estimate["exact"], &estimate["depth"], estimate.get("outcome")), (&json!(false), &json!(8), None));
    let cut_short = answer(&["solve", sixteen_empties, "--nodes", "100"]);
    assert_eq!((&cut_short["exact"], cut_short.get("outcome")), (&json!(false), None));

    let proof = answer(&["solve", sixteen_empties, "--depth", "1", "--skill", "1"]);
    assert_eq!(proof["exact"], true);
    assert_eq!(proof["score"], follow(&proof).result().unwrap().difference());
    let deep_enough = answer(&["analyse", sixteen_empties, "--depth", "16"]);
    assert_eq!([&deep_enough["exact"], &deep_enough["score"]], [&proof["exact"], &proof["score"]]);
}

#[test]
fn the_move_played_has_the_top_score_of_the_hints() {
    for moves in [11, 20, 29] {
        let game = &CLOSE[..2 * moves];
        let hints = answer(&["analyse", game, "--multipv", "all", "--depth", "4", "--threads", "1"]);
        let reply = run(&["-q", "--no-book", "--depth", "4", "--threads", "1"], format!("play {game}\ngo\n")).out;
        let played = reply.split_once(" plays ").unwrap().1[..2].to_lowercase();
        assert_eq!(scores(&hints)[&played], hints["score"], "{played} among {hints}");
    }
}

#[test]
fn a_forced_pass_is_the_best_move_and_has_the_opponents_score() {
    for command in ["solve", "analyse"] {
        let stuck = answer(&[command, STUCK, "--multipv", "all"]);
        assert_eq!((&stuck["best"], scores(&stuck)), (&json!("pass"), json!({"pass": -48})));
        let white = answer(&[command, &STUCK.replace(" X", " O"), "--multipv", "all"]);
        assert_eq!(scores(&white), json!({"g5": 48, "h6": 36}));
    }
}
