//! FEN, as XBoard and Edax use it: row 8 first, `p` for Black, `P` for White and a digit for a run of empty squares.

use super::clues::{Clues, squares_in};
use super::cursor::Cursor;
use super::parser::Parser;
use super::{Record, RecordError};
use crate::board::{Color, Position, Square};

#[derive(Default)]
pub(super) struct Fen;

impl Parser for Fen {
    fn claims_line(clues: &Clues) -> bool {
        looks_like(clues.text)
    }

    fn read(&mut self, cursor: &mut Cursor) -> Result<Option<Record>, RecordError> {
        Ok(Some(cursor.take_with(parse)?.into()))
    }
}

pub(super) fn looks_like(text: &str) -> bool {
    let rows = text.contains('/').then(|| text.split_whitespace().next()).flatten().unwrap_or("");
    let has_rows = rows.matches('/').count() >= 4 && rows.contains(['p', 'P', '8']);
    has_rows && !rows.contains(['-', '.', ':']) && squares_in(rows).count() < 4
}

/// Reads the board and the side to move. The other fields mean nothing in Othello.
pub(crate) fn parse(text: &str) -> Result<Position, RecordError> {
    let mut fields = text.split_whitespace();
    let rows = fields.next().unwrap_or("");
    if rows.split('/').count() != 8 {
        return Err(RecordError::invalid("FEN board, which has 8 rows", rows));
    }
    let mut squares = String::new();
    for row in rows.rsplit('/') {
        let runs = row.chars().take(9).map(|symbol| match symbol {
            'p' => Some("X"),
            'P' => Some("O"),
            _ => "--------".get(..symbol.to_digit(10)? as usize),
        });
        let expanded = runs.collect::<Option<String>>().filter(|expanded| expanded.len() == 8);
        squares += &expanded.ok_or_else(|| RecordError::invalid("FEN row of 8 squares", row))?;
    }
    let mover = fields.next().ok_or_else(|| RecordError::CutShort("the FEN has no side to move (b or w)".into()))?;
    squares.push(mover.parse::<Color>()?.symbol());
    Ok(squares.parse()?)
}

pub(crate) fn write(position: Position) -> String {
    let row = |row: usize| {
        let discs = (0..8).filter_map(|column| Square::new(column, row)).map(|square| position.disc(square));
        let text: String =
            discs.map(|disc| disc.map_or('1', |it| if it == Color::Black { 'p' } else { 'P' })).collect();
        (2..=8).rev().fold(text, |text, run| text.replace(&"1".repeat(run), &run.to_string()))
    };
    let mover = if position.side_to_move() == Color::Black { 'b' } else { 'w' };
    format!("{} {mover} - - 0 1", (0..8).rev().map(row).collect::<Vec<_>>().join("/"))
}
