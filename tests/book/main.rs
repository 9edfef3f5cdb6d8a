//! Opening books, through the real binary.

#[path = "../common/mod.rs"]
mod common;

mod edax;
mod exchange;
mod growth;
mod play;
mod prepare;
mod saving;

use std::fs;
use std::path::PathBuf;

use assert_cmd::assert::Assert;
use serde_json::{Value, json};

/// A book of format version 1 with the lines f5d6c3d3c4 and f5f6e6f4, and made-up scores.
const FIXTURE: &[u8] = include_bytes!("../fixtures/book-v1/v1.book");

/// A folder in which the binary runs and keeps its data. It starts with the fixture in `v1.book`.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("v1.book", FIXTURE);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = std::process::Command::new(common::OUTFLANK);
        command.current_dir(&self.0).env("OUTFLANK_DATA", "data").env("OUTFLANK_THREADS", "1");
        command.args(arguments.split_whitespace());
        command
    }

    fn run(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Assert {
        assert_cmd::Command::from_std(self.command(arguments)).write_stdin(input).assert()
    }

    /// The one object that a command prints.
    fn json(&self, arguments: &str) -> Value {
        serde_json::from_slice(&self.run(&format!("{arguments} --json"), "").success().get_output().stdout).unwrap()
    }

    /// The lines with which the engine answers a script.
    fn talk(&self, arguments: &str, script: &str) -> Vec<String> {
        let answer = self.run(arguments, script).success().stderr("");
        str::from_utf8(&answer.get_output().stdout).unwrap().lines().map(str::to_owned).collect()
    }

    /// The book's moves after `moves`, each as `f5 0`.
    fn show(&self, book: &str, moves: &str) -> Vec<String> {
        let shown = self.json(&format!("book show {moves} --book {book}"));
        let text = |entry: &Value| format!("{} {}", entry["move"].as_str().unwrap(), entry["score"]);
        shown["moves"].as_array().unwrap().iter().map(text).collect()
    }

    /// The size of a book, which must be sound and have every score backed up.
    fn checked_size(&self, book: &str) -> u64 {
        let survey = self.json(&format!("book check --book {book}"));
        assert_eq!([&survey["loose_links"], &survey["stale_links"]], [0, 0]);
        survey["positions"].as_u64().unwrap()
    }

    fn assert_refused(&self, arguments: &str, reason: &str) {
        let refusal = self.run(arguments, "").code(1).stdout("");
        let errors = String::from_utf8_lossy(&refusal.get_output().stderr);
        assert!(errors.starts_with("error: ") && errors.contains(reason), "{arguments}: {errors}");
    }
}

#[test]
fn show_lists_the_moves_best_first_as_the_board_lies() {
    let desk = Desk::new();
    assert_eq!(desk.checked_size("v1.book"), 9);
    assert_eq!(desk.show("v1.book", ""), ["d3 1", "c4 1", "f5 1", "e6 1"]);
    assert_eq!(desk.show("v1.book", "f5"), ["d6 -1", "f6 -2", "f4 -6"]);
    assert_eq!(desk.show("v1.book", "e6"), ["f4 -1", "f6 -2", "d6 -6"]);
    let shown = desk.json("book show f5 d6 c3 d3 --book v1.book");
    assert_eq!((&shown["positions"], &shown["opening"]), (&json!(9), &json!("Perpendicular")));
    assert_eq!(
        shown["moves"][0],
        json!({"move":"c4","score":1,"leaf":false,"depth":9,"exact":false,"lower":-64,"upper":64,"pv":["c4","f4"],"lines":1,"opening":"Tiger"})
    );
    assert!(desk.show("v1.book", "f5f4").is_empty());
}

#[test]
fn a_truncated_damaged_or_foreign_book_is_refused_by_every_command() {
    let changed = |place: usize, byte: u8| [&FIXTURE[..place], &[byte], &FIXTURE[place + 1..]].concat();
    let mut boastful = [&FIXTURE[..24], &[0x7f; 24]].concat();
    boastful.extend(crc32fast::hash(&boastful).to_le_bytes());
    let desk = Desk::new();
    for (bytes, reason) in [
        (FIXTURE[..30].to_vec(), "truncated"),
        (FIXTURE[..FIXTURE.len() - 1].to_vec(), "truncated"),
        (boastful, "more than it holds"),
        ([FIXTURE, b"more"].concat(), "longer than its header says"),
        (changed(25, 1), "checksum of its header"),
        (changed(80, 0xff), "page 0: its checksum"),
        (changed(16, 2), "format version 2"),
        (b"f5d6c3\n".to_vec(), "not an Outflank book"),
        (edax::file(&[]), "outflank book import"),
    ] {
        desk.write("bad.book", &bytes);
        for command in ["book show", "book check", "book export --out x", "book grow", "book learn f5", "-gtp", "drill"]
        {
            desk.assert_refused(&format!("{command} --book bad.book"), reason);
        }
        desk.assert_refused("book merge v1.book bad.book --out v1.book", "bad.book");
        assert_eq!((desk.read("bad.book"), &desk.read("v1.book")[..]), (bytes, FIXTURE));
    }
    desk.assert_refused("book show --book missing.book", "missing.book");
}

#[test]
fn explore_and_review_show_the_book_s_scores_and_the_name_of_the_opening() {
    let desk = Desk::new();
    let explored = desk.json("explore e6 --games f5d6c3 f5d6c5 d3c3 --book v1.book");
    let fields = |index: usize| json!(["move", "score", "opening"].map(|field| &explored["moves"][index][field]));
    assert_eq!([fields(0), fields(1)], [json!(["f4", -1, "Perpendicular"]), json!(["f6", -2, "Diagonal"])]);
    assert_eq!(desk.json("explore e6 --games f5d6 --no-book")["moves"][0]["score"], Value::Null);

    let with = desk.json("review f5d6c3d3c4b5b4 --depth 2 --book v1.book");
    let scores: Vec<&Value> = with["moves"].as_array().unwrap().iter().map(|it| &it["book_score"]).collect();
    assert_eq!((json!(scores), &with["opening"]), (json!([1, -1, 1, -1, 1, null, null]), &json!("Tiger")));
    assert_eq!(with["graph"], desk.json("review f5d6c3d3c4b5b4 --depth 2 --no-book")["graph"]);
}
