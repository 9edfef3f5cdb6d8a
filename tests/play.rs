//! `outflank play`, typed at as a person would.

mod common;

use outflank::{Bitboard, Game};

fn play(arguments: &[&str], typed: impl Into<Vec<u8>>) -> String {
    let mut command = common::outflank();
    command.args(["play", "--threads", "1", "--depth", "2", "--skill", "2"]).args(arguments).write_stdin(typed);
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

fn game_in(output: &str) -> Game {
    output.rsplit_once("outflank review ").unwrap().1.trim().parse().unwrap()
}

#[test]
fn a_whole_game_ends_with_the_official_count_in_either_colour() {
    // Trying every square in turn finds a legal one each time round.
    let typed = Bitboard(!0).map(|square| format!("{square}\n")).collect::<String>().repeat(60);
    for color in ["black", "white"] {
        let output = play(&["--color", color, "--seed", "1"], typed.clone());
        let count = game_in(&output).result().expect("the game was finished");
        let verdict = match count.winner() {
            Some(winner) if winner.to_string() == color => "You win!",
            Some(_) => "The computer wins.",
            None => "It is a draw.",
        };
        assert!(output.contains(&format!("Black {}, White {}. {verdict}", count.black, count.white)), "{output}");
        assert!(!output.contains('\x1b'), "a pipe gets no colour");
    }
}

#[test]
fn undo_takes_back_the_reply_too() {
    let output = play(&[], "undo\nf5\nundo\nD3\r\nhint\nquit\nc5\n");
    assert!(output.contains("You have no move to take back.") && output.contains("Try "), "{output}");
    let game = game_in(&output).to_string();
    assert!(game.starts_with("d3") && game.len() == 4, "{game}");
}

#[test]
fn a_mistake_is_explained_and_changes_nothing() {
    let output = play(&[], *b"a1\nd4\npass\nwhat\n\xff\n");
    for cause in ["a1 flips no disc", "d4 is already taken", "may not pass", "\"what\" is not a move"] {
        assert!(output.contains(cause), "{cause}: {output}");
    }
    assert!(!output.contains("White plays"), "{output}");
}
