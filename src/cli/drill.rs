//! `outflank drill`: opening lines from memory.

mod quiz;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::{Context, ensure};

use super::Usage;
use super::input::{InputArgs, Problems};
use super::moves::{read_moves, shortened};
use super::options::{BookArgs, DataArgs, parse_discs};
use crate::analysis::drill::{BookLines, History, Repertoire};
use crate::board::{Color, Score};
use crate::engine::Options;

/// Practise opening lines from memory
///
/// Give your own lines, or none to take them from the book. A mirror image of a move is as good as the move. Lines
/// that you got wrong come first, in this run and in later ones.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  outflank drill f5d6c3d3c4 f5f6e6f4e3\n  outflank drill --color white --plies 8")]
#[command(mut_arg("book_margin", |margin| margin.help("How far below the best a book move is no mistake [default: 1]")))]
pub(super) struct Args {
    /// A line of moves, or a file of lines or games [default: the book's lines]
    #[arg(value_name = "LINES")]
    inputs: Vec<OsString>,
    /// The side whose moves you give [default: both for your own lines, black for the book's]
    #[arg(long, visible_alias = "colour", value_name = "SIDE", ignore_case = true)]
    color: Option<Side>,
    /// Moves in a line, at most [default: all of your own, 10 of the book's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    plies: Option<u8>,
    /// Lines to practise in this run
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// Start the book's lines after these moves
    #[arg(long, value_name = "MOVES", conflicts_with = "inputs")]
    from: Option<OsString>,
    /// Discs that the opponent may give away along one of the book's lines
    #[arg(long, value_name = "DISCS", default_value = "4", value_parser = parse_discs, conflicts_with = "inputs")]
    spread: Score,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    data: DataArgs,
}

const BOOK_PLIES: u8 = 10;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    Black,
    White,
    Both,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    ensure!(args.inputs.iter().all(|input| input != "-"), Usage("standard input is for your answers".into()));
    let folder = args.data.folder().context("this system has no data folder for you: name one with --data")?;
    let history = History::open(folder.join("drill.json"))?;
    let (mut problems, from_book) = (Problems::new(false), args.inputs.is_empty());
    let mut repertoire =
        Repertoire::new(match args.color.unwrap_or(if from_book { Side::Black } else { Side::Both }) {
            Side::Black => Some(Color::Black),
            Side::White => Some(Color::White),
            Side::Both => None,
        });
    if from_book {
        let Some(start) = read_moves(args.from.as_slice(), &mut problems)? else { return Ok(ExitCode::FAILURE) };
        let margin = args.book.margin.unwrap_or(Options::default().book_margin);
        let choice = BookLines { plies: args.plies.unwrap_or(BOOK_PLIES).into(), spread: args.spread, margin };
        repertoire.add_book(&args.book.open(&args.data)?, start.position(), choice)?;
    } else {
        for entry in (InputArgs { inputs: args.inputs }).entries() {
            match entry.record {
                Ok(record) => repertoire.add(shortened(record.game, args.plies.map_or(usize::MAX, usize::from))),
                Err(error) => problems.report(&entry.origin, &error)?,
            }
        }
    }
    let source = if from_book { "the book has no move for you there" } else { "no line has a move for you" };
    ensure!(!repertoire.lines().is_empty(), "there is nothing to drill: {source}");
    quiz::run(&repertoire, history, args.count as usize)?;
    Ok(problems.exit_code())
}
