//! Egaroucid's training data: 64 squares, of which `X` is the mover's, and a score. The score is a label to learn, not
//! a proven answer, so it is not kept.

use super::clues::{Clues, is_separator, split_board};
use super::cursor::Cursor;
use super::parser::Parser;
use super::{Record, RecordError, oneline};
use crate::board::Color;

#[derive(Default)]
pub(super) struct Training;

impl Parser for Training {
    fn claims_line(clues: &Clues) -> bool {
        // Without a gap, the sign of the score could make up for a missing square.
        let score = clues.after_board.and_then(|rest| rest.strip_prefix(is_separator));
        score.is_some_and(|score| matches!(score.trim_matches(is_separator).parse(), Ok(-64..=64)))
    }

    fn read(&mut self, cursor: &mut Cursor) -> Result<Option<Record>, RecordError> {
        let parse = |text: &str| oneline::with_mover(split_board(text).unwrap_or_default().0, Color::Black);
        Ok(Some(cursor.take_with(parse)?.into()))
    }
}
