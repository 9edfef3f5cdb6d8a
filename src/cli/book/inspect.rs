//! `book show` and `book check`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use crate::analysis::names;
use crate::board::{Move, Position};
use crate::book::check::{self, Searches, Survey};
use crate::book::{Book, Entry};
use crate::cli::input::{Problems, print_json};
use crate::cli::moves::read_moves;
use crate::cli::options::{BookArgs, DataArgs};
use crate::cli::terminal::diagram;

/// The moves of a line that fit in 80 columns.
const SHOWN_MOVES: usize = 18;

/// List the book's moves in a position, best first
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank book show f5d6c3")]
#[command(mut_arg("book_margin", |margin| margin.hide(true)))]
pub(super) struct ShowArgs {
    /// Moves from the start, or a position [default: the start]
    #[arg(value_name = "MOVES")]
    moves: Vec<OsString>,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    data: DataArgs,
}

/// Verify every byte of a book, and say what it holds
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank book check")]
pub(super) struct CheckArgs {
    /// The book [default: the built-in one]
    #[arg(long, env = "OUTFLANK_BOOK", value_name = "BOOK")]
    book: Option<PathBuf>,
}

#[derive(serde::Serialize)]
struct Shown {
    positions: u64,
    position: Position,
    opening: Option<&'static str>,
    moves: Vec<Row>,
}

#[derive(serde::Serialize)]
struct Row {
    #[serde(flatten)]
    entry: Entry,
    pv: Vec<Move>,
}

pub(super) fn show(args: ShowArgs, json: bool) -> anyhow::Result<ExitCode> {
    let book = args.book.open(&args.data)?;
    let Some(game) = read_moves(&args.moves, &mut Problems::new(json))? else { return Ok(ExitCode::FAILURE) };
    let (position, board) = (game.position(), game.position().board());
    let rows = book.moves(board)?.into_iter().map(|entry| Ok(Row { entry, pv: book.line(board, entry)?.pv }));
    let moves = rows.collect::<anyhow::Result<Vec<Row>>>()?;
    let shown = Shown { positions: book.positions(), position, opening: names::opening(&game), moves };
    if json {
        print_json(&shown)?;
    } else {
        print_moves(&shown)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn print_moves(Shown { positions, position, opening, moves }: &Shown) -> io::Result<()> {
    let mut out = anstream::stdout().lock();
    let squares = moves.iter().filter_map(|row| row.entry.played.square()).collect();
    let opening = opening.map(|name| format!(". Opening: {name}")).unwrap_or_default();
    writeln!(out, "{}{} to move{opening}\n", diagram(*position, squares), position.side_to_move())?;
    if moves.is_empty() {
        writeln!(out, "The book has no move here.")?;
    } else {
        writeln!(out, "Move   Score  Line")?;
    }
    for Row { entry, pv } in moves {
        let line = match (entry.leaf, entry.exact) {
            (true, true) => "(the best of the rest, exact)".to_owned(),
            (true, false) => format!("(the best of the rest, at depth {})", entry.depth),
            (false, _) => pv.iter().take(SHOWN_MOVES).map(Move::to_string).collect::<Vec<String>>().join(" "),
        };
        writeln!(out, "{:<4}  {:>6}  {line}", entry.played.to_string(), entry.score)?;
    }
    writeln!(out, "\nPositions in the book: {positions}")
}

pub(super) fn check(args: CheckArgs, json: bool) -> anyhow::Result<ExitCode> {
    let survey = check::check(&Book::open_or_embedded(args.book.as_deref())?)?;
    if json {
        print_json(&survey)?;
    } else {
        print_survey(&survey)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn print_survey(survey: &Survey) -> io::Result<()> {
    let (mut out, Survey { positions, links, depth, plies, loose_links, stale_links, searches }) =
        (io::stdout(), survey);
    writeln!(out, "The book is sound: {positions} positions, {links} links, depth {depth}, up to move {plies}.")?;
    if *loose_links > 0 {
        writeln!(out, "Links to a position that the book lacks: {loose_links}. They keep their scores.")?;
    }
    if *stale_links > 0 {
        writeln!(out, "Links with an old score: {stale_links}. `outflank book merge` renews them.")?;
    }
    writeln!(out, "\n    Leaves  Depth  Weights")?;
    searches.iter().try_for_each(|Searches { depth, weights, leaves }| {
        writeln!(out, "{leaves:>10}  {depth:>5}  {}", weights.as_deref().unwrap_or("imported"))
    })
}
