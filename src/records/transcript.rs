//! A game on one line: a plain transcript, or Logistello's, which signs each move.

use super::record::known;
use super::{Annotation, Record, RecordError, Verdict};
use crate::board::{Color, Game, Move, ParseError, Termination};

/// A line without the spaces, quotes and empty cells that a spreadsheet puts round it.
pub(super) fn unquoted(line: &str) -> &str {
    line.trim_matches(|symbol: char| symbol.is_whitespace() || matches!(symbol, '"' | '\'' | '`' | ','))
}

fn starts_with_square(text: &str) -> bool {
    matches!(Move::parse_prefix(text), Some((Move::Place(_), _)))
}

/// Whether `text` is meant as moves, though it may be damaged: it starts with a square, or is mostly squares.
pub(super) fn looks_like(text: &str) -> bool {
    let moves = text.trim_start_matches(|symbol: char| !symbol.is_alphabetic());
    let is_square = |pair: &&[u8]| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']);
    let squares = || moves.as_bytes().windows(2).filter(is_square).count();
    let letters = || moves.chars().filter(|symbol| symbol.is_alphabetic()).count();
    let off_board = matches!(moves.as_bytes(), [_, b'0'..=b'9'] | [_, b'0'..=b'9', _, b'0'..=b'9', ..]);
    starts_with_square(moves) || off_board || squares() >= 2 && 2 * squares() >= letters()
}

pub(super) fn opens_with_two_moves(text: &str) -> bool {
    let to_letter = |symbol: char| !symbol.is_alphabetic();
    let first = Move::parse_prefix(text.trim_start_matches(to_letter));
    first.is_some_and(|(_, rest)| starts_with_square(rest.trim_start_matches(to_letter)))
}

/// Plays a transcript on from `game`. A label and a colon may come before it. A comment may follow it, or a name set
/// off by a tab or two spaces.
pub(super) fn parse(mut game: Game, text: &str) -> Result<Record, RecordError> {
    let text = text.split(['#', '%']).next().unwrap_or(text);
    let text = text.split_once(':').filter(|(label, _)| is_name(label)).map_or(text, |(_, moves)| moves.trim());
    let gap = text.find('\t').into_iter().chain(text.find("  ")).min();
    let (moves, name) =
        gap.map(|gap| text.split_at(gap)).filter(|(_, name)| is_name(name.trim())).unwrap_or((text, ""));
    game.play_transcript(moves)?;
    let mut record = Record::from(game);
    record.details.event = known(name);
    Ok(record)
}

fn is_name(text: &str) -> bool {
    let has_move = text.split([' ', '\t']).any(|word| word.parse::<Move>().is_ok());
    text.chars().filter(|symbol| symbol.is_alphabetic()).count() >= 3 && !has_move && !looks_like(text)
}

pub(super) fn is_logistello(text: &str) -> bool {
    text.strip_prefix('+').is_some_and(starts_with_square)
}

/// Reads `+d3-c3+c4: -04 10`. The number after the colon is Black's plain disc difference.
pub(super) fn parse_logistello(text: &str) -> Result<Record, RecordError> {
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
