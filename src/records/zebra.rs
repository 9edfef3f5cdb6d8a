//! A board on one line and its side to move on another, as in Zebra's `current.gam`.

use super::clues::{Clues, is_separator, split_board};
use super::cursor::Cursor;
use super::parser::Parser;
use super::{Record, RecordError, caption, oneline};
use crate::board::{Bitboard, ParseError};

#[derive(Default)]
pub(super) struct Zebra {
    /// The mover was named below the board, and Zebra writes a line of prose below that.
    has_trailer: bool,
}

impl Parser for Zebra {
    fn claims_line(clues: &Clues) -> bool {
        clues.after_board.is_some_and(|rest| rest.chars().all(is_separator))
    }

    fn read(&mut self, cursor: &mut Cursor) -> Result<Option<Record>, RecordError> {
        let squares = cursor.take_with(|text| split_board(text).map_or(text, |(squares, _)| squares).to_owned());
        let mover = |text: &str| caption::mover(text, Bitboard(!0));
        let mut side = cursor.captions.last().and_then(|above| mover(&above.text));
        if side.is_some() {
            cursor.captions.pop();
        } else if cursor.load_ready()? && cursor.shape().is_none() {
            side = mover(cursor.rest());
            self.has_trailer = side.inspect(|_| cursor.take()).is_some();
        }
        Ok(Some(oneline::with_mover(&squares, side.ok_or(ParseError::Length(64))?.color(false))?.into()))
    }

    fn resume(&mut self, cursor: &mut Cursor) -> Result<bool, RecordError> {
        if self.has_trailer && cursor.load_content()? && cursor.shape().is_none() {
            cursor.take_line()?;
        }
        Ok(false)
    }
}
