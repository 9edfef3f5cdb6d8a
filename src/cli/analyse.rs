//! `outflank analyse` and `outflank solve`: their flags, and the assignment that they amount to.

mod json;
mod printer;
mod progress;
mod run;
mod table;

use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use super::input::{InputArgs, overwrite};
use super::options::{EngineArgs, LimitArgs};
use super::status::note;
use crate::analysis::batch::assignment::Assignment;
use crate::board::Score;
use crate::engine::Options;
use crate::records::{Entry, Reader};
use crate::search::{Goal, Journal, Limits};
use crate::shard::Shard;

/// The time for each position when no limit is given.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// Find the best move and score of each position
///
/// With no limit, each position gets one second. A game stands for its last position. Scores are in discs, for the
/// side to move.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  outflank analyse f5d6c3
  outflank analyse f5d6c3d3c4 --multipv all --depth 10
  echo f5d6 | outflank analyse --depth 8 --json")]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

/// Prove the final score of each position
///
/// It takes as long as it needs, whatever the depth. If --time, --nodes or Ctrl-C ends it sooner, it gives the best
/// move so far, with a score that is not marked exact.
#[derive(clap::Args)]
#[command(after_help = r"Examples:
  outflank solve --multipv all \
    'OXXXXXXXOOXXOOX-OOOXXXO-OXOXXXOOOXXXXXOOOXXXXXOOO--XXXXOO--XXX-X O'
  outflank solve --check \
    'OXXXXXXXOOXXOOX-OOOXXXO-OXOXXXOOOXXXXXOOOXXXXXOOO--XXXXOO--XXX-X O; B7:+0'
  outflank solve --window -1,5 --journal long.journal \
    'OXXXXXXXOOXXOOX-OOOXXXO-OXOXXXOOOXXXXXOOOXXXXXOOO--XXXXOO--XXX-X O'")]
pub(super) struct SolveArgs {
    /// Prove only win, draw or loss; the score is then a bound
    #[arg(long)]
    wld: bool,
    /// Prove the score only if it lies strictly between these, and otherwise a bound
    #[arg(long, value_name = "LOW,HIGH", value_parser = parse_window, allow_hyphen_values = true)]
    #[arg(conflicts_with = "wld")]
    window: Option<(Score, Score)>,
    /// Keep the work in this file as it is done, so that the same command resumes
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
    #[command(flatten)]
    common: Args,
}

#[derive(clap::Args, Default)]
struct BatchArgs {
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
    /// Score the best N moves, or all [default: 1]
    #[arg(long, value_name = "N|all", value_parser = parse_multipv)]
    multipv: Option<usize>,
    /// Positions side by side, sharing the threads and the table [default: whichever is faster]
    #[arg(long, value_name = "N", value_parser = parse_jobs)]
    jobs: Option<usize>,
    /// Compare with the scores in an OBF file, and exit with 1 on a difference
    #[arg(long)]
    check: bool,
    /// Take every Nth record, starting with the Ith
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

fn parse_jobs(text: &str) -> Result<usize, &'static str> {
    text.trim().parse().map(NonZeroUsize::get).map_err(|_| "expected a whole number from 1 up")
}

fn parse_window(text: &str) -> Result<(Score, Score), &'static str> {
    let discs = |text: &str| text.trim().parse().ok().filter(|it| (-65..=65).contains(it)).map(Score::from_discs);
    let window = text.split_once(',').and_then(|(low, high)| discs(low).zip(discs(high)));
    window.filter(|(low, high)| low < high).ok_or("expected two whole numbers of discs, the lower first, such as -3,5")
}

fn parse_multipv(text: &str) -> Result<usize, String> {
    if text.trim().eq_ignore_ascii_case("all") {
        return Ok(usize::MAX);
    }
    parse_jobs(text).map_err(|expected| format!("{expected}, or \"all\""))
}

impl BatchArgs {
    fn run(
        &self,
        options: Options,
        limits: Limits,
        entries: impl Iterator<Item = Entry> + Send + 'static,
    ) -> anyhow::Result<ExitCode> {
        let Self { json, multipv, jobs, check, shard } = *self;
        let limits = limits.with_multipv(multipv.unwrap_or(1));
        run::run(&Assignment { options, limits, jobs, check, shard: shard.unwrap_or_default() }, json, entries)
    }
}

fn analysis_limits(args: &LimitArgs) -> Limits {
    Some(args.limits()).filter(Limits::is_bounded).unwrap_or(Limits::time(DEFAULT_TIME))
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    args.batch.run(args.engine.options(), analysis_limits(&args.limits), args.input.entries())
}

/// Runs `analyse` on input that turned out to be positions rather than a protocol.
pub(super) fn run_stream(
    input: impl Read + Send + 'static,
    engine: EngineArgs,
    limits: LimitArgs,
    json: bool,
) -> anyhow::Result<ExitCode> {
    let batch = BatchArgs { json, ..BatchArgs::default() };
    batch.run(engine.options(), analysis_limits(&limits), Reader::new(input))
}

pub(super) fn solve(SolveArgs { wld, window, journal, common: args }: SolveArgs) -> anyhow::Result<ExitCode> {
    let journal = journal.map(|path| open_journal(&path, &args.input)).transpose()?;
    let options = Options { journal: journal.clone(), ..args.engine.options_for_solving() };
    let goal = if wld { Goal::Outcome } else { Goal::Solve };
    let status =
        args.batch.run(options, Limits { goal, depth: None, window, ..args.limits.limits() }, args.input.entries());
    journal.map_or(Ok(()), |journal| journal.sync())?;
    status
}

fn open_journal(path: &Path, input: &InputArgs) -> anyhow::Result<Arc<Journal>> {
    overwrite::refuse_any([path], input.paths())?;
    let journal = Journal::open(path)?;
    if journal.damaged > 0 {
        note(&format!("{}: damaged records, whose work may be done again: {}", path.display(), journal.damaged));
    }
    Ok(Arc::new(journal))
}
