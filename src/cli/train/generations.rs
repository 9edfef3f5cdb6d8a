//! `train run`.

use std::io::{self, Write};
use std::path::PathBuf;

use indicatif::ProgressBar;

use super::judge::{NODES, text};
use super::settings::{HINDSIGHT, MEMORY, SelfplayArgs, parse_fraction};
use crate::cli::input::print_json;
use crate::shard::Shard;
use crate::train::generations::{Generation, Observer, Run, Settings};
use crate::train::judge::Judge;
use crate::train::{calibrate, fit};

/// Play, fit, calibrate and judge, generation after generation, and keep the winner as DIR/best.weights
///
/// It starts from --weights. The same command resumes, and a larger --generations goes further.
#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder for the games, the weights and the record of the run
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The judge sets that decide whether a generation is kept
    #[arg(long, required = true, num_args = 1.., value_name = "SET")]
    judge: Vec<PathBuf>,
    /// Generations in all
    #[arg(long, value_name = "N", default_value_t = 10)]
    generations: usize,
    #[command(flatten)]
    selfplay: SelfplayArgs,
    /// Fit to the games of this many generations
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    window: u16,
    /// The first step size of each fit
    #[arg(long, value_name = "X", default_value_t = 0.025, value_parser = parse_fraction)]
    rate: f32,
    /// Held-out positions to calibrate on
    #[arg(long, value_name = "N", default_value_t = 1500)]
    positions: usize,
    /// Print one JSON object for each generation
    #[arg(long)]
    json: bool,
}

struct Printer<'a> {
    bar: &'a ProgressBar,
    json: bool,
}

impl Observer for Printer<'_> {
    fn progress(&self, generation: usize, stage: &'static str, done: u64, total: u64) {
        self.bar.set_prefix(format!("Generation {generation}, {stage} "));
        self.bar.set_length(total);
        self.bar.set_position(done);
    }

    fn finished(&self, result: Generation) {
        let Generation { generation, gain, kept } = result;
        let (error, loss, fate) = (text(gain.error), text(gain.loss), if kept { "kept" } else { "not kept" });
        // The folder has the record, so a reader that has gone away is no reason to stop training.
        self.bar.suspend(|| match self.json {
            true => drop(print_json(&result)),
            false => {
                drop(writeln!(io::stdout(), "Generation {generation}: {error} less error, {loss} less loss; {fate}"))
            }
        });
    }
}

pub(super) fn run(args: Args, start: fit::Start, bar: &ProgressBar) -> anyhow::Result<()> {
    let selfplay = args.selfplay.settings(Shard::default());
    // A little beyond the games, since deep searches are slow with the weak weights that shallow games suit.
    let (depth, exact) = ((selfplay.depth as i32 + 2).min(8), selfplay.exact.min(12) as i32 + 8);
    let settings = Settings {
        generations: args.generations,
        window: args.window.into(),
        selfplay,
        fit: fit::Settings { epochs: 1, rate: args.rate, hindsight: HINDSIGHT, memory: MEMORY, with_floats: true },
        calibrate: calibrate::Settings { positions: args.positions, depth, exact },
        nodes: NODES,
    };
    let judge = Judge::open(&args.judge)?;
    Ok(Run::open(&args.out, start)?.go(&settings, &judge, &Printer { bar, json: args.json })?)
}
