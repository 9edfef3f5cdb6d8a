//! `outflank player`.

mod table;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::filter::FilterArgs;
use super::format::FormatArgs;
use super::input::{InputArgs, Problems, overwrite, print_json};
use super::options::{EngineArgs, LimitArgs};
use super::status::Usage;
use super::terminal::progress_bar;
use crate::analysis::player::{self, Subject, Unidentified, html};
use crate::records::{Entry, printable};
use crate::sys::replacement::Replacement;

/// Report on one player: results, openings, where they lose discs, and the mistakes that they repeat
///
/// Each game is reviewed, at depth 8 unless a limit is given. `outflank drill` takes the report's JSON.
#[derive(clap::Args)]
#[command(mut_arg("player", |name| {
    name.long(None).index(1).required(true).help_heading(None).help("A whole name, or words of it in any order")
}))]
#[command(after_help = "Example:\n  \
    outflank player Tastet --games '[Black \"Marc Tastet\"] f5d6c3d3c4f4c5b3c2' --html tastet.html")]
pub(super) struct Args {
    /// Files of games in any format, or `-` for standard input
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    games: Vec<OsString>,
    /// Also write a web page with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also save the JSON, for `outflank drill`
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let input = InputArgs { inputs: args.games, format: args.format, filter: args.filter };
    overwrite::refuse_any(args.html.iter().chain(&args.out), input.paths().chain(args.engine.files()))?;
    anyhow::ensure!(args.html.is_none() || args.html != args.out, Usage("--html and --out name one file".to_owned()));
    let create = |path: &Option<PathBuf>| path.as_deref().map(Replacement::create).transpose();
    let (page, saved) = (create(&args.html)?, create(&args.out)?);
    let (mut problems, mut records) = (Problems::new(args.json), Vec::new());
    for Entry { origin, record } in input.entries() {
        match record {
            Ok(record) => records.push(record),
            Err(error) => problems.report(&origin, &error)?,
        }
    }
    let subject = match Subject::find(&input.filter.filter(), records.into_iter()) {
        Ok(subject) => subject,
        Err(players) => return refuse(input.filter.games.player.as_deref().unwrap_or_default(), &players, args.json),
    };
    let (bar, progress) = progress_bar("reviewing")?;
    let report = player::report(subject, args.engine.options(), args.limits.limits(), progress);
    bar.finish_and_clear();
    let report = report?;
    // The files come first, so that a closed pipe cannot cost them.
    if let Some(mut page) = page {
        html::write(&mut page, &report)?;
        page.commit()?;
    }
    if let Some(mut saved) = saved {
        writeln!(saved, "{}", serde_json::to_string(&report)?)?;
        saved.commit()?;
    }
    if args.json {
        print_json(&report)?;
    } else {
        table::print(&report)?;
    }
    Ok(problems.exit_code())
}

fn refuse(name: &str, Unidentified(players): &Unidentified, json: bool) -> anyhow::Result<ExitCode> {
    let error = match players.len() {
        0 => format!("none of the chosen games has a player whose name has the words \"{}\"", printable(name)),
        count => {
            format!("\"{}\" matches {count} players, here with their games: give more of the name", printable(name))
        }
    };
    writeln!(io::stderr(), "error: {error}")?;
    players.iter().try_for_each(|it| writeln!(io::stderr(), "  {} ({})", printable(&it.name), it.games))?;
    if json {
        print_json(&serde_json::json!({ "error": error, "players": players }))?;
    }
    Ok(ExitCode::FAILURE)
}
