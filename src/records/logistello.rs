//! Logistello's `.gam`: a game on one line, with a sign before each move for its colour.

use super::clues::{Clues, first_square};
use super::cursor::Cursor;
use super::parser::Parser;
use super::{Annotation, Record, RecordError, Verdict};
use crate::board::{Color, Move, ParseError, Termination};

#[derive(Default)]
pub(super) struct Logistello;

impl Parser for Logistello {
    fn claims_line(clues: &Clues) -> bool {
        clues.text.strip_prefix('+').and_then(first_square).is_some()
    }

    fn read(&mut self, cursor: &mut Cursor) -> Result<Option<Record>, RecordError> {
        cursor.take_with(parse).map(Some)
    }
}

/// Reads `+d3-c3+c4: -04 10`. The number after the colon is Black's plain disc difference.
fn parse(text: &str) -> Result<Record, RecordError> {
    let (mut moves, result) = text.split_once(':').unwrap_or((text, ""));
    let mut record = Record::default();
    while !moves.is_empty() {
        let signed = [('+', Color::Black), ('-', Color::White)]
            .into_iter()
            .find_map(|(sign, color)| Some((color, Move::parse_prefix(moves.strip_prefix(sign)?)?)));
        let (color, (played, rest)) = signed.ok_or_else(|| ParseError::Move(moves.chars().take(3).collect()))?;
        record.play(color, played, Annotation::default())?;
        moves = rest.trim_start();
    }
    if let Some(lead) = result.split_whitespace().next() {
        let lead = lead.parse().map_err(|_| RecordError::invalid("result", lead))?;
        record.details.stated = Some(Verdict::from_lead(lead, Termination::Finished));
    }
    Ok(record)
}
