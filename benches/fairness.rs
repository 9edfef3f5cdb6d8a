//! How long the light users of a server wait behind the heavy ones: `cargo bench --bench fairness -- [SECONDS]`.
//!
//! For 30 seconds by default, 20 people play level 10 and move at once, 8 analyse one position after another, and 4 play
//! level 1. Before that, the explorer is asked about positions of its 200,000 games.

#[allow(dead_code)]
#[path = "web/client.rs"]
mod client;
#[path = "web/games.rs"]
mod games;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use client::{Server, move_to};
use futures_util::future::join_all;
use games::full_game;
use outflank::{Game, Position};
use serde_json::{Value, json};

const EXPLORED_GAMES: usize = 200_000;
/// A level 1 player thinks for this long, and each analysis is watched for this long.
const PAUSE: Duration = Duration::from_millis(200);
const WATCHED: Duration = Duration::from_secs(3);

/// Plays game after game as Black, and returns how long each of the computer's moves took.
async fn play(server: &Server, level: u8, seed: u64, end: Instant) -> Vec<Duration> {
    let (mut random, mut waits) = (fastrand::Rng::with_seed(seed), Vec::new());
    while Instant::now() < end {
        let ticket = server.post("/api/games", &json!({ "level": level, "color": "black" })).json();
        let mut socket = server.sit(ticket["id"].as_str().unwrap(), &ticket["token"]).await;
        let mut state = server.state(ticket["id"].as_str().unwrap());
        while state["ending"].is_null() && Instant::now() < end {
            tokio::time::sleep(if level == 1 { PAUSE } else { Duration::from_millis(100) }).await;
            let square = random.choice(state["scene"]["legal"].as_array().unwrap()).and_then(Value::as_str).unwrap();
            let mut since = Instant::now();
            state = socket.ask(move_to(square)).await.unwrap();
            while state["scene"]["turn"] == "white" {
                state = socket.receive().await.unwrap();
                waits.push(std::mem::replace(&mut since, Instant::now()).elapsed());
            }
            assert_eq!(state["type"], "state", "{state}");
        }
    }
    waits
}

/// Returns how long each position waited for its first scores.
async fn analyse(server: &Server, seed: u64, end: Instant) -> Vec<Duration> {
    let (mut random, mut waits) = (fastrand::Rng::with_seed(seed), Vec::new());
    while Instant::now() < end {
        let (position, since) = (full_game(&mut random).plies()[random.usize(4..30)].before, Instant::now());
        let mut socket = server.socket("/api/analysis").await.unwrap();
        let first = socket.ask(json!({ "position": position })).await.unwrap();
        assert_eq!(first["type"], "analysis", "{first}");
        waits.push(since.elapsed());
        tokio::time::sleep(WATCHED).await;
    }
    waits
}

/// Each position of a few games, from the start, which every game goes through, to the end.
fn explore(server: &Server, games: &[Game]) -> Vec<Duration> {
    let ask = |position: Position| {
        let question = json!({ "type": "explore", "filters": { "through": position }, "skipped": 0 });
        let since = Instant::now();
        let answer = server.post("/api/page", &json!({ "question": question })).json();
        assert!(answer["size"] == EXPLORED_GAMES && answer["found"] != 0, "{answer}");
        since.elapsed()
    };
    let positions =
        games.iter().take(5).flat_map(|game| game.plies().iter().map(|ply| ply.before).chain([game.position()]));
    positions.map(ask).collect()
}

/// Prints the waits, and says whether this share of them meets the target.
fn report(what: &str, mut waits: Vec<Duration>, share: f64, target: Duration) -> bool {
    waits.sort();
    let at = |share: f64| waits[((waits.len() - 1) as f64 * share).ceil() as usize];
    println!("{} {what}: median {:.1?}, 99% within {:.1?}, slowest {:.1?}", waits.len(), at(0.5), at(0.99), at(1.0));
    at(share) <= target
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let seconds = std::env::args().skip(1).find_map(|argument| argument.parse().ok()).unwrap_or(30);
    let (data, mut random) = (tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap(), fastrand::Rng::with_seed(1));
    let (games, file) =
        ((0..EXPLORED_GAMES).map(|_| full_game(&mut random)).collect::<Vec<_>>(), data.path().join("g"));
    std::fs::write(&file, games.iter().map(|game| format!("{game}\n")).collect::<String>()).unwrap();
    let server = Server::start(data.path(), &["--rate", "1000000", "--games", file.to_str().unwrap()]);
    let explored = explore(&server, &games);

    let end = Instant::now() + Duration::from_secs(seconds);
    let (strong, weak, analyses) = tokio::join!(
        join_all((0..20).map(|seed| play(&server, 10, seed, end))),
        join_all((0..4).map(|seed| play(&server, 1, seed, end))),
        join_all((0..8).map(|seed| analyse(&server, seed, end))),
    );
    let met = [
        report("answers of the explorer", explored, 1.0, Duration::from_millis(100)),
        report("level 10 moves", strong.concat(), 1.0, Duration::MAX),
        report("level 1 moves", weak.concat(), 0.99, Duration::from_millis(300)),
        report("first scores", analyses.concat(), 1.0, Duration::from_secs(1)),
    ];
    if met.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
