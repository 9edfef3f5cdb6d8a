//! `book show` and `book check`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressFinish};

use crate::analysis::names;
use crate::analysis::variations::{self, Row};
use crate::board::{Move, Position};
use crate::book::Book;
use crate::book::check::{self, FalseProof, Searches, Survey};
use crate::cli::input::{Problems, print_json};
use crate::cli::moves::read_moves;
use crate::cli::options::{BookArgs, DataArgs};
use crate::cli::terminal::diagram;
use crate::engine::{Engine, Options};
use crate::search::{Limits, Stop};

/// The moves of a line that fit in 80 columns.
const SHOWN_MOVES: usize = 18;

/// List the book's moves in a position, best first
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank book show f5d6c3")]
#[command(mut_arg("book_margin", |margin| margin.hide(true)), mut_arg("draw", |draw| draw.hide(true)))]
pub(super) struct ShowArgs {
    /// Moves from the start, or a position [default: the start]
    #[arg(value_name = "MOVES")]
    moves: Vec<OsString>,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    data: DataArgs,
}

/// Verify every byte and every proof of a book, and say what it holds
///
/// Each leaf that is stored as proven is searched again, which takes as long as it first did. The exit status is 1 if
/// a proof is false; `book grow --refresh` mends it.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank book check")]
pub(super) struct CheckArgs {
    /// The book [default: the built-in one]
    #[arg(long, env = "OUTFLANK_BOOK", value_name = "BOOK")]
    book: Option<PathBuf>,
    /// Take the proofs on trust
    #[arg(long)]
    quick: bool,
}

#[derive(serde::Serialize)]
struct Checked {
    #[serde(flatten)]
    survey: Survey,
    #[serde(skip_serializing_if = "Option::is_none")]
    false_proofs: Option<Vec<FalseProof>>,
}

#[derive(serde::Serialize)]
struct Shown {
    positions: u64,
    position: Position,
    opening: Option<&'static str>,
    moves: Vec<Row>,
}

pub(super) fn show(args: ShowArgs, json: bool) -> anyhow::Result<ExitCode> {
    let book = args.book.open(&args.data)?;
    let Some(game) = read_moves(&args.moves, &mut Problems::new(json))? else { return Ok(ExitCode::FAILURE) };
    let (position, moves) = (game.position(), variations::rows(&book, game.position().board())?);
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
        writeln!(out, "Move   Score   Lines  Best line")?;
    }
    for Row { entry, lines, pv, .. } in moves {
        let line = match (entry.leaf, entry.exact) {
            (true, true) => "(the best of the rest, exact)".to_owned(),
            (true, false) => format!("(the best of the rest, at depth {})", entry.depth),
            (false, _) => pv.iter().take(SHOWN_MOVES).map(Move::to_string).collect::<Vec<String>>().join(" "),
        };
        writeln!(out, "{:<4}  {:>6}  {lines:>6}  {line}", entry.played.to_string(), entry.score)?;
    }
    writeln!(out, "\nPositions in the book: {positions}")
}

pub(super) fn check(args: CheckArgs, json: bool) -> anyhow::Result<ExitCode> {
    let book = Book::open_or_embedded(args.book.as_deref())?;
    let survey = check::check(&book)?;
    let mut engine = Engine::new(Options { threads: 1, use_book: false, ..Options::default() })?;
    let bar = ProgressBar::new(survey.proofs).with_finish(ProgressFinish::AndClear);
    let mut scorer = engine.scorer(survey.depth, Limits::default(), Stop::new());
    let false_proofs = (!args.quick).then(|| check::false_proofs(&book, &mut scorer, || bar.inc(1))).transpose()?;
    drop(bar);
    let checked = Checked { survey, false_proofs };
    let false_proofs = checked.false_proofs.as_deref().unwrap_or_default();
    if json {
        print_json(&checked)?;
    } else {
        print_survey(&checked.survey, false_proofs)?;
    }
    Ok(if false_proofs.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn print_survey(survey: &Survey, false_proofs: &[FalseProof]) -> io::Result<()> {
    let (mut out, Survey { positions, links, depth, plies, loose_links, stale_links, searches, .. }) =
        (io::stdout(), survey);
    let verdict = if false_proofs.is_empty() { "is sound" } else { "holds false proofs" };
    writeln!(out, "The book {verdict}: {positions} positions, {links} links, depth {depth}, up to move {plies}.")?;
    for FalseProof { position, stored, played, score, exact } in false_proofs {
        let found = if *exact { "exactly" } else { "about" };
        writeln!(out, "{position}: the leaf is stored as exactly {stored}, but {played} scores {found} {score}.")?;
    }
    if !false_proofs.is_empty() {
        writeln!(out, "False proofs: {}. `outflank book grow --refresh` mends them.", false_proofs.len())?;
    }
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
