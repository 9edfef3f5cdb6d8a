//! The command line. Only this layer chooses exit codes: 0 for success, 1 for bad input or a failed check, 2 for bad
//! usage.

mod analyse;
mod arena;
mod bench;
mod convert;
mod explore;
mod input;
mod options;
mod output;
mod perft;
mod play;
mod protocol;
mod review;
#[cfg(feature = "web")]
mod serve;
mod terminal;
mod train;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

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
    Review(review::Args),
    Convert(convert::Args),
    Explore(explore::Args),
    Match(arena::Args),
    Play(play::Args),
    #[cfg(feature = "web")]
    Serve(serve::Args),
    Train(train::Args),
    Perft(perft::Args),
    Bench(bench::Args),
    /// Print shell completions
    #[command(after_help = "Example:\n  outflank completions bash")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// An error in how the program was called, found after the arguments were parsed. It exits with 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

/// Runs the `outflank` command with this process's arguments.
pub fn run() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::new().filter_or("OUTFLANK_LOG_LEVEL", "off")).init();
    let arguments = protocol::translate_edax_arguments(input::protect_boards(std::env::args_os().collect()));
    match dispatch(Cli::parse_from(arguments)) {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // There is nowhere left to report a failure to write to standard error.
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
        }
    }
}

fn dispatch(cli: Cli) -> anyhow::Result<ExitCode> {
    match cli.command {
        None => protocol::run(cli.protocol),
        Some(Command::Analyse(args)) => analyse::run(args),
        Some(Command::Solve(args)) => analyse::solve(args),
        Some(Command::Review(args)) => review::run(args),
        Some(Command::Convert(args)) => convert::run(args),
        Some(Command::Explore(args)) => explore::run(args),
        Some(Command::Match(args)) => arena::run(args),
        Some(Command::Play(args)) => play::run(args),
        #[cfg(feature = "web")]
        Some(Command::Serve(args)) => serve::run(args),
        Some(Command::Train(args)) => train::run(args),
        Some(Command::Perft(args)) => perft::run(args),
        Some(Command::Bench(args)) => bench::run(args),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "outflank", &mut script);
            io::stdout().write_all(&script)?;
            Ok(ExitCode::SUCCESS)
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let kind = cause.downcast_ref::<io::Error>().map(io::Error::kind);
        let kind = kind.or_else(|| cause.downcast_ref::<serde_json::Error>()?.io_error_kind());
        kind == Some(io::ErrorKind::BrokenPipe)
    })
}
