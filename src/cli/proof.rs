//! `outflank proof`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail};
use clap::builder::RangedU64ValueParser;
use serde_json::json;

use super::format::FormatArgs;
use super::input::interrupt::stop_to_save;
use super::input::{InputArgs, Problems, overwrite, print_json};
use super::options::EngineArgs;
use super::status::{INTERRUPTED, note};
use super::terminal::{nodes_text, spinner};
use crate::analysis::deep_solve::worker::{self, Tally};
use crate::analysis::deep_solve::{self, Folder, Settings, Standing};
use crate::board::Discs;
use crate::shard::Shard;

/// Planning holds every job in memory, and so does each shard.
const MOST_JOBS: u64 = 1_000_000;

/// Split one long solve into jobs for many machines
///
/// Plan once. Then run every shard and merge, again and again, until the merge says that the score is exact.
#[derive(clap::Args)]
#[command(after_help = r"Example:
  outflank proof plan --out deep --jobs 20 \
    '--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X'
  outflank proof run deep --shard 1/2
  outflank proof run deep --shard 2/2
  outflank proof merge deep
  outflank proof leaves deep")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    Plan(PlanArgs),
    /// Work on this round's jobs. It may be killed, repeated, or run beside other shards
    Run {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Take every Nth job, starting with the Ith
        #[arg(long, value_name = "I/N", default_value_t)]
        shard: Shard,
        #[command(flatten)]
        engine: EngineArgs,
    },
    /// Combine the results, and plan another round if they do not settle the score
    Merge {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        #[command(flatten)]
        engine: EngineArgs,
    },
    /// List the positions that the proof rests on as OBF, with their bounds
    Leaves {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

/// Guess the score of one position, and split its proof into independent jobs
#[derive(clap::Args)]
struct PlanArgs {
    /// A file, `-` for standard input, or a position or game itself [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,
    /// The folder for the proof
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// About how many jobs a round has
    #[arg(long, value_name = "N", default_value_t = 200)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_JOBS))]
    jobs: usize,
    /// Plies that the guesses look ahead [default: to the end from 45 empty squares, otherwise 32]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// How sure each pruning cut of the guesses must be [default: from 98 down to 73, by the empty squares]
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(1..=100))]
    confidence: Option<u8>,
    /// Nodes after which a job is given up and split [default: ten times the largest job, and at least a billion]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    job_nodes: Option<u64>,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(Args { command, json }: Args) -> anyhow::Result<ExitCode> {
    match command {
        Command::Plan(args) => return plan(args, json),
        Command::Run { folder, shard, engine } => return work(Folder(&folder), shard, &engine, json),
        Command::Merge { folder, engine } => {
            let standing = deep_solve::merge(Folder(&folder), engine.options_for_solving(), planning("Merging"))?;
            print_standing(&standing, json)?;
        }
        Command::Leaves { folder } => list_leaves(Folder(&folder), json)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn plan(args: PlanArgs, json: bool) -> anyhow::Result<ExitCode> {
    let (input, folder) =
        (InputArgs { inputs: args.inputs, format: args.format, ..InputArgs::default() }, Folder(&args.out));
    overwrite::refuse_any(folder.files(), input.paths())?;
    let (mut problems, mut position) = (Problems::new(json), None);
    for entry in input.entries() {
        match entry.record {
            Ok(_) if position.is_some() => bail!("{}: a proof is of one position, and this is a second", entry.origin),
            Ok(record) => position = Some(record.game.position()),
            Err(error) => problems.report(&entry.origin, &error)?,
        }
    }
    if !problems.any() {
        let position = position.context("the input has no position")?;
        let usual = Settings::suiting(position, args.jobs);
        let (depth, confidence) = (args.depth.unwrap_or(usual.depth), args.confidence.unwrap_or(usual.confidence));
        let settings = Settings { depth, confidence, job_nodes: args.job_nodes, ..usual };
        let options = args.engine.options_for_solving();
        print_standing(&deep_solve::start(folder, position, settings, options, planning("Guessing the score"))?, json)?;
    }
    Ok(problems.exit_code())
}

fn work(folder: Folder, shard: Shard, engine: &EngineArgs, json: bool) -> anyhow::Result<ExitCode> {
    let (stop, spinner) = (stop_to_save()?, spinner("").with_message("Reading the plan"));
    let text = |&Tally { jobs, proven, ran_out, nodes, .. }: &Tally| {
        format!("{proven} of {jobs} open jobs proven and {ran_out} to be split, in {} nodes", nodes_text(nodes))
    };
    let show = |tally: &Tally| spinner.set_message(format!("{}; about {:.0}% done", text(tally), 100.0 * tally.share));
    let tally = worker::run(folder, shard, engine.options_for_solving(), &stop, show)?;
    drop(spinner);
    if json {
        print_json(&tally)?
    } else {
        writeln!(io::stdout(), "{}.", text(&tally))?
    }
    if stop.is_raised() {
        note("interrupted; the same command resumes");
    }
    Ok(ExitCode::from(if stop.is_raised() { INTERRUPTED } else { 0 }))
}

fn list_leaves(folder: Folder, json: bool) -> anyhow::Result<()> {
    let (proof, leaves) = deep_solve::leaves(folder)?;
    if proof.exact().is_none() {
        note(&format!("the proof is unfinished: these leaves show only {:+} to {:+}", proof.lower(), proof.upper()));
    }
    for (position, proof) in leaves {
        let (lower, upper) = (proof.lower(), proof.upper());
        match json {
            true => print_json(&json!({"position": position, "lower": lower, "upper": upper}))?,
            false => writeln!(io::stdout(), "{position}; % lower {lower:+}, upper {upper:+}")?,
        }
    }
    Ok(())
}

fn print_standing(standing: &Standing, json: bool) -> anyhow::Result<()> {
    for origin in &standing.damaged {
        note(&format!("{origin}: the result is damaged, and was passed over"));
    }
    if json {
        return print_json(standing);
    }
    let Standing { lower, upper, jobs_left, round, guess, .. } = standing;
    let (spent, expected) = (nodes_text(standing.nodes), nodes_text(standing.expected_nodes));
    let mut out = io::stdout();
    Ok(match (standing.score, standing.best) {
        (Some(score), Some(best)) => writeln!(out, "Exact: {score:+} with {best}, in {spent} nodes."),
        (Some(score), None) => writeln!(out, "Exact: the game is over, at {score:+}."),
        (None, _) => writeln!(
            out,
            "Proven so far: {lower:+} to {upper:+}, in {spent} nodes.\n\
             Round {round} aims at {guess:+}. It has {jobs_left} jobs, of very roughly {expected} nodes in all."
        ),
    }?)
}

fn planning(first: &'static str) -> impl Fn(Discs, usize) {
    let spinner = spinner("").with_message(first);
    move |guess, jobs| spinner.set_message(format!("Splitting a proof of {guess:+}: {jobs} jobs"))
}
