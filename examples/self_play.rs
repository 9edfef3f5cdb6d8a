//! Plays a game against itself, and prints each move with its score: `cargo run --release --example self_play`.

use outflank::{Engine, Game, Limits, Options};

/// From this many empty squares on, every move is perfect.
const SOLVE_FROM: usize = 16;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut engine = Engine::new(Options::default())?;
    let mut game: Game = "f5d6c3".parse()?;
    loop {
        let position = game.position();
        let board = position.board();
        let limits = if board.empties().len() <= SOLVE_FROM { Limits::solve() } else { Limits::depth(8) };
        let report = engine.search(board, &limits);
        let Some(best) = report.best_move() else { break };
        let proof = if report.best().is_exact() { " exact" } else { "" };
        println!("{} {best:<4} {:6}{proof}", position.side_to_move(), report.score());
        game.play(best)?;
    }
    if let Some(result) = game.result() {
        println!("{game} {}-{}", result.black, result.white);
    }
    Ok(())
}
