//! Reading and reviewing, through the real binary.
//!
//! `cargo bench --bench records -- [GAMES [REVIEWS]]` reads GAMES games and ten times as many in each format, and
//! reviews REVIEWS games with the default limits.

use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use outflank::{Engine, Game, Limits, Options};

const OUTFLANK: &str = env!("CARGO_BIN_EXE_outflank");
/// Games in the sample that is repeated to make a long input.
const SAMPLE: usize = 1000;

fn main() {
    let mut sizes = std::env::args().filter_map(|argument| argument.parse().ok());
    let (games, reviews) = (sizes.next().unwrap_or(100_000), sizes.next().unwrap_or(10));
    reading(games.max(SAMPLE) / SAMPLE);
    reviewing(reviews);
}

fn reading(repeats: usize) {
    let mut random = fastrand::Rng::with_seed(1);
    let transcripts: String = (0..SAMPLE).map(|_| format!("{}\n", random_game(&mut random, 60))).collect();
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(transcripts.as_bytes()).unwrap();
    println!("{:<10} {:>10} {:>9} {:>12} {:>10}", "format", "records", "seconds", "records/s", "peak MB");
    for format in ["wthor", "transcript", "ggf", "pgn", "sgf", "obf"] {
        let sample = Command::new(OUTFLANK).args(["convert", "--to", format]).arg(file.path()).output().unwrap().stdout;
        for repeats in [repeats, 10 * repeats] {
            let started = Instant::now();
            // Of the commands that read every record, this does the least else.
            let mut child = Command::new(OUTFLANK)
                .args(["explore", "--json", "--games", "-"])
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .spawn()
                .unwrap();
            (0..repeats).for_each(|_| child.stdin.as_ref().unwrap().write_all(&sample).unwrap());
            let peak = peak_megabytes(&child).map_or_else(|| "unknown".to_owned(), |peak| format!("{peak:.1}"));
            assert!(child.wait().unwrap().success());
            let (records, seconds) = (repeats * SAMPLE, started.elapsed().as_secs_f64());
            println!("{format:<10} {records:>10} {seconds:>9.3} {:>12.0} {peak:>10}", records as f64 / seconds);
        }
    }
}

/// The most memory that a running process has had, where Linux tells.
fn peak_megabytes(child: &Child) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().strip_suffix(" kB")?;
    Some(kilobytes.parse::<f64>().ok()? / 1024.0)
}

fn reviewing(games: usize) {
    let (mut random, mut engine) = (fastrand::Rng::with_seed(2), Engine::new(Options::default()).unwrap());
    println!("\n{:<10} {:>9} {:>20}", "review", "seconds", "exact from empties");
    for number in 1..=games {
        let mut game = random_game(&mut random, 6);
        while let Some(played) = engine.search(game.position().board(), &Limits::depth(4)).best_move() {
            game.play(played).unwrap();
        }
        let started = Instant::now();
        let output = Command::new(OUTFLANK).args(["review", "--json", &game.to_string()]).output().unwrap();
        let seconds = started.elapsed().as_secs_f64();
        let review: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        let last_estimate = review["moves"].as_array().unwrap().iter().rposition(|it| it["exact"] == false);
        println!("{number:<10} {seconds:>9.2} {:>20}", last_estimate.map_or(60, |index| 59 - index));
    }
}

fn random_game(random: &mut fastrand::Rng, moves: usize) -> Game {
    let mut game = Game::new();
    for _ in 0..moves {
        game.pass_if_forced();
        if let Some(square) = random.choice(game.position().board().legal_moves().collect::<Vec<_>>()) {
            game.play(square).unwrap();
        }
    }
    game
}
