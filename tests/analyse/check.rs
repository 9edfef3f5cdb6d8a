//! `--check`, and the published endgame problems.

use crate::common::{SEVEN, public_data};
use crate::run;

#[test]
fn a_check_fails_only_on_a_difference() {
    let cases: [(&str, &[&str], i32); 7] = [
        ("B7:+0; H2:-2;", &[], 0),
        ("B7:+2; H2:-2;", &[], 1),
        ("H2:+0; B7:-2;", &[], 1),
        ("B7:+0; C7:-20;", &[], 0),
        ("B7:+0; C7:-20;", &["--multipv", "all"], 1),
        ("B7:+0;", &["--wld"], 0),
        ("B7:+2;", &["--wld"], 1),
    ];
    for (scores, flags, status) in cases {
        let run = run(&[&["solve", "--check", "--json"], flags].concat(), format!("# Seven\n{SEVEN}; {scores}\n"));
        assert_eq!(run.status, status, "{scores} {flags:?}: {run:?}");
        assert_eq!(run.json()[0]["check"], if status == 0 { "passed" } else { "failed" });
        assert_eq!(run.errors.contains("line 2"), status == 1, "{run:?}");
    }
}

#[test]
fn a_failed_check_gives_the_true_loss_of_a_move_that_is_not_listed() {
    let all = crate::answer(&["solve", SEVEN, "--multipv", "all"]);
    let run = run(&["solve", "--check", "--json", "--nodes", "1"], format!("{SEVEN}; B7:+0;\n"));
    let answer = &run.json()[0];
    let chosen = all["moves"].as_array().unwrap().iter().find(|it| it["move"] == answer["best"]).unwrap();
    let loss = -chosen["score"].as_i64().unwrap();
    assert!(loss > 0 && answer["loss"] == loss, "{run:?}");
    assert!(run.errors.contains(&format!("loses {loss} discs")) && run.errors.contains(&format!("loses {loss}.00")));
}

fn assert_solved(file: &str, flags: &[&str], positions: usize) {
    let Some(path) = public_data(&format!("positions/{file}")) else { return };
    let run = run(&[&["solve", "--check", path.to_str().unwrap()], flags].concat(), "");
    assert!(run.status == 0 && run.out.contains(&format!("Check: {positions} passed, 0 failed.")), "{run:?}");
}

#[test]
fn every_move_of_the_easy_ffo_problems_has_its_published_score() {
    assert_solved("fforum-1-19.obf", &["--multipv", "all"], 19);
}

#[test]
fn lopsided_positions_have_their_listed_scores() {
    for flags in [&[][..], &["--wld"], &["--multipv", "all"]] {
        assert_solved("lopsided.obf", flags, 107);
    }
}

#[test]
#[ignore = "takes many minutes"]
fn the_harder_problems_have_their_published_scores() {
    assert_solved("fforum-20-39.obf", &[], 20);
    assert_solved("hard-20.obf", &[], 276);
    assert_solved("fforum-40-59.obf", &[], 20);
}
