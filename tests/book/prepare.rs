//! The book as a player prepares from it: counts of lines, draws, variations and smaller books.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::Desk;
use crate::common::SEVEN;

fn moves(shown: &Value) -> &[Value] {
    shown["moves"].as_array().unwrap()
}

/// The lines of best play after `line`, found by asking `show` about every position on the way.
fn count_lines(desk: &Desk, line: &str) -> u64 {
    let shown = desk.json(&format!("book show {line} --book small.book"));
    let discs = |entry: &Value| entry["score"].as_f64().unwrap().round();
    let best = moves(&shown).iter().filter(|entry| discs(entry) == discs(&shown["moves"][0]));
    best.map(|entry| count_lines(desk, &format!("{line}{}", entry["move"].as_str().unwrap()))).sum::<u64>().max(1)
}

#[test]
fn each_move_has_its_count_of_best_lines() {
    let desk = Desk::new();
    desk.json("book trim --plies 11 --out small.book");
    let shown = desk.json("book show f5d6 --book small.book");
    for entry in moves(&shown) {
        assert_eq!(entry["lines"], count_lines(&desk, &format!("f5d6{}", entry["move"].as_str().unwrap())), "{entry}");
    }
    assert!(moves(&shown).iter().any(|entry| entry["lines"].as_u64().unwrap() > 1), "{shown}");
}

#[test]
fn a_draw_is_avoided_by_the_side_that_it_does_not_favour() {
    // White's b7 draws, and h2 loses by two.
    let (desk, seven) = (Desk::new(), SEVEN.replace(' ', ""));
    desk.json(&format!("book learn {seven};h2 --book end.book --depth 8"));
    let script = format!("set game (;GM[Othello]BO[8 {}];)\n{}", SEVEN.replace('X', "*"), "go\n".repeat(40));
    let played = |flags: &str| {
        let replies = desk.talk(&format!("-nboard --book end.book --seed 1 {flags}"), &script);
        BTreeSet::from_iter(replies.iter().filter_map(|line| line.strip_prefix("=== ")?.get(..2)))
            .into_iter()
            .collect::<String>()
    };
    let flags = [
        "--book-margin 0",
        "--book-margin 0 --draw black",
        "--book-margin 2 --draw neither",
        "--book-margin 2 --draw white",
    ];
    assert_eq!(flags.map(played), ["B7", "B7H2", "B7H2", "B7"]);
    let first_moves =
        |draw: &str| moves(&desk.json(&format!("book tree {seven} --book end.book --spread 0 --draw {draw}"))).len();
    assert_eq!(["neither", "black"].map(first_moves), [1, 2]);
}

/// Each variation of a tree from its first move to its last.
fn variations(tree: &Value) -> Vec<String> {
    let after = |it: &Value| if moves(it).is_empty() { vec![String::new()] } else { variations(it) };
    let whole =
        |it: &Value| after(it).iter().map(|rest| format!("{}{rest}", it["move"].as_str().unwrap())).collect::<Vec<_>>();
    moves(tree).iter().flat_map(whole).collect()
}

#[test]
fn a_tree_has_one_move_for_its_own_side_and_the_sound_ones_for_the_other() {
    let desk = Desk::new();
    let tree = |flags: &str| variations(&desk.json(&format!("book tree f5 --book v1.book {flags}")));
    assert_eq!(tree("--plies 1 --spread 9"), ["d6", "f6", "f4"]);
    assert_eq!(tree("--plies 1 --spread 9 --color white"), ["d6"]);
    assert_eq!(tree("--plies 2 --spread 1 --color black"), ["d6c3", "f6e6"]);
    assert_eq!(tree("--spread 0"), ["d6c3d3c4f4"]);
    let rows = desk.talk("book tree f5 --book v1.book --spread 0", "");
    assert_eq!(rows[1..], [" +1.00  2. d6 c3 d3 c4 f4  Tiger"]);
}

#[test]
fn a_trimmed_book_is_sound_and_keeps_its_scores() {
    let desk = Desk::new();
    let positions =
        |flags: &str| desk.json(&format!("book trim --book v1.book {flags} --out small.book"))["positions"].clone();
    assert_eq!(positions(""), desk.json("book check --book v1.book")["positions"]);
    assert_eq!(json!([positions("--plies 2"), positions("--margin 0"), positions("--plies 1")]), json!([4, 6, 2]));
    assert_eq!(desk.show("small.book", "f5"), desk.show("v1.book", "f5")[..1]);

    desk.json("book trim --plies 14 --out own.book");
    let (before, whole) = (desk.json("book check --book own.book"), desk.show("own.book", "f5d6c3"));
    desk.json("book trim --book own.book --margin 1 --out small.book");
    let after = desk.json("book check --book small.book");
    assert!(after["positions"].as_u64() < before["positions"].as_u64());
    assert_eq!(json!([after["loose_links"], after["stale_links"], before["plies"]]), json!([0, 0, 14]));
    assert_eq!(desk.show("small.book", "f5d6c3")[0], whole[0]);
}
