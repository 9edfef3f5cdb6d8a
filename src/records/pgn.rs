//! PGN, and numbered moves pasted without their tags.

mod movetext;
mod writer;

use std::io;

use super::clues::{Clues, first_square, looks_like_moves, squares_in, unquoted};
use super::cursor::{Cursor, Shape};
use super::parser::Parser;
use super::record::known;
use super::tag::{is_tag, split_tag};
use super::variations::Builder;
use super::{MAX_RECORD, Record, RecordError, fen, ggf};
use crate::board::{Color, Game, Position, TimeControl};
use movetext::{Movetext, parse_result};
pub(super) use writer::write;

const TEXTS: [&str; 8] = ["event", "site", "date", "black", "white", "blackelo", "whiteelo", "comment"];

/// A game that starts with its tags.
#[derive(Default)]
pub(super) struct Tagged;

impl Parser for Tagged {
    fn claims_line(clues: &Clues) -> bool {
        is_tag(unquoted(clues.line))
    }

    fn read(&mut self, cursor: &mut Cursor) -> Result<Option<Record>, RecordError> {
        read(cursor, true).map(Some)
    }

    fn resume(&mut self, cursor: &mut Cursor) -> Result<bool, RecordError> {
        skip_trailer(cursor)?;
        Ok(false)
    }
}

/// A game that starts with its first move number, perhaps after a label.
#[derive(Default)]
pub(super) struct Numbered;

impl Parser for Numbered {
    fn claims_line(clues: &Clues) -> bool {
        let starts = clues.is_named || leading_number(clues.text) == Some(1);
        starts && looks_like_moves(clues.text) || label_length(clues.line).is_some()
    }

    fn read(&mut self, cursor: &mut Cursor) -> Result<Option<Record>, RecordError> {
        if let Some(length) = label_length(cursor.rest()) {
            cursor.advance(length);
            cursor.pass_over();
        }
        read(cursor, false).map(Some)
    }

    fn resume(&mut self, cursor: &mut Cursor) -> Result<bool, RecordError> {
        Tagged.resume(cursor)
    }
}

/// The bytes before the first move number in a line such as `Moves: 1. f5 d6`.
fn label_length(line: &str) -> Option<usize> {
    let (before, moves) = line.split_once('.')?;
    let label = before.strip_suffix('1').filter(|it| !it.ends_with(|symbol: char| symbol.is_ascii_alphanumeric()))?;
    let is_label = label.contains(char::is_alphabetic) && squares_in(label).next().is_none();
    let opens = |square| Position::START.play(square).is_ok();
    (is_label && first_square(moves.trim_start()).is_some_and(opens)).then_some(label.len())
}

/// The move number that a line starts with.
fn leading_number(line: &str) -> Option<usize> {
    let line = unquoted(line);
    let (number, rest) = line.split_at(line.find(|symbol: char| !symbol.is_ascii_digit())?);
    number.parse().ok().filter(|_| rest.starts_with(['.', ')', ':', ' ', '\t']))
}

/// Reads the game at the cursor. It ends with its last possible move, its result, or the next record.
fn read(cursor: &mut Cursor, tagged: bool) -> Result<Record, RecordError> {
    let (mut record, mut size) = (Record::default(), 0);
    let mut list = List { is_possible: !tagged && cursor.format.is_none(), ..List::default() };
    let fault = read_tags(cursor, &mut record, &mut size)?;
    let mut moves = Movetext::after(std::mem::take(&mut record.game));
    (moves.fault, moves.informal) = (fault, !tagged);
    moves.tree = cursor.keeps_variations.then(|| Builder::new(moves.game.start()));
    let mut first = !tagged;
    while cursor.load()? {
        let line = cursor.rest();
        let is_blank = line.trim().is_empty();
        let ends = is_tag(line) || !moves.is_nested() && is_past_the_moves(&moves, cursor);
        let is_named = cursor.format.is_some();
        if !first && !is_blank && (ends || !tagged && !moves.is_nested() && !continues(&moves, line, is_named)) {
            list.is_likely |= list.is_possible && list.has_next(line);
            break;
        }
        if list.is_possible && !is_blank {
            list.add(line);
        }
        first = false;
        size += line.len() + usize::from(cursor.is_cut());
        if size > MAX_RECORD {
            moves.fault = Some(RecordError::TooLong);
        }
        let was_sound = moves.fault.is_none();
        moves.feed(line);
        if was_sound && cursor.line() > cursor.start {
            moves.fault = moves.fault.map(|cause| RecordError::OnLine { line: cursor.line(), cause: cause.into() });
        }
        cursor.take();
        // Variations and comments may follow the last move.
        let is_over = !is_blank && moves.fault.is_none() && moves.tree.is_none() && moves.game.is_over();
        if !moves.is_nested() && (moves.result.is_some() || is_over) {
            break;
        }
    }
    if moves.is_nested() {
        moves.fault.get_or_insert_with(|| RecordError::CutShort("a comment or a variation is not closed".into()));
    }
    if list.is_possible && list.is_likely && list.lines > 1 {
        moves.fault.get_or_insert(RecordError::OneGameOrMore);
    }
    if moves.has_remarks {
        cursor.pass_over();
    }
    record.details.stated = record.details.stated.or(moves.result.flatten());
    moves.fault.map_or(Ok(Record { game: moves.game, tree: moves.tree.and_then(Builder::finish), ..record }), Err)
}

/// Whether the line at the cursor is no more of this game. A comment may quote another record, or a link.
fn is_past_the_moves(moves: &Movetext, cursor: &Cursor) -> bool {
    let line = cursor.rest().trim();
    let is_movetext = |text: &str| text.chars().all(|it| it.is_ascii_alphanumeric() || " ().!?$".contains(it));
    let is_prose = |text: &str| !text.is_empty() && !text.starts_with('"');
    let has_comment = line.split_once('{').is_some_and(|(before, after)| is_movetext(before) && is_prose(after));
    let is_over = moves.tree.is_some() && moves.game.is_over() && !line.starts_with(['(', '{']);
    is_over || !has_comment && cursor.is_at_other_record()
}

/// The evidence that numbered lines which make one game are meant as a list of short ones.
#[derive(Default)]
struct List {
    lines: usize,
    /// Each line so far is a game by itself, under the next number.
    is_possible: bool,
    /// They are not written as pairs of moves, or the list goes on where the game cannot.
    is_likely: bool,
}

impl List {
    fn has_next(&self, line: &str) -> bool {
        leading_number(line) == Some(self.lines + 1) && looks_like_moves(line) && is_legal_after(Game::new(), line)
    }

    fn add(&mut self, line: &str) {
        self.is_possible = self.has_next(line);
        let is_run_together = line.split([' ', '\t', ',', '-']).any(|word| squares_in(word).count() > 1);
        let moves = squares_in(line).count();
        self.is_likely |= is_run_together || moves > 2 || self.lines == 0 && moves < 2;
        self.lines += 1;
    }
}

fn is_legal_after(game: Game, line: &str) -> bool {
    let mut trial = Movetext::after(game);
    trial.informal = true;
    trial.feed(line);
    trial.fault.is_none()
}

/// Whether `line` goes on with a game that has no tags, rather than being the next game of a list.
fn continues(moves: &Movetext, line: &str, is_named: bool) -> bool {
    let is_legal_after = |game: Game| is_legal_after(game, line);
    let counts = [moves.game.squares().count(), moves.game.plies().len()];
    let number = leading_number(line);
    let is_due = counts.iter().any(|count| number == Some(count + 1) || number == Some(count / 2 + 1));
    if looks_like_moves(line) && is_legal_after(Game::new()) {
        (is_due || is_named) && is_legal_after(moves.game.clone())
    } else {
        is_due || is_legal_after(moves.game.clone()) || moves.fault.is_some() && number > Some(1)
    }
}

/// Passes over the passes, result and comments that may follow the last move of a game.
fn skip_trailer(cursor: &mut Cursor) -> io::Result<()> {
    let nobody_can_move = Position::new(Default::default(), Color::Black);
    let mut trailer = Movetext::after(Game::from_position(nobody_can_move));
    while cursor.load_content()? {
        let line = cursor.rest();
        if is_tag(line) || !trailer.is_nested() && (cursor.is_at_other_record() || cursor.shape() == Some(Shape::Grid))
        {
            break;
        }
        trailer.feed(line);
        if trailer.fault.is_some() {
            break;
        }
        cursor.take();
        if trailer.has_remarks {
            cursor.pass_over();
        }
    }
    Ok(())
}

/// Reads tags until the moves start, or until a repeated name shows that the game had none. Returns the first fault.
fn read_tags(cursor: &mut Cursor, record: &mut Record, size: &mut usize) -> io::Result<Option<RecordError>> {
    let (mut seen, mut fault) = (std::collections::HashSet::new(), None);
    while cursor.load_content()? && cursor.rest().trim_start().starts_with('[') {
        let line = cursor.rest();
        let Some((name, value, rest)) = split_tag(line).filter(|_| *size <= MAX_RECORD) else {
            let is_long = cursor.is_cut() || *size > MAX_RECORD;
            fault.get_or_insert(if is_long { RecordError::TooLong } else { RecordError::invalid("PGN tag", line) });
            cursor.take_line()?;
            continue;
        };
        if !seen.insert(name.clone()) && matches!(name.as_str(), "event" | "black" | "white") {
            break;
        }
        let used = line.len() - rest.len();
        match apply_tag(record, &name, &value) {
            Ok(false) if known(&value).is_some_and(|value| value != "-") => cursor.pass_over(),
            outcome => fault = fault.or(outcome.err()),
        }
        *size += used;
        cursor.advance(used);
    }
    Ok(fault)
}

/// Returns whether the tag is one that is kept.
fn apply_tag(record: &mut Record, name: &str, value: &str) -> Result<bool, RecordError> {
    let details = &mut record.details;
    match name {
        "result" => details.stated = parse_result(value.trim()),
        "variant" => details.xot = value.trim().eq_ignore_ascii_case("xot"),
        "timecontrol" => details.time_control = parse_time_control(value),
        "size" | "boardsize" => RecordError::check_size(value)?,
        "fen" => record.game = Game::from_position(fen::parse(value)?),
        "blackrating" | "whiterating" => return apply_tag(record, &name.replace("rating", "elo"), value),
        _ => return Ok(details.set_text(TEXTS, name, value)),
    }
    Ok(true)
}

/// Reads `SECONDS` or `SECONDS+INCREMENT`.
fn parse_time_control(value: &str) -> Option<TimeControl> {
    let (main, increment) = value.split_once('+').unwrap_or((value, "0"));
    Some(TimeControl::new(ggf::parse_time(main)?, ggf::parse_time(increment)?))
}
