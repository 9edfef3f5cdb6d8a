//! The board as Edax reads it, and as it draws it: `*` for Black, `O` for White and a dot on each legal move.

use super::table;
use crate::board::{Color, Game, ParseError, Position, Square};
use crate::engine::session::Session;

const COLUMNS: &str = "  A B C D E F G H";
const RECORD_COLUMNS: &str = "A  B  C  D  E  F  G  H";

/// Reads 64 squares and the side to move. Like Edax, it passes over any other character among the squares, and over a
/// remark after the side.
pub(super) fn parse(text: &str) -> Result<Position, ParseError> {
    let is_square = |symbol: char| matches!(symbol, '-' | '.') || Color::from_symbol(symbol).is_some();
    // A semicolon ends the position of an OBF line, unless it parts the rows.
    let text =
        text.split_once(';').map(|(head, _)| head).filter(|head| head.matches(is_square).count() > 8).unwrap_or(text);
    let squares: Vec<(usize, &str)> = text.match_indices(is_square).take(64).collect();
    let rest = squares.last().map_or("", |&(at, _)| &text[at + 1..]);
    let mut words =
        rest.split(|symbol: char| !is_square(symbol) && !symbol.is_alphabetic()).filter(|it| !it.is_empty());
    // A second side would be the real one, after a board with a square too many.
    let side = words.next().filter(|_| words.next().is_none_or(|word| word.parse::<Color>().is_err()));
    let board: String = squares.iter().map(|&(_, square)| square).collect();
    format!("{board} {}", side.unwrap_or(rest)).parse()
}

/// The board alone, in nine lines.
pub(in crate::protocol) fn diagram(position: Position) -> String {
    let rows = (0..8).map(|row| format!("\n{}", rank(position, row)));
    rows.fold(COLUMNS.to_owned(), |text, row| text + &row)
}

/// The board with the mover, the discs and the moves of each side, in ten lines.
pub(super) fn problem(position: Position) -> String {
    let side = |color, symbol| {
        let board = position.seen_by(color);
        format!(" {symbol}: discs = {:2}    moves = {:2}", board.mover().len(), board.legal_moves().len())
    };
    let empties = position.board().empties().len();
    let mut notes: [String; 8] = Default::default();
    notes[1] = format!(" {} to move", if position.side_to_move() == Color::Black { '*' } else { 'O' });
    (notes[3], notes[4]) = (side(Color::Black, '*'), side(Color::White, 'O'));
    notes[5] = format!("  empties = {empties:2}      ply = {:2}", 61 - empties.min(60));
    let rows: String = notes.iter().enumerate().map(|(row, note)| rank(position, row) + note + "\n").collect();
    format!("{COLUMNS}\n{rows}{COLUMNS}")
}

/// The board, each side's time, discs and moves, and the order in which the squares were played, in ten lines.
pub(super) fn panel(session: &Session) -> String {
    let game = session.history.game();
    let position = game.position();
    let time = |color| format!("{:>15}", table::time(session.clocks.used(color)));
    let [first, second] = status(game);
    let notes = [
        time(Color::Black),
        material(position, Color::Black),
        String::new(),
        first,
        second,
        String::new(),
        material(position, Color::White),
        time(Color::White),
    ];
    let mut text = format!("{COLUMNS}            BLACK            {RECORD_COLUMNS}\n");
    for (row, note) in notes.iter().enumerate() {
        let record: String = squares(row).map(|square| history_cell(game, square) + "|").collect();
        text += &format!("{}  {note:21} {number} |{record} {number}\n", rank(position, row), number = row + 1);
    }
    text + &format!("{COLUMNS}            WHITE            {RECORD_COLUMNS}")
}

fn squares(row: usize) -> impl Iterator<Item = Square> {
    (0..8).filter_map(move |column| Square::new(column, row))
}

fn rank(position: Position, row: usize) -> String {
    let legal = position.board().legal_moves();
    let cell = |square| match position.disc(square) {
        Some(Color::Black) => "* ",
        Some(Color::White) => "O ",
        None if legal.contains(square) => ". ",
        None => "- ",
    };
    format!("{number} {}{number}", squares(row).map(cell).collect::<String>(), number = row + 1)
}

fn history_cell(game: &Game, square: Square) -> String {
    match (game.start().disc(square), game.squares().position(|played| played == square)) {
        (Some(Color::Black), _) => "##".to_owned(),
        (Some(Color::White), _) => "()".to_owned(),
        (None, Some(earlier)) => format!("{:2}", earlier + 1),
        (None, None) => "  ".to_owned(),
    }
}

fn material(position: Position, color: Color) -> String {
    let board = position.seen_by(color);
    format!(" {:2} discs  {:2} moves", board.mover().len(), board.legal_moves().len())
}

fn status(game: &Game) -> [String; 2] {
    let position = game.position();
    let Some(result) = game.result() else {
        let turn = if position.side_to_move() == Color::Black { "  Black's turn (*)" } else { "  White's turn (O)" };
        return [
            format!("ply {:2} ({:2} empties)", game.plies().len() + 1, position.board().empties().len()),
            turn.into(),
        ];
    };
    let verdict = match result.winner() {
        Some(Color::Black) => "Black won",
        Some(Color::White) => "White won",
        None => "  Draw",
    };
    ["Game over", verdict].map(|text| format!("     {text}"))
}
