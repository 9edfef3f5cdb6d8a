//! `outflank bench`.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use super::input::print_json;
use super::options::EngineArgs;
use crate::analysis::bench;

/// Time fixed midgame searches and solves on one thread
///
/// The node count is the same on every CPU, so it identifies the search and the weights. Of the engine's options, only
/// --isa and --weights have an effect.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank bench --json")]
pub(super) struct Args {
    /// Print one JSON object with the totals
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let options = args.engine.options();
    let (isa, searches) = (options.tier.to_string(), bench::run(options)?);
    let (mut out, mut nodes, mut time) = (io::stdout(), 0, Duration::ZERO);
    if !args.json {
        writeln!(out, "empties  depth  move   score      nodes  seconds")?;
    }
    for (position, report) in searches {
        nodes += report.nodes;
        time += report.elapsed;
        if !args.json {
            let (empties, line) = (position.board().empties().len(), report.best());
            write!(out, "{empties:7}  {:5}  {:<4}  {:6}", line.depth, line.pv[0], line.score)?;
            writeln!(out, "  {:9}  {:7.3}", report.nodes, report.elapsed.as_secs_f64())?;
        }
    }
    let seconds = time.as_secs_f64();
    if args.json {
        print_json(&serde_json::json!({"nodes": nodes, "seconds": seconds, "isa": isa}))?;
    } else {
        let rate = nodes as f64 / seconds / 1e6;
        writeln!(out, "\n{nodes} nodes in {seconds:.3} s with {isa}: {rate:.1} million a second.")?;
    }
    Ok(ExitCode::SUCCESS)
}
