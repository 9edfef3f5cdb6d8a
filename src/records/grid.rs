//! A board drawn in eight rows, with or without coordinates. The side to move is named above, beside or below it.

use super::caption;
use super::clues::{Clues, WHOLE_BOARD, board_squares, first_square, is_separator, unquoted};
use super::cursor::{Caption, Cursor, MAX_CAPTIONS, Shape};
use super::parser::Parser;
use super::typography::plain;
use super::{Record, RecordError};
use crate::board::{Bitboard, Color, Position};

#[derive(Default)]
pub(super) struct Grid;

impl Parser for Grid {
    fn claims_line(clues: &Clues) -> bool {
        first_square(clues.text).is_none() && is_row(clues.line) && !is_frame(clues.line)
    }

    fn read(&mut self, cursor: &mut Cursor) -> Result<Option<Record>, RecordError> {
        Ok(Some(read(cursor)?.into()))
    }
}

/// One line of a grid.
struct Row {
    label: Option<usize>,
    /// In the spelling of a one-line board, where the symbol is known.
    squares: String,
    /// Text to the right of the board.
    margin: String,
}

fn square_symbol(symbol: char) -> Option<char> {
    match symbol {
        '●' | '⚫' | '@' => Some('X'),
        '○' | '⚪' | '◯' => Some('O'),
        '-' | '.' | '_' | '·' | '・' | '•' | '□' => Some('-'),
        '*' => Some('*'),
        _ => Color::from_symbol(symbol).map(Color::symbol),
    }
}

/// Splits a line that is meant as a row. It may have a wrong symbol, or a square too few or too many.
fn split_row(line: &str) -> Option<Row> {
    let line = plain(line);
    let line = unquoted(&line);
    // GGS puts a bar before each line.
    let line = line
        .strip_prefix('|')
        .map(|rest| rest.trim_start_matches(is_separator))
        .filter(|it| it.starts_with(|it: char| it.is_ascii_digit()))
        .unwrap_or(line);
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
    // "Bob Wood" has two spellings of White.
    let is_word = ['o', 'w'].iter().all(|letter| cells.iter().any(|cell| cell.eq_ignore_ascii_case(letter)));
    let known = cells.iter().filter_map(|&cell| square_symbol(cell)).count();
    (known == 8 || known >= 7 && !is_word).then(|| Row { label, squares, margin: margin.to_owned() })
}

/// Takes eight cells, and a ninth if it stands as close as the others do.
fn split_cells(body: &str) -> (Vec<char>, &str) {
    let mut symbols = body.chars();
    let is_cell = |symbol: &char| !is_separator(*symbol);
    let mut cells: Vec<char> = symbols.by_ref().filter(is_cell).take(8).collect();
    let margin = symbols.as_str();
    let spaced = body[..body.len() - margin.len()].matches(' ').count() >= 7;
    let ninth = match margin.strip_prefix(' ') {
        Some(after) if spaced => after.split(' ').next().and_then(|word| word.parse::<char>().ok()),
        _ => margin.chars().next(),
    };
    cells.extend(ninth.and_then(square_symbol).filter(|_| caption::stated_mover(margin, Bitboard(0)).is_none()));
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
    letters.take(8).eq('a'..='h') || is_rule && line.len() > 2 && !may_be_squares || line == "|"
}

/// Reads the grid whose first row is at the cursor, with the captions that belong to it.
pub(super) fn read(cursor: &mut Cursor) -> Result<Position, RecordError> {
    let above = std::mem::take(&mut cursor.captions);
    let is_part = |it: &&Caption| is_frame(&it.text) || caption::mover(&it.text, Bitboard(0)).is_some();
    cursor.start = above.iter().find(is_part).map_or(cursor.start, |first| first.line);
    let (squares, beside, last_line) = read_rows(cursor)?;
    let marked = |symbols: &str| -> Bitboard {
        let squares = Bitboard(!0).zip(squares.as_deref().unwrap_or("").chars());
        squares.filter(|&(_, symbol)| symbols.contains(symbol)).map(|(square, _)| square).collect()
    };
    // Beside X, a star marks a legal move.
    let (black, marks) = if marked("X").is_empty() { (marked("*"), Bitboard(0)) } else { (marked("X"), marked("*")) };
    let occupied = black | marked("O");
    let mover = |text: &str| caption::mover(text, occupied);
    let stated = |text: &String| caption::stated_mover(text, occupied);
    let named = [
        above.iter().rev().find_map(|caption| mover(&caption.text)),
        beside.iter().find_map(stated).or_else(|| beside.iter().find_map(|text| mover(text))),
    ];
    let below = read_below(cursor, last_line, named != [None; 2], !marks.is_empty(), occupied)?;
    let named = named.into_iter().chain([below.iter().find_map(|caption| mover(&caption.text))]).flatten();

    let squares = squares?;
    if squares.contains(['0', '1']) {
        return Err(RecordError::Digits);
    }
    format!("{squares}X").parse::<Position>()?;
    let texts = above.iter().chain(&below).map(|caption| &caption.text).chain(&beside);
    let swapped = agreed(texts.flat_map(|text| caption::legend(text)), "the captions give one symbol to both sides")?;
    let swapped = swapped.unwrap_or(false);
    let named = agreed(named.map(|side| side.color(swapped)), "the captions give the move to both sides")?;
    let (black, white) = if swapped { (occupied & !black, black) } else { (black, occupied & !black) };
    settle(black, white, marks, named)
}

/// The value that all have, if there are any.
fn agreed<T: PartialEq>(mut values: impl Iterator<Item = T>, conflict: &'static str) -> Result<Option<T>, RecordError> {
    let first = values.next();
    if values.all(|value| Some(value) == first) { Ok(first) } else { Err(RecordError::Ambiguous(conflict)) }
}

/// The position whose mover is the side `named`, and has the moves that are marked.
fn settle(black: Bitboard, white: Bitboard, marks: Bitboard, named: Option<Color>) -> Result<Position, RecordError> {
    let fits = |position: &Position| match (named, position.board().legal_moves()) {
        (Some(side), moves) => side == position.side_to_move() && (marks & !moves).is_empty(),
        (None, moves) => marks.is_empty() || marks == moves,
    };
    let mut positions =
        Color::BOTH.into_iter().filter_map(|side| Position::from_discs(black, white, side)).filter(fits);
    match (positions.next(), positions.next()) {
        (Some(position), None) => Ok(position),
        (Some(_), Some(_)) => Err(RecordError::NoMover),
        (None, _) => Err(RecordError::Ambiguous("beside X a * marks a legal move, but these are not the mover's")),
    }
}

/// The squares from a1 to h8, the texts beside them, and the line of the last row.
fn read_rows(cursor: &mut Cursor) -> std::io::Result<(Result<String, RecordError>, Vec<String>, u64)> {
    let (mut rows, mut beside, mut last_line) = (Vec::new(), Vec::new(), cursor.line());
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
            let is_next_record = !rows.is_empty() && board_squares(line) >= WHOLE_BOARD;
            let Some(row) = split_row(line).filter(|_| !is_next_record) else { break };
            let margin = row.margin.trim_start_matches(|it: char| is_separator(it) || it.is_ascii_digit());
            // A count that starts the margin is not a row number.
            beside.push(if margin.starts_with("move") { &row.margin } else { margin }.chars().take(200).collect());
            rows.push((row.label, row.squares));
            last_line = cursor.line();
        }
        cursor.take();
    }
    Ok((join_rows(rows), beside, last_line))
}

fn join_rows(mut rows: Vec<(Option<usize>, String)>) -> Result<String, RecordError> {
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
    Ok(rows.into_iter().map(|(_, squares)| squares).collect())
}

/// Takes the captions below a grid, and waits for them only while nothing has told who is to move.
///
/// Above another grid, this one has a paragraph that touches it alone and, unless its mover `is_named` already, the lines
/// down to the one that names it. The rest are left for the other.
fn read_below(
    cursor: &mut Cursor,
    last_line: u64,
    is_named: bool,
    is_marked: bool,
    occupied: Bitboard,
) -> std::io::Result<Vec<Caption>> {
    let cue = |captions: &[Caption]| captions.iter().position(|it| caption::mover(&it.text, occupied).is_some());
    while cursor.captions.len() < MAX_CAPTIONS
        && cursor.load_content_if(!is_named && !is_marked && cue(&cursor.captions).is_none())?
    {
        match cursor.shape() {
            None => cursor.take_caption()?,
            Some(Shape::Grid) => {
                let lines: Vec<u64> = cursor.captions.iter().map(|it| it.line).chain([cursor.line()]).collect();
                let needed = cue(&cursor.captions).filter(|_| !is_named).map_or(0, |index| index + 1);
                let last = needed.checked_sub(1).map_or(last_line, |index| lines[index]);
                let paragraph = lines[needed..].iter().zip(last + 1..).position(|(&line, next)| line != next);
                return Ok(cursor.captions.drain(..needed + paragraph.unwrap_or(0)).collect());
            }
            Some(_) => break,
        }
    }
    Ok(std::mem::take(&mut cursor.captions))
}
