//! `outflank explore`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use super::filter::FilterArgs;
use super::format::FormatArgs;
use super::input::{self, InputArgs, Problems, print_json};
use super::moves::read_moves;
use super::options::{BookArgs, DataArgs};
use super::terminal::diagram;
use crate::analysis::explorer::{Explorer, Results};

/// Show what was played from a position in your games, and how it went
///
/// Mirror images and different orders of moves count as one position. Each move has the opening book's score.
#[derive(clap::Args)]
#[command(mut_arg("book_margin", |margin| margin.hide(true)), mut_arg("draw", |draw| draw.hide(true)))]
#[command(after_help = "Examples:\n  outflank explore f5 --games f5d6c3 f5f6e6 e6f4c3\n  \
    outflank explore f5d6c3 --games WTH_2024.wtb --player Tastet --year 2024")]
pub(super) struct Args {
    /// Moves from the start, or a position [default: the start]
    #[arg(value_name = "MOVES")]
    moves: Vec<OsString>,
    /// Files of games in any format, or `-` for standard input
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    games: Vec<OsString>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    data: DataArgs,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    filter: FilterArgs,
}

pub(super) fn run(mut args: Args) -> anyhow::Result<ExitCode> {
    // `--games` takes every value after it, so moves written last land there.
    if let ([], [.., file, last]) = (&args.moves[..], &args.games[..])
        && (file == "-" || Path::new(file).exists())
        && !Path::new(last).exists()
        && last != "-"
        && input::read(last, None).all(|entry| entry.record.is_ok())
    {
        args.moves.extend(args.games.pop());
    }
    let mut problems = Problems::new(args.json);
    let book = args.book.open(&args.data)?;
    let Some(game) = read_moves(&args.moves, &mut problems)? else { return Ok(ExitCode::FAILURE) };
    let mut explorer = Explorer::new(&game);
    for entry in (InputArgs { inputs: args.games, format: args.format, filter: args.filter }).entries() {
        match entry.record {
            Ok(record) => explorer.add(&record),
            Err(error) => problems.report(&entry.origin, &error)?,
        }
    }
    explorer.score(&book)?;
    if args.json {
        print_json(&explorer)?;
    } else {
        print_table(&explorer)?;
    }
    Ok(problems.exit_code())
}

fn print_table(explorer: &Explorer) -> io::Result<()> {
    let (mut out, side) = (anstream::stdout().lock(), explorer.position.side_to_move());
    let played = explorer.moves.iter().filter_map(|branch| branch.played.square()).collect();
    let opening = explorer.opening.map(|name| format!(". Opening: {name}")).unwrap_or_default();
    writeln!(out, "{}{side} to move{opening}\n", diagram(explorer.position, played))?;
    if explorer.results.games == 0 {
        return writeln!(out, "No game reaches this position.");
    }
    writeln!(out, "Move     Games  Black wins     Draws  White wins  Points for {side}    Book")?;
    let rows = explorer.moves.iter().map(|it| (it.played.to_string(), it.results, it.score, it.opening));
    for (name, results, score, opening) in rows.chain([("all".to_owned(), explorer.results, None, None)]) {
        let Results { games, black_wins, draws, white_wins } = results;
        let share = results.share(side).map_or_else(|| "-".to_owned(), |share| format!("{:.1}%", 100.0 * share));
        let counts = format!("{name:<4}  {games:>8}  {black_wins:>10}  {draws:>8}  {white_wins:>10}  {share:>16}");
        let (score, opening) = (score.map(|score| score.to_string()).unwrap_or_default(), opening.unwrap_or_default());
        writeln!(out, "{}", format!("{counts}  {score:>6}  {opening}").trim_end())?;
    }
    Ok(())
}
