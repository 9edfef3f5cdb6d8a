//! What players save and paste from other programs.

use serde_json::json;

use super::*;
use crate::board::reference::random_games;
use crate::board::{Color, Game, Position, Termination};

const CREDIT: &str = "Made with Reversatile (https://play.google.com/store/apps/details?id=de.earthlingz.oerszebra)";

fn moves(game: &Game) -> Vec<String> {
    game.squares().map(|square| square.to_string()).collect()
}

fn layouts(game: &Game) -> Vec<String> {
    let (list, text) = (moves(game), game.to_string());
    let slashed: Vec<String> = list.chunks(5).map(|five| five.concat() + "/").collect();
    let turns = game.plies().iter().map(|ply| format!("{}, {}\n", ply.before.side_to_move(), ply.played));
    let wrapped = |text: &str, width: usize, end: &str| {
        text.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap()).collect::<Vec<_>>().join(end)
    };
    let fields = "Black: a1\nWhite:\nTournament: d3 c3\nYear: 2025\nBlack disks: 30\nWhite disks: 34";
    vec![
        format!("棋譜：{text}"),
        format!("Game #3: {}", list.join(" ")),
        format!("Line A1={text}"),
        format!("Moves: 1. {} {}\n2. {}", list[0], list[1], list[2..].join(" ")),
        format!("Tiger {text}"),
        format!("Li Na 33-31 Ann Bo {text}"),
        format!("{text} Ann vs Bo"),
        format!("{text} : (Club night 2024) Ann 33-31 Bo"),
        format!("Bob Wood - Bo\u{a0}Li\n{text}"),
        format!("Ann,Bo,{text},33"),
        slashed.concat(),
        slashed.chunks(3).map(<[_]>::concat).collect::<Vec<_>>().join("\n").trim_end_matches('/').to_owned(),
        wrapped(&text, 72, "\n"),
        wrapped(&text, 75, "=\n"),
        wrapped(&format!("Moves: {text}"), 72, "\n> "),
        list.join("\n"),
        turns.collect(),
        format!("{text}\nRound: 1\n{fields}\nNotes: f5\nc4 was better"),
        format!("{CREDIT}\nDatum: 1 March 2025\n\nZugfolge: {text}\n\nAnn  (B)  19:45  (W)  Droid-6/12"),
        format!("{}{}\n%filename = mine", &Position::START.to_string()[..64], list.join(" ")),
        format!("https://example.org/view?start_move=8&kifu={text}"),
        format!("See <http://example.org/a/b.html?{text}>"),
        format!("https://example.org/?id=c4f1e9&moves={}", list.join("%20")),
        format!("id,Game Moves,best_move\n7,\"{}\",a1", list.join(", ")),
        format!("sep=;\nExported today\nnotes;kifu\n\"two\nlines; c4\";{text}"),
        format!("partie\tbest\n{text}\ta1"),
    ]
}

#[test]
fn every_layout_gives_its_game_however_it_is_saved() {
    let whole = random_games(5).filter(|game| game.squares().count() == 60).take(4);
    // Thirty-nine moves fill more than one line of a mail.
    for game in whole.flat_map(|game| [moves(&game)[..39].concat().parse().unwrap(), game]) {
        for text in layouts(&game) {
            let cases = [text.to_uppercase(), text.to_lowercase(), format!("{text}\n\n{text}")].map(String::into_bytes);
            for (index, bytes) in cases.into_iter().chain(saved(&text)).enumerate() {
                // A second heading would be prose.
                if index == 2 && text.starts_with("sep=") {
                    continue;
                }
                let games: Vec<_> = records(&bytes).iter().map(|record| record.game.to_string()).collect();
                let expected = vec![game.to_string(); if index == 2 { 2 } else { 1 }];
                assert_eq!(games, expected, "{:?}", String::from_utf8_lossy(&bytes));
            }
        }
    }
}

#[test]
fn every_layout_gives_its_position_and_plays_no_advice() {
    let (squares, rows) = (&SEVEN[..64], diagram(|_, row| row.replace('X', "*")).replace('\n', " "));
    let layouts = [
        format!("{SEVEN},21,B7,0"),
        format!("{SEVEN};21;--;-127"),
        format!("{squares}\nWhite to move\nThis file was made by a program"),
        format!("White to move\n{squares}"),
        format!("[8 {rows}O]"),
        format!("BO[8 {rows}O]"),
        format!("https://example.org/?start_color=white&amp;start_board={squares}"),
        format!("position,best move,score\n{SEVEN},b7,0"),
        format!("Best;Side;Board\nb7;O;{squares}"),
        format!("\"move\" | \"board\" | \"turn\"\n\"b7\" | \"{squares}\" | \"white\""),
    ];
    for text in layouts {
        for bytes in saved(&text).into_iter().chain([text.to_uppercase().into(), text.to_lowercase().into()]) {
            assert_eq!(
                records(&bytes),
                [SEVEN.parse::<Position>().unwrap().into()],
                "{:?}",
                String::from_utf8_lossy(&bytes)
            );
        }
    }
    for score in ["0", "1", "-23", "+8"] {
        assert_eq!(outline(format!("{squares} {score}")), [format!("1 {squares} X;")]);
    }
    refused(format!("{} -23", &squares[1..]), "64 squares");
}

#[test]
fn names_and_results_are_kept() {
    let texts = [
        "f5d6 : (Club night 2024) Ann 40-24 Bo".to_owned(),
        "f5d6\nRound: 2\nBlack: Ann\nWhite: Bo\nTournament: Club night\nYear: 2024\nBlack disks: 40\nWhite disks: 24\nNotes:".into(),
        "tournamentName,year,blackPlayerId,blackPlayerName,whitePlayerName,blackScore,transcript\nClub night,2024,9,Ann,Bo,40,f5d6".into(),
    ];
    for text in texts {
        let record = records(&text).remove(0);
        let names = [&record.details.black, &record.details.white, &record.details.event].map(Option::as_deref);
        assert_eq!(names, ["Ann", "Bo", "Club night"].map(Some), "{text}");
        assert_eq!(
            (record.details.year(), record.verdict().and_then(|it| it.lead())),
            (Some(2024), Some(16)),
            "{text}"
        );
    }
    let winner = |text: &str| records(text)[0].verdict().map(|verdict| verdict.winner);
    assert_eq!(winner("eOthello_game_id,winner,game_moves\n0,-1,f5"), Some(Some(Color::White)));
    assert_eq!(winner("id,winner,game_moves\n0,1,f5"), None);
}

#[test]
fn two_readings_that_disagree_are_told_and_a_format_chooses() {
    for list in ["1. f5f6\n2. e6f4", "Moves: f5 f6\ne6 f4"] {
        refused(list, "one game or a game each");
        assert_eq!(outline_as("transcript", list), ["1 f5f6", "2 e6f4"]);
    }
    assert_eq!(outline_as("pgn", "1. f5f6\n2. e6f4"), ["1 f5f6e6f4"]);
    assert_eq!(outline("1. f5f6\n2. e6f4\n3. e3c5"), ["1 f5f6e6f4e3c5"]);
    assert_eq!(outline("f5f6\ne6f4"), ["1 f5f6", "2 e6f4"]);
    assert!(outline("f5 f6\ne6 f4\ne3")[1].contains("one game or a game each"));
    assert!(outline("1. f5 f6\n2. e6 f4\n3. f5 d6")[0].contains("one game or a game each"));
    for row in [format!("{SEVEN},b7"), format!("{SEVEN}\tb7\t0"), format!("{SEVEN};b7;+0")] {
        refused(row, "the best one or a played one");
    }
    assert_eq!(outline_as("board", format!("{SEVEN},b7")), [format!("1 {SEVEN};b7")]);
    refused(format!("-XO-----O-------X{}a1", "-".repeat(47)), "either side");
    assert!(outline_as("fen", "Title\nf5d6")[0].contains("not in the format fen"));
}

#[test]
fn what_holds_no_game_says_why_and_a_title_may_name_squares() {
    refused("https://questgames.net/reversi/#game/abc123", "only the game's id");
    refused(format!("https://example.org/?start_board={}", &SEVEN[..64]), "start_color");
    refused("Moves: f5d6z9c3d3c4", "is not a move");
    refused("Tiger=f5 d6 z9 c3", "is not a move");
    refused("id,moves\n1,f5,d6", "more cells than the header");
    refused("f5 d6 oops", "is not a move");
    refused("BLACK, f5\nBLACK, d6\nBLACK, c3", "white's turn");
    refused("f5d6c3d3a1/\nf4f6", "move 5 (a1)");
    assert!(outline("id,moves\n1,\n2,\"f5\n3,f5")[..2].iter().all(|entry| entry.contains("cut short")));
    for title in
        ["Openings after f5 d6", "Results of B1, B2", "Last move: f5", "From https://example.org/?id=7", "Games, moves"]
    {
        assert_eq!(outline(format!("{title}\nd3")), ["2 d3"], "{title}");
    }
}

#[test]
fn othello_quest_is_found_in_its_wrappers_with_its_dealt_moves_and_its_winner() {
    let game = |status: &str| json!({ "position": { "startPos": "f5,d6,c3,d3,c4,f4,f6,g5", "moves": [{ "m": "e6" }, { "s": status }] } });
    let wrapped = json!({ "name": "player", "args": [game("LOSE:RESIGN"), game("WIN:TIMEUP")] });
    let log = format!("1::\n5:::{{\"name\":\"hello\"}}\n5:::{wrapped}\n2::\n");
    for text in [format!("{wrapped:#}"), log, format!("{:#}", wrapped["args"])] {
        let read = records(&text);
        let endings: Vec<_> = read.iter().filter_map(Record::verdict).map(|it| (it.winner, it.ending)).collect();
        assert_eq!(endings, [(Some(Color::Black), Termination::Resignation), (Some(Color::White), Termination::Time)]);
        assert!(read.iter().all(|it| it.details.xot && it.game.to_string() == "f5d6c3d3c4f4f6g5e6"), "{text}");
    }
}

/// Games with passes, each also from its middle.
fn games_from_any_start() -> impl Iterator<Item = Game> {
    random_games(6).take(30).flat_map(|game| [super::round_trip::second_half(&game), game])
}

#[test]
fn egaroucids_games_are_read_from_any_start() {
    for game in games_from_any_start() {
        let mut saved = json!({ "black_player": "Ann", "black_discs": -1, "white_discs": -1 });
        let mut store = |position: Position, policy: i64| {
            let (board, player) = (position.board(), i32::from(position.side_to_move() == Color::White));
            saved[(64 - board.empties().len()).to_string()] = json!({
                "board_player": board.mover().0.reverse_bits(), "board_opponent": board.opponent().0.reverse_bits(),
                "player": player, "policy": policy,
            });
        };
        store(game.start(), -1);
        for (ply, square) in game.plies().iter().filter_map(|ply| Some((ply, ply.played.square()?))) {
            store(ply.before.play(square).unwrap(), 63 - square.index() as i64);
        }
        let record = records(format!("{saved:#}")).remove(0);
        assert_eq!((&record.game, record.details.black.as_deref(), record.details.stated), (&game, Some("Ann"), None));
    }
    let entry =
        json!({ "board_player": 34_628_173_824u64, "board_opponent": 68_853_694_464u64, "player": 0, "policy": 26 });
    refused(json!({ "4": entry, "5": entry }).to_string(), "must lead to its board");
}

#[test]
fn edx_is_not_taken_for_wthor() {
    let stored = |game: &Game| {
        let (mut bytes, board) = (vec![0xa5; 160], game.start().board());
        bytes[..16].copy_from_slice(&[board.mover().0, board.opponent().0].map(u64::to_le_bytes).concat());
        bytes[24..28].copy_from_slice(b"Ann\0");
        bytes[88..148].fill(65);
        game.squares().zip(88..).for_each(|(square, offset)| bytes[offset] = square.index() as u8);
        bytes[148] = u8::from(game.start().side_to_move() == Color::White);
        bytes
    };
    for game in games_from_any_start() {
        let read = records(stored(&game).repeat(2));
        assert_eq!((read.len(), &read[1].game, read[1].details.black.as_deref()), (2, &game, Some("Ann")));
    }
    refused(&stored(&Game::new())[..100], "cut short");
}

#[test]
fn wzebras_games_are_read_from_their_slots() {
    let stored = |revision: &str, slots: usize| {
        let mut bytes = format!("WZebra Revision {revision}").into_bytes();
        bytes.resize(1356 + 233 * slots, 0);
        (bytes[1356 + 4], bytes[1356 + 2 * 233 + 4]) = (56, 64);
        bytes
    };
    assert_eq!(outline(stored("1.5", 61)), ["1 f5d6"]);
    refused(stored("1.4", 61), "revision 1.5");
    refused(stored("1.5", 300), "limit of 256 moves");
    refused(&stored("1.5", 61)[..2000], "cut short");
}

#[test]
fn the_reader_knows_what_it_has_passed_over() {
    let passed_over = |text: &str| {
        let mut reader = Reader::new(text.as_bytes());
        assert!(reader.by_ref().all(|entry| entry.record.is_ok()), "{text}");
        reader.passed_over()
    };
    let plain = format!("F5 D6\n{SEVEN}; B7:+0;\n[Black \"a\"]\n[Round \"?\"]\n1. f5 *\n(;GM[Othello]PB[a]B[f5];)");
    assert_eq!(passed_over(&plain), None);
    let extras = [
        "# a note",
        "e6 # good",
        "Moves: e6",
        "[Round \"3\"]\nf5 *",
        "[Black \"a\"]\nf5 {good} *",
        "(;GM[2];B[f5]C[good])",
        "(;GM[2](;B[f5])(;B[d3]))",
        "id,moves\n1,f5",
    ];
    for text in extras {
        assert_eq!(passed_over(&format!("f5\n{text}")), Some(2), "{text}");
    }
}
