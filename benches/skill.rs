//! Plays each skill level against the one below, and measures what each gives away on a move.
//!
//! `cargo bench --bench skill -- [GAMES] [JUDGE_DEPTH] [TOP_LEVEL]` plays 200 games a pair by default, and fails if a
//! level scores under 65%. Everything is seeded and limited by depth, so the figures are the same on any machine.
//! Level 0 stands for a beginner: it takes any corner, and otherwise flips as many discs as it can.

use std::process::ExitCode;

use outflank::{Bitboard, Board, Color, Engine, Game, Limits, Move, Options, Square, Stop};
use rayon::prelude::*;

/// Level 10 looks this far here, with no book, which is much less than it does in its usual second.
const FULL_DEPTH: u32 = 10;
/// Random plies that start each pair of games.
const OPENING: usize = 4;
/// The moves of one game in this many are judged. It is odd, so that both colours are.
const JUDGED_EVERY: u64 = 9;
const REQUIRED_SCORE: f64 = 0.65;

fn engine(skill: u8, seed: u64) -> Engine {
    let mut options = Options::default();
    (options.threads, options.hash_mb, options.skill, options.seed) = (1, 4, skill, Some(seed));
    options.use_book = false;
    Engine::new(options).expect("a small engine starts")
}

fn beginner(board: Board, random: &mut fastrand::Rng) -> Option<Move> {
    let appeal = |&square: &Square| (Bitboard::CORNERS.contains(square), board.flips(square).len(), random.u32(..));
    board.legal_moves().max_by_key(appeal).map(Move::from)
}

/// A game between `level` and the level below, with the colour that `level` had.
fn play(level: u8, number: u64) -> (Game, Color) {
    let color = if number.is_multiple_of(2) { Color::Black } else { Color::White };
    let mut random = fastrand::Rng::with_seed(u64::from(level) << 32 | number >> 1);
    let mut engines = [level, level - 1].map(|skill| (skill > 0).then(|| engine(skill, random.u64(..) ^ number)));
    let mut game = Game::new();
    while !game.is_over() {
        let (board, lower) = (game.position().board(), game.position().side_to_move() != color);
        let played = match &mut engines[usize::from(lower)] {
            _ if game.plies().len() < OPENING => random.choice(board.legal_moves().collect::<Vec<_>>()).map(Move::from),
            Some(engine) => engine.choose(board, &Limits::depth(FULL_DEPTH), &Stop::new(), |_| {}).best_move(),
            None => beginner(board, &mut random),
        };
        game.play(played.unwrap_or(Move::Pass)).expect("every player moves legally");
    }
    (game, color)
}

/// The discs that each of `color`'s moves gave away.
fn losses(game: &Game, color: Color, depth: u32) -> Vec<f64> {
    let mut judge = engine(Options::FULL_SKILL, 0);
    let own =
        game.plies()[OPENING..].iter().filter(|ply| ply.before.side_to_move() == color && ply.played != Move::Pass);
    own.map(|ply| {
        let best = judge.search(ply.before.board(), &Limits::depth(depth));
        if best.best_move() == Some(ply.played) {
            return 0.0;
        }
        let after = ply.before.board().play(ply.played).expect("it was played");
        (best.score() + judge.search(after, &Limits::depth(depth - 1)).score()).as_f64().max(0.0)
    })
    .collect()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn main() -> ExitCode {
    let numbers: Vec<u64> = std::env::args().skip(1).filter_map(|argument| argument.parse().ok()).collect();
    let argument = |index: usize, default: u64| numbers.get(index).copied().unwrap_or(default);
    let (games, depth, top) = (argument(0, 200), argument(1, 12).max(2) as u32, argument(2, 10).min(10) as u8);
    println!("{games} games a pair; one game in {JUDGED_EVERY} judged at depth {depth}");
    println!("level  score against the level below  mean loss a move");
    let mut passed = true;
    for level in 1..=top {
        let results = (0..games).into_par_iter().map(|number| {
            let (game, color) = play(level, number);
            let points =
                game.result().and_then(|count| count.winner()).map_or(0.5, |winner| f64::from(winner == color));
            (points, if number.is_multiple_of(JUDGED_EVERY) { losses(&game, color, depth) } else { Vec::new() })
        });
        let (points, losses): (Vec<f64>, Vec<Vec<f64>>) = results.unzip();
        println!("{level:>5}  {:>28.1}%  {:>16.2}", 100.0 * mean(&points), mean(&losses.concat()));
        passed &= level == 1 || mean(&points) >= REQUIRED_SCORE;
    }
    if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
