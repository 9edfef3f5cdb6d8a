//! The command line. Only this layer chooses exit codes: 0 for success, 1 for bad input or a failed check, 2 for bad
//! usage.

mod analyse;
mod arena;
mod bench;
mod book;
mod convert;
mod drill;
mod explore;
mod filter;
mod format;
mod ggs;
mod input;
mod moves;
mod options;
mod perft;
mod play;
mod player;
mod prompt;
mod proof;
mod protocol;
mod puzzles;
mod rate;
mod reference;
mod review;
mod saved;
#[cfg(feature = "web")]
mod serve;
mod status;
mod terminal;
mod train;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use status::{Usage, is_closed_pipe};

/// A fast, strong Othello (Reversi) engine.
///
/// With no command it speaks NBoard, GTP, XBoard, Cassio or the Edax console on standard input, whichever the first
/// line belongs to.
#[derive(Parser)]
#[command(name = "outflank", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:\n  outflank analyse f5d6c3\n  outflank play\n  outflank --protocol gtp --threads 1")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    protocol: protocol::Args,
}

#[derive(Subcommand)]
enum Command {
    #[command(visible_alias = "analyze")]
    Analyse(analyse::Args),
    Solve(analyse::SolveArgs),
    Proof(proof::Args),
    Review(review::Args),
    Convert(convert::Args),
    Explore(explore::Args),
    Player(player::Args),
    Puzzles(puzzles::Args),
    Book(book::Args),
    Drill(drill::Args),
    Match(arena::Args),
    Rate(rate::Args),
    Ggs(ggs::Args),
    Play(play::Args),
    #[cfg(feature = "web")]
    Serve(serve::Args),
    Train(train::Args),
    Perft(perft::Args),
    Bench(bench::Args),
    Completions(reference::CompletionsArgs),
    Man(reference::ManArgs),
}

/// Runs the `outflank` command with this process's arguments.
pub fn run() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::new().filter_or("OUTFLANK_LOG_LEVEL", "off")).init();
    let arguments = put_command_first(input::protect_boards(std::env::args_os().collect()));
    let matches =
        ignore_empty_variables(Cli::command()).get_matches_from(protocol::translate_edax_arguments(arguments));
    match dispatch(Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())) {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // There is nowhere left to report a failure to write to standard error.
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
        }
    }
}

/// Turns `outflank --threads 1 solve FILE` into `outflank solve FILE --threads 1`.
fn put_command_first(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let takes_value = |name: &str| {
        let is_named = |flag: &clap::Arg| flag.get_long() == Some(name);
        Cli::command().get_arguments().any(|flag| is_named(flag) && flag.get_action().takes_values())
    };
    let word = |index: usize| arguments.get(index).and_then(|argument| argument.to_str());
    let mut index = 1;
    while let Some(name) = word(index).and_then(|word| word.strip_prefix("--")) {
        index += 1 + usize::from(takes_value(name));
    }
    if index > 1 && word(index).is_some_and(|word| Cli::command().find_subcommand(word).is_some()) {
        arguments[1..].rotate_left(index - 1);
    }
    arguments
}

/// Scripts and service files often set a variable to nothing in order to unset it.
fn ignore_empty_variables(command: clap::Command) -> clap::Command {
    let is_empty = |flag: &clap::Arg| flag.get_env().and_then(std::env::var_os).is_some_and(|value| value.is_empty());
    command.mut_args(|flag| if is_empty(&flag) { flag.env(None) } else { flag }).mut_subcommands(ignore_empty_variables)
}

fn dispatch(cli: Cli) -> anyhow::Result<ExitCode> {
    match cli.command {
        None => protocol::run(cli.protocol),
        Some(Command::Analyse(args)) => analyse::run(args),
        Some(Command::Solve(args)) => analyse::solve(args),
        Some(Command::Proof(args)) => proof::run(args),
        Some(Command::Review(args)) => review::run(args),
        Some(Command::Convert(args)) => convert::run(args),
        Some(Command::Explore(args)) => explore::run(args),
        Some(Command::Player(args)) => player::run(args),
        Some(Command::Puzzles(args)) => puzzles::run(args),
        Some(Command::Book(args)) => book::run(args),
        Some(Command::Drill(args)) => drill::run(args),
        Some(Command::Match(args)) => arena::run(args),
        Some(Command::Rate(args)) => rate::run(args),
        Some(Command::Ggs(args)) => ggs::run(args),
        Some(Command::Play(args)) => play::run(args),
        #[cfg(feature = "web")]
        Some(Command::Serve(args)) => serve::run(args),
        Some(Command::Train(args)) => train::run(args),
        Some(Command::Perft(args)) => perft::run(args),
        Some(Command::Bench(args)) => bench::run(args),
        Some(Command::Completions(args)) => reference::completions(args, Cli::command()),
        Some(Command::Man(args)) => reference::man(args, Cli::command()),
    }
}
