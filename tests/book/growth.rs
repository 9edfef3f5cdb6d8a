//! `book grow` and `book learn`.

use serde_json::json;

use crate::Desk;

#[test]
fn growth_resumes_from_the_file_with_its_settings() {
    let desk = Desk::new();
    desk.json("book grow --book a.book --depth 3 --plies 5 --positions 20");
    assert_eq!(desk.checked_size("a.book"), 20);
    desk.json("book grow --book a.book --positions 60 --threads 2");
    assert_eq!(desk.checked_size("a.book"), 60);
    let survey = desk.json("book check --book a.book");
    assert_eq!([&survey["depth"], &survey["plies"], &survey["searches"][0]["depth"]], [3, 5, 3]);
    assert_eq!(survey["searches"].as_array().unwrap().len(), 1);
}

#[test]
fn growth_ends_when_every_position_is_in_or_the_time_is_up() {
    let desk = Desk::new();
    // There are 1, 1, 3, 14 and 60 different positions after up to four moves.
    assert_eq!(desk.json("book grow --book a.book --depth 1 --plies 4")["positions"], 79);
    desk.json("book grow --book a.book --plies 30 --minutes 0.002");
    assert!(desk.checked_size("a.book") >= 79);
}

#[test]
fn growth_can_keep_to_one_opening() {
    let desk = Desk::new();
    desk.json("book grow --book a.book --depth 2 --from f5f4e3 --positions 30");
    assert_eq!(desk.checked_size("a.book"), 30);
    assert!(desk.show("a.book", "f5d6").is_empty() && desk.show("a.book", "f5f4e3").len() > 1);
}

#[test]
fn best_first_growth_goes_past_the_last_ply_and_leaves_the_settings_alone() {
    let desk = Desk::new();
    assert_eq!(desk.json("book grow --book a.book --depth 2 --plies 2")["positions"], 5);
    desk.json("book grow --book a.book --best-first --color white --positions 20");
    assert_eq!(desk.checked_size("a.book"), 20);
    assert_eq!(desk.json("book grow --book a.book --positions 30")["positions"], 20);
}

#[test]
fn a_refresh_searches_again_only_what_is_no_deeper() {
    let desk = Desk::new();
    let searches = |depth: u32| {
        desk.json(&format!("book grow --book v1.book --refresh --depth {depth} --positions 9"));
        desk.json("book check --book v1.book")["searches"].clone()
    };
    assert_eq!(searches(4), json!([{"depth": 9, "weights": null, "leaves": 7}]));
    let renewed = searches(9);
    assert!(renewed[0]["weights"].is_string() && renewed[0]["leaves"] == 7, "{renewed}");
}

#[test]
fn a_bad_game_costs_only_itself() {
    let desk = Desk::new();
    let outcome = desk.run("book learn --book a.book --depth 2 --plies 3", "f5d6c3d3\nf5f5\ne6f6\n").code(1);
    assert!(String::from_utf8_lossy(&outcome.get_output().stderr).contains("line 2"));
    assert_eq!(desk.checked_size("a.book"), 5);
}

#[test]
fn learning_keeps_the_depth_and_the_scores_of_the_book() {
    let desk = Desk::new();
    assert_eq!(desk.json("book learn f5f4 --book v1.book --depth 2")["depth"], 9);
    assert_eq!(desk.checked_size("v1.book"), 10);
    assert!(desk.show("v1.book", "f5").contains(&"d6 -1".to_owned()));
}

#[test]
fn a_false_proof_is_found_and_mended() {
    const CORNERED: &str = "O-------OOOOOO--O-OOOOO--OOOOOOO--OOOOOO--OOOOXO-OOOOOOO--OOOOOOX";
    let desk = Desk::new();
    desk.write("a.book", include_bytes!("../fixtures/book-v1/false-proof.book"));
    let outcome = desk.run("book check --book a.book --json", "").code(1);
    let found = &crate::common::json_lines(&outcome.get_output().stdout)[0]["false_proofs"];
    assert_eq!(json!([found[0]["stored"], found[0]["score"], found[1]]), json!([-64, -14, null]));
    desk.run("book check --book a.book --quick", "").success();

    // A shallower book must not keep the leaf for having been searched more deeply.
    desk.json("book grow --book a.book --refresh --depth 2 --positions 1");
    assert_eq!(desk.json("book check --book a.book")["false_proofs"], json!([]));
    let leaf = &desk.json(&format!("book show --book a.book {CORNERED}"))["moves"][0];
    assert_eq!(json!([leaf["score"], leaf["exact"], leaf["lower"], leaf["upper"]]), json!([-14, true, -14, -14]));
}
