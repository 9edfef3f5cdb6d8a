//! Games in JSON: finds where a value ends, and the games of Othello Quest or Egaroucid within it.

use std::collections::VecDeque;

use serde::Deserialize;
use serde_json::Value;

use super::clues::Clues;
use super::cursor::Cursor;
use super::parser::Parser;
use super::quest::QuestGame;
use super::request::Request;
use super::{MAX_RECORD, Record, RecordError, egaroucid};

/// The games of one value that are still to be yielded.
#[derive(Default)]
pub(super) struct Json(VecDeque<Result<Record, RecordError>>);

/// What follows the `5:::` that a socket log puts before a message.
fn after_frame(line: &str) -> Option<&str> {
    let (kind, rest) = line.split_at_checked(1)?;
    let (id, rest) = rest.strip_prefix(':')?.split_once(':')?;
    let is_frame = kind.parse::<u8>().is_ok() && id.chars().all(|symbol| symbol.is_ascii_digit() || symbol == '+');
    is_frame
        .then(|| rest.split_once(':').map_or(rest, |(_, message)| message))
        .filter(|it| it.is_empty() || id.is_empty() || it.starts_with('{'))
}

impl Parser for Json {
    fn claims_line(clues: &Clues) -> bool {
        let line = clues.line.trim();
        let object = line.strip_prefix('[').map_or(line, str::trim_start);
        let is_object =
            object.strip_prefix('{').map(str::trim_start).is_some_and(|it| it.is_empty() || it.starts_with('"'));
        is_object || line == "[" || after_frame(line).is_some()
    }

    fn read(&mut self, cursor: &mut Cursor) -> Result<Option<Record>, RecordError> {
        if self.0.is_empty() {
            let message = after_frame(cursor.rest().trim_start()).map(str::len);
            cursor.advance(message.map_or(0, |length| cursor.rest().len() - length));
            let text = take_value(cursor)?;
            match serde_json::from_str::<QuestGame>(&text) {
                Ok(game) => return game.into_record().map(Some),
                Err(error) => {
                    if let Some(request) = Request::parse(&text).filter(|_| message.is_none()) {
                        return Err(RecordError::Request(Box::new(request)));
                    }
                    let value = serde_json::from_str(&text);
                    value.iter().for_each(|value| self.collect(value));
                    // A log has other messages between the games.
                    if self.0.is_empty() && !(message.is_some() && (value.is_ok() || !text.starts_with('{'))) {
                        return Err(RecordError::Json(value.err().unwrap_or(error)));
                    }
                }
            }
        }
        self.0.pop_front().transpose()
    }

    fn resume(&mut self, _: &mut Cursor) -> Result<bool, RecordError> {
        Ok(!self.0.is_empty())
    }
}

impl Json {
    /// Finds the games at any depth, which `serde_json` has limited to 128.
    fn collect(&mut self, value: &Value) {
        match value {
            Value::Object(_) if value["position"].get("moves").is_some() => {
                self.0.push_back(
                    QuestGame::deserialize(value).map_err(RecordError::Json).and_then(QuestGame::into_record),
                );
            }
            Value::Object(fields) if egaroucid::is_game(fields) => self.0.push_back(egaroucid::read(fields)),
            Value::Object(fields) => fields.values().for_each(|value| self.collect(value)),
            Value::Array(values) => values.iter().for_each(|value| self.collect(value)),
            _ => {}
        }
    }
}

/// Takes lines until the brackets balance or, outside a list, until another object starts in the first column.
fn take_value(cursor: &mut Cursor) -> Result<String, RecordError> {
    let (mut text, mut depth) = (String::new(), 0i64);
    while cursor.load()? && (text.is_empty() || text.starts_with('[') || !cursor.rest().starts_with("{\"")) {
        let (mut in_string, mut escaped) = (false, false);
        for symbol in cursor.rest().chars() {
            match symbol {
                '"' if !escaped => in_string = !in_string,
                '{' | '[' if !in_string => depth += 1,
                '}' | ']' if !in_string => depth -= 1,
                _ => {}
            }
            escaped = symbol == '\\' && !escaped;
        }
        if text.len() <= MAX_RECORD {
            text.extend([cursor.rest(), "\n"]);
        }
        cursor.take_line()?;
        if depth <= 0 || in_string {
            break;
        }
    }
    if text.len() > MAX_RECORD { Err(RecordError::TooLong) } else { Ok(text) }
}
