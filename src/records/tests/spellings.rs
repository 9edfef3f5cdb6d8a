//! One record, written in the many ways that people and programs write it.

use std::io::{self, Read};
use std::time::Duration;

use super::*;
use crate::board::{Color, Game, Move, Position, Score, Termination};
use crate::records::{Annotation, Answer, Format, Verdict, ggf, starts_analysis};

fn positions() -> Vec<String> {
    let (squares, letters) = (&SEVEN[..64], "  A B C D E F G H\n");
    let numbered = |number: usize, row: &str| format!("{number} {} {number}", spaced(row, " "));
    let margin = |number: usize| ["", "   2 discs   4 moves", "    White's turn (O)"][number % 3];
    let rule = "  +---+---+---+---+---+---+---+---+";
    vec![
        SEVEN.to_owned(),
        SEVEN.to_lowercase().replace('-', "."),
        SEVEN.replace('X', "b").replace('O', "w"),
        SEVEN.replace('X', "*"),
        SEVEN.replace('-', "_"),
        SEVEN.replace("--", "—"),
        format!("{squares}O"),
        format!("{squares} W;"),
        format!("{squares} white % a comment"),
        format!("{squares} O; problem seven"),
        format!("\"{squares}\",\"O\""),
        diagram(|_, row| row.to_owned()).replace('\n', " ") + "O",
        "P2ppp1p/P2ppppP/PpppppPP/PpppppPP/PpPpppPP/PPPpppP1/PPppPPp1/Pppppppp w - - 0 1".to_owned(),
        diagram(|_, row| row.to_owned()) + "O",
        diagram(|_, row| format!(",\"{row}\"")) + "O",
        diagram(|_, row| row.to_owned()).trim_end().to_owned() + " O",
        diagram(|_, row| spaced(row, " ").replace('X', "●").replace('O', "○")) + "\nWhite to move",
        format!("White to play\n{letters}{}{letters}", diagram(numbered)),
        format!(
            "{letters}{}to move: O",
            diagram(numbered).lines().rev().map(|it| format!("{it}\n")).collect::<String>()
        ),
        format!("{letters}{}", diagram(|number, row| numbered(number, row) + margin(number))),
        diagram(|number, row| format!("{rule}\n{number} | {} |", spaced(row, " | ").replace('-', " "))) + rule + "\nO",
    ]
}

fn games() -> Vec<String> {
    let written = [Format::Ggf, Format::Pgn, Format::Sgf].map(|format| format.write(&records(PASSING)[0]));
    let typed = [
        PASSING,
        "D3C3B3B2F5A3A1C1PAE3",
        "Game 7: d3c3b3b2f5a3a1c1e3",
        "d3 c3, b3 b2, f5 a3, a1 c1, -- e3 # a comment",
        "D3-c3-B3-b2-F5-a3-A1-c1-@@@@-e3",
        "“d3 – c3 – b3 – b2 – f5\u{200b} – a3 – a1 – c1 — e3”",
        "Ｄ３ｃ３、ｂ３ｂ２　ｆ５ａ３ａ１ｃ１ｅ３",
        "[Black \"a\"]\n1. d3 1… c3 2. b3 b2 f5 a3 a1 c1 e3 ½–½",
        "D3c3B3b2F5a3A1c1e3     Passing Variation",
        "1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1 5. pass e3",
        "1. d3 c3; 2. b3 b2; 3. f5 a3; 4. a1 c1; 5. e3",
        "[Black \"a\"]\n1. d3 c3 ; b3 is next\n2. b3 b2 f5 a3 a1 c1 e3 *",
        "1. d3 c3\n2. b3 b2\n3. f5 a3\n4. a1 c1\n5. e3",
        "1.d3 2.c3 3.b3 4.b2 5.f5\n6.a3 7.a1 8.c1 9.e3",
        "+d3-c3+b3-b2+f5-a3+a1-c1-e3: -02 10",
        "[Black \"a\"] [White \"b\"]\n1. D3 C3 {a (comment\nof two lines} 2. B3!? (2. c4 (2. e6)) B2 3. F5\nA3 A1 C1 E3 *",
        "2 (;GM[othello]PB[a\\]XX[y]B[d3//0.1]W[C3/1.0]B[b3]W[b2]\nB[f5]W[a3]B[a1]W[c1]B[pass]W[e3];) and so on",
        "(;GM[2]FF[4]SZ[8]C[a \\] and a )];B[dc];W[cc];B[bc];W[bb](;B[fe];W[ac];B[aa];W[ca];W[ec])(;B[c4]))",
        "(\n;GM[2]AB[e4][d5]AW[d4:d4][e5]PL[B]B[d3];W[c3];B[b3];W[b2];B[f5];W[a3];B[a1];W[c1];B[];W[e3]\n)",
        r#"{"players":[{"name":"}"},{"name":"b"}],
            "position":{"moves":[{"m":"d3"},{"m":"c3"},{"m":"b3"},{"m":"b2"},{"m":"f5"},{"m":"a3"},{"m":"a1"},
            {"m":"c1"},{"m":"-"},{"m":"e3"},{"s":"RESIGN"}]}}"#,
    ];
    written.into_iter().chain(typed.map(String::from)).collect()
}

fn every_spelling() -> impl Iterator<Item = (String, Game)> {
    let positions = positions().into_iter().map(|text| (text, SEVEN.parse().unwrap()));
    positions.chain(games().into_iter().map(|text| (text, PASSING.parse().unwrap())))
}

#[test]
fn every_spelling_gives_the_same_record_however_it_is_saved() {
    for (text, game) in every_spelling() {
        for bytes in saved(&text) {
            let games: Vec<_> = records(&bytes).into_iter().map(|record| record.game).collect();
            assert!(games == [game.clone()], "{:?} gives {:?}", String::from_utf8_lossy(&bytes), outline(&bytes));
        }
    }
}

#[test]
fn any_record_may_follow_any_other() {
    for (first, first_game) in every_spelling() {
        for (second, second_game) in every_spelling() {
            let text = format!("{first}\n{second}\n");
            let games: Vec<_> = records(&text).into_iter().map(|record| record.game).collect();
            assert!(games == [first_game.clone(), second_game], "{text} gives {:?}", outline(&text));
        }
    }
}

#[test]
fn a_record_is_yielded_without_reading_past_it() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("this read would wait");
        }
    }
    let finished = format!("[Black \"a\"]\n{WIPE_OUT}");
    let open_ended = |text: &String| text.starts_with('1');
    for text in every_spelling().map(|(text, _)| text).filter(|text| !open_ended(text)).chain([finished, "f5".into()]) {
        let text = text + "\n";
        assert!(Reader::new(text.as_bytes().chain(Silent)).next().unwrap().record.is_ok(), "{text}");
    }
}

#[test]
fn a_numbered_list_is_a_game_a_line() {
    assert_eq!(outline("1. f5d6c3\n2. f5f6\n3. e6f4"), ["1 f5d6c3", "2 f5f6", "3 e6f4"]);
    assert_eq!(outline("1. f5 f6\n2. e6 f4\n1. d3"), ["1 f5f6e6f4", "3 d3"]);
}

#[test]
fn what_follows_the_end_of_a_game_is_not_a_record() {
    let text = format!("[Black \"a\"]\n{WIPE_OUT}\npass --\n{{a\ncomment}} 64-0\n\n[Black \"b\"]\n[Black \"c\"]\nf5");
    assert_eq!(outline(text), [format!("1 {WIPE_OUT}"), "7 ".into(), "8 f5".into()]);
    assert_eq!(records(format!("{WIPE_OUT}papa"))[0].game.plies().len(), 9);
}

#[test]
fn an_obf_line_keeps_its_answers() {
    let answer = |played: &str, score| Answer { played: played.parse().ok(), score };
    let answers = |tail: &str| records(format!("{SEVEN}{tail}")).remove(0).answers;
    assert_eq!(answers("; B7:+0; h2:-2; --:-127;"), [answer("b7", 0), answer("h2", -2)]);
    assert_eq!(answers(";B7: +0"), [answer("b7", 0)]);
    assert_eq!(answers("; +18;"), [answer("none", 18)]);
    assert_eq!(answers("; PA:-48;"), [answer("pass", -48)]);
    assert_eq!(records(format!("{SEVEN};b7"))[0].game.start(), SEVEN.parse::<Position>().unwrap());
}

#[test]
fn ggf_keeps_scores_times_and_a_last_pass() {
    let moves = "B[d3/-1.25/1:02.5]W[c3]B[b3]W[b2]B[f5]W[a3]B[a1]W[c1]B[PA//3.1]";
    let record = ggf::parse(&format!("(;GM[Othello]TI[05:00//02:00]RE[-64.000:t]{moves};)")).unwrap();
    let first = Annotation { score: Some(Score::from_f64(-1.25)), time: Some(Duration::from_millis(62_500)) };
    assert_eq!((record.annotations[0], record.annotations[8].score), (first, None));
    assert_eq!((record.game.plies()[8].played, record.game.position().side_to_move()), (Move::Pass, Color::White));
    assert_eq!(record.details.time_control.map(|it| it.times().0.as_secs()), Some(300));
    assert_eq!(record.details.grace.as_secs(), 120);
    assert_eq!(record.verdict(), Some(Verdict::from_lead(-64, Termination::Time)));
}

#[test]
fn edaxs_result_for_an_unfinished_game_is_none() {
    let verdict = |result: &str| ggf::parse(&format!("(;GM[othello]RE[{result}]B[f5];)")).unwrap().verdict();
    assert_eq!(["-127.000", "-127", "+127"].map(verdict), [None; 3]);
    assert_eq!(verdict("-64.000").and_then(Verdict::lead), Some(-64));
}

#[test]
fn ggf_is_written_with_only_the_tags_and_times_that_nboard_reads() {
    let tags = r#"[Event "Open"] [Variant "xot"] [TimeControl "10+0.1"] [BlackElo "1500"] [WhiteElo "new"]"#;
    let original = records(format!("{tags} [Comment \"a | b\"]\nf5")).remove(0);
    let text = ggf::write(&original);
    let comment = "Event: Open | White rating: new | Variant: xot | Clock: 00:10/0.1 | a | b";
    assert!(text.starts_with(&format!("(;GM[Othello]RB[1500]TI[00:10]CO[{comment}]TY[8]")), "{text}");
    assert_eq!(
        [ggf::parse(&text).unwrap(), ggf::parse(&ggf::write_exactly(&original)).unwrap()],
        [&original; 2].map(Record::clone)
    );
}

#[test]
fn names_may_be_latin_1_or_utf_8() {
    for text in [&b"[Black \"Jos\xe9\"]\nf5"[..], "(;GM[Othello]PB[José];)".as_bytes()] {
        assert_eq!(records(text)[0].details.black.as_deref(), Some("José"));
    }
}

#[test]
fn only_records_turn_the_protocol_loop_into_analysis() {
    for line in [SEVEN, "f5d6", "F5 D6 C3", "1. f5 d6", "8/8/8/3pP3/3Pp3/8/8/8 b", "(;GM[Othello];)"] {
        assert!(starts_analysis(line), "{line}");
    }
    let setboard = format!("setboard {SEVEN}");
    let request = format!("ENGINE-PROTOCOL endgame-search {SEVEN} -64 64 100");
    for line in
        ["f5", "nboard 2", "1 name", "play f5d6c3", "1 play b f5", "set game (;GM[Othello];)", &setboard, &request]
    {
        assert!(!starts_analysis(line), "{line}");
    }
}
