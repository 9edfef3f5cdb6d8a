//! `outflank drill`, through the real binary.

mod common;

use std::fs;

use assert_cmd::assert::Assert;
use tempfile::{TempDir, tempdir};

const TIGER: &str = "f5d6c3d3c4";
const COW: &str = "f5f6e6f4e3";
const BOOK: &str = "--book tests/fixtures/book-v1/v1.book";

fn run(data: &TempDir, arguments: &str, answers: &str) -> Assert {
    let mut command = common::outflank();
    command.current_dir(env!("CARGO_MANIFEST_DIR")).arg("drill").args(arguments.split_whitespace());
    command.arg("--data").arg(data.path()).write_stdin(answers.replace('|', "\n")).assert()
}

/// What a drill prints, given its answers with a bar between lines.
fn drill(data: &TempDir, arguments: &str, answers: &str) -> String {
    String::from_utf8(run(data, arguments, answers).success().get_output().stdout.clone()).unwrap()
}

#[track_caller]
fn assert_says(output: &str, phrases: &[&str]) {
    phrases
        .iter()
        .fold(output, |rest, phrase| rest.split_once(phrase).unwrap_or_else(|| panic!("no {phrase}: {output}")).1);
}

#[test]
fn a_mirrored_line_counts_as_the_same() {
    let data = tempdir().unwrap();
    let both = drill(&data, &format!("{TIGER} d3c5f6f5e6"), "e6f4c3c4d3");
    assert_says(&both, &["1 of 1.", "Correct: e6f4c3c4d3 (Tiger).", "Right: 5. Wrong: 0."]);
    for answers in ["e6|c3|d3", "E6 F4, C3 C4, D3"] {
        let black = drill(&data, &format!("{TIGER} --color black"), answers);
        assert_says(&black, &["reply is f4", "reply is c4", "Correct: e6f4c3c4d3", "Right: 3. Wrong: 0."]);
    }
}

#[test]
fn a_mistake_is_corrected_and_its_line_is_asked_again() {
    let output = drill(&tempdir().unwrap(), &format!("{TIGER} --color white"), "a1|what|f4|f6|d6|hint|d3|d6|d3");
    let first = ["cannot play", "not a move", "the move is d6, not f4", "The move is d3", "To be repeated"];
    assert_says(&output, &[&first[..], &["Correct", "Right: 2. Wrong: 2."]].concat());
}

#[test]
fn a_move_of_another_line_is_no_mistake() {
    let output = drill(&tempdir().unwrap(), &format!("{TIGER} {COW} --color white"), "f6|d6|d3|f6|f4");
    assert_says(&output, &["f6 is good too", "(Tiger)", "(Cow)", "Right: 4. Wrong: 0."]);
}

#[test]
fn a_move_as_good_as_the_line_s_is_no_mistake_and_a_worse_one_is() {
    // h2 and g8 both score -2, b7 scores 0 and c8 scores -4.
    let line = format!("{};h2", common::SEVEN.replace(' ', ""));
    let good = drill(&tempdir().unwrap(), &line, "g8|b7|h2");
    assert_says(&good, &["g8 is good too", "b7 is good too", "Correct", "Right: 1. Wrong: 0."]);
    assert_says(&drill(&tempdir().unwrap(), &line, "c8|quit"), &["the move is h2, not c8", "Wrong: 1."]);
    assert_says(&drill(&tempdir().unwrap(), "f5f4 --color white", "d6|f4"), &["d6 is good too", "Wrong: 0."]);
}

#[test]
fn a_mistake_comes_back_first_in_the_next_run_in_any_orientation() {
    let (data, lines) = (tempdir().unwrap(), format!("{TIGER} {COW} --color black"));
    assert_says(&drill(&data, &lines, "f5|c3|c4|f5|c4|quit"), &["reply is d6", "reply is f6", "Wrong: 1."]);
    assert_says(&drill(&data, &format!("{lines} --count 1"), "f5"), &["1 of 2.", "reply is f6"]);
    assert_says(&drill(&data, "f5f4e3 d3c3c4 --color black --count 1", "d3"), &["reply is c3"]);
}

#[test]
fn lines_come_from_the_book_for_either_colour() {
    let black = drill(&tempdir().unwrap(), BOOK, "f5|c3|c4|f5|e6|c5");
    assert_says(&black, &["2 of 2.", "Correct: f5d6c3d3c4", "Correct: f5f6e6d6c5", "Wrong: 0."]);
    assert_says(&drill(&tempdir().unwrap(), &format!("{BOOK} --spread 5 --plies 2"), ""), &["1 of 1."]);
    let white = drill(&tempdir().unwrap(), &format!("{BOOK} --color white --from f5 --plies 3 --spread 0"), "f6|d6|d3");
    assert_says(&white, &["f6 is good too", "Correct: d6c3d3", "Wrong: 0."]);
}

#[test]
fn forced_passes_are_played_for_the_player() {
    let output = drill(&tempdir().unwrap(), "d3c3b3b2f5a3a1c1e3", "d3c3b3b2f5a3a1c1|e3");
    assert_says(&output, &["no move for black", "Correct", "Right: 9."]);
}

#[test]
fn a_history_that_cannot_be_read_is_left_alone() {
    let data = tempdir().unwrap();
    let path = data.path().join("drill.json");
    for (text, reason) in [(r#"{"version":2,"cards":[]}"#, "format version 2"), (r#"{"version":1,"ca"#, "line 1")] {
        fs::write(&path, text).unwrap();
        let refusal = run(&data, TIGER, "f5").code(1);
        assert_says(&String::from_utf8_lossy(&refusal.get_output().stderr), &["drill.json", reason]);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_bad_line_costs_only_itself_and_an_empty_drill_is_an_error() {
    let data = tempdir().unwrap();
    let outcome = run(&data, &format!("f5f5 {TIGER}"), TIGER).code(1);
    assert_says(&String::from_utf8_lossy(&outcome.get_output().stdout), &["Correct"]);
    run(&data, "f5 --color white", "").code(1);
    run(&data, "--no-book", "").code(1);
}
