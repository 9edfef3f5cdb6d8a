//! Times `outflank solve` against another solver on one file of positions, in alternation, and checks that their
//! scores agree. Only the ratio means anything: both see the same machine at nearly the same time.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;

/// Compare solving time with a peer
#[derive(Parser)]
#[command(after_help = "Example:\n  cargo bench --bench peer -- fforum-40-59.obf --first 10 \
    --ours '--threads 1 --hash 512' --peer 'edax -book-usage off -l 60 -h 24 -n 1 -solve {}'")]
struct Args {
    /// Positions, one a line
    #[arg(requires = "peer")]
    file: Option<PathBuf>,
    /// The peer's command line, with {} for the file. It must print Edax's table, or JSON lines with "score"
    #[arg(long, value_name = "COMMAND", requires = "file")]
    peer: Option<String>,
    /// More arguments for `outflank solve`
    #[arg(long, value_name = "ARGUMENTS", default_value = "", allow_hyphen_values = true)]
    ours: String,
    /// Use only the first N lines of the file
    #[arg(long, value_name = "N")]
    first: Option<usize>,
    /// Runs of each program
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

/// A solver's answer to one position.
struct Solved {
    score: i64,
    nodes: u64,
}

impl Solved {
    fn from_json(line: &str) -> Option<Self> {
        let object: serde_json::Value = serde_json::from_str(line).ok()?;
        Some(Self { score: object["score"].as_i64()?, nodes: object["nodes"].as_u64().unwrap_or(0) })
    }

    /// Reads a row such as `  1|   14   +18   0:00.012   134286   11190500 g8 H7`.
    fn from_edax(line: &str) -> Option<Self> {
        let (number, row) = line.split_once('|')?;
        number.trim().parse::<u64>().ok()?;
        let [_depth, score, _time, nodes, ..] = *row.split_whitespace().collect::<Vec<_>>() else { return None };
        Some(Self { score: score.parse().ok()?, nodes: nodes.parse().ok()? })
    }
}

/// One run of a solver through the file.
struct Run {
    answers: Vec<Solved>,
    seconds: f64,
}

impl Run {
    fn of(words: &[String]) -> Result<Self> {
        let (program, arguments) = words.split_first().context("the command line is empty")?;
        let start = Instant::now();
        let output = Command::new(program).args(arguments).stdin(Stdio::null()).stderr(Stdio::inherit()).output();
        let seconds = start.elapsed().as_secs_f64();
        let output = output.with_context(|| format!("cannot run {program}"))?;
        ensure!(output.status.success(), "{program} ended with {}", output.status);
        let read = |line| Solved::from_json(line).or_else(|| Solved::from_edax(line));
        let text = String::from_utf8_lossy(&output.stdout);
        let answers: Vec<Solved> = text.lines().filter_map(read).collect();
        ensure!(!answers.is_empty(), "{program} printed no scores");
        Ok(Self { answers, seconds })
    }

    fn meganodes(&self) -> f64 {
        self.answers.iter().map(|answer| answer.nodes).sum::<u64>() as f64 / 1e6
    }
}

fn check_agreement(ours: &Run, peer: &Run) -> Result<()> {
    let (our_count, peer_count) = (ours.answers.len(), peer.answers.len());
    ensure!(our_count == peer_count, "Outflank answered {our_count} positions and the peer {peer_count}");
    for (number, (ours, peer)) in (1..).zip(ours.answers.iter().zip(&peer.answers)) {
        ensure!(
            ours.score == peer.score,
            "position {number}: Outflank has {:+}, the peer {:+}",
            ours.score,
            peer.score
        );
    }
    Ok(())
}

fn words(command: &str, file: &Path) -> Result<Vec<String>> {
    let Some(words) = shlex::split(command) else { bail!("a quote is left open in {command:?}") };
    Ok(words.iter().map(|word| word.replace("{}", &file.to_string_lossy())).collect())
}

fn main() -> Result<()> {
    let args = Args::parse();
    let (Some(file), Some(peer)) = (&args.file, &args.peer) else {
        println!("Skipped: this benchmark needs a peer. See `cargo bench --bench peer -- --help`.");
        return Ok(());
    };
    let text = std::fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    let positions = tempfile::Builder::new().suffix(".obf").tempfile()?;
    std::fs::write(&positions, text.split_inclusive('\n').take(args.first.unwrap_or(usize::MAX)).collect::<String>())?;

    let peer = words(peer, positions.path())?;
    let mut ours = words(&format!("solve --json {{}} {}", args.ours), positions.path())?;
    ours.insert(0, env!("CARGO_BIN_EXE_outflank").to_owned());

    println!("round  Outflank, s    peer, s  Outflank, M nodes  peer, M nodes  peer / Outflank");
    let mut ratios = Vec::new();
    for round in 1..=args.rounds {
        let (ours, peer) = (Run::of(&ours)?, Run::of(&peer)?);
        check_agreement(&ours, &peer)?;
        let ratio = peer.seconds / ours.seconds;
        print!("{round:>5}  {:>11.3}  {:>9.3}", ours.seconds, peer.seconds);
        println!("  {:>17.1}  {:>13.1}  {ratio:>15.2}", ours.meganodes(), peer.meganodes());
        ratios.push(ratio);
    }
    ratios.sort_by(f64::total_cmp);
    let median = ratios[ratios.len() / 2].midpoint(ratios[(ratios.len() - 1) / 2]);
    println!("All scores agree. The peer takes {median:.2} times as long as Outflank (the median round).");
    Ok(())
}
