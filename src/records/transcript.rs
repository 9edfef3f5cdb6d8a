//! A game as its moves, on one line or wrapped over several, with or without a label.

use super::clues::{Clues, first_square, looks_like_moves, squares_in, starts_with_move, unquoted};
use super::cursor::{Cursor, Shape};
use super::label::{self, Labelled};
use super::parser::Parser;
use super::typography::plain;
use super::{MAX_RECORD, Record, RecordError, caption, sensei};
use crate::board::{Game, Move, Position};

#[derive(Default)]
pub(super) struct Transcript {
    /// Where the last game stopped, if the line after it had not arrived.
    unfinished: Option<Position>,
    /// The line at the cursor could also have gone on with the game above.
    is_doubtful: bool,
}

impl Parser for Transcript {
    fn claims_line(clues: &Clues) -> bool {
        let text = clues.text;
        if starts_with_move(text) {
            return true;
        }
        let Some(parts) = Labelled::split(uncommented(text)) else {
            return looks_like_moves(text)
                || squares_in(unlabelled(text)).count() >= 3 && looks_like_moves(unlabelled(text));
        };
        let mut game = Game::new();
        let is_legal = game.play_transcript(&parts.moves.replace(['/', '|'], " ")).is_ok();
        if caption::is_remark(parts.before, parts.squares) {
            return is_legal && parts.squares > 1;
        }
        let is_game = parts.squares > 1 || parts.before.trim_end().ends_with([':', '=']);
        looks_like_moves(text) || parts.squares >= 4 || is_game && !game.plies().is_empty()
    }

    fn read(&mut self, cursor: &mut Cursor) -> Result<Option<Record>, RecordError> {
        if self.unfinished.take().is_some() {
            cursor.take();
            return Err(RecordError::Wrapped);
        }
        let mut record = self.read_moves(cursor);
        let mut unwanted = Record::default();
        let details = &mut record.as_mut().unwrap_or(&mut unwanted).details;
        if cursor
            .captions
            .pop_if(|above| details.black.is_none() && label::describe(&plain(&above.text), details))
            .is_some()
        {
            cursor.pass_over();
        }
        sensei::read_fields(cursor, details)?;
        record.map(Some)
    }

    fn resume(&mut self, cursor: &mut Cursor) -> Result<bool, RecordError> {
        if self.is_doubtful {
            return Ok(true);
        }
        if !cursor.load_content()? {
            return Ok(false);
        }
        // Fields that came too late on a pipe.
        sensei::read_fields(cursor, &mut Default::default())?;
        let is_legal = |start: Position| parse(start, unquoted(&plain(cursor.rest()))).is_ok();
        Ok(self
            .unfinished
            .is_some_and(|end| looks_like_moves(cursor.rest()) && is_legal(end) && !is_legal(Position::START)))
    }
}

impl Transcript {
    /// Reads a line, and each below it that goes on with its game and is not a game itself.
    pub(super) fn read_moves(&mut self, cursor: &mut Cursor) -> Result<Record, RecordError> {
        let was_doubtful = std::mem::take(&mut self.is_doubtful);
        let mut text = cursor.take_with(str::to_owned);
        let mut record = parse(Position::START, whole_moves(&text));
        let mut is_wrapped = false;
        loop {
            let is_cut = whole_moves(&text).len() < text.len();
            let is_open = text.ends_with('/') && text.len() < MAX_RECORD;
            let end = record.as_ref().ok().map(|record| record.game.position());
            if end.map_or(!is_open, |end| end.board().is_over()) {
                break;
            }
            if !cursor.load_content_if(is_open)? {
                self.unfinished = end;
                break;
            }
            let next = plain(cursor.rest());
            let next = unquoted(&next).trim_start_matches(['>', ' ']);
            let is_taken = first_square(next).zip(end).is_some_and(|(square, end)| end.disc(square).is_some());
            if is_taken && !is_open || !is_cut && !looks_like_moves(next) || cursor.is_cut() {
                break;
            }
            let joined = [text.trim_end_matches('='), if is_cut { "" } else { " " }, next].concat();
            let longer = parse(Position::START, whole_moves(&joined));
            let plies = |record: &Result<Record, _>| record.as_ref().map_or(0, |it| it.game.plies().len());
            let is_legal_alone = || parse(Position::START, next).is_ok();
            let is_damaged = || is_open && cursor.shape() == Some(Shape::Moves) && !is_legal_alone();
            if plies(&longer) <= plies(&record) && !is_damaged() {
                break;
            }
            let is_game = !is_wrapped && !is_cut && !is_open && is_legal_alone();
            let may_be_either =
                is_game && (!is_bare(&text) && is_bare(next) || longer.as_ref().is_ok_and(|it| it.game.is_over()));
            let is_ambiguous = cursor.format.is_none() && (was_doubtful && !is_game || may_be_either);
            if is_game && !is_ambiguous {
                self.is_doubtful = true;
                break;
            }
            cursor.take();
            if is_ambiguous {
                return Err(RecordError::OneGameOrMore);
            }
            (text, record, is_wrapped) = (joined, longer, true);
        }
        if cursor.passed_over.is_none() && !is_bare(&text) {
            cursor.pass_over();
        }
        if whole_moves(&text).len() < text.len() { parse(Position::START, &text) } else { record }
    }
}

/// `text` without the soft line break of a mail, or the first half of a move that the end of the line has cut.
fn whole_moves(text: &str) -> &str {
    let text = text.strip_suffix('=').unwrap_or(text);
    match text.as_bytes() {
        [.., b'1'..=b'8', b'a'..=b'h' | b'A'..=b'H'] => &text[..text.len() - 1],
        _ => text,
    }
}

/// Whether `text` has no word or comment beside its moves.
pub(super) fn is_bare(text: &str) -> bool {
    let is_word = |word: &str| word.len() > 1 && word.parse::<Move>().is_err() || !word.is_ascii();
    let is_short = text.as_bytes().windows(2).all(|pair| !pair[0].is_ascii_alphabetic() || pair[1].is_ascii_digit());
    !text.contains(['#', '%', '='])
        && (is_short && text.is_ascii() || !text.split(|it: char| !it.is_alphabetic()).any(is_word))
}

pub(super) fn opens_with_two_moves(text: &str) -> bool {
    let to_letter = |symbol: char| !symbol.is_alphabetic();
    let first = Move::parse_prefix(text.trim_start_matches(to_letter));
    first.is_some_and(|(_, rest)| first_square(rest.trim_start_matches(to_letter)).is_some())
}

/// `text` up to a comment. The sign in `Game #3` starts none.
fn uncommented(text: &str) -> &str {
    let is_comment = |&(offset, _): &(usize, &str)| squares_in(&text[..offset]).next().is_some();
    text.match_indices(['#', '%']).take(8).find(is_comment).map_or(text, |(offset, _)| &text[..offset])
}

/// What follows the first label of a line whose moves are too damaged to be found.
fn unlabelled(text: &str) -> &str {
    text.split_once([':', '=']).filter(|(label, _)| !looks_like_moves(label)).map_or(text, |(_, moves)| moves.trim())
}

/// Plays a transcript from `start`. A label or names may stand before or after it, and a comment may follow.
pub(super) fn parse(start: Position, text: &str) -> Result<Record, RecordError> {
    let mut record = Record::from(start);
    if record.game.play_transcript(text).is_ok() {
        return Ok(record);
    }
    let text = uncommented(text);
    let parts = Labelled::split(text);
    let moves = parts.as_ref().map_or_else(|| unlabelled(text), |parts| parts.moves);
    record = Record::from(start);
    record.game.play_transcript(&moves.replace(['/', '|'], " "))?;
    parts.inspect(|parts| parts.describe(&mut record.details));
    Ok(record)
}
