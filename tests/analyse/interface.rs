//! Arguments, fields and exit statuses that other programs rely on.

use std::fs;

use outflank::{Position, Tier};
use serde_json::{Value, json};

use crate::common::{CLOSE, SEVEN, STUCK, outflank};
use crate::{Run, answer, answers, column, follow, one_a_line, positions, run};

#[test]
fn a_solve_has_every_field() {
    let found = answer(&["solve", SEVEN]);
    let expected =
        json!({"line": 1, "position": SEVEN, "best": "b7", "score": 0, "exact": true, "outcome": "draw", "depth": 7});
    expected.as_object().unwrap().iter().for_each(|(field, value)| assert_eq!(&found[field], value, "{field}"));
    assert!(found["nodes"].as_u64().unwrap() > 0 && found["seconds"].is_number() && found.get("source").is_none());
    assert_eq!(follow(&found).result().unwrap().difference(), 0);
    let [first] = &found["moves"].as_array().unwrap()[..] else { panic!("{found}") };
    assert_eq!(first["move"], "b7");
    ["score", "exact", "pv"].into_iter().for_each(|field| assert_eq!(first[field], found[field]));
}

#[test]
fn a_finished_game_has_no_move_and_gives_the_empty_squares_to_the_winner() {
    for command in ["analyse", "analyze", "solve"] {
        let over = answer(&[command, "d3c3b3d2e1d6d7e3f4"]);
        let fields: Value = ["best", "score", "exact", "outcome", "moves"].map(|field| over[field].clone()).into();
        assert_eq!(fields, json!([null, -64, true, "loss", []]));
    }
}

#[test]
fn wld_gives_a_bound_unless_it_is_a_draw() {
    let found = answers(&["solve", "--wld", SEVEN, STUCK, &STUCK.replace(" X", " O")], "");
    assert_eq!(column(&found, "outcome"), json!(["draw", "loss", "win"]));
    assert_eq!(column(&found, "exact"), json!([true, false, false]));
    assert_eq!(column(&found, "bound"), json!([null, "upper", "lower"]));
    for (answer, range) in found.iter().zip([0.0..=0.0, -48.0..=-1.0, 1.0..=48.0]) {
        assert!(range.contains(&answer["score"].as_f64().unwrap()), "{answer}");
    }
}

#[test]
fn multipv_scores_that_many_moves_best_first() {
    for (asked, given) in [("1", 1), ("2", 2), ("50", 3), ("all", 3)] {
        let found = answer(&["analyse", "f5", "--depth", "5", "--multipv", asked]);
        let scores: Vec<f64> = serde_json::from_value(column(found["moves"].as_array().unwrap(), "score")).unwrap();
        assert!(scores.len() == given && scores.is_sorted_by(|a, b| a >= b), "{found}");
    }
}

#[test]
fn files_standard_input_and_text_are_answered_in_order() {
    let folder = tempfile::tempdir().unwrap();
    // A file comes before the moves that its name spells.
    fs::write(folder.path().join("f5d6"), format!("Endings from our club\n\n# one\n{SEVEN}\n% two\n{STUCK}\n"))
        .unwrap();
    let start = Position::START.to_string();
    let arguments = ["analyse", "f5d6", "-", &start, "--depth", "1", "--json"];
    let run = Run::of(outflank().current_dir(&folder).args(arguments).write_stdin("\nF5\r\n"));
    assert_eq!((run.status, &*run.errors), (0, ""));
    assert_eq!(column(&run.json(), "position"), json!([SEVEN, STUCK, positions("f5")[1].to_string(), start]));
    assert_eq!(column(&run.json(), "line"), json!([4, 6, 2, 1]));
    assert_eq!(column(&run.json(), "source"), json!(["f5d6", "f5d6", null, null]));
}

#[test]
fn jobs_and_shards_change_no_answer() {
    let input = one_a_line(&positions(CLOSE)[47..]);
    let solve = |flags: &[&str]| {
        let found = answers(&[&["solve", "--threads", "4"], flags].concat(), &input);
        found.iter().map(|it| (it["line"].as_u64().unwrap(), it["score"].clone())).collect::<Vec<_>>()
    };
    let expected = solve(&["--jobs", "1"]);
    assert!(expected.iter().map(|(line, _)| *line).eq(1..=15));
    assert_eq!([solve(&[]), solve(&["--jobs", "3"])], [expected.clone(), expected.clone()]);
    assert_eq!(solve(&["--shard", "2/3"]), Vec::from_iter(expected.into_iter().skip(1).step_by(3)));
}

#[test]
fn a_flag_overrides_the_environment_and_the_first_limit_ends_the_search() {
    let depth = |flags: &[&str]| {
        let variables = [("OUTFLANK_DEPTH", "3"), ("OUTFLANK_THREADS", "")];
        let run = Run::of(outflank().envs(variables).args(["analyse", "f5d6", "--json"]).args(flags));
        run.json()[0]["depth"].as_u64().unwrap()
    };
    assert_eq!([depth(&[]), depth(&["--depth", "2"]), depth(&["--time", "1000"])], [3, 2, 3]);
    assert!(depth(&["--depth", "50", "--nodes", "1000"]) < 20);
}

#[test]
fn flags_may_come_before_the_command() {
    let found = run(&["--json", "--depth", "2", "--threads=1", "analyze", "f5d6"], "").json();
    assert_eq!(column(&found, "depth"), json!([2]));
}

#[test]
fn a_table_on_a_pipe_is_plain_text() {
    let run = run(&["solve", SEVEN, STUCK], "");
    let rows: Vec<Vec<&str>> = run.out.lines().map(|row| row.split_whitespace().take(4).collect()).collect();
    let expected = [["line", "move", "score", "proof"], ["1", "b7", "+0", "exact"], ["1", "pass", "-48", "exact"]];
    assert_eq!(rows[..3], expected);
    assert!(run.errors.is_empty() && !run.out.contains('\x1b'), "{run:?}");
}

#[test]
fn the_last_line_of_perft_is_the_count_on_every_instruction_set() {
    // Depth 9 has the first passes, and depth 10 the first finished games.
    for (depth, count) in [("0", "1"), ("1", "4"), ("10", "24571284")] {
        for tier in Tier::available() {
            assert_eq!(run(&["perft", depth, "--isa", &tier.to_string()], "").out.lines().last(), Some(count));
        }
    }
    assert_eq!(answer(&["perft", "4"])["leaves"], 244);
}
