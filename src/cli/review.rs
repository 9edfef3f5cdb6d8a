//! `outflank review`.

mod report;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use super::input::interrupt::{Until, stop_to_print};
use super::input::{InputArgs, Problems, overwrite, print_json};
use super::options::{EngineArgs, LimitArgs};
use super::status::{INTERRUPTED, is_closed_pipe};
use super::terminal::progress_bar;
use crate::analysis::review::html::Page;
use crate::analysis::review::{Effort, Review, Settings, review};
use crate::engine::Engine;
use crate::records::{Entry, Origin, Record};
use crate::search::Stop;
use crate::shard::Shard;
use crate::sys::replacement::Replacement;
use report::Report;

/// Show where a game was won and lost, and why
///
/// With no limit a game takes under five seconds, and is exact from 20 empty squares.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  outflank review f5d6c3d3c4f4f6g5e6d7\n  \
    outflank review f5f6e6f4g5g6g7 --depth 6 --html review.html")]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Leave the first eight moves unjudged, as dealt
    #[arg(long)]
    xot: bool,
    /// Also write a web page with the graph and a board to step through
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
    /// Take every Nth game, starting with the Ith
    #[arg(long, value_name = "I/N", default_value_t)]
    shard: Shard,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(serde::Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    origin: &'a Origin,
    black: &'a Option<String>,
    white: &'a Option<String>,
    #[serde(flatten)]
    review: &'a Review,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    overwrite::refuse_any(&args.html, args.input.paths().chain(args.engine.files()))?;
    let (stop, mut engine) = (stop_to_print()?, Engine::new(args.engine.options())?);
    let mut page = args.html.as_deref().map(|path| anyhow::Ok(Page::new(Replacement::create(path)?)?)).transpose()?;
    let (mut problems, mut reviewed) = (Problems::new(args.json), false);
    // A reader that has had enough ends the run, unless there is still a page to write.
    let has_page = page.is_some();
    let shown = |outcome: anyhow::Result<()>| {
        outcome.or_else(|it| if has_page && is_closed_pipe(&it) { Ok(()) } else { Err(it) })
    };
    let entries = Until::new(&stop, args.input.entries())?;
    for (Entry { origin, record }, _) in entries.zip(0..).filter(|&(_, index)| args.shard.takes(index)) {
        let record = match record {
            Ok(record) => record,
            Err(error) => {
                shown(problems.report(&origin, &error))?;
                continue;
            }
        };
        let Some(review) = review_with_progress(&mut engine, &record, &args, &stop)? else { break };
        shown(if args.json {
            let (black, white) = (&record.details.black, &record.details.white);
            print_json(&Json { origin: &origin, black, white, review: &review })
        } else {
            let (gap, report) =
                (if reviewed { "\n" } else { "" }, Report { origin: &origin, record: &record, review: &review });
            write!(anstream::stdout(), "{gap}{report}").map_err(anyhow::Error::from)
        })?;
        page.as_mut().map_or(Ok(()), |page| page.add(&record, &review))?;
        reviewed = true;
    }
    if let Some(page) = page.filter(|_| reviewed || !problems.any() && !stop.is_raised()) {
        page.finish()?.commit()?;
    }
    Ok(if stop.is_raised() { INTERRUPTED.into() } else { problems.exit_code() })
}

/// `None` if it was stopped.
fn review_with_progress(
    engine: &mut Engine,
    record: &Record,
    args: &Args,
    stop: &Stop,
) -> anyhow::Result<Option<Review>> {
    let settings = Settings { effort: Effort::new(args.limits.limits()), xot: args.xot || record.details.xot };
    let (bar, progress) = progress_bar("reviewing")?;
    let review = review(engine, &record.game, &settings, stop, progress);
    bar.finish_and_clear();
    engine.take_book_error().map_or(Ok(()), Err)?;
    Ok(review)
}
