//! Tunes thresholds of the search together, by simultaneous perturbation stochastic approximation (SPSA).
//!
//! In each step two engines play a short match. One has every threshold moved up or down at random, and the other the
//! opposite way. The thresholds then shift towards the engine that won more discs.

use std::error::Error;
use std::process::Command;
use std::str::FromStr;

use clap::Parser;

const OUTFLANK: &str = env!("CARGO_BIN_EXE_outflank");

/// Tune thresholds of src/search/params.rs by self-play
///
/// Each line of output is the arguments that go on from there.
#[derive(Parser)]
#[command(after_help = "Example:\n  cargo bench --features tune --bench spsa -- temperature=255:40 ply_cost=36:8")]
struct Args {
    /// A threshold, its value to start from, and how far to move it in a match
    #[arg(value_name = "NAME=VALUE:SPREAD", required = true)]
    thresholds: Vec<Threshold>,
    /// Flags for both engines
    #[arg(long, value_name = "FLAGS", default_value = "--nodes 6000", allow_hyphen_values = true)]
    flags: String,
    /// Games in each step
    #[arg(long, value_name = "N", default_value_t = 40)]
    games: u32,
    /// The steps that have been taken already
    #[arg(long, value_name = "N", default_value_t = 0)]
    from: u64,
    /// The steps in all
    #[arg(long, value_name = "N", default_value_t = 1000)]
    steps: u64,
    /// The share of its spread that a threshold shifts for a lead of one disc, in the first step. It falls to nothing.
    #[arg(long, value_name = "X", default_value_t = 0.1)]
    rate: f64,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone)]
struct Threshold {
    name: String,
    value: f64,
    spread: f64,
}

impl FromStr for Threshold {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (name, numbers) = text.split_once('=')?;
            let (value, spread) = numbers.split_once(':')?;
            Some(Self { name: name.to_owned(), value: value.parse().ok()?, spread: spread.parse().ok()? })
        };
        let threshold = parse().ok_or("expected a name and two numbers, such as temperature=255:40")?;
        let is_known = include_str!("../src/search/params.rs").contains(&format!("\n    {} = ", threshold.name));
        is_known.then_some(threshold).ok_or("src/search/params.rs has no such threshold")
    }
}

/// The discs by which the engine whose thresholds are moved by these `signs` leads the one moved the other way.
fn lead(args: &Args, signs: &[f64], seed: u64) -> Result<f64, Box<dyn Error>> {
    let mut command = Command::new(OUTFLANK);
    command.args(["match", "--json", "--games", &args.games.to_string(), "--seed", &seed.to_string()]);
    for way in [1.0, -1.0] {
        let moved = |(it, sign): (&Threshold, &f64)| format!("{}={:.0}", it.name, it.value + way * sign * it.spread);
        let values = args.thresholds.iter().zip(signs).map(moved).collect::<Vec<_>>().join(",");
        let engine = format!("cmd=env 'OUTFLANK_TUNE={values}' '{OUTFLANK}' --threads 1 --no-book {}", args.flags);
        command.args(["--engine", &engine]);
    }
    let output = command.output()?;
    let summary = str::from_utf8(&output.stdout)?.lines().last().filter(|_| output.status.success());
    let summary = summary.ok_or_else(|| String::from_utf8_lossy(&output.stderr).into_owned())?;
    Ok(serde_json::from_str::<serde_json::Value>(summary)?["mean_discs"].as_f64().ok_or("the match has no result")?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = Args::parse();
    for step in args.from..args.steps {
        let mut random = fastrand::Rng::with_seed(step);
        let signs: Vec<f64> = args.thresholds.iter().map(|_| if random.bool() { 1.0 } else { -1.0 }).collect();
        let shift = args.rate * (1.0 - step as f64 / args.steps as f64) * lead(&args, &signs, step)?;
        print!("--from {}", step + 1);
        for (Threshold { name, value, spread }, sign) in args.thresholds.iter_mut().zip(signs) {
            *value += shift * sign * *spread;
            print!(" {name}={value:.1}:{spread}");
        }
        println!();
    }
    Ok(())
}
