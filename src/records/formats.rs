//! The table that says which format claims an input.

use super::clues::Clues;
use super::cursor::Shape;
use super::parser::Parser;
use super::typography::plain;
use super::{cassio, edax_book, edx, fen, ggs, grid, json, link, logistello, move_list, nested, oneline, pgn};
use super::{reversatile, table, training, transcript, wthor, wzebra, zebra};

/// The first that claims an input has it, so the more particular come first. Where two readings of one text would
/// disagree, its parser says so.
static FORMATS: [Row; 21] = [
    row::<edx::Edx>(&["edx"], Shape::Binary),
    row::<wzebra::Wzebra>(&["wzebra", "wzg"], Shape::Binary),
    row::<wthor::Games>(&["wthor"], Shape::Binary).lossless(),
    row::<nested::Nested>(&["ggf", "sgf"], Shape::Tree).lossless(),
    row::<pgn::Tagged>(&["pgn"], Shape::Moves).lossless(),
    row::<json::Json>(&["quest", "egaroucid", "json"], Shape::Record),
    row::<reversatile::Reversatile>(&["reversatile"], Shape::Record),
    row::<link::Link>(&["link"], Shape::Record),
    row::<ggs::Ggs>(&["ggs"], Shape::Record),
    row::<fen::Fen>(&["fen"], Shape::Record).lossless(),
    row::<zebra::Zebra>(&["zebra"], Shape::Record),
    row::<training::Training>(&["training", "egaroucid"], Shape::Record),
    row::<cassio::Cassio>(&["cassio"], Shape::Record).lossless(),
    row::<edax_book::EdaxBook>(&["edax-book"], Shape::Record),
    row::<oneline::OneLine>(&["obf", "board", "transcript"], Shape::Record).lossless(),
    row::<grid::Grid>(&["grid", "ggs"], Shape::Grid),
    row::<logistello::Logistello>(&["logistello"], Shape::Record).lossless(),
    row::<move_list::MoveList>(&["move-list"], Shape::Moves).lossless(),
    row::<pgn::Numbered>(&["pgn"], Shape::Moves).lossless(),
    row::<table::Table>(&["csv"], Shape::Record),
    row::<transcript::Transcript>(&["transcript", "sensei", "cassio"], Shape::Moves).lossless(),
];

pub(super) struct Row {
    /// What `--format` may call it.
    pub(super) names: &'static [&'static str],
    pub(super) shape: Shape,
    /// A record holds all that the format does, unless its parser says otherwise with `Cursor::pass_over`.
    pub(super) is_lossless: bool,
    claims_file: fn(&[u8]) -> bool,
    claims_line: fn(&Clues) -> bool,
    pub(super) open: fn() -> Box<dyn Parser>,
}

const fn row<P: Parser + Default + 'static>(names: &'static [&'static str], shape: Shape) -> Row {
    let open = || Box::<P>::default() as Box<dyn Parser>;
    Row { names, shape, is_lossless: false, claims_file: P::claims_file, claims_line: P::claims_line, open }
}

impl Row {
    const fn lossless(self) -> Self {
        Self { is_lossless: true, ..self }
    }
}

/// A format that the user has named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct InputFormat(pub(super) &'static str);

impl InputFormat {
    /// Every name, in order.
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        let names = FORMATS.iter().flat_map(|row| row.names.iter().copied());
        names.collect::<std::collections::BTreeSet<_>>().into_iter()
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::names().find(|known| known.eq_ignore_ascii_case(name)).map(Self)
    }
}

fn rows(name: Option<&str>) -> impl Iterator<Item = &'static Row> {
    FORMATS.iter().filter(move |row| name.is_none_or(|name| row.names.contains(&name)))
}

/// The binary format of an input that starts with `head`. One that is named need not claim it.
pub(super) fn of_file(head: &[u8], name: Option<&str>) -> Option<&'static Row> {
    rows(name).find(|row| row.shape == Shape::Binary && (name.is_some() || (row.claims_file)(head)))
}

/// The format that claims a line, among those of this name if there is one.
pub(super) fn of_line(line: &str, name: Option<&str>) -> Option<&'static Row> {
    let plain = plain(line);
    let clues = Clues::new(line, &plain, name.is_some());
    rows(name).find(|row| (row.claims_line)(&clues))
}

pub(super) fn shape(line: &str) -> Option<Shape> {
    of_line(line, None).map(|row| row.shape)
}

/// Whether a first line on standard input is a record rather than a command: a position, a game, or a transcript of two
/// moves or more.
pub(crate) fn starts_analysis(line: &str) -> bool {
    of_line(line, None).map_or(grid::is_frame(line), |row| match row.names[0] {
        "ggf" => line.split('(').next().is_some_and(|before| !before.contains(char::is_alphabetic)),
        "obf" => line.split_whitespace().next().is_some_and(|word| !word.eq_ignore_ascii_case("setboard")),
        "transcript" => transcript::opens_with_two_moves(&plain(line)),
        "pgn" => !line.trim_start().starts_with(char::is_alphabetic),
        "move-list" | "csv" => false,
        _ => true,
    })
}
