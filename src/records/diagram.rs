//! A board drawn in eight rows, with or without coordinates. The side to move is named above, beside or below it.

use super::cursor::Cursor;
use super::{RecordError, oneline, transcript};
use crate::board::{Color, Position};

/// One line of a diagram.
struct Row<'a> {
    label: Option<usize>,
    /// In the spelling of a one-line board, where the symbol is known.
    squares: String,
    /// Text to the right of the board.
    margin: &'a str,
}

fn square_symbol(symbol: char) -> Option<char> {
    match symbol {
        '●' | '⚫' | '@' => Some('X'),
        '○' | '⚪' | '◯' => Some('O'),
        '-' | '.' | '_' | '·' | '•' | '□' => Some('-'),
        _ => Color::from_symbol(symbol).map(Color::symbol),
    }
}

/// Splits a line that is meant as a row. It may have a wrong symbol, or a square too few or too many.
fn split_row(line: &str) -> Option<Row<'_>> {
    let line = transcript::unquoted(line);
    let label = line.chars().next()?.to_digit(9).filter(|&digit| digit > 0).map(|digit| digit as usize);
    let body = if label.is_some() { line[1..].trim_start_matches([':', ')']).trim_start() } else { line };
    let (cells, margin): (Vec<char>, &str) = match body.strip_prefix('|') {
        Some(boxes) if boxes.matches('|').count() == 8 => {
            let (boxes, margin) = boxes.rsplit_once('|')?;
            (boxes.split('|').map(|cell| cell.trim().chars().next().unwrap_or('-')).collect(), margin)
        }
        _ => split_cells(body),
    };
    let squares = cells.iter().map(|&cell| square_symbol(cell).unwrap_or(cell)).collect();
    (cells.iter().filter_map(|&cell| square_symbol(cell)).count() >= 7).then_some(Row { label, squares, margin })
}

/// Takes eight cells, and a ninth if it stands as close as the others do.
fn split_cells(body: &str) -> (Vec<char>, &str) {
    let mut symbols = body.chars();
    let mut cells: Vec<char> = symbols.by_ref().filter(|&it| !it.is_whitespace() && it != '|').take(8).collect();
    let margin = symbols.as_str();
    let spaced = body[..body.len() - margin.len()].matches(' ').count() >= 7;
    let ninth = match margin.strip_prefix(' ') {
        Some(after) if spaced => after.split(' ').next().and_then(|word| word.parse::<char>().ok()),
        _ => margin.chars().next(),
    };
    cells.extend(ninth.and_then(square_symbol));
    (cells, margin)
}

pub(super) fn is_row(line: &str) -> bool {
    split_row(line).is_some()
}

/// Whether a line is the column letters or a rule.
pub(super) fn is_frame(line: &str) -> bool {
    let letters = line.chars().filter(|symbol| symbol.is_alphanumeric()).map(|symbol| symbol.to_ascii_lowercase());
    let line = line.trim();
    let is_rule = line.chars().all(|symbol| "+-=".contains(symbol) || ('─'..='╿').contains(&symbol));
    // Dashes alone may be an empty row or an empty board, miscounted.
    let may_be_squares = line.chars().all(|symbol| symbol == '-') && matches!(line.len(), 7..=9 | 63..=65);
    letters.take(8).eq('a'..='h') || is_rule && line.len() > 2 && !may_be_squares
}

/// The side that a line such as `Black to move`, `White's turn`, `to play: O` or just `X` names.
pub(super) fn mover(line: &str) -> Option<Color> {
    let line = line.to_lowercase().replace(['●', '⚫'], " x ").replace(['○', '⚪'], " o ");
    let words: Vec<&str> =
        line.split(|it: char| !it.is_alphanumeric() && it != '*').filter(|it| !it.is_empty()).collect();
    if let [word] = words[..] {
        return word.parse().ok();
    }
    let cue = words.iter().position(|word| matches!(*word, "move" | "moves" | "mover" | "play" | "plays" | "turn"))?;
    // "4 moves" counts a side's mobility.
    if words[..cue].last().is_some_and(|word| word.parse::<u8>().is_ok()) {
        return None;
    }
    let before = words[..cue].iter().rev().find(|word| !matches!(**word, "to" | "s" | "is"));
    before.into_iter().chain(words.get(cue + 1)).find_map(|word| word.parse().ok())
}

/// Reads the diagram whose first row is at the cursor. `caption` is the side named above it, if any.
pub(super) fn read(cursor: &mut Cursor, caption: Option<Color>) -> Result<Position, RecordError> {
    let (mut rows, mut side) = (Vec::new(), caption);
    let mut double_spaced = false;
    while rows.len() < 8 && cursor.load()? {
        let line = cursor.rest();
        if line.trim().is_empty() {
            double_spaced |= rows.len() == 1;
            if !double_spaced {
                break;
            }
        } else if !is_frame(line) {
            // The first row is always taken, or the reader would come back to it for ever.
            let is_next_record = !rows.is_empty() && oneline::looks_like_whole_board(line);
            let Some(row) = split_row(line).filter(|_| !is_next_record) else { break };
            side = side.or_else(|| mover(row.margin.trim_start_matches(|it: char| it == ' ' || it.is_ascii_digit())));
            rows.push((row.label, row.squares));
        }
        cursor.take();
    }
    if side.is_none() {
        side = read_mover(cursor)?;
    }
    if rows.len() < 8 {
        return Err(RecordError::CutShort(format!("the diagram has {} of its 8 rows", rows.len())));
    }
    if let Some(index) = rows.iter().position(|(_, squares)| squares.chars().count() != 8) {
        return Err(RecordError::RowLength(index + 1));
    }
    if rows[0].0 == Some(8) {
        rows.reverse();
    }
    if let Some(label) = rows.iter().zip(1..).find_map(|(row, place)| row.0.filter(|&label| label != place)) {
        return Err(RecordError::invalid("row number at its place in the diagram", &label.to_string()));
    }
    let mut squares: String = rows.into_iter().map(|(_, squares)| squares).collect();
    if squares.contains(['0', '1']) {
        return Err(RecordError::Digits);
    }
    squares.push(side.ok_or(RecordError::NoMover)?.symbol());
    Ok(squares.parse()?)
}

fn read_mover(cursor: &mut Cursor) -> std::io::Result<Option<Color>> {
    while cursor.load_content()? && is_frame(cursor.rest()) {
        cursor.take();
    }
    let side = mover(cursor.rest()).filter(|_| !is_row(cursor.rest()));
    if side.is_some() {
        cursor.take();
    }
    Ok(side)
}
