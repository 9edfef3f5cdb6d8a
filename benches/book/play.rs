//! The engine with its book against itself without, from the start position.
//!
//! The side without a book would always play the same game, so its first moves are drawn from those that it scores
//! near its best. At one disc it has the same margin as the book's side, which makes the score fair. A wider spread
//! handicaps it, but takes the book into more openings.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use outflank::{Board, Clock, Color, Engine, Game, Limits, Move, Options, Score, Stop};

const VARIED_MOVES: usize = 3;
/// Two games have the same opening if they are in the same position, or its mirror image, after this many moves.
const OPENING_PLIES: usize = 10;

/// Play the engine with a book against itself without, on one thread
#[derive(clap::Parser)]
pub struct Args {
    #[arg(default_value_t = 1000)]
    games: u64,
    /// Seconds for each side's whole game
    #[arg(long, default_value_t = 0.25)]
    clock: f64,
    /// A depth in place of the clock, which makes the result repeatable
    #[arg(long)]
    depth: Option<u32>,
    /// Discs that the side without a book may give away on each of its first moves
    #[arg(long, default_value_t = 1.0)]
    spread: f64,
    /// A book in place of the built-in one
    #[arg(long)]
    book: Option<PathBuf>,
}

struct Player {
    engine: Engine,
    random: fastrand::Rng,
    remaining: Duration,
    moves: usize,
    book_moves: u64,
}

impl Player {
    fn new(args: &Args, use_book: bool) -> Self {
        let mut options = Options::default();
        (options.threads, options.seed, options.use_book, options.book) = (1, Some(1), use_book, args.book.clone());
        let (engine, random) = (Engine::new(options).unwrap(), fastrand::Rng::with_seed(2));
        Self { engine, random, remaining: Duration::ZERO, moves: 0, book_moves: 0 }
    }

    fn choose(&mut self, board: Board, &Args { depth, spread, .. }: &Args) -> Move {
        let (mut limits, started) = (Limits::default(), Instant::now());
        (limits.depth, limits.clock) = (depth, depth.is_none().then(|| Clock::new(self.remaining, Duration::ZERO)));
        self.moves += 1;
        let varies = !self.engine.options().use_book && self.moves <= VARIED_MOVES;
        let limits = limits.with_multipv(if varies { usize::MAX } else { 1 });
        let report = self.engine.choose(board, &limits, &Stop::new(), |_| {});
        self.remaining = self.remaining.saturating_sub(started.elapsed());
        self.book_moves += u64::from(report.nodes == 0);
        let good = report.lines().iter().filter(|line| report.score() - line.score <= Score::from_f64(spread)).count();
        report.lines()[self.random.usize(..good)].pv[0]
    }
}

pub fn run(args: &Args) {
    let mut players = [true, false].map(|use_book| Player::new(args, use_book));
    let (mut points, mut discs, mut openings, mut games) = (Vec::new(), 0, HashSet::new(), HashSet::new());
    for number in 0..args.games {
        let (side, mut game) = (if number % 2 == 0 { Color::Black } else { Color::White }, Game::new());
        for player in &mut players {
            (player.remaining, player.moves) = (Duration::from_secs_f64(args.clock), 0);
            player.engine.clear();
        }
        while !game.is_over() {
            let position = game.position();
            let player = &mut players[usize::from(position.side_to_move() != side)];
            game.play(player.choose(position.board(), args)).unwrap();
        }
        let lead = game.result().unwrap().difference() * if side == Color::Black { 1 } else { -1 };
        points.push(f64::from(lead.signum() + 1) / 2.0);
        discs += lead;
        let boards: Vec<Board> = game.plies().iter().map(|ply| ply.before.board().canonical().0).collect();
        openings.extend(boards.get(OPENING_PLIES).copied());
        games.insert(boards);
    }
    let count = args.games as f64;
    let mean = points.iter().sum::<f64>() / count;
    let error = 1.96 * points.iter().map(|point| (point - mean).powi(2)).sum::<f64>().sqrt() / count;
    println!(
        "{} games, of which {} differ, with {} openings of {OPENING_PLIES} moves",
        args.games,
        games.len(),
        openings.len()
    );
    println!(
        "the book scores {:.1}% ± {:.1} and {:+.2} discs a game",
        100.0 * mean,
        100.0 * error,
        f64::from(discs) / count
    );
    println!("it gives {:.1} moves a game", players[0].book_moves as f64 / count);
}
