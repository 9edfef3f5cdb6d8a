//! The match runner's speed and memory, with two copies of the engine at depth 1.
//!
//! `cargo bench --bench arena -- [GAMES]` plays that many games over each protocol, one at a time, saving each.

use std::error::Error;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Instant;

const OUTFLANK: &str = env!("CARGO_BIN_EXE_outflank");
const DEFAULT_GAMES: usize = 10_000;

/// The most memory that a process has held, where the system says.
fn peak_memory(process: u32) -> Option<String> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    Some(status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().to_owned())
}

fn measure(protocol: &str, games: usize) -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let engine = format!("cmd='{OUTFLANK}' --threads 1 --depth 1,protocol={protocol}");
    let mut command = Command::new(OUTFLANK);
    command.args(["match", "--engine", &engine, "--engine", &engine, "--json", "--games", &games.to_string()]);
    let started = Instant::now();
    let mut runner = command.arg("--out").arg(folder.path()).stdout(Stdio::piped()).spawn()?;
    let mut last = String::new();
    for (played, line) in (1..).zip(BufReader::new(runner.stdout.take().ok_or("no output")?).lines()) {
        last = line?;
        if [games / 10, games / 2, games * 9 / 10].contains(&played) {
            let memory = peak_memory(runner.id()).unwrap_or_else(|| "unknown".to_owned());
            println!("{protocol}: the runner's peak memory after {played} games is {memory}");
        }
    }
    let summary: serde_json::Value = serde_json::from_str(&last)?;
    let forfeited = (0..2).any(|engine| summary["engines"][engine]["forfeits"] != 0);
    if !runner.wait()?.success() || forfeited {
        return Err(format!("the match went wrong: {summary}").into());
    }
    let seconds = started.elapsed().as_secs_f64();
    println!("{protocol}: {games} games in {seconds:.1} s, {:.0} a second", games as f64 / seconds);
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let games = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(DEFAULT_GAMES);
    ["nboard", "gtp"].into_iter().try_for_each(|protocol| measure(protocol, games))
}
