//! A diagram in SVG, in black and white as magazines print them.

use super::{Record, escaped};
use crate::board::{Bitboard, Color, Square};

/// The side of a square, and the margin that holds the coordinates.
const SQUARE: usize = 40;
const MARGIN: usize = 24;
const WIDTH: usize = 8 * SQUARE + 2 * MARGIN;
const CAPTION_LINE: usize = 20;
/// A longer caption is squeezed to the width of the board.
const CAPTION_LETTERS: usize = 40;

/// Each disc that was played has the colour of its player and the number of its move.
pub(super) fn write(record: &Record) -> String {
    let (start, captions) = (record.game.start(), captions(record));
    let height = WIDTH - MARGIN / 2 + captions.len() * CAPTION_LINE;
    let mut parts = vec![
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
             viewBox=\"0 0 {WIDTH} {height}\" role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" \
             font-size=\"14\" text-anchor=\"middle\">"
        ),
        format!("<title>{}</title>", record.game),
        format!("<rect width=\"{WIDTH}\" height=\"{height}\" fill=\"#fff\"/>"),
    ];
    parts.extend(grid());
    parts.extend(Bitboard(!0).filter_map(|square| Some(disc(square, start.disc(square)?, None))));
    let placed = record.game.plies().iter().filter_map(|ply| Some((ply.played.square()?, ply.before.side_to_move())));
    parts.extend(placed.zip(1..).map(|((square, color), number)| disc(square, color, Some(number))));
    for (caption, line) in captions.iter().zip(0..) {
        let fit = format!(" textLength=\"{}\" lengthAdjust=\"spacingAndGlyphs\"", 8 * SQUARE);
        let fit = if caption.chars().count() > CAPTION_LETTERS { &fit } else { "" };
        let (x, y) = (WIDTH / 2, WIDTH - 2 + line * CAPTION_LINE);
        parts.push(format!("<text x=\"{x}\" y=\"{y}\"{fit}>{}</text>", escaped(caption)));
    }
    parts.join("\n") + "\n</svg>"
}

fn centre(line: usize) -> usize {
    MARGIN + line * SQUARE + SQUARE / 2
}

/// The lines, the four dots and the coordinates.
fn grid() -> impl Iterator<Item = String> {
    let (side, edge) = (8 * SQUARE, |line: usize| MARGIN + line * SQUARE);
    let lines: String = (1..8).map(|line| format!("M{0} {MARGIN}v{side}M{MARGIN} {0}h{side}", edge(line))).collect();
    let frame = format!(
        "<g fill=\"none\" stroke=\"#000\"><path d=\"{lines}\"/>\
         <path d=\"M{MARGIN} {MARGIN}h{side}v{side}h-{side}z\" stroke-width=\"2.5\"/></g>"
    );
    let dots = [(2, 2), (2, 6), (6, 2), (6, 6)]
        .map(|(x, y)| format!("<circle cx=\"{}\" cy=\"{}\" r=\"3\"/>", edge(x), edge(y)));
    let coordinates = ('a'..='h').zip(0..).map(|(letter, line)| {
        let (at, above, left, row) = (centre(line), MARGIN - 7, MARGIN / 2, line + 1);
        format!("<text x=\"{at}\" y=\"{above}\">{letter}</text><text x=\"{left}\" y=\"{}\">{row}</text>", at + 5)
    });
    [frame].into_iter().chain(dots).chain(coordinates)
}

fn disc(square: Square, color: Color, number: Option<usize>) -> String {
    let (fill, ink) = if color == Color::Black { ("#000", "#fff") } else { ("#fff", "#000") };
    let (x, y) = (centre(square.column()), centre(square.row()));
    let label = |number| format!("<text x=\"{x}\" y=\"{}\" font-size=\"17\" fill=\"{ink}\">{number}</text>", y + 6);
    let label = number.map(label).unwrap_or_default();
    format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"16.5\" fill=\"{fill}\" stroke=\"#000\" stroke-width=\"1.2\"/>{label}")
}

/// The players with the result, or else who is to move; and the occasion.
fn captions(record: &Record) -> Vec<String> {
    let (details, position) = (&record.details, record.game.position());
    let title = |color: Color| if color == Color::Black { "Black" } else { "White" };
    let [black, white] = Color::BOTH.map(|color| details.player(color).unwrap_or(title(color)));
    let first = match record.result() {
        Some(count) => format!("{black} {}–{} {white}", count.black, count.white),
        None if details.black.is_some() || details.white.is_some() => format!("{black} – {white}"),
        None => format!("{} to move", title(position.side_to_move())),
    };
    [first].into_iter().chain(details.occasion()).collect()
}
