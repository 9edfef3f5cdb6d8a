//! Games for the server's benchmarks.

use outflank::Game;

/// Random moves that fill the board.
pub fn full_game(random: &mut fastrand::Rng) -> Game {
    loop {
        let mut game = Game::new();
        while let Some(square) = random.choice(game.position().board().legal_moves().collect::<Vec<_>>()) {
            game.play(square).unwrap();
            game.pass_if_forced();
        }
        if game.squares().count() == 60 {
            return game;
        }
    }
}
