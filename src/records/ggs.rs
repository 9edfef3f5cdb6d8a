//! Boards from the Generic Game Server: those that it draws during a match, and GGF's `[8 ROWS *]` pasted alone.

use super::clues::{Clues, WHOLE_BOARD, after, is_separator, mentions, unquoted};
use super::cursor::{Cursor, Shape};
use super::parser::Parser;
use super::record::known;
use super::typography::plain;
use super::{Details, Record, RecordError, grid};
use crate::board::Position;

/// Lines in one message. A `join` lists the moves so far between its two boards.
const MAX_LINES: usize = 256;

#[derive(Default)]
pub(super) struct Ggs;

impl Parser for Ggs {
    fn claims_line(clues: &Clues) -> bool {
        let is_header =
            after(clues.text, "/os:").is_some_and(|rest| mentions(rest, "join") || mentions(rest, "update"));
        is_header || is_status(clues.text) || clues.squares >= WHOLE_BOARD && sized_board(clues.text).is_some()
    }

    fn read(&mut self, cursor: &mut Cursor) -> Result<Option<Record>, RecordError> {
        let line = plain(cursor.rest()).into_owned();
        let Some((size, board)) = sized_board(unquoted(&line)) else { return read_message(cursor).map(Some) };
        cursor.take();
        RecordError::check_size(size)?;
        Ok(Some(board.replace(is_separator, "").parse::<Position>()?.into()))
    }
}

/// The size and the squares of `BO[8 ROWS *]`, of which the name or the brackets may be missing.
fn sized_board(text: &str) -> Option<(&str, &str)> {
    let value = after(text, "BO[").or(text.strip_prefix('['));
    let (size, board) =
        value.or(text.starts_with('8').then_some(text))?.trim_start().split_once([' ', '\t', ',', ';'])?;
    let is_size = size == "8" || value.is_some() && size.parse::<u8>().is_ok();
    is_size.then(|| (size, board.split(']').next().unwrap_or(board)))
}

/// Whether a line is one of those above a board: a move, the count of them, or a player and clock.
fn is_status(line: &str) -> bool {
    line.strip_prefix('|').is_some_and(|text| {
        let is_move = text.split_once(':').is_some_and(|(number, _)| number.trim().parse::<u8>().is_ok());
        (is_move || mentions(text, "move(s)") || player(text).is_some()) && !grid::is_row(line)
    })
}

/// The name and the symbol in `name (1720.0 *) clock`.
fn player(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.split_once('(')?;
    let (rating, symbol) = rest.split_once(')')?.0.trim().split_once(' ')?;
    rating.parse::<f32>().is_ok().then_some((name, symbol.trim()))
}

/// The last board of a message. One that joins a game in progress has the start first.
fn read_message(cursor: &mut Cursor) -> Result<Record, RecordError> {
    cursor.captions.retain(|caption| !caption.text.trim_start().starts_with(['|', '/']));
    let (start, mut details) = (cursor.start, Details::default());
    let (mut board, mut is_join, mut has_moves) = (None, false, false);
    for number in 0..MAX_LINES {
        let goes_on = board.is_none() || is_join && cursor.load_content_if(has_moves)?;
        if !goes_on || !cursor.load_content()? || number > 0 && !cursor.rest().trim_start().starts_with('|') {
            let position = board.unwrap_or_else(|| Err(RecordError::CutShort("the message has no board".into())))?;
            return Ok(Record { details, ..Record::from(position) });
        }
        if cursor.shape() == Some(Shape::Grid) {
            has_moves &= board.is_none();
            board = Some(grid::read(cursor));
            cursor.start = start;
            continue;
        }
        let text = cursor.rest().trim_start().trim_start_matches('|').trim_start();
        is_join |= number == 0 && mentions(text, "join") || mentions(text, "move(s)");
        has_moves |= mentions(text, "move(s)") && !text.starts_with('0');
        match player(text) {
            Some((name, "*")) => details.black = known(name),
            Some((name, _)) => details.white = known(name),
            None => {}
        }
        cursor.take_line()?;
    }
    Err(RecordError::TooMany(MAX_LINES, "lines"))
}
