//! The flags that pick games.

use crate::common::public_data;
use crate::{Desk, pgn};

const GAMES: [&str; 5] = [
    "Ann Berg|Bo Chen|2020|Paris Open|40-24|f5d6c3d3c4f4",
    "Chen, Bo|ann berg|2021|Paris Open|20-44|f5d6c4d3c3f4",
    "Ann Berg|Cy Dahl|2022|Öland Cup|32-32|e6f4c3c4d3d6",
    "Cy Dahl|Bo Chen|2023|Öland Cup|34-30|f5f6e6f4",
    "Ann Dahl|Cy Dahl|2024|Paris Open|*|f5f6",
];

fn desk() -> Desk {
    Desk::with(&[("games.pgn", &GAMES.map(pgn).concat())])
}

/// The numbers of the games that pass, from 0.
fn picked(filters: &str) -> Vec<u64> {
    let games = desk().json(&format!("convert games.pgn --to transcript {filters}"));
    games.iter().map(|game| game["line"].as_u64().unwrap() / 8).collect()
}

#[test]
fn each_filter_picks_its_games_and_they_combine() {
    let cases: [(&str, &[u64]); 16] = [
        ("", &[0, 1, 2, 3, 4]),
        ("--player 'berg ANN'", &[0, 1, 2]),
        ("--player Ber", &[]),
        ("--player Berg --color white", &[1]),
        ("--player Berg --opponent Chen", &[0, 1]),
        ("--player Berg --opponent Berg", &[]),
        ("--opponent Chen --color black", &[0, 3]),
        ("--year 2021", &[1]),
        ("--year 2021-2023", &[1, 2, 3]),
        ("--event öland", &[2, 3]),
        ("--winner black", &[0, 3]),
        ("--winner draw", &[2]),
        ("--through f5d6c3d3c4", &[0, 1, 2]),
        ("--through d3c3", &[3, 4]),
        ("--unique", &[0, 1, 3, 4]),
        ("--unique --event Cup --through f5d6", &[2]),
    ];
    for (filters, expected) in cases {
        assert_eq!(picked(filters), expected, "{filters}");
    }
}

#[test]
fn every_command_that_reads_games_takes_them() {
    let (desk, filters) = (desk(), "--player Berg --year 2021-2024");
    for command in ["analyse --depth 1", "review --depth 1"] {
        assert_eq!(desk.json(&format!("{command} games.pgn {filters}")).len(), 2, "{command}");
    }
    assert_eq!(desk.json("rate games.pgn --year 2022-2023").len(), 3);
    assert_eq!(desk.json("solve games.pgn --year 1999").len(), 0);
    assert_eq!(desk.json("puzzles make games.pgn --year 1999").len(), 0);
    assert_eq!(desk.json(&format!("explore --games games.pgn {filters} --winner draw"))[0]["games"], 1);
    assert_eq!(desk.json("player Berg --games games.pgn --depth 1 --opponent Chen --color black")[0]["games"], 1);
    assert_eq!(desk.json("book learn games.pgn --book my.book --depth 1 --year 2024")[0]["positions"], 3);
    // In a drill `--color` is the side to practise, so Berg's game as White stays.
    assert!(desk.text(&format!("drill games.pgn {filters} --color black"), "").contains("2 of 2"));
}

#[test]
fn a_filter_that_makes_no_sense_is_bad_usage_and_a_bad_record_is_still_reported() {
    let desk = desk();
    for filters in ["--color black", "--year 2024-2020", "--winner me", "--through f5f5"] {
        desk.run(&format!("convert games.pgn --to ggf {filters}"), "").code(2);
    }
    desk.run("convert --to ggf --player Berg", "f5a1\n").code(1);
}

#[test]
fn a_real_archive_has_the_known_number_of_tigers_and_loses_its_copy() {
    let Some(path) = public_data("games/WTH_2024.wtb") else { return };
    let (desk, path) = (desk(), format!("'{}'", path.display()));
    let count = |more: &str| desk.text(&format!("convert {path} {more} --to transcript"), "").lines().count();
    assert_eq!([count("--through f5d6c3d3c4"), count("--through e6f4c3c4d3 --winner draw")], [1156, 35]);
    let all = desk.text(&format!("convert {path} --to transcript"), "");
    assert_eq!(count(&format!("{path} --unique")), std::collections::HashSet::<&str>::from_iter(all.lines()).len());
}
