//! Resuming, shards and reports.

use std::fs;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::common::json_lines;
use crate::{Arena, engine, eventually, failure, mock, results};

/// Each game's number, players and opening.
fn fixtures(games: &[Value]) -> Vec<Value> {
    let fixture =
        |game: &Value| json!([game["game"], game["black"], game["white"], game["moves"].as_str().unwrap()[..16]]);
    games.iter().map(fixture).collect()
}

#[test]
fn an_interrupted_match_leaves_no_process_and_resumes_where_it_was() {
    for (signal, status) in [("-INT", Some(130)), ("-KILL", None)] {
        // The mock hangs in the fourth game, so the signal comes in the middle of a pair. Its handshake counts
        // as a game too.
        let arena = Arena::against_real(mock("gtp", "hang game5"));
        let mut running = arena.command("--games 6 --out run").stdout(Stdio::null()).spawn().unwrap();
        eventually("the mock to hang", || arena.read("pids").lines().count() == 2);
        assert!(failure(&arena.run("--games 6 --out run"), 1).contains("still running"));
        // Windows would let nobody else read a journal that was locked.
        assert!(fs::File::open(arena.path("run/journal.jsonl")).unwrap().try_lock().is_ok());
        assert!(Command::new("kill").args([signal, &running.id().to_string()]).status().unwrap().success());
        assert_eq!(running.wait().unwrap().code(), status);
        arena.assert_no_survivors();

        let before = arena.read("run/games.ggf");
        let (games, summary) = arena.play("--games 6 --out run");
        assert_eq!(games.iter().map(|game| &game["game"]).collect::<Vec<_>>(), [4, 5, 6]);
        assert_eq!([&summary["games"], &summary["engines"][0]["forfeits"]], [6, 0]);
        let after = arena.read("run/games.ggf");
        assert!(before.lines().count() == 3 && after.starts_with(&before) && after.lines().count() == 6);
    }
}

#[test]
fn files_cut_short_by_a_kill_are_repaired() {
    let arena = Arena::against_real(engine("A", "nboard"));
    let (_, summary) = arena.play("--games 2 --out run");
    let (journal, games) = (arena.read("run/journal.jsonl"), arena.read("run/games.ggf"));
    fs::write(arena.path("run/journal.jsonl"), format!("{journal}{{\"game\":3,")).unwrap();
    fs::write(arena.path("run/games.ggf"), &games[..games.len() - 100]).unwrap();
    assert_eq!(arena.play("--games 2 --out run"), (vec![], summary));
    assert_eq!(arena.read("run/games.ggf"), games);
    assert_eq!(arena.play("--games 4 --out run").1["games"], 4);
    assert_eq!(json_lines(arena.read("run/journal.jsonl").as_bytes()).len(), 4);

    fs::write(arena.path("run/journal.jsonl"), format!("{journal}rubbish\n")).unwrap();
    assert!(failure(&arena.run("--out run"), 1).contains("line 3"));
}

#[test]
fn a_different_match_is_refused() {
    let mut arena = Arena::against_real(engine("A", "nboard"));
    arena.play("--games 2 --out run");
    let games = arena.read("run/games.ggf");
    fs::write(arena.path("list"), "f5d6\n").unwrap();
    for (flags, difference) in
        [("--depth 2", "limits"), ("--seed 1", "seed"), ("--shard 1/2", "shard"), ("--openings list", "openings")]
    {
        assert!(failure(&arena.run(&format!("--out run {flags}")), 1).contains(difference), "{flags}");
    }
    arena.engines[0] = engine("B", "nboard");
    assert!(failure(&arena.run("--out run"), 1).contains("other engines"));
    assert_eq!(arena.read("run/games.ggf"), games);

    arena.play("--games 2 --out other");
    let report = |folders: &str| failure(&arena.outflank(&format!("match report {folders}")).output().unwrap(), 1);
    assert!(report("run other").contains("different match") && report("run nowhere").contains("no match"));

    fs::write(arena.path("games.ggf"), "somebody's games").unwrap();
    failure(&arena.run("--out ."), 1);
    assert_eq!(arena.read("games.ggf"), "somebody's games");
}

#[test]
fn the_page_has_every_game_once_and_keeps_names_as_text() {
    let arena = Arena::against_real(engine("<img src=x>\"", "nboard"));
    let (games, summary) = arena.play("--games 4 --out run --sprt 0,10");
    let report = |flags: &str| arena.outflank(&format!("match report run run --json {flags}")).output().unwrap();
    assert_eq!(results(&report("--html page.html")).1, summary);
    let page = arena.read("page.html");
    assert!(page.contains("&lt;img src=x&gt;&quot;") && !page.contains("<img") && !page.contains("NaN"));
    assert!(page.contains("<h2>SPRT</h2>") && page.matches("class=\"bound\"").count() == 2);
    let rows = Vec::from_iter(page.split("data-moves=\"").skip(1).map(|rest| rest.split('"').next().unwrap()));
    assert_eq!(rows.len(), 4);
    for (row, game) in rows.iter().zip(&games) {
        let moves: Vec<(usize, Vec<usize>, Option<f64>, Value)> = serde_json::from_str(row).unwrap();
        let mut discs = outflank::Position::START.to_string().into_bytes();
        moves.iter().for_each(|(side, squares, ..)| squares.iter().for_each(|&square| discs[square] = b"XO"[*side]));
        let end = game["moves"].as_str().unwrap().parse::<outflank::Game>().unwrap().position().to_string();
        assert_eq!(discs[..64], end.as_bytes()[..64]);
        // The last move's score is the result, for Black whoever played it.
        assert_eq!((moves[7].2, moves[8].2.is_some(), moves.last().unwrap().2), (None, true, game["discs"].as_f64()));
    }
    let journal = arena.read("run/journal.jsonl");
    assert!(!report("--html run/journal.jsonl").status.success() && arena.read("run/journal.jsonl") == journal);
}

#[test]
fn shards_play_the_whole_match_between_them_and_merge() {
    let arena = Arena::against_real(engine("A", "gtp"));
    let (whole, _) = arena.play("--games 10 --seed 5 --out whole");
    let (mut games, first) = arena.play("--games 10 --seed 5 --shard 1/2 --out one");
    let (more, second) = arena.play("--games 10 --seed 5 --shard 2/2 --out two --concurrency 2");
    games.extend(more);
    games.sort_by_key(|game| game["game"].as_u64());
    assert_eq!(fixtures(&games), fixtures(&whole));
    assert_ne!(fixtures(&arena.play("--games 2 --seed 6").0), fixtures(&whole[..2]));

    let (_, merged) = results(&arena.outflank("match report one two one --json").output().unwrap());
    assert_eq!([&first["games"], &second["games"], &merged["games"]], [6, 4, 10]);
    for field in (0..5).map(|points| format!("/pairs/{points}")).chain(["/engines/0/wins".to_owned()]) {
        let count = |summary: &Value| summary.pointer(&field).unwrap().as_u64().unwrap();
        assert_eq!(count(&merged), count(&first) + count(&second));
    }
    let table = arena.outflank("match report one two whole").output().unwrap().stdout;
    assert!(String::from_utf8_lossy(&table).contains("A against Real, 10 games"));
}
