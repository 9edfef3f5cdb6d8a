//! Grids among the marks, legends and prompts that programs print.

use super::*;
use crate::board::reference::random_games;
use crate::board::{Bitboard, Color, Position};

/// Eight numbered rows, with a star on each of the mover's moves if `marked`.
fn grid(position: Position, marked: bool) -> Vec<String> {
    let is_marked = |square| marked && position.board().legal_moves().contains(square);
    let symbol = |square| position.disc(square).map_or(if is_marked(square) { '*' } else { '.' }, Color::symbol);
    let squares: String = Bitboard(!0).map(symbol).collect();
    (0..8).map(|row| format!("{} {}\n", row + 1, spaced(&squares[8 * row..8 * row + 8], " "))).collect()
}

/// White is to move, and d6 was the last move but one.
fn position() -> Position {
    records("f5d6c3")[0].game.position()
}

#[track_caller]
fn positions(text: impl AsRef<[u8]>) -> Vec<Position> {
    records(text).iter().map(|record| record.game.position()).collect()
}

#[test]
fn stars_beside_x_are_legal_moves_and_tell_who_is_to_move() {
    for position in random_games(9).take(20).flat_map(|game| game.plies().to_vec()).map(|ply| ply.before) {
        let (board, rows) = (position.board(), grid(position, true).concat());
        assert_eq!(positions(format!("{rows}{} to move", position.side_to_move())), [position]);
        if !board.legal_moves().is_empty() && board.legal_moves() != board.swapped().legal_moves() {
            assert_eq!(positions(&rows), [position]);
        }
        let flat: String = rows.chars().filter(|symbol| ".*XO".contains(*symbol)).collect();
        assert_eq!(positions(format!("{flat} {}", position.side_to_move())), [position]);
    }
    refused(grid(position(), true).concat() + "Black to move", "these are not the mover's");
    refused(grid(position(), false).concat().replacen('.', "*", 1), "these are not the mover's");
    assert_eq!(positions(grid(position(), false).concat().replace('X', "*") + "O"), [position()]);
}

#[test]
fn a_caption_names_the_mover_from_any_side() {
    let captions = [
        "White to move",
        "O to play",
        "White (O) turn >",
        "WHITE'S TURN (last move: c3)",
        "Turn 4: White",
        "Next player: O",
        "Current player = white",
        "Player O, enter your move:",
        "You are Black, turn: White",
        "Black played c3. White to move",
        "Black: 5 White: 2 | to move: O",
        "白番",
        "手番：白",
    ];
    let rows = grid(position(), false);
    let (letters, noise) =
        ("  a b c d e f g h", "Black plays c3\nLast move: Black c3\nYou play Black\nMove 4. Black: 5 discs");
    for caption in captions {
        let beside = |row: usize, gap: &str| {
            let mut rows = rows.clone();
            rows[row] = format!("{}{gap}{caption}\n", rows[row].trim_end());
            rows.concat()
        };
        let rows = rows.concat();
        let layouts = [
            format!("{caption}\n{noise}\n{letters}\n{rows}"),
            format!("{noise}\n{rows}{letters}\n{noise}\n\n{caption}\nLegal moves: d3, f3, f4, g5\n"),
            format!("{letters}   {caption}\n{rows}"),
            beside(0, " "),
            beside(7, "    "),
        ];
        for bytes in layouts.iter().flat_map(|text| saved(text)) {
            assert_eq!(positions(&bytes), [position()], "{}", String::from_utf8_lossy(&bytes));
        }
    }
    refused(format!("{noise}\n{}", rows.concat()), "who is to move");
    refused(format!("Black to move\n{}White to move", rows.concat()), "the move to both sides");
}

#[test]
fn a_legend_may_give_x_to_white() {
    let rows = grid(position(), false).concat().replace('X', "#").replace('O', "X").replace('#', "O");
    for caption in ["O = black, X = white\nWhite to move", "Black: O White: X\nX to move", "White (X) to move"] {
        assert_eq!(positions(format!("{caption}\n{rows}")), [position()], "{caption}");
    }
    refused(format!("X = black\nWhite (X) to move\n{rows}"), "one symbol to both sides");
}

#[test]
fn each_grid_of_a_series_has_its_own_caption() {
    let series: Vec<_> = records("f5d6c3d3")[0].game.plies().iter().map(|ply| ply.before).collect();
    for layout in ["Problem\nSIDE to move\nROWS", "ROWSSIDE to move\n", "Problem\nROWSSIDE to move\nSIDE's move >\n\n"]
    {
        let drawn = |&it: &Position| {
            layout.replace("SIDE", &it.side_to_move().to_string()).replace("ROWS", &grid(it, false).concat())
        };
        assert_eq!(positions(series.iter().map(drawn).collect::<String>()), series, "{layout}");
    }
}

#[test]
fn a_ggs_message_gives_its_last_board_and_its_players() {
    let drawn = |position: Position| {
        let rows = grid(position, false).into_iter().map(|row| format!("| {} {}\n", row.trim_end(), &row[..1]));
        let text = format!("|\n|   A B C D E F G H\n{}|   A B C D E F G H\n|\n", rows.collect::<String>());
        format!("{text}|{} to move\n", position.side_to_move().symbol()).replace('X', "*").replace('.', "-")
    };
    let players = "|ann (1500.0 *) 04:57,2:0//02:00,2:0\n|bo_c4 (1720.5 O) 05:00,1:0//02:00,1:0\n";
    let update = format!("/os: update .5 8 K?\n|  3: c3/0.50/2.73\n{players}{}", drawn(position()));
    let earlier = format!("|3 move(s)\n{players}{}|  1: f5\n|  2: d6\n", drawn(Position::START));
    let join = update.replace("update .5 8 K?\n", &format!("join .5 8 K?\n{earlier}"));
    for bytes in saved(&format!("{join}{update}{}", drawn(position()))) {
        assert_eq!(positions(&bytes), [position(); 3], "{}", String::from_utf8_lossy(&bytes));
    }
    assert_eq!(records(join)[0].details.white.as_deref(), Some("bo_c4"));
    refused("/os: update .5 f5/0.50/2.73", "no board");
}
