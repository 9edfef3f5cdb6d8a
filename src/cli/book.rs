//! `outflank book`.

mod exchange;
mod grow;
mod inspect;
mod prepare;
mod size;

use std::process::ExitCode;

use size::print_size;

/// Look at, grow, merge and exchange opening books
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  outflank book show f5d6\n  outflank book grow --book my.book --positions 20 --depth 6"
)]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
    /// Print the result as JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    Show(inspect::ShowArgs),
    Tree(prepare::TreeArgs),
    Grow(grow::GrowArgs),
    Learn(grow::LearnArgs),
    Import(exchange::ImportArgs),
    Export(exchange::ExportArgs),
    Merge(exchange::MergeArgs),
    Trim(prepare::TrimArgs),
    Check(inspect::CheckArgs),
}

pub(super) fn run(Args { command, json }: Args) -> anyhow::Result<ExitCode> {
    match command {
        Command::Show(args) => inspect::show(args, json),
        Command::Tree(args) => prepare::tree(args, json),
        Command::Grow(args) => grow::grow(args, json),
        Command::Learn(args) => grow::learn(args, json),
        Command::Import(args) => exchange::import(args, json),
        Command::Export(args) => exchange::export(args, json),
        Command::Merge(args) => exchange::merge(args, json),
        Command::Trim(args) => prepare::trim(args, json),
        Command::Check(args) => inspect::check(args, json),
    }
}
