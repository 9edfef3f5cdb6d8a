//! `book tree` and `book trim`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use crate::analysis::variations::{BookLines, Variation};
use crate::board::{Color, Move, Score};
use crate::book::trim::{self, Extent};
use crate::cli::input::{Problems, overwrite, print_json};
use crate::cli::moves::read_moves;
use crate::cli::options::{BookArgs, DataArgs, parse_discs};

/// Print a repertoire from the book, as variations
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank book tree f5d6 --color black --plies 8")]
#[command(mut_arg("book_margin", |margin| margin.hide(true)))]
pub(super) struct TreeArgs {
    /// Moves from the start, or a position [default: the start]
    #[arg(value_name = "MOVES")]
    moves: Vec<OsString>,
    /// The side that plays only its best move: black or white [default: neither]
    #[arg(long, visible_alias = "colour", value_name = "SIDE")]
    color: Option<Color>,
    /// Moves in a variation, at most
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u8).range(1..))]
    plies: u8,
    /// Discs that may be given away along a variation
    #[arg(long, visible_alias = "margin", value_name = "DISCS", default_value = "2", value_parser = parse_discs)]
    spread: Score,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    data: DataArgs,
}

/// Shrink a book to its first moves, or to its sound lines
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank book trim --plies 12 --margin 2 --out small.book")]
pub(super) struct TrimArgs {
    /// The book [default: the built-in one]
    #[arg(long, env = "OUTFLANK_BOOK", value_name = "BOOK")]
    book: Option<PathBuf>,
    /// Keep no position past this move
    #[arg(long, value_name = "N")]
    plies: Option<u8>,
    /// Follow no move that is further than this below the best
    #[arg(long, value_name = "DISCS", value_parser = parse_discs)]
    margin: Option<Score>,
    /// The book to make or replace, which must be another
    #[arg(long, value_name = "BOOK")]
    out: PathBuf,
}

pub(super) fn tree(args: TreeArgs, json: bool) -> anyhow::Result<ExitCode> {
    let book = args.book.open(&args.data)?;
    let Some(game) = read_moves(&args.moves, &mut Problems::new(json))? else { return Ok(ExitCode::FAILURE) };
    let choice = BookLines { color: args.color, plies: args.plies.into(), spread: args.spread, draw: args.book.draw };
    let (moves, mut out) = (choice.tree(&book, game.position())?, io::stdout().lock());
    if json {
        print_json(&serde_json::json!({ "position": game.position(), "moves": moves }))?;
    } else if moves.is_empty() {
        writeln!(out, "The book has no move here.")?;
    } else {
        writeln!(out, " Black  Variation")?;
        write_variations(&mut out, &moves, game.squares().count() + 1, 0)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// A row runs until there is a choice, and the choices are indented under it. `number` is that of the first move.
fn write_variations(out: &mut impl Write, variations: &[Variation], number: usize, depth: usize) -> io::Result<()> {
    for first in variations {
        let forced = |it: &&Variation| it.moves.len() == 1;
        let row: Vec<&Variation> = std::iter::successors(Some(first), |it| forced(it).then(|| &it.moves[0])).collect();
        let (moves, last) = (row.iter().map(|it| format!(" {}", it.played)).collect::<String>(), row[row.len() - 1]);
        let name = row.iter().rev().find_map(|it| it.opening).map(|name| format!("  {name}")).unwrap_or_default();
        let (score, ending) = (first.color.signed(first.score), if last.transposes { "  (transposes)" } else { "" });
        writeln!(out, "{score:>6.2}  {}{number}.{moves}{name}{ending}", "  ".repeat(depth))?;
        write_variations(
            out,
            &last.moves,
            number + row.iter().filter(|it| it.played != Move::Pass).count(),
            depth + 1,
        )?;
    }
    Ok(())
}

pub(super) fn trim(TrimArgs { book, plies, margin, out }: TrimArgs, json: bool) -> anyhow::Result<ExitCode> {
    overwrite::refuse_any([&out], book.as_deref())?;
    let extent = Extent { plies: plies.unwrap_or(u8::MAX), margin: margin.unwrap_or(Score::MAX - Score::MIN) };
    super::print_size(&out, trim::trim(book.as_deref(), extent, &out)?, json)?;
    Ok(ExitCode::SUCCESS)
}
