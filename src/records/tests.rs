//! The reader and the writers, from the outside.

mod captions;
mod damage;
mod round_trip;
mod saved;
mod spellings;
mod variations;

use super::{InputFormat, Reader, Record};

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
    outline_as("", input)
}

/// The same, with `--format`.
fn outline_as(format: &str, input: impl AsRef<[u8]>) -> Vec<String> {
    let text = |record: Result<Record, _>| record.map_or_else(|error| format!("{error}"), |it| it.game.to_string());
    let reader = Reader::new(input.as_ref()).with_format(InputFormat::named(format));
    reader.map(|entry| format!("{} {}", entry.origin.line, text(entry.record))).collect()
}

/// Asserts that the only entry is an error that mentions `cause`.
#[track_caller]
fn refused(input: impl AsRef<[u8]>, cause: &str) {
    let found = outline(input);
    assert!(matches!(&found[..], [only] if only.contains(cause)), "{cause}: {found:?}");
}

/// The rows of [`SEVEN`], each through `draw` with its number.
fn diagram(draw: impl Fn(usize, &str) -> String) -> String {
    (0..8).map(|row| draw(row + 1, &SEVEN[8 * row..8 * row + 8]) + "\n").collect()
}

fn spaced(row: &str, gap: &str) -> String {
    row.chars().map(String::from).collect::<Vec<_>>().join(gap)
}

/// A text as editors and operating systems save it.
fn saved(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    let changed = [
        text.trim_end().to_owned(),
        text.replace('\n', "\r\n") + "\r\n",
        text.replace('\n', "\r"),
        text.replace('\n', " \n\n"),
        format!("\n\n{text}\n\n"),
        format!("Paris Open 2024, round 1\n{text}"),
        format!("My games\n========\n% a comment\n# another\n{text}"),
        format!("```text\n{text}\n```"),
        format!("\u{1b}[1m\n{text}\n\u{1b}[0m"),
        marked.clone(),
    ];
    let wide = [text, &marked].into_iter().skip(usize::from(!text.is_ascii())).flat_map(|text| {
        [u16::to_le_bytes, u16::to_be_bytes].map(|order| text.encode_utf16().flat_map(order).collect())
    });
    changed.map(String::into_bytes).into_iter().chain(wide).collect()
}
