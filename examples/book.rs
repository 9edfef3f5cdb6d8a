//! Follows a book's best line: `cargo run --example book -- [FILE]`.

use outflank::{Game, OpeningBook};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let book = std::env::args_os().nth(1).map_or_else(|| Ok(OpeningBook::built_in()), OpeningBook::open)?;
    let mut game = Game::new();
    while let Some(best) = book.moves(game.position().board())?.first() {
        println!("{} {:<4} {}", game.position().side_to_move(), best.played, best.score);
        game.play(best.played)?;
    }
    println!("{game} is the best line of {} positions", book.positions());
    Ok(())
}
