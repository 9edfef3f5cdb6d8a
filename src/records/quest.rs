//! The JSON in which Othello Quest's server gives a game.

use super::cursor::Cursor;
use super::record::{known, play_next};
use super::{MAX_RECORD, Record, RecordError};
use crate::board::Move;

#[derive(serde::Deserialize)]
struct QuestGame {
    #[serde(default)]
    players: Vec<Player>,
    position: Moves,
}

#[derive(serde::Deserialize)]
struct Player {
    #[serde(default)]
    name: String,
}

#[derive(serde::Deserialize)]
struct Moves {
    moves: Vec<Turn>,
}

#[derive(serde::Deserialize)]
struct Turn {
    /// Absent when the player resigned.
    m: Option<String>,
}

pub(super) fn starts(line: &str) -> bool {
    line.trim_start().strip_prefix('{').map(str::trim_start).is_some_and(|it| it.is_empty() || it.starts_with('"'))
}

/// Reads the object at the cursor, which may be spread over many lines.
pub(super) fn read(cursor: &mut Cursor) -> Result<Record, RecordError> {
    let game: QuestGame = serde_json::from_str(&take_object(cursor)?).map_err(RecordError::Json)?;
    let mut record = Record::default();
    let mut names = game.players.iter().map(|player| known(&player.name));
    (record.details.black, record.details.white) = (names.next().flatten(), names.next().flatten());
    for played in game.position.moves.iter().map_while(|turn| turn.m.as_deref()) {
        play_next(&mut record.game, if played == "-" { Move::Pass } else { played.parse()? })?;
    }
    Ok(record)
}

/// Takes lines until the braces balance, or until another object starts in the first column.
fn take_object(cursor: &mut Cursor) -> Result<String, RecordError> {
    let (mut text, mut depth) = (String::new(), 0i64);
    while cursor.load()? && (text.is_empty() || !cursor.rest().starts_with("{\"")) {
        let (mut in_string, mut escaped) = (false, false);
        for symbol in cursor.rest().chars() {
            match symbol {
                '"' if !escaped => in_string = !in_string,
                '{' if !in_string => depth += 1,
                '}' if !in_string => depth -= 1,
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
