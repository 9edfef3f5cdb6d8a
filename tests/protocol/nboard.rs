use outflank::Game;

use crate::common::{CLOSE, FFO_40, SEVEN, STUCK};
use crate::{engine, ggf, opening_with_a_pass, play, script};

fn set_game(text: &str) -> String {
    format!("set game {}", ggf(&text.parse().unwrap()))
}

/// The move, score and depth of the last `count` hints.
fn last_hints(lines: &[String], count: usize) -> Vec<String> {
    let hints: Vec<Vec<&str>> =
        lines.iter().filter_map(|it| Some(it.strip_prefix("search ")?.split(' ').collect())).collect();
    hints[hints.len() - count..].iter().map(|words| format!("{} {} {}", &words[0][..2], words[1], words[3])).collect()
}

#[test]
fn a_whole_game_is_played_with_its_passes() {
    let (mut client, mut game) = (engine(""), opening_with_a_pass());
    client.send(&format!("nboard 2\nset depth 2\nset game {}", ggf(&game)));
    while !game.is_over() {
        client.send("go");
        let reply = client.after("=== ");
        assert_eq!(reply.split('/').skip(1).filter(|number| number.parse::<f64>().is_ok()).count(), 2, "{reply}");
        play(&mut game, &reply);
        client.send(&format!("move {reply}"));
    }
    assert!(game.plies().len() > game.squares().count());
    client.send("go\nquit");
    assert!(client.after("=== ").starts_with("PA"));
    client.wait();
}

#[test]
fn a_pass_is_not_answered_by_a_pass() {
    let mut game = opening_with_a_pass();
    let record = ggf(&game).replace(";)", "B[PA//3.1];)");
    let mut client = engine("--depth 2");
    client.send(&format!("nboard 2\nset game {record}\ngo"));
    game.pass_if_forced();
    play(&mut game, &client.after("=== "));
}

#[test]
fn a_pass_may_be_left_out_and_version_1_sends_bare_moves() {
    let mut client = engine("--depth 2");
    client.send("nboard 1\nD3\nC3\nB3\nB2\nF5\nA3\nA1\nC1\nmove e3//0.5\ngo");
    play(&mut "d3c3b3b2f5a3a1c1e3".parse().unwrap(), &client.after("=== "));
}

#[test]
fn hints_are_exact_near_the_end_and_cover_a_forced_pass() {
    let mut hints = last_hints(&script("", &format!("nboard 2\nset depth 10\n{}\nhint 9", set_game(SEVEN))), 5);
    hints[1..3].sort();
    assert_eq!(hints, ["B7 0.00 100%", "G8 -2.00 100%", "H2 -2.00 100%", "C8 -4.00 100%", "C7 -22.00 100%"]);
    assert_eq!(last_hints(&script("", &format!("nboard 2\n{}\nhint 3", set_game(STUCK))), 1), ["PA -48.00 100%"]);
}

#[test]
fn the_move_played_is_the_top_hint() {
    let lines = script("", &format!("nboard 2\nset depth 5\n{}\nhint 60\ngo", set_game(&CLOSE[..30])));
    let moves = CLOSE[..30].parse::<Game>().unwrap().position().board().legal_moves().len();
    let reply = lines.iter().find_map(|line| line.strip_prefix("=== ")).unwrap();
    assert_eq!(last_hints(&lines, moves)[0][..2], reply[..2]);
}

#[test]
fn a_ping_stops_only_earlier_searches_and_hints_come_live() {
    let mut client = engine("");
    client.send("nboard 2\nset depth 60\nhint 2");
    client.after("search ");
    client.send(&format!("hint 1\n{}\nping 1\nhint 1", set_game(SEVEN)));
    client.after("pong 1");
    assert_eq!(last_hints(&client.finish(), 1), ["B7 0.00 100%"]);
}

#[test]
fn the_end_of_input_lets_a_solve_finish() {
    let lines = script("", &format!("nboard 2\nset depth 60\n{}\ngo", set_game(FFO_40)));
    assert!(lines.iter().any(|line| line.starts_with("=== A2/38.00/")), "{lines:?}");
}

#[test]
fn the_clock_in_the_game_bounds_a_deep_search() {
    let mut client = engine("");
    client.send(&format!("nboard 2\nset depth 60\n{}", set_game("").replace("TY[8]", "TI[15:00]")));
    client.send("move F5//899.5\nmove D6/0.00/1\ngo");
    play(&mut "f5d6".parse().unwrap(), &client.after("=== "));
}

#[test]
fn analyze_scores_every_ply_for_black() {
    let mut game: Game = STUCK.parse().unwrap();
    game.play_transcript("g5h6").unwrap();
    let mut lines = script("", &format!("nboard 2\nset game {}\nanalyze\nlearn", ggf(&game)));
    lines.retain(|line| line.starts_with("analysis") || line == "learned");
    let scores = [4, 3, 2, 1, 0].map(|plies| format!("analysis {plies} -48.00"));
    assert_eq!(lines, [&scores[..], &["learned".to_owned()]].concat());
}

#[test]
fn bad_lines_change_nothing() {
    let bad = "frobnicate\nmove A1\nmove Z9/1/2\nset game (;GM[Othello]B[A1];)\nset depth many\nhint -1";
    let lines = script("", &format!("nboard 2\n{}\n{bad}\nhint 1", set_game(SEVEN)));
    assert_eq!(lines.iter().filter(|line| line.starts_with("status Error")).count(), 5, "{lines:?}");
    assert_eq!(last_hints(&lines, 1), ["B7 0.00 100%"]);
}

#[test]
fn each_side_has_its_own_clock() {
    // Without its clock, the side to move would search until the test gave up.
    for (game, clocks) in [("", "TB[1]TW[99:00:00]"), ("f5", "TI[99:00:00]TW[1]")] {
        let game = crate::ggf(&game.parse().unwrap()).replace("TY[", &format!("{clocks}TY["));
        let lines = crate::script("", &format!("nboard 2\nset depth 60\nset game {game}\ngo"));
        assert!(lines.iter().any(|line| line.starts_with("=== ")), "{lines:?}");
    }
}
