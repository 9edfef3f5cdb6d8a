//! The protocol loop, driven through the real binary.

mod client;
#[path = "../common/mod.rs"]
mod common;

mod cassio;
mod console;
mod edax_scripts;
mod gtp;
mod launch;
mod nboard;
mod random;
mod wire_logs;
mod xboard;

use client::Client;
use outflank::{Color, Game, Move, Position};

/// After these moves Black must pass.
const BLACK_PASSES: [&str; 8] = ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1"];
const FFO_1: &str = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X";

/// The engine on one thread, which leaves the other cores to the other tests, and with no book, so that it searches.
fn engine(arguments: &str) -> Client {
    Client::outflank(&format!("--threads 1 --no-book {arguments}"))
}

/// Everything that the engine answers to a script that is piped in at once.
fn script(arguments: &str, lines: &str) -> Vec<String> {
    let mut client = engine(arguments);
    client.send(lines);
    client.finish()
}

/// Plays a move as any dialect spells it. It must be legal, and a pass must be forced.
fn play(game: &mut Game, text: &str) {
    let played: Move = text.trim_start_matches("P@").split('/').next().unwrap().parse().unwrap();
    game.play(played).unwrap_or_else(|error| panic!("{text} in {}: {error}", game.position()));
}

fn opening_with_a_pass() -> Game {
    BLACK_PASSES.concat().parse().unwrap()
}

fn ggf(game: &Game) -> String {
    let letter = |color| if color == Color::Black { 'B' } else { 'W' };
    let moves = game.plies().iter().map(|ply| format!("{}[{}]", letter(ply.before.side_to_move()), ply.played));
    format!("(;GM[Othello]TY[8]BO[8 {}]{};)", game.start().to_string().replace('X', "*"), moves.collect::<String>())
}

fn fen(position: Position) -> String {
    let text = position.to_string().replace('X', "p").replace('O', "P").replace('-', "1");
    let rows: Vec<&str> = (0..8).rev().map(|row| &text[row * 8..][..8]).collect();
    format!("{} {} - - 0 1", rows.join("/"), if position.side_to_move() == Color::Black { 'b' } else { 'w' })
}
