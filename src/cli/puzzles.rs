//! `outflank puzzles`.

mod play;

use std::io::{self, IsTerminal, Write};
use std::ops::RangeInclusive;
use std::process::ExitCode;

use super::input::{InputArgs, Problems, print_json};
use super::options::EngineArgs;
use super::status::note;
use super::terminal::progress_bar;
use crate::analysis::difficulty::grade;
use crate::analysis::puzzles::{self, MOST_EMPTIES, Puzzle, Recipe};
use crate::board::Score;
use crate::records::Origin;
use crate::records::filter::parse_span;

/// Make endgame puzzles, and play them against perfect defence
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  outflank puzzles make --empties 8-12 --count 5 > five.txt\n  \
    outflank puzzles play five.txt")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Make(Box<MakeArgs>),
    Play(Box<play::Args>),
}

/// Find proven endgames in which only a move or two keep the win or the draw
#[derive(clap::Args)]
#[command(mut_arg("inputs", |it| it.help("A file of games, `-` for standard input, or a game itself [default: self-play]")))]
#[command(after_help = "Example:\n  outflank puzzles make --empties 6-8 --count 3 --json")]
struct MakeArgs {
    #[command(flatten)]
    input: InputArgs,
    /// Empty squares in a puzzle
    #[arg(long, value_name = "LOW-HIGH", default_value = "8-14", value_parser = parse_empties)]
    empties: RangeInclusive<usize>,
    /// Puzzles to make
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// Print one JSON object for each puzzle, with its answers
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

fn parse_empties(text: &str) -> Result<RangeInclusive<usize>, String> {
    let span = parse_span(text).filter(|span| (2..=MOST_EMPTIES).contains(span.end()));
    span.ok_or_else(|| format!("expected a span such as 8-14, which ends between 2 and {MOST_EMPTIES}"))
}

#[derive(serde::Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    origin: Option<&'a Origin>,
    #[serde(flatten)]
    puzzle: &'a Puzzle,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    match args.command {
        Command::Make(args) => make(*args),
        Command::Play(args) => play::run(*args),
    }
}

fn make(args: MakeArgs) -> anyhow::Result<ExitCode> {
    let recipe = Recipe { options: args.engine.options(), empties: args.empties, count: args.count as usize };
    let is_piped =
        || !io::stdin().is_terminal() && io::BufRead::fill_buf(&mut io::stdin().lock()).is_ok_and(|it| !it.is_empty());
    let games = (!args.input.inputs.is_empty() || is_piped()).then(|| args.input.entries());
    let (mut problems, (bar, mut progress), mut done) = (Problems::new(args.json), progress_bar("solving")?, 0);
    let made = puzzles::make(&recipe, games, |found| {
        done += usize::from(found.is_ok());
        progress(done, recipe.count);
        bar.suspend(|| match found {
            Ok((origin, puzzle)) if args.json => print_json(&Json { origin, puzzle: &puzzle }),
            Ok((_, puzzle)) => Ok(print_line(&puzzle)?),
            Err((origin, error)) => problems.report(&origin, &error),
        })
    });
    bar.finish_and_clear();
    match made? {
        made if made < recipe.count => note(&format!("these games have only {made} of the {} puzzles", recipe.count)),
        _ => {}
    }
    Ok(problems.exit_code())
}

/// A line that gives nothing away, and that every command reads as the position.
fn print_line(&Puzzle { position, empties, score, difficulty, .. }: &Puzzle) -> io::Result<()> {
    let (side, task) = (position.side_to_move(), if score > Score::ZERO { "win" } else { "draw" });
    writeln!(io::stdout(), "{position}; % {side} to {task}, {empties} empty, {} ({difficulty:.2})", grade(difficulty))
}
