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
    copy_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name), copy.path());
    copy
}

/// Files that are mostly zeros are kept compressed, and come out plain.
fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for file in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (file.path(), to.join(file.file_name()));
        if from.is_dir() {
            copy_folder(&from, &to);
        } else if from.extension().is_some_and(|extension| extension == "gz") {
            let mut packed = flate2::read::GzDecoder::new(fs::File::open(from).unwrap());
            std::io::copy(&mut packed, &mut fs::File::create(to.with_extension("")).unwrap()).unwrap();
        } else {
            fs::copy(from, to).unwrap();
        }
    }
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
        ("v4", json!([["d3", 2.56], ["h7", 0.04], ["f2", -1.98]])),
        ("v5", json!([["f4", 3.09], ["h7", -9.72], ["a6", 9.55]])),
        ("v6", json!([["f4", 4.65], ["h7", -13.68], ["a6", 12.13]])),
    ] {
        let folder = copy_of(&format!("weights-{version}"));
        let (middle, late) = (&common::BOOKED[..72], &common::BOOKED[..92]);
        let answers = run_in(&folder, &format!("analyse f5d6c3 {middle} {late} --depth 1 --weights {version}.weights"));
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
fn self_play_games_of_version_2_label_their_unplayed_moves() {
    let bands = run_in(&copy_of("games-v2"), "train report v2.games");
    assert_eq!(bands.iter().map(|band| band["positions"].as_u64().unwrap()).sum::<u64>(), 67);
}

#[test]
fn a_judge_set_of_version_1_has_the_scores_of_a_solve() {
    let solved = &run_in(&copy_of("judge-v1"), "train judge v1.jsonl --nodes 1000000")[1];
    assert_eq!(json!([solved["positions"], solved["error"]["mean"], solved["loss"]["mean"]]), json!([4, 0.0, 0.0]));
}

/// The optimiser's state that a finished run has read for its best weights, and the state that it writes afresh from that.
fn optimiser_taken_up(run: &str) -> [Vec<u8>; 2] {
    let (folder, judge) = (copy_of(run), copy_of("judge-v1"));
    let judge = shlex::try_quote(judge.path().to_str().unwrap()).unwrap();
    let line = format!("train run --out . --judge {judge}/v1.jsonl --generations 1");
    assert_eq!(run_in(&folder, &line).len(), 0, "the first generation is over");
    ["000", "best"].map(|name| fs::read(folder.path().join(format!("{name}.weights.optimiser"))).unwrap())
}

#[test]
fn a_training_run_and_an_optimiser_of_every_version_are_taken_up() {
    let [read, written] = optimiser_taken_up("optimiser-v3");
    assert!(read == written);

    // After the header's checksums, the early network serves for the middle one too. Version 1 gains a zero for each row
    // of the move patterns.
    for (run, move_rows) in [("optimiser-v2", 0), ("run-v1", 2 * 32_896)] {
        let [read, written] = optimiser_taken_up(run);
        let (late, early) = read[32..].split_at((read.len() - 32) / 2);
        let widened = [late, early, early].map(|rows| [&rows[..72_880], &vec![0; move_rows], &rows[72_880..]].concat());
        assert!(written[28..] == [&read[28..32], &widened.concat()].concat(), "{run}");
    }
}

#[test]
fn a_journal_of_version_1_spares_a_solve_its_work() {
    let (folder, solve) = (copy_of("journal-v1"), format!("solve {} --threads 1", &common::CLOSE[..80]));
    let [plain, resumed] =
        ["", "--journal v1.journal"].map(|flag| run_in(&folder, &format!("{solve} {flag}")).remove(0));
    assert_eq!(json!([resumed["score"], resumed["exact"]]), json!([2, true]));
    assert!(resumed["nodes"].as_u64().unwrap() < plain["nodes"].as_u64().unwrap() / 2);
}

#[test]
fn a_proof_of_version_1_keeps_its_results_and_is_finished() {
    let folder = copy_of("proof-v1");
    assert_eq!(run_in(&folder, "proof run . --shard 1/2")[0]["jobs"], 0);
    assert_ne!(run_in(&folder, "proof run . --shard 2/2")[0]["jobs"], 0);
    let standing = &run_in(&folder, "proof merge .")[0];
    assert_eq!(json!([standing["exact"], standing["score"]]), json!([true, 2]));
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

#[cfg(feature = "web")]
#[tokio::test]
async fn a_game_database_of_version_2_keeps_a_cancelled_game_and_a_rematch_that_waits() {
    let folder = copy_of("web-v2");
    let server = client::Server::start(folder.path(), &[]);
    let cancelled = server.state("8evuWDarOM9R");
    assert_eq!(cancelled["ending"], json!({ "winner": null, "reason": "cancelled" }));
    let rematch = server.state(cancelled["rematch"]["started"].as_str().unwrap());
    assert_eq!(
        json!([rematch["moves"], rematch["awaited"], rematch["clock"]["running"]]),
        json!(["f5", "white", null])
    );
}
