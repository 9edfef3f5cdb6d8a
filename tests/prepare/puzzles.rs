//! `outflank puzzles`.

use std::collections::{BTreeMap, HashSet};

use serde_json::{Value, json};

use crate::Desk;
use crate::common::{CLOSE, SEVEN, json_lines, public_data};

fn scores(answer: &Value) -> BTreeMap<&str, i64> {
    let moves = answer["moves"].as_array().unwrap().iter();
    moves.map(|it| (it["move"].as_str().unwrap(), it["score"].as_i64().unwrap())).collect()
}

#[test]
fn every_puzzle_has_the_solver_s_answers_and_few_solutions() {
    let desk = Desk::with(&[]);
    let puzzles = desk.json("puzzles make --empties 6-11 --count 25 --seed 1");
    let positions: Vec<&str> = puzzles.iter().map(|it| it["position"].as_str().unwrap()).collect();
    let solved = json_lines(desk.text("solve --multipv all --json", &positions.join("\n")).as_bytes());
    assert_eq!((solved.len(), HashSet::<&&str>::from_iter(&positions).len()), (25, 25));
    for ((puzzle, solved), position) in puzzles.iter().zip(&solved).zip(&positions) {
        let (scores, best) = (scores(solved), solved["score"].as_i64().unwrap());
        assert_eq!((self::scores(puzzle), &puzzle["score"]), (scores.clone(), &solved["score"]));
        let keeping: HashSet<&str> =
            scores.iter().filter(|it| it.1.signum() == best.signum()).map(|it| *it.0).collect();
        assert_eq!(keeping, puzzle["solutions"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect());
        assert!(best >= 0 && keeping.len() <= 2 && 2 * keeping.len() <= scores.len(), "{puzzle}");
        assert!((6..=11).contains(&position.matches('-').count()), "{puzzle}");
        assert!((0.0..=1.0).contains(&puzzle["difficulty"].as_f64().unwrap()), "{puzzle}");
    }
    assert_eq!(puzzles, desk.json("puzzles make --empties 6-11 --count 25 --seed 1 --threads 1"));
}

#[test]
fn games_give_what_puzzles_they_have_and_no_more() {
    let desk = Desk::with(&[]);
    let piped = json_lines(desk.text("puzzles make --empties 7 --json", SEVEN).as_bytes());
    assert_eq!(
        piped.iter().map(|it| [&it["position"], &it["solutions"]]).collect::<Vec<_>>(),
        [[&json!(SEVEN), &json!(["b7"])]]
    );
    let twice = desk.json(&format!("puzzles make {CLOSE} {CLOSE} --empties 4-14 --count 50"));
    assert!(
        twice.len() > 1 && twice.len() == desk.json(&format!("puzzles make {CLOSE} --empties 4-14 --count 50")).len()
    );
    assert!(twice.iter().all(|it| it["solutions"].as_array().unwrap().contains(&it["played"])), "Black never slips");
    for empties in ["14-8", "1", "40-50", "few"] {
        desk.run(&format!("puzzles make --empties {empties}"), "").code(2);
    }
}

#[test]
fn people_miss_the_puzzles_that_are_graded_hard() {
    let Some(path) = public_data("games/WTH_2021.wtb") else { return };
    let puzzles =
        Desk::with(&[]).json(&format!("puzzles make '{}' --empties 8-12 --count 300 --seed 1", path.display()));
    let missed = |grade: std::ops::Range<f64>| {
        let graded = puzzles.iter().filter(|it| grade.contains(&it["difficulty"].as_f64().unwrap()));
        let misses = graded.clone().filter(|it| !it["solutions"].as_array().unwrap().contains(&it["played"]));
        misses.count() as f64 / graded.count() as f64
    };
    assert!(missed(0.6..1.1) > 2.0 * missed(0.0..0.25), "{} and {}", missed(0.6..1.1), missed(0.0..0.25));
}

/// White's moves in a perfect game from Seven.
const DRAW: &str = "b7\ng8\nc8\nh2\n";

#[test]
fn a_miss_is_refuted_and_comes_back_in_this_run_and_the_next() {
    let desk = Desk::with(&[("seven.txt", SEVEN)]);
    let first = desk.text("puzzles play seven.txt", &format!("a1\nc7\n{DRAW}quit\n"));
    for phrase in
        ["white to draw", "cannot play", "c7 gives up the draw, and ends at -22", "To be repeated: the game ends 32-32"]
    {
        assert!(first.contains(phrase), "{phrase}: {first}");
    }
    assert!(first.matches("New puzzle").count() == 2 && first.contains("Right: 0. Wrong: 1."), "{first}");
    let next = desk.text("puzzles play --count 1", "");
    assert!(next.contains("white to draw") && next.matches(" -").count() == 7, "{next}");
    assert!(desk.text("puzzles play seven.txt", DRAW).contains("Solved"));
    assert_eq!(desk.text("puzzles play --count 1 --empties 5", "").matches(" -").count(), 5, "it is no longer due");
}

#[test]
fn any_move_that_keeps_the_result_is_right_in_either_kind_of_file() {
    let (desk, make) = (Desk::with(&[]), "puzzles make --empties 8 --count 20 --seed 2");
    let puzzles = desk.json(make);
    let is_second_worse = |it: &Value| it["solutions"][1].is_string() && it["moves"][1]["score"] != it["score"];
    let index = puzzles.iter().position(is_second_worse).unwrap();
    desk.write("set.txt", desk.text(make, "").lines().nth(index).unwrap());
    desk.write("set.json", format!("\u{feff}{:#}\r\n", puzzles[index]));
    for file in ["set.txt", "set.json"] {
        let output = desk.text(&format!("puzzles play {file}"), puzzles[index]["solutions"][1].as_str().unwrap());
        assert!(output.matches("Your move").count() == 2 && output.contains("Wrong: 0."), "{output}");
    }
}
