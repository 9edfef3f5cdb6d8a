//! `analyse`, `solve` and `perft`, through the real binary.

mod bad_input;
mod check;
#[path = "../common/mod.rs"]
mod common;
mod interface;
mod live;
mod requests;
mod search;

use outflank::{Game, Move, Position};
use serde_json::Value;

/// What a run printed, and its exit status.
#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    errors: String,
}

impl Run {
    fn of(command: &mut assert_cmd::Command) -> Self {
        let output = command.output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), out, errors }
    }

    fn json(&self) -> Vec<Value> {
        common::json_lines(self.out.as_bytes())
    }
}

fn run(arguments: &[&str], input: impl Into<Vec<u8>>) -> Run {
    Run::of(common::outflank().args(arguments).write_stdin(input))
}

/// The objects of a run with `--json`, which must succeed.
fn answers(arguments: &[&str], input: &str) -> Vec<Value> {
    let run = run(&[arguments, &["--json"]].concat(), input);
    assert_eq!(run.status, 0, "{arguments:?}: {run:?}");
    run.json()
}

/// The only object of a run whose input is among its arguments.
fn answer(arguments: &[&str]) -> Value {
    let [answer] = answers(arguments, "").try_into().unwrap();
    answer
}

/// One field of each object, as a JSON array.
fn column(objects: &[Value], field: &str) -> Value {
    objects.iter().map(|object| object[field].clone()).collect()
}

/// Every position of a game in order, passes and the end included.
fn positions(transcript: &str) -> Vec<Position> {
    let game: Game = transcript.parse().unwrap();
    game.plies().iter().map(|ply| ply.before).chain([game.position()]).collect()
}

fn one_a_line(positions: &[Position]) -> String {
    positions.iter().map(|position| format!("{position}\n")).collect()
}

/// Plays the expected line of an answer, which must be legal and start with its best move.
fn follow(answer: &Value) -> Position {
    assert_eq!(answer["best"], answer["pv"][0], "{answer}");
    let start: Position = answer["position"].as_str().unwrap().parse().unwrap();
    let moves = answer["pv"].as_array().unwrap().iter().map(|played| played.as_str().unwrap().parse::<Move>().unwrap());
    moves.fold(start, |position, played| position.play(played).unwrap_or_else(|error| panic!("{error}: {answer}")))
}
