//! The text that Edax's `book export` writes: `BOARD X,LEVEL,MOVE,SCORE`. The move is advice, and was not played.

use super::clues::{Clues, is_separator, split_board};
use super::cursor::Cursor;
use super::parser::Parser;
use super::{Record, RecordError, oneline};
use crate::board::{Color, Move};

#[derive(Default)]
pub(super) struct EdaxBook;

/// The side to move, if it and the three other fields are all that follows the board.
fn mover(after_board: &str) -> Option<Color> {
    let mut fields = after_board.split(is_separator).filter(|field| !field.is_empty());
    let side = fields.next()?.parse().ok()?;
    fields.next()?.parse::<u8>().ok()?;
    fields.next()?.parse::<Move>().ok()?;
    fields.next()?.parse::<i8>().ok()?;
    fields.next().is_none().then_some(side)
}

impl Parser for EdaxBook {
    fn claims_line(clues: &Clues) -> bool {
        clues.after_board.and_then(mover).is_some()
    }

    fn read(&mut self, cursor: &mut Cursor) -> Result<Option<Record>, RecordError> {
        cursor.take_with(|text| {
            let (squares, rest) = split_board(text).unwrap_or_default();
            Ok(Some(oneline::with_mover(squares, mover(rest).unwrap_or(Color::Black))?.into()))
        })
    }
}
