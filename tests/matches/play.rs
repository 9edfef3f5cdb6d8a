//! Matches between engines that behave.

use std::collections::HashSet;
use std::fs;

use outflank::{Color, Game, Square};
use serde_json::{Value, json};

use crate::common::{CLOSE, SEVEN, STUCK, json_lines};
use crate::{Arena, engine, failure, mock};

fn replayed(game: &Value) -> Game {
    game["moves"].as_str().unwrap().parse().unwrap()
}

#[test]
fn a_default_match_plays_fifty_openings_with_colours_swapped() {
    let arena = Arena::new(&[engine("A", "nboard"), engine("B", "gtp")]);
    let (games, summary) = arena.play("--concurrency 2 --out run");
    let opening = |game: &Value| replayed(game).squares().take(8).collect::<Vec<Square>>();
    for pair in games.chunks(2) {
        assert_eq!(opening(&pair[0]), opening(&pair[1]));
        assert_eq!([&pair[0]["black"], &pair[0]["white"], &pair[1]["black"], &pair[1]["white"]], ["A", "B", "B", "A"]);
    }
    assert_eq!((games.len(), games.iter().map(opening).collect::<HashSet<_>>().len()), (100, 50));
    assert_eq!(summary["duplicates"], 100 - games.iter().map(replayed).collect::<HashSet<_>>().len());

    let lead = |game: &Value| replayed(game).result().unwrap().difference() * if game["black"] == "A" { 1 } else { -1 };
    assert_eq!(summary["engines"][0]["wins"], games.iter().filter(|game| lead(game) > 0).count());
    let discs = f64::from(games.iter().map(lead).sum::<i32>()) / 100.0;
    assert!((summary["mean_discs"].as_f64().unwrap() - discs).abs() < 1e-9);
    assert_eq!(arena.read("run/games.ggf").lines().count(), 100);
}

#[test]
fn openings_may_be_transcripts_or_positions() {
    let arena = Arena::new(&[engine("A", "nboard"), engine("B", "gtp")]);
    let last_move_left = &CLOSE[..CLOSE.len() - 2];
    fs::write(
        arena.path("list"),
        format!("\u{feff}# mine\r\n{SEVEN}; b7:+0;\r\n\r\n{STUCK}\r\n{last_move_left}\r\nF5 D6"),
    )
    .unwrap();
    let (games, summary) = arena.play("--openings list --games 8");
    for (pair, start) in games.chunks(2).zip([SEVEN, STUCK, CLOSE, "f5d6"]) {
        assert!(pair.iter().all(|game| replayed(game).is_over() && replayed(game).to_string().starts_with(start)));
    }
    assert!(summary["duplicates"].as_u64().unwrap() >= 1);

    for (list, message) in
        [("f5d6\nf5a1\n".to_owned(), "line 2"), (CLOSE.to_owned(), "over"), (String::new(), "no position or game")]
    {
        fs::write(arena.path("list"), list).unwrap();
        assert!(failure(&arena.run("--openings list"), 1).contains(message), "{message}");
    }
}

#[test]
fn engines_may_need_passes_or_refuse_them() {
    for fault in ["needs-passes 0", "no-passes 0"] {
        let arena = Arena::against_real(mock("gtp", fault));
        // Black must pass at once after the first opening, and has passed within the second.
        fs::write(arena.path("list"), "d3c3b3b2f5a3a1c1\nd3c3b3b2f5a3a1c1e3\n").unwrap();
        let (games, _) = arena.play("--openings list --games 4");
        assert!(games.iter().all(|game| game["ending"] == "finished"), "{fault}: {games:?}");
        assert!(arena.read("wire.log").matches("play black pass").count() >= 4);
    }
}

#[test]
fn each_engine_is_told_its_own_limits_and_no_others() {
    let wire = |protocol: &str, limit: &str| {
        let arena = Arena::against_real(mock(protocol, "none 0") + limit);
        let (games, _) = arena.play("--games 2 --depth 1");
        assert!(games.iter().all(|game| game["ending"] == "finished"));
        arena.read("wire.log")
    };
    let text = wire("nboard", "");
    assert!(text.contains("set depth 1") && !text.contains("TI["));
    let text = wire("nboard", ",clock=90+0.5");
    assert!(!text.contains("set depth") && text.contains("TI[01:30/0.5]"), "{text}");
    assert!(!wire("gtp", "").contains("time_"));
    let text = wire("gtp", ",clock=90+2");
    assert!(text.contains("time_settings 90") && text.contains("time_left white 90"), "{text}");
}

#[test]
fn three_engines_play_a_round_robin_or_a_gauntlet() {
    let arena = Arena::new(&[engine("A", "nboard"), engine("B", "gtp"), engine("B", "nboard")]);
    let pairings = |flags: &str| {
        let (games, summary) = arena.play(flags);
        assert_eq!(summary["games"], 4);
        Value::from_iter(games.iter().step_by(2).map(|game| json!([game["black"], game["white"]])))
    };
    assert_eq!(pairings("--games 2"), json!([["A", "B"], ["A", "B-3"], ["B", "B-3"]]));
    assert_eq!(pairings("--games 2 --gauntlet"), json!([["A", "B"], ["A", "B-3"]]));
}

#[test]
fn several_engines_end_with_a_crosstable_and_the_list_that_rate_gives() {
    let arena = Arena::new(&[engine("A", "nboard") + ",depth=4", engine("B", "gtp"), mock("nboard", "illegal 1")]);
    let (_, summary) = arena.play("--games 4 --out run");
    let rated = json_lines(&arena.outflank("rate run/games.ggf --json").output().unwrap().stdout);
    assert_eq!((rated.len(), &summary["ratings"]), (3, &json!(rated)));
    assert!(rated[2]["name"] == "Mock" && rated[2]["score"] == 0.0 && rated[2]["provisional"] == true, "{rated:?}");
    let last = json!({"name": "Mock", "opponent": rated[1]["name"], "games": 4, "score": 0.0, "wins": 0, "draws": 0, "losses": 4});
    assert_eq!(summary["crosstable"][5], last);
    let table = String::from_utf8(arena.outflank("match report run").output().unwrap().stdout).unwrap();
    assert!(table.lines().any(|line| line.split_whitespace().eq(["3", "Mock", "0/4", "0/4", "-"])), "{table}");
}

#[test]
fn engines_may_speak_the_edax_console_or_xboard() {
    let arena = Arena::new(&[engine("Console", "edax"), engine("Board", "xboard")]);
    fs::write(arena.path("list"), format!("d3c3b3b2f5a3a1c1\nd3c3b3b2f5a3a1c1e3\n{STUCK}\n{SEVEN}\n")).unwrap();
    for (limit, folder) in [("--depth 4", "a"), ("--clock 90+0.5", "b"), ("--time 60", "c")] {
        let (games, _) = arena.play(&format!("--openings list --games 8 {limit} --out {folder} --log {folder}"));
        assert!(games.iter().all(|game| game["ending"] == "finished"), "{games:?}");
    }
    // Both solve the last opening, which is a draw, and say so.
    assert_eq!(arena.read("a/games.ggf").lines().skip(6).filter(|game| game.contains("W[b7/0.00/")).count(), 2);
    for (log, limit) in [
        ("a/1-Console/start.log", "> level 4"),
        ("b/1-Console/start.log", "> game-time 90"),
        ("c/1-Console/start.log", "> move-time 60"),
        ("a/2-Board/game-1.log", "> sd 4"),
        ("b/2-Board/game-1.log", "> level 0 1:30 0.5"),
        ("b/2-Board/game-1.log", "> time 9000"),
        ("c/2-Board/game-1.log", "> st 60"),
    ] {
        assert!(arena.read(log).contains(limit), "{log} lacks {limit}");
    }
}

#[test]
fn the_log_has_each_engines_dialogue_game_by_game() {
    let arena = Arena::new(&[mock("nboard", "exit game2"), engine("../b", "gtp")]);
    let (games, _) = arena.play("--games 2 --log logs");
    let log = arena.read("logs/2----b/game-1.log");
    assert!(log.lines().next().unwrap().ends_with("Z game 1: Mock (Black) against ../b (White)"), "{log}");
    let lines = Vec::from_iter(log.lines().skip(1).map(|line| line.trim_start().split_once(' ').unwrap()));
    assert!(lines.iter().map(|(time, _)| time.parse::<f64>().unwrap()).is_sorted());
    let answers = lines.windows(2).filter(|pair| pair[0].1 == "> genmove white").map(|pair| pair[1].1.to_lowercase());
    let game = replayed(&games[0]);
    let own = game.plies()[8..].iter().filter(|ply| ply.before.side_to_move() == Color::White);
    assert!(answers.eq(own.filter_map(|ply| Some(format!("< = {}", ply.played.square()?)))), "{log}");
    assert!(arena.read("logs/1-Mock/game-2.log").contains("# last output: out of cheese"));
    assert!(arena.read("logs/1-Mock/start.log").contains("> nboard 2"));
}

#[test]
fn an_sprt_stops_the_match_and_it_stays_stopped() {
    let arena = Arena::against_real(mock("nboard", "illegal 1"));
    let flags = "--sprt -100,200 --concurrency 2 --out run";
    let (games, summary) = arena.play(flags);
    assert!(summary["verdict"] == "H0" && summary["llr"].as_f64().unwrap() < -2.94, "{summary}");
    assert!(games.len() < 40 && games.len().is_multiple_of(2));
    assert!(arena.play(flags).0.is_empty());
}

#[test]
fn bad_usage_exits_with_two() {
    assert!(failure(&Arena::new(&[engine("A", "gtp")]).run(""), 2).contains("two engines"));
    assert!(failure(&Arena::against_real(engine("A", "gtp") + ",depth=3").run(""), 2).contains("GTP cannot"));
    for flags in ["--games 0", "--sprt 5,0", "--clock 1 --time 1", "--shard 3/2", "--concurrency 0"] {
        failure(&Arena::against_real(engine("A", "gtp")).run(flags), 2);
    }
}

#[test]
fn generated_openings_repeat_with_their_seed() {
    let arena = Arena::new(&[]);
    let list = || arena.outflank("match openings --count 5 --moves 6 --depth 2 --seed 3").output().unwrap().stdout;
    let text = String::from_utf8(list()).unwrap();
    let lengths: Vec<usize> = text.lines().skip(1).map(|line| line.parse::<Game>().unwrap().plies().len()).collect();
    assert_eq!((lengths, text.into_bytes()), (vec![6; 5], list()));
}
