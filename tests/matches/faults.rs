//! Engines that crash, hang, flood, cheat and dawdle.

use serde_json::{Value, json};

use crate::{Arena, failure, mock};

fn endings(games: &[Value]) -> Vec<&str> {
    games.iter().map(|game| game["ending"].as_str().unwrap()).collect()
}

/// Plays a pair in which the mock must forfeit both games.
fn assert_forfeits(protocol: &str, fault: &str, limit: &str, reason: &str) {
    let arena = Arena::against_real(mock(protocol, fault) + limit);
    let (games, summary) = arena.play("--games 2 --out run");
    for game in &games {
        assert!(game["reason"].as_str().is_some_and(|text| text.contains(reason)), "{protocol} {fault}: {game}");
    }
    assert_eq!(arena.read("run/games.ggf").matches(reason).count(), 2);
    assert_eq!([&summary["engines"][0]["forfeits"], &summary["engines"][1]["forfeits"]], [2, 0]);
    assert_eq!([&summary["score"], &summary["elo"]], [&json!(0.0), &Value::Null]);
    // The records of forfeits are still games that can be read.
    let transcripts = arena.outflank("convert run/games.ggf --to transcript").output().unwrap();
    let moves: String = games.iter().map(|game| format!("{}\n", game["moves"].as_str().unwrap())).collect();
    assert_eq!(String::from_utf8_lossy(&transcripts.stdout), moves);
    arena.assert_no_survivors();
}

#[test]
fn a_dead_engine_forfeits_at_once_with_no_clock_set() {
    assert_forfeits("nboard", "exit 3", "", "exited");
    assert_forfeits("gtp", "exit 3", "", "out of cheese");
}

#[test]
fn an_illegal_move_forfeits() {
    assert_forfeits("nboard", "illegal 2", "", "d4 is already taken");
    assert_forfeits("gtp", "pass 1", "", "may not pass");
    assert_forfeits("gtp", "nonsense 1", "", "is not a square");
}

#[test]
fn an_engine_that_wants_a_depth_is_not_waited_for() {
    assert_forfeits("nboard", "no-depth 1", "", "Must pick a depth");
}

#[test]
fn a_flood_forfeits() {
    assert_forfeits("nboard", "flood 2", "", "flooded");
    assert_forfeits("gtp", "endless-line 2", "", "flooded");
}

#[test]
fn overstepping_the_time_forfeits() {
    assert_forfeits("nboard", "hang 1", ",time=0.05", "overstepped its time");
    // Each move is within the margin, but their sum is not.
    assert_forfeits("gtp", "slow 0.1", ",clock=0.2", "overstepped its time");
}

#[test]
fn a_silent_engine_loses_one_game_and_is_restarted() {
    let arena = Arena::against_real(mock("nboard", "hang game2"));
    let (games, summary) = arena.play("--games 4 --timeout 4 --out run");
    assert_eq!(endings(&games), ["finished", "timeout", "finished", "finished"]);
    assert_eq!((&games[1]["white"], &games[1]["discs"]), (&json!("Mock"), &json!(64)));
    assert_eq!(summary["engines"][0]["forfeits"], 1);
    assert_eq!(arena.read("run/games.ggf").lines().count(), 4);
    arena.assert_no_survivors();
}

#[test]
fn resigning_loses_and_much_standard_error_does_not() {
    let (games, summary) = Arena::against_real(mock("gtp", "resign 1")).play("--games 2");
    assert_eq!(endings(&games), ["resignation", "finished"]);
    assert_eq!((&games[0]["discs"], &summary["engines"][0]["forfeits"]), (&json!(-64), &json!(0)));
    let (games, _) = Arena::against_real(mock("gtp", "chatter 1")).play("--games 2");
    assert_eq!(endings(&games), ["finished"; 2]);
}

#[test]
fn an_engine_that_cannot_start_stops_the_match_before_its_first_game() {
    for (engine, flags, expected) in [
        ("cmd=./no-such-engine --fast", "", ["could not be started", "./no-such-engine --fast"]),
        ("cmd=sh -c 'echo no $0 >&2; exit 3' weights", "--concurrency 2", ["exit status: 3", "no weights"]),
        ("cmd=cat,protocol=gtp", "--timeout 0.5", ["timed out", "command: cat"]),
    ] {
        let mut arena = Arena::against_real(engine.to_owned());
        let output = arena.run(&format!("--out run {flags}"));
        let message = failure(&output, 1);
        assert!(expected.iter().all(|part| message.contains(part)) && output.stdout.is_empty(), "{message}");
        // The folder is still free for the corrected command.
        arena.engines[0] = mock("nboard", "none 0");
        assert_eq!(arena.play("--out run --games 2").1["games"], 2);
    }
}
