//! Many games between people at once, each moving once a second, and a kill in the midst of them.
//!
//! `cargo bench --bench web -- [GAMES] [SECONDS]` runs 1,000 games for 30 seconds by default, beside an analysis that
//! never rests. A move is timed from its sender's socket to the opponent's. It needs two open files for each game.

#[path = "web/client.rs"]
mod client;
#[path = "web/games.rs"]
mod games;

use std::process::ExitCode;
use std::time::Duration;

use client::{Server, Socket, move_to};
use games::full_game;
use outflank::{Color, Game, Position};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep_until};

const TARGET_P99: Duration = Duration::from_millis(50);
const TARGET_MEGABYTES: f64 = 300.0;
/// A game must not run out of moves before the kill.
const MAX_SECONDS: u64 = 55;

/// Plays the move of `game` that follows the first `done`, and returns how long it took to reach the opponent.
async fn relay([black, white]: &mut [Socket; 2], game: &Game, done: usize, heard: &mut usize) -> Option<Duration> {
    let ply = game.plies().iter().filter(|ply| ply.played.square().is_some()).nth(done)?;
    let (mover, opponent) = if ply.before.side_to_move() == Color::Black { (black, white) } else { (white, black) };
    let sent = Instant::now();
    mover.send(move_to(ply.played)).await?;
    let (relayed, acknowledged) = tokio::join!(async { (opponent.receive().await, sent.elapsed()) }, mover.receive());
    for state in relayed.0.iter().chain(&acknowledged) {
        assert_eq!(state["scene"]["last"], json!(ply.played), "{state}");
        *heard = done + 1;
    }
    relayed.0.and(acknowledged).map(|_| relayed.1)
}

/// Plays until the server dies. Returns each move's delay, and the number of moves that either player heard of.
async fn play(mut sockets: [Socket; 2], game: Game, first: Instant) -> (Vec<Duration>, usize) {
    let (mut delays, mut heard) = (Vec::new(), 0);
    loop {
        sleep_until(first + Duration::from_secs(delays.len() as u64)).await;
        let Some(delay) = relay(&mut sockets, &game, delays.len(), &mut heard).await else { return (delays, heard) };
        delays.push(delay);
    }
}

fn peak_megabytes(server: &Server) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id())).ok()?;
    let kilobytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1024.0)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let numbers: Vec<u64> = std::env::args().skip(1).filter_map(|argument| argument.parse().ok()).collect();
    let (count, seconds) = (*numbers.first().unwrap_or(&1000), numbers.get(1).map_or(30, |&it| it.min(MAX_SECONDS)));
    // The system's temporary folder may be in memory, which would flatter the database.
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let limits = ["--rate", "1000000", "--max-games", &count.to_string(), "--analysis-time", "100"];
    let server = Server::start(data.path(), &limits);

    let mut random = fastrand::Rng::with_seed(1);
    let games: Vec<_> = (0..count).map(|_| (server.pair(&json!({ "seconds": 600 })), full_game(&mut random))).collect();
    let mut sockets = Vec::new();
    for (seats, _) in &games {
        sockets.push(server.sit_both(seats).await);
    }
    let mut analysis = server.socket("/api/analysis").await.unwrap();
    analysis.ask(json!({ "position": Position::START })).await.unwrap();
    tokio::spawn(async move { while analysis.receive().await.is_some() {} });

    let start = Instant::now();
    let begin = |(sockets, (_, game)): (_, &(_, Game))| {
        tokio::spawn(play(sockets, game.clone(), start + Duration::from_secs_f64(random.f64())))
    };
    let players: Vec<_> = sockets.into_iter().zip(&games).map(begin).collect();
    sleep_until(start + Duration::from_secs(seconds)).await;
    let megabytes = peak_megabytes(&server);
    drop(server);

    let outcomes = futures_util::future::try_join_all(players).await.unwrap();
    let server = Server::start(data.path(), &limits);
    let (mut delays, mut lost) = (Vec::new(), 0);
    for ((seats, game), (own_delays, mut heard)) in games.iter().zip(outcomes) {
        delays.extend(own_delays);
        let Value::String(stored) = server.state(&seats.id)["moves"].take() else { panic!("a game is gone") };
        assert!(game.to_string().starts_with(&stored), "{stored} is not the start of {game}");
        lost += heard.saturating_sub(stored.len() / 2);
        relay(&mut server.sit_both(seats).await, game, stored.len() / 2, &mut heard).await.expect("the game resumes");
    }

    delays.sort();
    let percentile = |share: f64| delays[((delays.len() - 1) as f64 * share).ceil() as usize];
    println!("{count} games, {} moves in {seconds} s", delays.len());
    println!(
        "relay: median {:.1?}, 99% within {:.1?}, slowest {:.1?}",
        percentile(0.5),
        percentile(0.99),
        percentile(1.0)
    );
    println!(
        "server's peak memory: {}",
        megabytes.map_or("not known on this system".to_owned(), |it| format!("{it:.0} MB"))
    );
    println!("after a kill and a restart: {lost} moves lost, every game resumed");
    let met = percentile(0.99) <= TARGET_P99 && megabytes.is_none_or(|it| it < TARGET_MEGABYTES) && lost == 0;
    if met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
