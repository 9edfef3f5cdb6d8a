//! A game typed with a colour and a move on each line, as `BLACK, d3`.

use super::clues::{Clues, unquoted};
use super::cursor::Cursor;
use super::parser::Parser;
use super::typography::plain;
use super::{Annotation, Record, RecordError};
use crate::board::{Color, Move};

/// Lines in a game, which has at most 120 plies.
const MAX_LINES: usize = 128;

#[derive(Default)]
pub(super) struct MoveList {
    is_over: bool,
}

/// Reads a colour and a move, perhaps after a move number.
fn parse_turn(text: &str) -> Option<(Color, Result<Move, RecordError>)> {
    let text = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit() || ".)".contains(symbol));
    let mut words =
        text.split(|it: char| it.is_whitespace() || ",;:|=\"".contains(it)).filter(|it| !it.is_empty() && *it != "-");
    let color = words.next().filter(|word| word.len() <= 5)?.parse().ok()?;
    let word = words.next()?;
    let played = word.parse();
    let is_slip = matches!(word.as_bytes(), [letter, b'0'..=b'9'] if letter.is_ascii_alphabetic());
    ((played.is_ok() || is_slip) && words.next().is_none()).then(|| (color, played.map_err(RecordError::from)))
}

fn turn_at(cursor: &Cursor) -> Option<(Color, Result<Move, RecordError>)> {
    parse_turn(unquoted(&plain(cursor.rest())))
}

impl Parser for MoveList {
    fn claims_line(clues: &Clues) -> bool {
        clues.text.len() < 64 && parse_turn(clues.text).is_some()
    }

    /// A game ends with its last possible move, at any other line, or where Black opens another after an empty line.
    fn read(&mut self, cursor: &mut Cursor) -> Result<Option<Record>, RecordError> {
        let (mut record, mut fault, mut last_line) = (Record::default(), None, cursor.line());
        for _ in 0..MAX_LINES {
            self.is_over = record.game.is_over();
            let turn = if !self.is_over && cursor.load_content()? { turn_at(cursor) } else { None };
            let Some((color, played)) = turn else { return fault.map_or(Ok(Some(record)), Err) };
            let opens =
                played.as_ref().is_ok_and(|&it| Record::default().play(color, it, Annotation::default()).is_ok());
            let outcome = played.and_then(|played| record.play(color, played, Annotation::default()));
            if outcome.is_err() && opens && cursor.line() > last_line + 1 {
                return fault.map_or(Ok(Some(record)), Err);
            }
            (fault, last_line) = (fault.or(outcome.err()), cursor.line());
            cursor.take();
        }
        Err(fault.unwrap_or(RecordError::TooMany(MAX_LINES, "lines")))
    }

    fn resume(&mut self, cursor: &mut Cursor) -> Result<bool, RecordError> {
        while self.is_over && cursor.load_content()? && matches!(turn_at(cursor), Some((_, Ok(Move::Pass)))) {
            cursor.take();
        }
        Ok(false)
    }
}
