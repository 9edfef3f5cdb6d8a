//! A board on one line, with OBF's answers or a transcript after it.

use super::{Answer, Record, RecordError, transcript};
use crate::board::{Color, Discs, Game, Move, Position};

/// Edax's score for "no score".
const NO_SCORE: Discs = -127;

/// What may stand between squares.
fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | '/' | '|' | '"')
}

/// Whether there are `least` characters or more before any answers or comment, mostly squares. A transcript never has
/// so high a share, even with dashes between its moves.
fn has_squares(text: &str, least: usize) -> bool {
    let (mut squares, mut all, mut letters) = (0, 0, false);
    for symbol in text.chars().take_while(|symbol| !";%#".contains(*symbol)).filter(|&it| !is_gap(it)).take(65) {
        let is_disc = Color::from_symbol(symbol).is_some() || matches!(symbol, '0' | '1');
        squares += usize::from(is_disc || matches!(symbol, '-' | '.' | '_'));
        letters |= is_disc;
        all += 1;
    }
    letters && squares >= least && 4 * squares >= 3 * all
}

/// Whether `text` is meant as a board, though it may be damaged.
pub(crate) fn looks_like_board(text: &str) -> bool {
    has_squares(text, 12)
}

/// Whether `text` is meant as a board and has too many squares to be one row of a diagram.
pub(super) fn looks_like_whole_board(text: &str) -> bool {
    has_squares(text, 32)
}

pub(super) fn parse(text: &str) -> Result<Record, RecordError> {
    let text = text.split(['%', '#']).next().unwrap_or(text);
    let (position, tail) = split_position(text)?;
    let tail = tail.trim_start_matches(|symbol| is_gap(symbol) || symbol == ';');
    if tail.contains(':') || tail.starts_with(|symbol: char| "+-0123456789".contains(symbol)) && is_score_list(tail) {
        return Ok(Record { answers: parse_answers(tail)?, ..position.into() });
    }
    if transcript::looks_like(tail) || tail.split_whitespace().next().is_some_and(|it| it.parse::<Move>().is_ok()) {
        return transcript::parse(Game::from_position(position), tail);
    }
    Ok(position.into())
}

/// Reads 64 squares and the side to move, and returns what follows.
fn split_position(text: &str) -> Result<(Position, &str), RecordError> {
    let mut squares = String::with_capacity(72);
    let mut symbols = text.chars();
    squares.extend(symbols.by_ref().filter(|&it| !is_gap(it)).take(64).map(|it| if it == '_' { '-' } else { it }));
    if squares.contains(['0', '1']) && !squares.contains(';') {
        return Err(RecordError::Digits);
    }
    let rest = symbols.as_str().trim_start_matches(|symbol| is_gap(symbol) || symbol == ';');
    let (mover, tail) = rest.split_at(rest.find(|symbol| is_gap(symbol) || symbol == ';').unwrap_or(rest.len()));
    // Free text needs a semicolon before it, or a 65th square would pass for the side to move.
    let next = tail.trim_start_matches(is_gap);
    let closed = next.is_empty() || next.starts_with(';') || next.starts_with("to ") || transcript::looks_like(next);
    if closed && let Ok(position) = (squares + mover).parse() {
        return Ok((position, tail));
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
    for item in text.split(|symbol| is_gap(symbol) || symbol == ';').filter(|item| !item.is_empty()) {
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
