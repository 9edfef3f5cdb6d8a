//! Files that earlier versions wrote still open. A fixture is never changed: a new version of a format adds one.

#[cfg(feature = "web")]
#[allow(dead_code)]
#[path = "../benches/web/client.rs"]
mod client;
mod common;

use std::fs;
use std::path::Path;

use common::{OUTFLANK, json_lines, outflank};
use serde_json::{Value, json};
use tempfile::TempDir;

/// A copy of a folder of fixtures, since opening a file may write to it.
fn copy_of(name: &str) -> TempDir {
    let copy = tempfile::tempdir().unwrap();
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)).unwrap() {
        let file = file.unwrap();
        fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
    }
    copy
}

/// The objects that a command prints when it is run in `folder`.
fn run_in(folder: &TempDir, line: &str) -> Vec<Value> {
    let mut command = outflank();
    command.current_dir(folder).env("PATH", Path::new(OUTFLANK).parent().unwrap());
    json_lines(&command.args(shlex::split(line).unwrap()).arg("--json").assert().success().get_output().stdout)
}

#[test]
fn weights_of_every_version_give_the_scores_that_they_gave() {
    for (version, expected) in [
        ("v1", json!([["f4", -0.59], ["b2", 3.3], ["h2", 8.03]])),
        ("v2", json!([["d3", -1.72], ["b2", 2.32], ["a6", 3.67]])),
        ("v3", json!([["d3", -2.72], ["b2", 1.27], ["a6", 2.85]])),
    ] {
        // The files are mostly zeros, so they are kept compressed.
        let folder = copy_of(&format!("weights-{version}"));
        let packed = fs::File::open(folder.path().join(format!("{version}.weights.gz"))).unwrap();
        let mut plain = fs::File::create(folder.path().join("weights")).unwrap();
        std::io::copy(&mut flate2::read::GzDecoder::new(packed), &mut plain).unwrap();
        let (middle, late) = (&common::BOOKED[..72], &common::BOOKED[..92]);
        let answers = run_in(&folder, &format!("analyse f5d6c3 {middle} {late} --depth 1 --weights weights"));
        let answers: Vec<[&Value; 2]> = answers.iter().map(|answer| [&answer["best"], &answer["score"]]).collect();
        assert_eq!(json!(answers), expected, "{version}");
    }
}

#[test]
fn self_play_games_of_version_1_are_counted_and_added_to() {
    let folder = copy_of("games-v1");
    let saved = fs::read(folder.path().join("v1.games")).unwrap();
    let play = |games: &str| {
        let arguments = "train selfplay --depth 1 --exact 4 --out v1.games --games".split(' ');
        outflank().current_dir(&folder).args(arguments).arg(games).assert().success();
        fs::read(folder.path().join("v1.games")).unwrap()
    };
    assert_eq!(play("12"), saved);
    assert!(play("13").strip_prefix(&saved[..]).is_some_and(|added| !added.is_empty()));
}

#[test]
fn a_match_folder_of_version_1_is_reported_and_resumed() {
    let folder = copy_of("match-v1");
    let summary = &run_in(&folder, "match report .")[0];
    assert_eq!([&summary["pairs"], &summary["mean_discs"]], [&json!([0, 0, 1, 0, 1]), &json!(17.0)]);

    let saved = fs::read(folder.path().join("games.ggf")).unwrap();
    let resumed = run_in(
        &folder,
        "match --engine 'name=New,cmd=outflank --threads 1,depth=2' \
               --engine 'name=Old,cmd=outflank --threads 1 --depth 1,protocol=gtp' \
               --openings openings.txt --games 6 --out .",
    );
    let [_, _, summary] = &resumed[..] else { panic!("only two games were missing: {resumed:?}") };
    assert_eq!(summary["games"], 6);
    assert!(fs::read(folder.path().join("games.ggf")).unwrap().starts_with(&saved));
}

#[test]
fn a_book_of_version_1_is_shown_and_added_to() {
    let folder = copy_of("book-v1");
    let shown = &run_in(&folder, "book show f5 --book v1.book")[0];
    let moves: Vec<[&Value; 2]> =
        shown["moves"].as_array().unwrap().iter().map(|it| [&it["move"], &it["score"]]).collect();
    assert_eq!(json!(moves), json!([["d6", -1], ["f6", -2], ["f4", -6]]));
    assert_eq!(run_in(&folder, "book learn f5f4 --book v1.book"), [json!({"positions": 10, "links": 13, "depth": 9})]);
}

#[test]
fn a_drill_history_of_version_1_remembers_its_mistake() {
    let folder = copy_of("drill-v1");
    let mut command = outflank();
    command.current_dir(&folder).args("drill f5d6c3d3c4 f5f6e6 --color black --count 1 --data .".split(' '));
    let output = command.write_stdin("f5\ne6\n").output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("Correct: f5f6e6"));
    let history: Value = serde_json::from_slice(&fs::read(folder.path().join("drill.json")).unwrap()).unwrap();
    let mistakes: Vec<&Value> = history["cards"].as_object().unwrap().values().map(|card| &card["mistakes"]).collect();
    assert_eq!(mistakes, [0, 0, 0, 1]);
}

#[test]
fn a_puzzle_history_of_version_1_sets_its_miss_again() {
    let folder = copy_of("puzzles-v1");
    let mut command = outflank();
    command.current_dir(&folder).args("puzzles play --count 1 --data .".split(' '));
    let output = String::from_utf8(command.write_stdin("hint\n").output().unwrap().stdout).unwrap();
    assert!(output.contains("white to draw") && output.contains("To keep the draw: "), "{output}");
    let history: Value = serde_json::from_slice(&fs::read(folder.path().join("puzzles.json")).unwrap()).unwrap();
    let mistakes: Vec<&Value> = history["cards"].as_object().unwrap().values().map(|card| &card["mistakes"]).collect();
    assert_eq!(mistakes, [2]);
}

#[cfg(feature = "web")]
#[tokio::test]
async fn a_game_database_of_version_1_keeps_its_games_and_seats() {
    let folder = copy_of("web-v1");
    let server = client::Server::start(folder.path(), &[]);
    let finished = server.state("qOaH_XEqIa8j");
    assert_eq!([&finished["moves"], &finished["ending"]["winner"]], ["d3c3b3d2e1d6d7e3f4", "black"]);
    assert_eq!(finished["clock"]["left"], json!({"black": 306_385, "white": 306_395}));
    assert_eq!(server.state("tC3UnHmzFO2Z")["seats"]["white"]["level"], 2);

    let mut white = server.sit("xraY2RQhumKa", &json!("Z7k3dcMjPDwH4brMvczVd7oM7rOak7AI")).await;
    assert_eq!(white.ask(client::move_to("d3")).await.unwrap()["moves"], "f5d6c3d3");
}
