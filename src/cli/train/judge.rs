//! `train judge-set` and `train judge`.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use crate::cli::input::{overwrite, print_json};
use crate::eval::Weights;
use crate::records::filter::parse_span;
use crate::train::dataset::Dataset;
use crate::train::judge::{Judge, Mean, Verdict, set};
use crate::train::load_weights;

/// Enough for about seven plies, and too few for a solve.
pub(super) const NODES: u64 = 3000;

/// Score every move of some held-out positions, to judge weights by
#[derive(clap::Args)]
pub(super) struct SetArgs {
    /// Files of self-play games. One game in fifty is held out, and gives one position at most
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// The judge set. Any positions that it holds already count towards the number
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Positions in the set
    #[arg(long, value_name = "N", default_value_t = 1000)]
    positions: usize,
    /// Their empty squares
    #[arg(long, value_name = "LOW-HIGH", default_value = "16-20", value_parser = parse_empties)]
    empties: RangeInclusive<usize>,
    /// Plies to search each move [default: solve it]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=60))]
    depth: Option<u32>,
}

/// Print the bias, the error and the discs lost on judge sets, with 95% intervals
#[derive(clap::Args)]
pub(super) struct Args {
    /// Files made by judge-set
    #[arg(required = true, value_name = "SET")]
    sets: Vec<PathBuf>,
    /// Also print how much less the error and the loss are than with these weights
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// Nodes to search for each position, besides the static scores of its moves
    #[arg(long, value_name = "N", default_value_t = NODES, value_parser = clap::value_parser!(u64).range(2..))]
    nodes: u64,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

fn parse_empties(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    parse_span(text).filter(|span| *span.end() <= 60).ok_or("expected a span up to 60, such as 16-20")
}

#[derive(serde::Serialize)]
struct Row {
    set: String,
    nodes: u64,
    #[serde(flatten)]
    verdict: Verdict,
}

pub(super) fn make_set(args: SetArgs, weights: &Arc<Weights>, progress: impl Fn(u64, u64)) -> anyhow::Result<()> {
    overwrite::refuse(&args.out, &args.files)?;
    let settings = set::Settings { positions: args.positions, empties: args.empties, depth: args.depth };
    Ok(set::make(&Dataset::read(&args.files)?, weights, &settings, &args.out, progress)?)
}

pub(super) fn run(args: Args, weights: &Arc<Weights>) -> anyhow::Result<()> {
    let rival = args.against.as_deref().map(load_weights).transpose()?;
    let judges = args.sets.iter().map(|path| Judge::open(&[path])).collect::<Result<Vec<Judge>, _>>()?;
    if !args.json {
        let gains = if rival.is_some() { "    less error     less loss" } else { "" };
        writeln!(io::stdout(), " search  positions  slope          bias         error          loss{gains}  set")?;
    }
    for (path, judge) in args.sets.iter().zip(judges) {
        for nodes in [1, args.nodes] {
            let row =
                Row { set: path.display().to_string(), nodes, verdict: judge.verdict(weights, rival.as_ref(), nodes)? };
            if args.json { print_json(&row)? } else { print_row(&row)? }
        }
    }
    Ok(())
}

fn print_row(Row { set, nodes, verdict }: &Row) -> io::Result<()> {
    let Verdict { positions, bias, slope, error, loss, gain } = *verdict;
    let means = [bias, error, loss].into_iter().chain(gain.into_iter().flat_map(|gain| [gain.error, gain.loss]));
    let means: String = means.map(|mean| format!("{:>14}", text(mean))).collect();
    let search = if *nodes == 1 { "static".to_owned() } else { nodes.to_string() };
    writeln!(io::stdout(), "{search:>7}  {positions:>9}  {slope:>5.3}{means}  {set}")
}

pub(super) fn text(Mean { mean, margin }: Mean) -> String {
    format!("{mean:.2} ± {margin:.2}")
}
