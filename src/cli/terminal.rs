//! Boards for people to look at.

use std::fmt::Write;

use anstyle::{Ansi256Color, Style};

use crate::board::{Bitboard, Color, Position, Square};

/// A board in colour, with a dot on each of `marked`. Print it through `anstream`, which leaves plain letters where
/// colour is not wanted.
pub(super) fn diagram(position: Position, marked: Bitboard) -> String {
    let felt = |ink: u8| Style::new().bg_color(Some(Ansi256Color(28).into())).fg_color(Some(Ansi256Color(ink).into()));
    let coloured = anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never;
    let mut text = String::from("   a b c d e f g h\n");
    for square in Bitboard(!0) {
        let (style, symbol) = match position.disc(square) {
            Some(color) => {
                (felt(if color == Color::Black { 16 } else { 231 }), if coloured { '●' } else { color.symbol() })
            }
            None if marked.contains(square) => (felt(226), if coloured { '•' } else { '.' }),
            None => (felt(22), if coloured { '·' } else { '-' }),
        };
        // Writing to a string cannot fail.
        let _ = write!(text, "{}{style} {symbol}{style:#}", row_label(square));
        if square.column() == 7 {
            let _ = writeln!(text, "{style} {style:#}");
        }
    }
    text
}

fn row_label(square: Square) -> String {
    if square.column() == 0 { format!("{} ", square.row() + 1) } else { String::new() }
}
