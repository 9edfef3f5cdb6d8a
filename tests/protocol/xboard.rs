use outflank::{Game, Move};

use crate::common::{SEVEN, STUCK};
use crate::{BLACK_PASSES, engine, fen, opening_with_a_pass, play, script};

fn setboard(position: &str) -> String {
    format!("setboard {}", fen(position.parse().unwrap()))
}

#[test]
fn a_whole_game_is_played_as_othellotk_asks_for_it() {
    let (mut client, mut game) = (engine("-xboard"), opening_with_a_pass());
    client.send("protover 2");
    assert!(client.after("feature ").ends_with("done=1"));
    client.send(&format!(
        "sd 2\n{}\n{}\nusermove @@@@\ngo",
        setboard(&Game::new().position().to_string()),
        BLACK_PASSES.join("\n")
    ));
    game.pass_if_forced();
    while !game.is_over() {
        play(&mut game, client.line().strip_prefix("move ").unwrap());
        if !game.is_over() {
            let reply = game.position().board().legal_moves().next().map_or(Move::Pass, Move::from);
            game.play(reply).unwrap();
            client.send(&format!("usermove {}", reply.to_string().replace("pass", "@@@@")));
        }
    }
    let count = game.position().count();
    let verdict =
        ["1-0 {White wins ", "1/2-1/2 {Draw ", "0-1 {Black wins "][(count.difference().signum() + 1) as usize];
    assert_eq!(
        client.finish(),
        [format!("{verdict}{}-{}}}", count.white.max(count.black), count.white.min(count.black))]
    );
}

#[test]
fn the_engine_sends_its_pass_as_a_move() {
    assert_eq!(script("", &format!("xboard\n{}\ngo", setboard(STUCK))), ["move @@@@"]);
}

#[test]
fn passes_may_be_sent_or_left_out() {
    for moves in ["@@@@\nP@g5\nusermove P@@@@@\nh6", "g5\nh6", "g5\nundo\npass\ng5\nremove\ng5\nh6"] {
        assert_eq!(script("", &format!("xboard\n{}\n{moves}", setboard(STUCK))), ["1-0 {White wins 56-8}"]);
    }
}

#[test]
fn after_new_the_engine_moves_second_and_pong_waits_for_it() {
    let lines = script("", &format!("xboard\n{}\nnew\nsd 2\nusermove f5\nping 7", setboard(SEVEN)));
    assert!(["move P@d6", "move P@f4", "move P@f6"].contains(&&*lines[0]), "{lines:?}");
    assert_eq!(lines[1..], ["pong 7"]);
}

#[test]
fn a_question_mark_gets_the_move_and_force_gets_none() {
    let mut client = engine("");
    client.send("xboard\nnew\npost\nst 1000\ngo");
    assert!(client.line().split(' ').take(4).all(|number| number.parse::<i64>().is_ok()));
    client.send("?");
    let mut game = Game::new();
    play(&mut game, &client.after("move "));
    client.send("nopost\ngo\nforce\nping 1");
    assert_eq!(client.line(), "pong 1");
}

#[test]
fn analysis_follows_the_board_and_ends_with_the_input() {
    let mut client = engine("");
    client.send(&format!("xboard\nnew\nanalyze\n.\n{}", setboard(SEVEN)));
    client.after("stat01: ");
    assert!(client.after("7 0 ").contains(" B7"));
    client.send("new");
    assert!(client.finish().iter().all(|line| !line.starts_with("move")));
}

#[test]
fn clocks_bound_a_deep_search_and_pondering_is_silent() {
    for clock in ["level 0 0:01 0", "level 40 5 0\ntime 50\notim 30000", "st 0.1"] {
        let (mut client, mut game) = (engine(""), Game::new());
        client.send(&format!("xboard\nnew\nhard\nsd 60\n{clock}"));
        for _ in 0..2 {
            let square = game.position().board().legal_moves().next().unwrap();
            game.play(square).unwrap();
            client.send(&format!("usermove {square}"));
            play(&mut game, client.line().strip_prefix("move ").unwrap());
        }
        assert_eq!(client.finish(), [""; 0]);
    }
}

#[test]
fn bad_lines_are_refused_and_change_nothing() {
    let bad = "usermove a1\nfrobnicate\nsetboard 8/8 w\nsd x\nundo\nmemory 0";
    let lines = script("", &format!("xboard\n{}\n{bad}\ncores 2\nmemory 8\nhint", setboard(SEVEN)));
    assert_eq!(lines[..2], ["Illegal move: a1", "Error (unknown command): frobnicate"]);
    assert!(lines[2..6].iter().all(|line| line.starts_with("Error (")), "{lines:?}");
    assert_eq!(lines[6..], ["Hint: P@b7"]);
}

#[test]
fn new_removes_the_depth_that_sd_gave() {
    let deepest = |lines: &str| {
        let lines = crate::script("--depth 3", &format!("xboard\npost\n{lines}\ngo"));
        lines.iter().filter_map(|line| line.split(' ').next()?.parse::<u32>().ok()).max()
    };
    assert_eq!([deepest("new\nsd 1"), deepest("sd 1\nnew")], [Some(1), Some(3)]);
}
