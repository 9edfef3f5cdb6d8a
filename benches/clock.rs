//! Does the engine ever lose on time? It plays sudden-death games over NBoard, GTP and XBoard, one game for each core
//! at once and each with every thread, against a quick opponent. The referee charges from request to reply.
//!
//! `cargo bench --bench clock -- [GAMES] [SECONDS]`, by default 200 games at 2 seconds.

#[allow(dead_code)]
#[path = "../tests/protocol/client.rs"]
mod client;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use client::Client;
use outflank::{Color, Engine, Game, Limits, Move, Options};
use rayon::prelude::*;

/// The opponent plays at random this long, so that the games differ.
const RANDOM_PLIES: usize = 8;
const OPPONENT_DEPTH: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Dialect {
    NBoard,
    Gtp,
    XBoard,
}

const DIALECTS: [Dialect; 3] = [Dialect::NBoard, Dialect::Gtp, Dialect::XBoard];

impl Dialect {
    /// Starts an engine with `seconds` for the game, and waits until it is ready.
    fn start(self, seconds: u64) -> Client {
        let mut client = Client::outflank("--no-book");
        let (lines, ready) = match self {
            Self::NBoard => (format!("nboard 2\nset game (;GM[Othello]TI[{seconds}];)\nping 1"), "pong"),
            Self::Gtp => (format!("time_settings {seconds} 0 0\n1 name"), "=1"),
            Self::XBoard => (format!("xboard\nnew\nforce\nlevel 0 0:{seconds} 0\nping 1"), "pong"),
        };
        client.send(&lines);
        client.after(ready);
        client
    }

    /// Asks for a move, telling the clock as finely as the dialect's real clients do.
    fn ask(self, client: &mut Client, color: Color, left: Duration) -> Move {
        let (lines, answer) = match self {
            Self::NBoard => ("go".to_owned(), "=== "),
            Self::Gtp => (format!("time_left {color} {} 0\n2 genmove {color}", left.as_secs()), "=2 "),
            Self::XBoard => (format!("time {}\ngo", left.as_millis() / 10), "move "),
        };
        client.send(&lines);
        let reply = client.after(answer);
        reply.trim_start_matches("P@").split('/').next().and_then(|text| text.parse().ok()).expect("a move")
    }

    /// Reports a move: the engine's own, with the time that it `took`, or the opponent's.
    fn tell(self, client: &mut Client, color: Color, played: Move, took: Option<Duration>) {
        match (self, took) {
            (Self::NBoard, _) => client.send(&format!("move {played}//{}", took.unwrap_or_default().as_secs_f64())),
            (Self::Gtp, None) => client.send(&format!("play {color} {played}")),
            (Self::XBoard, None) => client.send(&format!("force\nusermove {played}")),
            (_, Some(_)) => {}
        }
    }
}

/// Plays game `number`, and returns the time that the engine used.
fn play(number: usize, dialect: Dialect, seconds: u64) -> Duration {
    let mut options = Options::default();
    options.threads = 1;
    let mut opponent = Engine::new(options).expect("an opponent");
    let mut random = fastrand::Rng::with_seed(number as u64);
    let ours = if number.is_multiple_of(2) { Color::Black } else { Color::White };
    let (mut client, mut game, mut used) = (dialect.start(seconds), Game::new(), Duration::ZERO);
    while !game.is_over() {
        let (board, color, asked) = (game.position().board(), game.position().side_to_move(), Instant::now());
        let played = if color == ours {
            dialect.ask(&mut client, color, Duration::from_secs(seconds).saturating_sub(used))
        } else if game.plies().len() < RANDOM_PLIES {
            random.choice(board.legal_moves().collect::<Vec<_>>()).map_or(Move::Pass, Move::from)
        } else {
            opponent.search(board, &Limits::depth(OPPONENT_DEPTH)).best_move().expect("a move")
        };
        let took = (color == ours).then(|| asked.elapsed());
        used += took.unwrap_or_default();
        game.play(played).expect("a legal move");
        dialect.tell(&mut client, color, played, took);
    }
    used
}

fn main() -> ExitCode {
    let mut numbers = std::env::args().skip(1).filter_map(|argument| argument.parse::<u64>().ok());
    let (games, seconds) = (numbers.next().unwrap_or(200) as usize, numbers.next().unwrap_or(2));
    let dialect = |number: usize| DIALECTS[number % DIALECTS.len()];
    let results: Vec<(Dialect, f64)> = (0..games)
        .into_par_iter()
        .with_max_len(1)
        .map(|number| (dialect(number), play(number, dialect(number), seconds).as_secs_f64()))
        .collect();
    let is_loss = |used: f64| used >= seconds as f64;
    println!("{games} games at {seconds} s, {} at once", rayon::current_num_threads());
    println!("dialect  games  lost on time  mean used  least left");
    for dialect in DIALECTS.into_iter().take(games) {
        let used: Vec<f64> = results.iter().filter(|result| result.0 == dialect).map(|result| result.1).collect();
        let (mean, most) = (used.iter().sum::<f64>() / used.len() as f64, used.iter().copied().fold(0.0, f64::max));
        let (name, losses) = (format!("{dialect:?}"), used.iter().filter(|&&used| is_loss(used)).count());
        println!("{name:7} {:6} {losses:13} {mean:8.3} s {:9.3} s", used.len(), seconds as f64 - most);
    }
    if results.iter().any(|result| is_loss(result.1)) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
