//! `outflank match`: its flags, and the run of a match.

mod openings;
mod output;
mod page;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use clap::builder::RangedU64ValueParser;

use super::format::FormatArgs;
use super::input::interrupt::stop_to_save;
use super::input::overwrite;
use super::options::parse_seconds;
use super::status::{INTERRUPTED, Usage, note};
use crate::arena::{self, EngineSpec, Format, Logs, Match, Patience, Plan, PlayLimits, Sprt};
use crate::board::TimeControl;
use crate::shard::Shard;

const DEFAULT_GAMES: u64 = 100;
/// Enough for an SPRT with bounds one Elo apart.
const DEFAULT_SPRT_GAMES: u64 = 2_000_000;
const MAX_GAMES: u64 = 1_000_000_000;
const MAX_CONCURRENCY: u64 = 1024;

/// Play engines against each other and measure the difference
#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(after_help = "Example:\n  outflank match --engine 'name=Deep,cmd=outflank --threads 1,depth=4' \\\n    \
                        --engine 'name=Shallow,cmd=outflank --threads 1,depth=2' --games 10 --out run1")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// An engine, as KEY=VALUE pairs with commas between them; give two or more
    ///
    /// cmd=COMMAND is split into words and run with no shell, in dir=FOLDER if that is given. protocol= is nboard (the
    /// default), gtp, edax or xboard. name= is for the results. clock=, time= and depth= replace the match's limits for
    /// this engine.
    #[arg(long = "engine", value_name = "SPEC", required = true)]
    engines: Vec<EngineSpec>,
    /// Games between each two engines, in pairs with colours swapped [default: 100, or until --sprt decides]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    games: Option<u64>,
    /// Play the first engine against each of the others, in place of a round robin
    #[arg(long)]
    gauntlet: bool,
    /// Openings as transcripts, positions or game records [default: built-in balanced ones]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    #[command(flatten)]
    format: FormatArgs,
    /// Shuffle the openings [default: play them in order]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Games played at once
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_CONCURRENCY))]
    concurrency: usize,
    /// Play only every Nth opening, starting with the Ith
    #[arg(long, value_name = "I/N", default_value_t)]
    shard: Shard,
    /// Save each game here; the same command resumes the match [default: save nothing]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Keep each engine's dialogue here, with times, in a file for each game
    #[arg(long, value_name = "DIR")]
    log: Option<PathBuf>,
    #[command(flatten)]
    summary: SummaryArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(clap::Args)]
#[group(id = "match_limits")]
#[command(next_help_heading = "Limits (with none, an engine plays as its command says)")]
struct LimitArgs {
    /// Time for each game, and time added after each move
    #[arg(long, value_name = "SECONDS[+INCREMENT]", value_parser = arena::parse_clock)]
    clock: Option<TimeControl>,
    /// Time for each move
    #[arg(long, value_name = "SECONDS", value_parser = arena::parse_per_move, conflicts_with = "clock")]
    time: Option<TimeControl>,
    /// Search depth; GTP cannot set one
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// How far an engine may overstep its clock or its time for a move
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, default_value = "0.2")]
    margin: Duration,
    /// Longest wait for any one reply [default: 20; for a move, the engine's clock or else 300]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
}

#[derive(clap::Args)]
struct SummaryArgs {
    /// Test whether the first engine leads by ELO0 or by ELO1 normalised Elo, with 5% errors; a verdict ends the match
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Print JSON, one object a line, with the summary last
    #[arg(long)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Summarise a match from its folder, or from the folders of its shards
    #[command(after_help = "Example, after two shards have run:\n  outflank match report run/1 run/2")]
    Report {
        /// Folders written by --out
        #[arg(value_name = "DIR", required = true)]
        folders: Vec<PathBuf>,
        /// Also write a web page with the tables, the SPRT's course, the time used and every game
        #[arg(long, value_name = "FILE")]
        html: Option<PathBuf>,
        #[command(flatten)]
        summary: SummaryArgs,
    },
    Openings(openings::Args),
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    match args.command {
        None => return play(args),
        Some(Command::Report { folders, html, summary: SummaryArgs { sprt, json } }) => {
            let summary = match html {
                Some(path) => page::write(&path, &folders, sprt)?,
                None => arena::merge(&folders, sprt, None)?,
            };
            output::summary(&summary, json)?
        }
        Some(Command::Openings(args)) => openings::generate(&args)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn play(args: Args) -> anyhow::Result<ExitCode> {
    let SummaryArgs { sprt, json } = args.summary;
    overwrite::refuse_any(args.out.iter().flat_map(|folder| arena::files(folder)), args.openings.as_deref())?;
    let plan = plan(&args)?;
    let mut contest = Match::open(&plan, sprt, args.out.as_deref())?;
    let create = |root: &PathBuf| Logs::create(root, &plan).with_context(|| format!("cannot use {}", root.display()));
    let logs = args.log.as_ref().map(create).transpose()?.unwrap_or_default();
    let played = contest.summary().total_games;
    if played > 0 {
        note(&format!("resuming with {played} games already played"));
    }
    let stop = stop_to_save()?;

    let planned = (args.games.is_some() || sprt.is_none()).then(|| plan.games());
    let progress = output::Progress::new(played, planned, json);
    let patience = Patience { timeout: args.limits.timeout, margin: args.limits.margin };
    contest
        .play(args.concurrency, patience, &logs, &stop, |game, contest| progress.game(game, || contest.summary()))?;
    drop(progress);
    output::summary(&contest.summary(), json)?;
    if stop.is_raised() {
        note(if args.out.is_some() { "interrupted; the same command resumes" } else { "interrupted" });
        return Ok(ExitCode::from(INTERRUPTED));
    }
    Ok(ExitCode::SUCCESS)
}

fn plan(args: &Args) -> anyhow::Result<Plan> {
    if args.engines.len() < 2 {
        return Err(Usage("a match needs two engines or more: give --engine for each".to_owned()).into());
    }
    let games = args.games.unwrap_or(if args.summary.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES });
    let rounds = games.div_ceil(2);
    if games < 2 * rounds {
        note(&format!("games come in pairs, so {games} becomes {}", 2 * rounds));
    }
    let read = |path| openings::read(path, args.format.named);
    let openings = args.openings.as_deref().map_or_else(|| Ok(arena::openings::built_in()), read)?;
    if args.games.is_some() && rounds > openings.len() as u64 {
        note(&format!("{rounds} pairs need more than the {} openings given, so openings will repeat", openings.len()));
    }
    let limits = PlayLimits { time: args.limits.clock.or(args.limits.time), depth: args.limits.depth };
    let format = Format { gauntlet: args.gauntlet, rounds, seed: args.seed, shard: args.shard };
    Ok(Plan::new(args.engines.clone(), limits, openings, format))
}
