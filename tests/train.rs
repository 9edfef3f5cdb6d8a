//! `train judge` and `train run`, through the real binary.

mod common;

use std::fs;
use std::path::Path;

use assert_cmd::assert::Assert;
use common::{SEVEN, json_lines, outflank};
use serde_json::{Value, json};

fn train(folder: &Path, line: &str) -> Assert {
    outflank().current_dir(folder).args(["train", "--threads", "1"]).args(line.split(' ')).assert()
}

fn objects(folder: &Path, line: &str) -> Vec<Value> {
    json_lines(&train(folder, &format!("{line} --json")).success().get_output().stdout)
}

fn errors(assert: Assert) -> String {
    String::from_utf8(assert.code(1).get_output().stderr.clone()).unwrap()
}

/// A folder with a judge set of solved positions in `set`, and weights that know little in `weak`.
fn workshop() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    train(folder.path(), "selfplay --games 3000 --depth 1 --exact 2 --unplayed 0 --out games").success();
    for positions in [10, 20] {
        train(folder.path(), &format!("judge-set games --empties 12-13 --positions {positions} --out set")).success();
    }
    train(folder.path(), "selfplay --from-nothing --games 30 --depth 1 --exact 2 --out few").success();
    train(folder.path(), "fit --from-nothing few --epochs 1 --out weak").success();
    folder
}

#[test]
fn the_judge_gives_the_true_loss_and_error_of_a_search() {
    let folder = tempfile::tempdir().unwrap();
    let moves = json!({"b7": 0, "h2": -2, "g8": -2, "c8": -4, "c7": -22});
    let case = json!({"position": SEVEN, "depth": 7, "moves": moves});
    fs::write(folder.path().join("set"), format!("{{\"version\":1}}\r\n{case}\r\n\r\n")).unwrap();
    let [glance, solve] = objects(folder.path(), "judge set --nodes 100000").try_into().unwrap();
    assert_eq!(json!([solve["error"]["mean"], solve["loss"]["mean"], solve["positions"]]), json!([0.0, 0.0, 1]));

    let analysis = outflank().args(["analyse", SEVEN, "--depth", "1", "--json"]).assert().success();
    let found = &json_lines(&analysis.get_output().stdout)[0];
    assert_eq!(glance["loss"]["mean"].as_f64(), moves[found["best"].as_str().unwrap()].as_f64().map(|score| -score));
    assert!((glance["bias"]["mean"].as_f64().unwrap() - found["score"].as_f64().unwrap()).abs() < 0.01);
}

#[test]
fn a_bad_judge_set_is_refused_with_its_line_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let partial = json!({"position": SEVEN, "depth": 7, "moves": {"b7": 0}});
    for (text, cause) in [
        (SEVEN.to_owned(), "not an Outflank judge set"),
        ("{\"version\":9}".to_owned(), "version 9"),
        (format!("{{\"version\":1}}\n{partial}"), "line 2: the moves listed"),
    ] {
        fs::write(folder.path().join("set"), &text).unwrap();
        train(folder.path(), "selfplay --games 1 --depth 1 --out games").success();
        for line in ["judge set", "judge-set games --out set"] {
            assert!(errors(train(folder.path(), line)).contains(cause), "{line}: {cause}");
        }
        assert_eq!(fs::read_to_string(folder.path().join("set")).unwrap(), text);
    }
}

#[test]
fn a_run_improves_weak_weights_and_resumes_to_the_same_result() {
    let folder = workshop();
    let folder = folder.path();
    let verdict = &objects(folder, "judge set --against weak")[0];
    let gain = &verdict["gain"]["error"];
    assert!(verdict["positions"] == 20 && gain["mean"].as_f64() > gain["margin"].as_f64(), "{verdict}");

    let run = |out: &str, generations: u32| {
        let settings = "--weights weak --judge set --games 400 --depth 1 --exact 6 --rate 0.2 --positions 4";
        objects(folder, &format!("run {settings} --out {out} --generations {generations}"))
    };
    let whole = run("whole", 2);
    assert!(whole.iter().any(|generation| generation["kept"] == true), "{whole:?}");
    let mut parts = run("parts", 1);
    // As a kill in the middle of the second generation's games would leave it.
    let games = fs::read(folder.join("whole/002.games")).unwrap();
    fs::write(folder.join("parts/002.games"), &games[..games.len() / 2]).unwrap();
    parts.extend(run("parts", 2));
    assert_eq!(parts, whole);
    for file in ["002.weights", "best.weights", "best.weights.optimiser", "run.json"] {
        let [whole, parts] = ["whole", "parts"].map(|run| fs::read(folder.join(run).join(file)).unwrap());
        assert!(whole == parts, "{file}");
    }
    assert!(fs::read(folder.join("whole/best.weights")).unwrap() != fs::read(folder.join("weak")).unwrap());
}
