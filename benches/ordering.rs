//! The nodes of a solve as a multiple of the smallest proof that can be found, which has perfect ordering.
//! With `--fit` it makes the table of the learnt order instead.

mod common;

use std::path::PathBuf;

use clap::Parser;
use outflank::{Board, Engine, Limits, Tier, instruments};

/// A bound to fit to lies up to this many discs from the estimate, since most nodes of a large proof are lopsided.
const SPREAD: i32 = 10;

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
    /// Fit the learnt order to proofs of the positions, and write its table here
    #[arg(long, value_name = "FILE")]
    fit: Option<PathBuf>,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> std::io::Result<()> {
    let (args, mut engine) = (Args::parse(), common::engine(Tier::fastest(), 1, 256));
    if let Some(path) = args.fit {
        let boards = args.empties.iter().flat_map(|&empties| common::self_play(args.positions, empties..=empties));
        return std::fs::write(path, fit(&mut engine, boards));
    }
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
    Ok(())
}

fn fit(engine: &mut Engine, boards: impl Iterator<Item = Board>) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut bound = |board| engine.search(board, &Limits::depth(2)).score().round() + random.i32(-SPREAD..=SPREAD);
    let questions: Vec<(Board, i32)> = boards.map(|board| (board, bound(board).clamp(-63, 63) | 1)).collect();
    instruments::fit_order(engine, &questions)
}
