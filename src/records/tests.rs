//! The reader and the writers, from the outside.

mod damage;
mod round_trip;
mod spellings;

use super::{Reader, Record};

const SEVEN: &str = "OXXXXXXXOOXXOOX-OOOXXXO-OXOXXXOOOXXXXXOOOXXXXXOOO--XXXXOO--XXX-X O";
/// Black must pass before e3.
const PASSING: &str = "d3c3b3b2f5a3a1c1e3";
/// Black wins 13-0.
const WIPE_OUT: &str = "d3c3b3d2e1d6d7e3f4";

/// Every record of an input that must be sound.
#[track_caller]
fn records(input: impl AsRef<[u8]>) -> Vec<Record> {
    let read: Result<_, _> = Reader::new(input.as_ref()).map(|entry| entry.record).collect();
    read.unwrap_or_else(|error| panic!("{error} in {:?}", String::from_utf8_lossy(input.as_ref())))
}

/// Each entry as its line with its transcript or its error.
fn outline(input: impl AsRef<[u8]>) -> Vec<String> {
    let text = |record: Result<Record, _>| record.map_or_else(|error| format!("{error}"), |it| it.game.to_string());
    Reader::new(input.as_ref()).map(|entry| format!("{} {}", entry.origin.line, text(entry.record))).collect()
}

/// The rows of [`SEVEN`], each through `draw` with its number.
fn diagram(draw: impl Fn(usize, &str) -> String) -> String {
    (0..8).map(|row| draw(row + 1, &SEVEN[8 * row..8 * row + 8]) + "\n").collect()
}

fn spaced(row: &str, gap: &str) -> String {
    row.chars().map(String::from).collect::<Vec<_>>().join(gap)
}
