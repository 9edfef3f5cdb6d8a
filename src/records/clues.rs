//! What a line looks like: the tests that several formats use to know their own.

use crate::board::{Color, Move, Square};

/// A line, with what is worked out once for all the formats.
pub(super) struct Clues<'a> {
    /// As it stands.
    pub(super) line: &'a str,
    /// Plain and unquoted.
    pub(super) text: &'a str,
    /// As [`board_squares`] counts them.
    pub(super) squares: usize,
    /// What follows 64 squares, if the line starts with so many.
    pub(super) after_board: Option<&'a str>,
    /// The user has named the format.
    pub(super) is_named: bool,
}

impl<'a> Clues<'a> {
    pub(super) fn new(line: &'a str, plain: &'a str, is_named: bool) -> Self {
        let text = unquoted(plain);
        // Most boards are in the usual spelling, which is quick to know.
        let is_usual =
            |bytes: &[u8; 64]| bytes.iter().all(|byte| matches!(byte, b'X' | b'O' | b'-')) && *bytes != [b'-'; 64];
        if text.as_bytes().first_chunk().is_some_and(is_usual) {
            return Self { line, text, squares: 64, after_board: Some(&text[64..]), is_named };
        }
        let squares = board_squares(text);
        let after_board = (squares >= 64).then(|| split_board(text)).flatten().map(|(_, rest)| rest);
        Self { line, text, squares, after_board, is_named }
    }
}

/// Too many squares for one row of a grid.
pub(super) const WHOLE_BOARD: usize = 32;
/// Enough to be meant as a board, though it may be damaged.
pub(super) const PART_OF_BOARD: usize = 12;

/// A line without the spaces, quotes and empty cells that a spreadsheet puts round it.
pub(super) fn unquoted(line: &str) -> &str {
    line.trim_matches(|symbol: char| symbol.is_whitespace() || matches!(symbol, '"' | '\'' | '`' | ','))
}

/// What may stand between squares.
pub(super) fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | '/' | '|' | '"')
}

/// What may stand between the fields after a board.
pub(super) fn is_separator(symbol: char) -> bool {
    is_gap(symbol) || symbol == ';'
}

fn is_empty_square(symbol: char) -> bool {
    matches!(symbol, '-' | '.' | '_')
}

/// The squares among the first 65 characters before any answers or comment, if they are most of them. A transcript never
/// has so high a share, even with dashes between its moves.
pub(super) fn board_squares(text: &str) -> usize {
    let (mut squares, mut all, mut letters) = (0, 0, false);
    for symbol in text.chars().take_while(|it| !matches!(it, ';' | '%' | '#')).filter(|&it| !is_gap(it)).take(65) {
        let is_disc = Color::from_symbol(symbol).is_some() || matches!(symbol, '0' | '1');
        squares += usize::from(is_disc || is_empty_square(symbol));
        letters |= is_disc;
        all += 1;
        if all - squares > 16 {
            return 0;
        }
    }
    if letters && 4 * squares >= 3 * all { squares } else { 0 }
}

/// Whether `text` is meant as a board, though it may be damaged.
pub(crate) fn looks_like_board(text: &str) -> bool {
    board_squares(text) >= PART_OF_BOARD
}

/// The 64 squares that `text` starts with, and what follows them.
pub(super) fn split_board(text: &str) -> Option<(&str, &str)> {
    let symbols = text.char_indices().filter(|&(_, symbol)| !is_gap(symbol));
    let (last, _) = symbols.take_while(|&(_, it)| is_empty_square(it) || Color::from_symbol(it).is_some()).nth(63)?;
    // A last square that alone is set off is the side to move, after a board with one too few.
    let is_set_off = |end: usize| text[..end].ends_with(is_gap);
    (!is_set_off(last) || is_set_off(text[..last].trim_end_matches(is_gap).len() - 1)).then(|| text.split_at(last + 1))
}

/// The square that `text` starts with.
pub(super) fn first_square(text: &str) -> Option<Square> {
    Move::parse_prefix(text)?.0.square()
}

/// Whether `text` starts with a square, or with a move number and a square.
pub(super) fn starts_with_move(text: &str) -> bool {
    first_square(text.trim_start_matches(|symbol: char| symbol.is_ascii_digit() || matches!(symbol, '.' | ' ')))
        .is_some()
}

/// Every square that is named in `text`, whatever is between them.
pub(super) fn squares_in(text: &str) -> impl Iterator<Item = Square> {
    let index = |byte: u8, first: u8| usize::from(byte.to_ascii_lowercase().wrapping_sub(first));
    text.as_bytes().windows(2).filter_map(move |pair| Square::new(index(pair[0], b'a'), index(pair[1], b'1')))
}

/// Whether `text` is meant as moves, though it may be damaged: it starts with a square, or is mostly squares.
pub(super) fn looks_like_moves(text: &str) -> bool {
    let moves = text.trim_start_matches(|symbol: char| !symbol.is_alphabetic());
    let letters = || moves.chars().filter(|symbol| symbol.is_alphabetic()).count();
    let off_board = matches!(moves.as_bytes(), [_, b'0'..=b'9'] | [_, b'0'..=b'9', _, b'0'..=b'9', ..]);
    first_square(moves).is_some() || off_board || matches!(squares_in(moves).count(), n @ 2.. if 2 * n >= letters())
}

/// `text` after `prefix`, in either case.
pub(super) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}

/// Whether `text` has `part` in it, in either case.
pub(super) fn mentions(text: &str, part: &str) -> bool {
    text.as_bytes().windows(part.len()).any(|window| window.eq_ignore_ascii_case(part.as_bytes()))
}
