use std::path::PathBuf;
use std::process::Command;

use outflank::{Color, Game};

use crate::client::Client;
use crate::common::{SEVEN, STUCK};
use crate::{BLACK_PASSES, engine, opening_with_a_pass, play, script};

fn play_opening(client: &mut Client) {
    for (square, color) in BLACK_PASSES.iter().zip(["black", "white"].iter().cycle()) {
        assert_eq!(client.gtp(&format!("play {color} {square}")), "=");
    }
}

#[test]
fn replies_carry_the_id_and_end_in_an_empty_line() {
    let lines =
        script("", "1 name\r\n\n# note\n22\tknown_command\u{7} undo # why\nboardsize 9\n3 frobnicate\nquit\nname");
    assert_eq!(lines.join("|"), "=1 Outflank||=22 true||? unacceptable size||?3 unknown command||= |");
}

#[test]
fn every_listed_command_is_known() {
    let mut client = engine("");
    for command in client.gtp("list_commands")[2..].lines().filter(|&command| command != "quit") {
        assert_ne!(client.gtp(command), "? unknown command", "{command}");
    }
}

#[test]
fn passes_may_be_sent_or_left_out() {
    let mut client = engine("--depth 1");
    play_opening(&mut client);
    let board = client.gtp("showboard");
    assert_eq!(client.gtp("reg_genmove b"), "= pass");
    assert_ne!(client.gtp("reg_genmove w"), "= pass");
    for commands in [&["play w e3"][..], &["genmove W"], &["play B PASS", "play w e3"], &["genmove b", "genmove w"]] {
        commands.iter().for_each(|command| assert!(client.gtp(command).starts_with('='), "{command}"));
        commands.iter().for_each(|_| assert_eq!(client.gtp("undo"), "="));
        assert_eq!(client.gtp("showboard"), board);
    }
    client.gtp(&format!("setboard {STUCK}"));
    let ending =
        ["genmove w", "genmove w", "play b pass", "genmove w", "final_score"].map(|command| client.gtp(command));
    assert_eq!(ending, ["= g5", "= h6", "=", "= pass", "= W+48"]);
}

#[test]
fn a_refused_command_changes_nothing() {
    let mut client = engine("--protocol gtp");
    assert_eq!(client.gtp("undo"), "? cannot undo");
    let board = client.gtp("showboard");
    for command in ["play b a1", "play w f4", "play b pass", "play b z9"] {
        assert_eq!(client.gtp(command), "? illegal move");
    }
    let long = format!("play b f5{}", " ".repeat(2 << 20));
    for command in ["play b", "genmove w", "genmove", "setboard XO B", "time_left b nan 0", "loadsgf absent", &long] {
        assert!(client.gtp(command).starts_with("? "), "{command:.20}");
    }
    client.send_bytes(b"play b \xff\xfe");
    assert!(client.gtp("").starts_with("? "));
    assert_eq!(client.gtp("showboard"), board);
    client.finish();
}

#[test]
fn a_new_game_keeps_nothing_of_the_last() {
    let mut client = engine("--protocol gtp");
    client.gtp(&format!("setboard {SEVEN}"));
    assert_eq!([client.gtp("clear_board"), client.gtp("play b f5")], ["=", "="]);
    assert!(client.gtp("showboard").contains("4 - - - O * . - - 4\n5 - - - * * * - - 5\n6 - - - . - . - - 6"));
}

#[test]
fn every_kind_of_clock_bounds_a_deep_search() {
    let mut client = engine("--depth 60");
    for (settings, left) in
        [("1 0 0", "1 0"), ("0 0.1 0", "0.1 0"), ("1 0.1 0", "0 0"), ("0 1 20", "1 15"), ("9 1 9", "-1 0")]
    {
        for command in ["clear_board", &format!("time_settings {settings}"), &format!("time_left b {left}")] {
            assert_eq!(client.gtp(command), "=");
        }
        play(&mut Game::new(), &client.gtp("genmove b")[2..]);
    }
}

#[test]
fn loadsgf_stops_before_the_numbered_move() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "(;GM[2]FF[4]SZ[8];B[f5];W[d6];B[c3])").unwrap();
    let mut client = engine("");
    assert_eq!(client.gtp(&format!("loadsgf {} 3", file.path().display())), "=");
    assert_eq!(client.gtp("play b c3"), "=");
}

#[test]
fn a_whole_game_against_grhino_ends_in_an_agreed_result() {
    let folders = std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect::<Vec<_>>();
    let name = format!("gtp-rhino{}", std::env::consts::EXE_SUFFIX);
    let mut programs = folders.into_iter().chain([PathBuf::from("/usr/games")]).map(|folder| folder.join(&name));
    let Some(program) = programs.find(|program| program.exists()) else {
        return eprintln!("skipped: gtp-rhino (Debian package grhino) is not installed");
    };
    for ours in [Color::Black, Color::White] {
        let mut clients = [engine("--protocol gtp --depth 2"), Client::spawn(Command::new(&program).args(["-l", "1"]))];
        for client in &mut clients {
            assert_eq!([client.gtp("boardsize 8"), client.gtp("clear_board")], ["=", "="]);
            play_opening(client);
        }
        let mut game = opening_with_a_pass();
        while !game.is_over() {
            game.pass_if_forced();
            let color = game.position().side_to_move();
            let reply = clients[usize::from(color != ours)].gtp(&format!("genmove {color}"));
            play(&mut game, &reply[2..]);
            assert_eq!(clients[usize::from(color == ours)].gtp(&format!("play {color} {}", &reply[2..])), "=");
        }
        let [our_score, their_score] = clients.each_mut().map(|client| client.gtp("final_score"));
        assert_eq!(our_score, their_score, "{game}");
    }
}
