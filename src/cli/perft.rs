//! `outflank perft`.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

use super::options::EngineArgs;
use crate::board::{Board, perft};

/// No game is longer: sixty moves, with a pass before each.
const MAX_DEPTH: i64 = 120;

/// Count the leaves of the game tree, to check move generation
///
/// A pass uses a ply, and a finished game is one leaf. The last line of output is the count alone.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank perft 9")]
pub(super) struct Args {
    /// Plies from the start
    #[arg(value_name = "N", value_parser = clap::value_parser!(u32).range(..=MAX_DEPTH))]
    depth: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (tier, start) = (args.engine.options().tier, Instant::now());
    let leaves = perft(tier, Board::START, args.depth);
    let (depth, seconds) = (args.depth, start.elapsed().as_secs_f64());
    let text = if args.json {
        serde_json::json!({"depth": depth, "leaves": leaves, "seconds": seconds, "isa": tier.to_string()}).to_string()
    } else {
        format!("Leaves at depth {depth}, counted in {seconds:.3} s with {tier}:\n{leaves}")
    };
    writeln!(io::stdout(), "{text}")?;
    Ok(ExitCode::SUCCESS)
}
