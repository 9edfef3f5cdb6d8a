//! `outflank player`, and the drill that follows it.

use serde_json::{Value, json};

use crate::{Desk, pgn};

/// Berg has Black three times and White once. She plays the X-square g7 twice, the second time in a mirror image.
const GAMES: [&str; 5] = [
    "Ann Berg|Bo Chen|2020|Open|20-44|f5f6e6f4g7f7",
    "Berg, Ann|Cy Dahl|2021|Open|32-32|e6f6f5d6g7",
    "Ann Berg|Bo Chen|2021|Open|40-24|f5f6e6f4e3",
    "Bo Chen|Ann Berg|2021|Open|10-54|f5d6c3d3c4",
    "Ann Berg Lund|Ann Dahl|2021|Open|*|f5d6",
];
const REPORT: &str = "player 'ann berg' --games games.pgn --depth 4";

fn desk() -> Desk {
    Desk::with(&[("games.pgn", &GAMES.map(pgn).concat())])
}

fn fields(value: &Value, names: &str) -> Value {
    names.split(' ').map(|name| value[name].clone()).collect()
}

#[test]
fn a_report_counts_from_the_player_s_side() {
    let report = desk().json(REPORT).remove(0);
    assert_eq!(fields(&report, "name games wins draws losses score"), json!(["Ann Berg", 4, 2, 1, 1, 0.625]));
    assert_eq!(fields(&report["colors"]["white"], "games wins"), json!([1, 1]));
    assert_eq!(fields(&report["years"][1], "year games wins"), json!([2021, 3, 2]));
    let openings = report["openings"].as_array().unwrap().iter();
    let openings: Value = openings.map(|it| fields(it, "color name moves games score")).collect();
    let expected = json!([
        ["black", "X-square", "f5f6e6f4g7", 2, 0.25],
        ["black", "Cow", "f5f6e6f4e3", 1, 1.0],
        ["white", "Tiger", "f5d6c3d3c4", 1, 1.0]
    ]);
    assert_eq!(openings, expected);
    assert_eq!(report["first_mistake"], json!({"median": 5, "none": 2, "by_tens": [2, 0, 0, 0, 0, 0]}));
}

#[test]
fn the_losses_are_those_of_the_reviews_by_phase() {
    let desk = Desk::with(&[("game.pgn", &pgn(&format!("Ann|Bo|2020|Open|20-44|{}", crate::common::BOOKED)))]);
    let review = desk.json("review game.pgn --depth 2 --threads 1").remove(0);
    let own = |phase: &[Value]| -> f64 {
        phase.iter().filter(|it| it["color"] == "black").map(|it| it["loss"].as_f64().unwrap()).sum()
    };
    let expected: Vec<f64> = review["moves"].as_array().unwrap().chunks(20).map(own).collect();
    let report = desk.json("player Ann --games game.pgn --depth 2 --threads 1").remove(0);
    assert!(expected.iter().all(|&loss| loss > 0.0));
    assert_eq!(fields(&report["loss"], "opening midgame endgame"), json!(expected));
}

#[test]
fn a_mistake_made_twice_is_a_habit_that_the_drill_takes() {
    let desk = desk();
    let report = desk.json(&format!("{REPORT} --out berg.json")).remove(0);
    let [habit] = &report["habits"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!(fields(habit, "moves move games reached color"), json!(["f5f6e6f4", "g7", 2, 3, "black"]));
    assert!(habit["loss"].as_f64().unwrap() >= 2.0);

    let ply = |line: &str, index: usize| habit[line][index].as_str().unwrap().to_owned();
    let against =
        desk.text("drill berg.json", &format!("f6\nf4\n{}\n{}\n", ply("refutation", 0), ply("refutation", 2)));
    assert!(against.contains("The reply is g7") && against.contains("Right: 4. Wrong: 0."), "{against}");
    let own = desk.text("drill berg.json --own", &format!("f5\ne6\ng7\n{}\nquit\n", ply("best_line", 0)));
    assert!(own.contains(", not g7") && own.contains("Right: 2. Wrong: 1."), "{own}");

    desk.write("damaged.json", desk.read("berg.json").replace("\"f5f6e6f4\"", "\"f5f5\""));
    let refusal = desk.run("drill damaged.json", "").code(1);
    assert!(String::from_utf8_lossy(&refusal.get_output().stderr).contains("a habit in damaged.json is damaged"));
}

#[test]
fn a_name_that_matches_several_players_lists_them() {
    let desk = desk();
    let refusal = desk.run("player Ann --games games.pgn --json", "").code(1);
    let listed = crate::common::json_lines(&refusal.get_output().stdout).remove(0);
    let expected = [("Ann Berg", 4), ("Ann Berg Lund", 1), ("Ann Dahl", 1)]
        .map(|(name, games)| json!({"name": name, "games": games}));
    assert_eq!(listed["players"], json!(expected));
    desk.run("player Nobody --games games.pgn --html page.html", "").code(1);
    assert!(!desk.0.path().join("page.html").exists());
}

#[test]
fn names_stay_text_in_a_page_that_needs_no_other_file() {
    let desk =
        Desk::with(&[("games.pgn", &GAMES[..2].iter().map(|it| pgn(it)).collect::<String>().replace("Ann", "<img>"))]);
    let table = desk.text("player Berg --games games.pgn --depth 2 --html page.html", "");
    assert!(table.contains("g7 in 2 of 2 games, about"), "{table}");
    let page = desk.read("page.html");
    assert!(page.contains("<h1>&lt;img&gt; Berg</h1>") && page.contains("class=\"played\" data-name=\"g7\""), "{page}");
    assert!(["<img", "<script", "http:", "https:", "href=", "url("].iter().all(|link| !page.contains(link)));
}
