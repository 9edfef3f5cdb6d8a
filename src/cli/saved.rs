//! The JSON that one command prints and another reads: a set of puzzles, or a player's report.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::Context;
use serde::de::DeserializeOwned;
use serde_json::{Deserializer, Value};

use crate::records::whole_text;

/// A report takes about a kilobyte for each habit, and a puzzle half that.
const MOST_BYTES: u64 = 64 << 20;

/// The objects in a file that have the field `key`, or `None` if this is no such file. Other objects are the errors that
/// were printed among them.
pub(super) fn read<T: DeserializeOwned>(path: &Path, key: &str) -> anyhow::Result<Option<Vec<T>>> {
    let mut bytes = Vec::new();
    // Whatever cannot be read is left for the reader of records to explain.
    let is_read = path.is_file() && File::open(path).and_then(|it| it.take(MOST_BYTES).read_to_end(&mut bytes)).is_ok();
    let text = whole_text(&bytes)?;
    if !(is_read && text.trim_start().starts_with('{') && text.contains(&format!("\"{key}\""))) {
        return Ok(None);
    }
    let objects = Deserializer::from_str(&text).into_iter::<Value>();
    let wanted = objects.filter(|object| object.as_ref().map_or(true, |object| object.get(key).is_some()));
    let parsed: Result<Vec<T>, _> = wanted.map(|object| serde_json::from_value(object?)).collect();
    parsed.map(Some).with_context(|| format!("cannot read {}", path.display()))
}
