//! A board on one line, with OBF's answers or a transcript after it.

use super::clues::{Clues, PART_OF_BOARD, WHOLE_BOARD, is_gap, is_separator, looks_like_moves, squares_in};
use super::cursor::Cursor;
use super::parser::Parser;
use super::{Answer, Record, RecordError, grid, transcript};
use crate::board::{Color, Discs, Move, Position};

/// Edax's score for "no score".
const NO_SCORE: Discs = -127;

#[derive(Default)]
pub(super) struct OneLine;

impl Parser for OneLine {
    fn claims_line(clues: &Clues) -> bool {
        clues.squares >= WHOLE_BOARD
            || clues.squares >= PART_OF_BOARD && !grid::is_row(clues.line) && !grid::is_frame(clues.line)
    }

    fn read(&mut self, cursor: &mut Cursor) -> Result<Option<Record>, RecordError> {
        let is_named = cursor.format.is_some();
        let (record, is_whole) = cursor.take_with(|text| parse_noting(text, is_named))?;
        if !is_whole {
            cursor.pass_over();
        }
        Ok(Some(record))
    }
}

pub(super) fn parse(text: &str) -> Result<Record, RecordError> {
    parse_noting(text, true).map(|(record, _)| record)
}

/// The record, and whether it has all that the line does. With `are_played`, a move after the board is never advice.
fn parse_noting(line: &str, are_played: bool) -> Result<(Record, bool), RecordError> {
    let text = line.split(['%', '#']).next().unwrap_or(line);
    let (position, rest) = split_position(text)?;
    let (tail, is_whole) = (rest.trim_start_matches(is_separator), text.len() == line.len());
    if tail.contains(':') || tail.starts_with(|symbol: char| "+-0123456789".contains(symbol)) && is_score_list(tail) {
        return Ok((Record { answers: parse_answers(tail)?, ..position.into() }, is_whole));
    }
    if !looks_like_moves(tail) && tail.split_whitespace().next().is_none_or(|it| it.parse::<Move>().is_err()) {
        return Ok((position.into(), is_whole && tail.is_empty()));
    }
    let has_score = || tail.split(is_separator).any(|field| field.parse::<f32>().is_ok() && !field.ends_with('.'));
    if !are_played
        && squares_in(tail).count() == 1
        && (rest.trim_start_matches('"').starts_with([',', '\t']) || has_score())
    {
        return Err(RecordError::Ambiguous(
            "the move may be the best one or a played one: name its column in a header, or play it with --format board",
        ));
    }
    Ok((transcript::parse(position, tail)?, is_whole && transcript::is_bare(tail)))
}

/// The position in which stars beside `X` are the mover's legal moves, if they are. Otherwise they are Black's discs.
fn with_marks(text: &str) -> Option<Position> {
    let (squares, mover) = text.split_at_checked(64).filter(|(it, _)| it.contains('*') && it.contains(['X', 'x']))?;
    let position: Position = (squares.replace('*', "-") + mover).parse().ok()?;
    let stars = squares.match_indices('*').map(|(index, _)| index);
    stars.eq(position.board().legal_moves().map(|square| square.index())).then_some(position)
}

/// Reads 64 squares and the side to move, and returns what follows.
fn split_position(text: &str) -> Result<(Position, &str), RecordError> {
    let mut squares = String::with_capacity(72);
    let mut symbols = text.chars();
    squares.extend(symbols.by_ref().filter(|&it| !is_gap(it)).take(64).map(|it| if it == '_' { '-' } else { it }));
    if squares.contains(['0', '1']) && !squares.contains(';') {
        return Err(RecordError::Digits);
    }
    let rest = symbols.as_str().trim_start_matches(is_separator);
    let (mover, tail) = rest.split_at(rest.find(is_separator).unwrap_or(rest.len()));
    // Free text needs a semicolon before it, or a 65th square would pass for the side to move.
    let next = tail.trim_start_matches(is_gap);
    let closed = next.is_empty() || next.starts_with(';') || next.starts_with("to ") || looks_like_moves(next);
    squares += mover;
    if closed && let Ok(position) = squares.parse() {
        return Ok((with_marks(&squares).unwrap_or(position), tail));
    }
    let (board, tail) = text.split_once(';').unwrap_or((text, ""));
    Ok((board.replace(is_gap, "").replace('_', "-").parse()?, tail))
}

fn is_score_list(text: &str) -> bool {
    text.split(';').next().is_some_and(|first| first.trim().parse::<Discs>().is_ok())
}

fn parse_answers(text: &str) -> Result<Vec<Answer>, RecordError> {
    let mut answers = Vec::new();
    let text = text.replace(": ", ":");
    for item in text.split(is_separator).filter(|item| !item.is_empty()) {
        let invalid = || RecordError::invalid("answer (write a move and its score, as G8:+18)", item);
        let (played, score) = item.split_once(':').map_or((None, item), |(played, score)| (Some(played), score));
        let played = played.map(str::parse).transpose().map_err(|_| invalid())?;
        match score.parse() {
            Ok(NO_SCORE) => {}
            Ok(score @ -64..=64) => answers.push(Answer { played, score }),
            _ => return Err(invalid()),
        }
    }
    Ok(answers)
}

/// An OBF line.
pub(super) fn write(position: Position, answers: &[Answer]) -> String {
    let answers = answers.iter().map(|Answer { played, score }| match played {
        Some(Move::Place(square)) => format!(" {}:{score:+};", square.to_string().to_uppercase()),
        Some(Move::Pass) => format!(" PA:{score:+};"),
        None => format!(" {score:+};"),
    });
    format!("{position};{}", answers.collect::<String>())
}

/// The 64 squares of a board that does not say who is to move, with `side` to move.
pub(super) fn with_mover(squares: &str, side: Color) -> Result<Position, RecordError> {
    Ok(split_position(&format!("{squares} {}", side.symbol()))?.0)
}
