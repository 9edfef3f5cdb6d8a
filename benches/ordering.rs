//! The nodes of a solve as a multiple of the smallest proof that can be found, which has perfect ordering.

mod common;

use clap::Parser;
use outflank::{Limits, Tier, instruments};

/// Solve self-play positions, and then again with perfect ordering
#[derive(Parser)]
#[command(after_help = "Example:\n  cargo bench --features instruments --bench ordering -- --empties 18,22")]
struct Args {
    /// Numbers of empty squares
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "16,18,20,22")]
    empties: Vec<usize>,
    /// Positions for each
    #[arg(long, value_name = "N", default_value_t = 10)]
    positions: usize,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let (args, mut engine) = (Args::parse(), common::engine(Tier::fastest(), 1, 256));
    println!("Empties        Solved      Smallest Multiple");
    for empties in args.empties {
        let (mut solved, mut smallest) = (0, 0);
        for board in common::self_play(args.positions, empties..=empties) {
            engine.clear();
            let report = engine.search(board, &Limits::solve());
            solved += report.nodes;
            smallest += instruments::smallest_proof(&mut engine, board, report.score()).min(report.nodes);
        }
        println!("{empties:>7} {solved:>13} {smallest:>13} {:>8.2}", solved as f64 / smallest as f64);
    }
}
