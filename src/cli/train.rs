//! `outflank train`.

mod generations;
mod judge;
mod settings;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use indicatif::{ProgressBar, ProgressStyle};

use super::input::overwrite;
use crate::engine::Options;
use crate::eval::Weights;
use crate::shard::Shard;
use crate::train::dataset::Dataset;
use crate::train::{calibrate, fit, load_weights, report, selfplay};
use settings::{HINDSIGHT, MEMORY, SelfplayArgs, parse_fraction};

/// Make evaluation weights by self-play
#[derive(clap::Args)]
#[command(after_help = "Example, from nothing to a (very weak) weights file:
  outflank train selfplay --from-nothing --games 300 --depth 1 --exact 8 --out first.games
  outflank train fit --from-nothing first.games --out first.weights
  outflank train calibrate first.games --weights first.weights --positions 100 --depth 4 --exact 12
  outflank train report first.games --weights first.weights

Then `train run --weights first.weights` plays, fits and judges generation after generation, by sets that judge-set
makes. Running a stage again resumes it.")]
pub(super) struct Args {
    #[command(subcommand)]
    stage: Stage,
    /// Threads in all [default: every core]
    #[arg(long, global = true, env = "OUTFLANK_THREADS", value_name = "N")]
    #[arg(value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..=Options::MAX_THREADS as u64))]
    threads: Option<usize>,
    /// The weights that play, are improved, are calibrated or are reported on [default: the built-in ones]
    #[arg(long, global = true, env = "OUTFLANK_WEIGHTS", value_name = "FILE")]
    weights: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Stage {
    /// Play games and score their positions
    Selfplay {
        /// The file of games. Any that it holds already count towards the number
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        #[command(flatten)]
        settings: SelfplayArgs,
        /// Play with weights that are all zero
        #[arg(long, conflicts_with = "weights")]
        from_nothing: bool,
        /// Play every Nth game, starting with the Ith
        #[arg(long, value_name = "I/N", default_value_t)]
        shard: Shard,
    },
    /// Fit weights to games
    Fit {
        #[command(flatten)]
        games: Games,
        /// The weights file to write. It keeps the calibration of --weights until it gets its own
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// Passes over the games
        #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..))]
        epochs: u32,
        /// The first step size
        #[arg(long, value_name = "X", default_value_t = 0.1, value_parser = parse_fraction)]
        rate: f32,
        /// The most games whose gradients the step sizes remember from earlier fits; 0 starts with fresh steps
        #[arg(long, value_name = "N", default_value_t = MEMORY)]
        memory: u32,
        /// Start from random weights rather than from --weights
        #[arg(long, conflicts_with = "weights")]
        from_nothing: bool,
    },
    /// Measure the bias of the scores and how far shallow ones lie from deep ones, and store that in --weights
    Calibrate {
        #[command(flatten)]
        games: Games,
        /// Held-out positions to search
        #[arg(long, value_name = "N", default_value_t = 3000)]
        positions: usize,
        /// The deepest unpruned search; the others go three fifths deeper
        #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(i32).range(2..=60))]
        depth: i32,
        /// Solve positions with at most this many empty squares as well
        #[arg(long, value_name = "N", default_value_t = 22)]
        exact: i32,
    },
    /// Print the error of the evaluation on held-out games, by stage of the game
    Report {
        #[command(flatten)]
        games: Games,
        /// Print one JSON object a line
        #[arg(long)]
        json: bool,
    },
    JudgeSet(judge::SetArgs),
    Judge(judge::Args),
    Run(generations::Args),
}

#[derive(clap::Args)]
struct Games {
    /// Files of self-play games
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// The share of a label that comes from the next position's, the rest being its own search score
    #[arg(long, value_name = "X", default_value_t = HINDSIGHT, value_parser = parse_fraction)]
    hindsight: f32,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0)).build_global()?;
    let weights = args.weights.as_deref().map_or_else(|| Ok(Weights::embedded()), load_weights)?;
    let start: fit::Start = (&weights, args.weights.as_deref());
    let style = ProgressStyle::with_template("{prefix}{wide_bar} {pos}/{len}, {eta} left")?;
    let bar = ProgressBar::no_length().with_style(style);
    let progress = |done: u64, total: u64| {
        bar.set_length(total);
        bar.set_position(done);
    };
    match args.stage {
        Stage::Selfplay { out, settings, from_nothing, shard } => {
            let weights = if from_nothing { Arc::new(Weights::zeros()) } else { weights };
            selfplay::run(&out, &weights, &settings.settings(shard), progress)?;
        }
        Stage::Fit { games, out, epochs, rate, memory, from_nothing } => {
            overwrite::refuse(&out, &games.files)?;
            let dataset = Dataset::read(&games.files)?;
            let settings = fit::Settings { epochs, rate, hindsight: games.hindsight, memory, with_floats: false };
            let fitted = fit::run(&dataset, &settings, (!from_nothing).then_some(start), &out, progress)?;
            bar.finish_and_clear();
            print_errors(&report::errors(&dataset, &fitted, games.hindsight), false)?;
        }
        Stage::Calibrate { games, positions, depth, exact } => {
            let path = args.weights.ok_or_else(|| super::status::Usage("calibrate needs --weights FILE".to_owned()))?;
            let settings = calibrate::Settings { positions, depth, exact };
            calibrate::run(&Dataset::read(&games.files)?, &weights, &settings, &path, progress)?;
        }
        Stage::Report { games, json } => {
            print_errors(&report::errors(&Dataset::read(&games.files)?, &weights, games.hindsight), json)?;
        }
        Stage::JudgeSet(args) => judge::make_set(args, &weights, progress)?,
        Stage::Judge(args) => judge::run(args, &weights)?,
        Stage::Run(args) => generations::run(args, start, &bar)?,
    }
    bar.finish_and_clear();
    Ok(ExitCode::SUCCESS)
}

fn print_errors(bands: &[report::Band], json: bool) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    if !json {
        writeln!(out, "empties  positions  mean error  rms error")?;
    }
    for band in bands {
        let report::Band { least_empties, most_empties, positions, mean_error, rms_error } = band;
        match json {
            true => writeln!(out, "{}", serde_json::to_string(band)?)?,
            false => writeln!(
                out,
                "{least_empties:>4}-{most_empties:<2} {positions:>10} {mean_error:>11.3} {rms_error:>10.3}"
            )?,
        }
    }
    Ok(())
}
