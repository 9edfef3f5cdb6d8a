//! The samples of what other programs save, as they are and as people change them.

mod common;

use std::fs;

use common::{json_lines, outflank, public_data};
use outflank::Game;
use serde_json::Value;

fn convert(bytes: &[u8], format: &str) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    let output = outflank().args(["convert", "--to", format]).arg(file.path()).output().unwrap();
    let [sample, errors] = [bytes, &output.stderr].map(String::from_utf8_lossy);
    assert!(output.status.success() && errors.is_empty(), "{errors} in {sample}");
    String::from_utf8(output.stdout).unwrap()
}

/// A sample, with its copies if it is text.
fn copies(name: &str, bytes: Vec<u8>) -> Vec<Vec<u8>> {
    let Some(text) = str::from_utf8(&bytes).ok().filter(|text| !text.contains('\0')) else { return vec![bytes] };
    let unix = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut copies = vec![text.to_owned(), unix.replace('\n', "\r\n"), unix.replace('\n', "\r")];
    copies.push(format!("My games, spring 2025\n\n{unix}"));
    if !text.contains('{') {
        copies.extend([unix.to_uppercase(), unix.to_lowercase(), unix.replace(',', ";"), unix.replace(',', "\t")]);
    }
    if name.ends_with(".csv") {
        copies.push(unix.replace(',', "|"));
    }
    copies.into_iter().map(String::into_bytes).collect()
}

#[test]
fn every_sample_and_its_copies_give_the_expected_answer() {
    let Some(folder) = public_data("saved") else { return };
    let samples: Vec<Value> = serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    assert!(!samples.is_empty());
    for sample in samples {
        let (name, expected) = (sample["file"].as_str().unwrap(), sample["expect"].as_array().unwrap());
        if sample["kind"] == "book" {
            check_book(&folder.join(name), expected);
            continue;
        }
        for bytes in copies(name, fs::read(folder.join(name)).unwrap()) {
            let games: Vec<Game> = convert(&bytes, "transcript").lines().map(|line| line.parse().unwrap()).collect();
            let text =
                |game: &Game| if sample["kind"] == "games" { game.to_string() } else { game.position().to_string() };
            assert_eq!(games.iter().map(|game| Value::from(text(game))).collect::<Vec<_>>(), *expected, "{name}");
        }
        if let Some(winner) = sample.get("winner") {
            let sgf = convert(&fs::read(folder.join(name)).unwrap(), "sgf");
            let found =
                [("RE[B+", "black"), ("RE[W+", "white"), ("RE[0", "draw")].into_iter().find(|it| sgf.contains(it.0));
            assert_eq!(found.map(|(_, winner)| winner), winner.as_str(), "{name}");
        }
    }
}

fn check_book(file: &std::path::Path, expected: &[Value]) {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("imported.book");
    outflank().args(["book", "import"]).arg(file).arg("--out").arg(&book).assert().success();
    outflank().args(["book", "check", "--book"]).arg(&book).assert().success();
    for entry in expected {
        let position = entry["position"].as_str().unwrap();
        let output = outflank().args(["book", "show", position, "--json", "--book"]).arg(&book).output().unwrap();
        let moves = json_lines(&output.stdout).remove(0)["moves"].take();
        let found = moves.as_array().unwrap().iter().find(|it| it["move"] == entry["move"]);
        assert_eq!(found.and_then(|it| it["score"].as_f64()), entry["score"].as_f64(), "{position}: {moves}");
    }
}

#[test]
fn a_named_format_settles_what_is_ambiguous() {
    let convert = |text: &str, flags: &[&str]| {
        let output = outflank().args(["convert", "--to", "transcript"]).args(flags).write_stdin(text).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
    };
    let list = "1. f5f6\n2. e6f4\n";
    assert_eq!(convert(list, &[]).0, 1);
    assert_eq!(convert(list, &["--format", "PGN"]), (0, "f5f6e6f4\n".into()));
    assert_eq!(convert(list, &["--format", "transcript"]), (0, "f5f6\ne6f4\n".into()));
    assert_eq!(convert(list, &["--format", "ggf"]).0, 1);
    assert_eq!(convert(list, &["--format", "word"]).0, 2);
    let board = format!("{},d3\n", Game::new().position());
    assert_eq!(convert(&board, &[]).0, 1);
    assert_eq!(convert(&board, &["--format", "board"]), (0, "d3\n".into()));
}

#[test]
fn every_command_that_reads_games_obeys_a_named_format() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games"), "f5d6\n").unwrap();
    for command in [
        "analyse games",
        "solve games",
        "review games",
        "convert games --to pgn",
        "explore --games games",
        "player Ann --games games",
        "puzzles make games --empties 8 --count 1",
        "puzzles play games",
        "book learn games --book new.book",
        "drill games",
        "rate games",
        "proof plan games --out proof",
        "match --engine name=a,cmd=a --engine name=b,cmd=b --games 2 --openings games",
    ] {
        let mut outflank = outflank();
        outflank.current_dir(&folder).env("OUTFLANK_DATA", folder.path());
        let output = outflank.args(command.split(' ')).args(["--format", "sgf"]).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(errors.contains("is not in the format sgf") && !output.status.success(), "{command}: {errors}");
    }
}
