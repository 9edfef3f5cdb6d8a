//! `outflank drill`: opening lines from memory.

mod quiz;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, ensure};

use super::filter::{FilterArgs, GameArgs};
use super::format::FormatArgs;
use super::input::{InputArgs, Problems};
use super::moves::{read_moves, shortened};
use super::options::{BookArgs, DataArgs, parse_discs};
use super::saved;
use super::status::Usage;
use crate::analysis::drill::{History, Judge, Repertoire};
use crate::analysis::player::SavedHabits;
use crate::analysis::variations::BookLines;
use crate::board::{ByColor, Color, Score};
use crate::engine::{Engine, Options};

/// Practise opening lines from memory
///
/// Give your own lines, or none to take them from the book. A move that is as good as the line's is no mistake. Lines
/// that you got wrong come first, in this run and in later ones.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  outflank drill f5d6c3d3c4 f5f6e6f4e3\n  outflank drill --color white --plies 8")]
#[command(mut_arg("book_margin", |margin| margin.help("How far below the line's move a move is no mistake [default: 1]")))]
pub(super) struct Args {
    /// A line of moves, a file of lines or games, or the JSON of `outflank player` [default: the book's lines]
    #[arg(value_name = "LINES")]
    inputs: Vec<OsString>,
    /// The side whose moves you give [default: both for your own lines, black for the book's]
    #[arg(long, visible_alias = "colour", value_name = "SIDE", ignore_case = true)]
    color: Option<Side>,
    /// Take a player's report as your own: practise the best move in each habit, not its refutation
    #[arg(long, requires = "inputs")]
    own: bool,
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
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    games: GameArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    Black,
    White,
    Both,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    ensure!(args.inputs.iter().all(|input| input != "-"), Usage("standard input is for your answers".into()));
    let history = History::open(args.data.required_folder()?.join("drill.json"))?;
    let (mut problems, from_book) = (Problems::new(false), args.inputs.is_empty());
    let color = match args.color.unwrap_or(if from_book { Side::Black } else { Side::Both }) {
        Side::Black => Some(Color::Black),
        Side::White => Some(Color::White),
        Side::Both => None,
    };
    let (book, margin) = (args.book.open(&args.data)?, args.book.margin.unwrap_or(Options::default().book_margin));
    let (mut repertoire, mut habits) = (Repertoire::new(color), ByColor::from_fn(|side| Repertoire::new(Some(side))));
    if from_book {
        let Some(start) = read_moves(args.from.as_slice(), &mut problems)? else { return Ok(ExitCode::FAILURE) };
        let plies = args.plies.map_or(BookLines::usual(color).plies, usize::from);
        let choice = BookLines { color, plies, spread: args.spread, draw: args.book.draw };
        repertoire.add_book(&book, start.position(), choice)?;
    }
    let (mut inputs, plies) = (Vec::new(), args.plies.map_or(usize::MAX, usize::from));
    for input in args.inputs {
        let Some(reports) = saved::read::<SavedHabits>(Path::new(&input), "habits")? else {
            inputs.push(input);
            continue;
        };
        for report in reports {
            let lines = report.lines(args.own).with_context(|| format!("a habit in {} is damaged", input.display()))?;
            let wanted = lines.into_iter().filter(|&(pupil, _)| color.is_none_or(|color| color == pupil));
            wanted.for_each(|(pupil, line)| habits[pupil].add(shortened(line, plies)));
        }
    }
    let input = InputArgs { inputs, format: args.format, filter: FilterArgs { games: args.games, color: None } };
    for entry in (!input.inputs.is_empty()).then(|| input.entries()).into_iter().flatten() {
        match entry.record {
            Ok(record) => repertoire.add(shortened(record.game, plies)),
            Err(error) => problems.report(&entry.origin, &error)?,
        }
    }
    let repertoires = [repertoire, habits.black, habits.white];
    let source = if from_book { "the book has no move for you there" } else { "no line has a move for you" };
    ensure!(repertoires.iter().any(|it| !it.lines().is_empty()), "there is nothing to drill: {source}");
    let engine = &mut Engine::new(Options { threads: 1, use_book: false, ..Options::default() })?;
    quiz::run(&repertoires, history, Judge { engine, book: &book, margin }, args.count as usize)?;
    Ok(problems.exit_code())
}
