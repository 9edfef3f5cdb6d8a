//! The common names of openings.
//!
//! A name belongs to a position, so it is found in any orientation and after any order of moves. The names are the
//! players' own, and their moves follow the list that comes with Gunnar Andersson's Zebra.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::board::{Board, Game};

const OPENINGS: &[(&str, &str)] = &[
    ("Perpendicular", "f5d6"),
    ("Tiger", "f5d6c3d3c4"),
    ("Aubrey", "f5d6c3d3c4b3"),
    ("Rose-Bill", "f5d6c3d3c4f4c5b3c2"),
    ("Central Rose-Bill", "f5d6c3d3c4f4c5b3c2b4"),
    ("Tamenori", "f5d6c3d3c4f4c5b3c2e6"),
    ("Ishii", "f5d6c3d3c4f4c5b4b5c6f3e6e3"),
    ("Mainline Tiger", "f5d6c3d3c4f4c5b4b5c6f3e6e3g6f6g5d7g3"),
    ("Brightwell", "f5d6c3d3c4f4e3"),
    ("Leader's Tiger", "f5d6c3d3c4f4e6"),
    ("Stephenson", "f5d6c3d3c4f4f6"),
    ("Kung", "f5d6c3d3c4f4f6b4"),
    ("Comp'Oth", "f5d6c3d3c4f4f6f3"),
    ("Lightning Bolt", "f5d6c3d3c4f4f6f3e3"),
    ("F.A.T. Draw", "f5d6c3d3c4f4f6f3e6e7d7g6f8f7g5h6h4g4h3h5h7"),
    ("No-Kung", "f5d6c3d3c4f4f6g5"),
    ("Bent Ganglion", "f5d6c3g5"),
    ("Cat", "f5d6c4d3c5"),
    ("Berner", "f5d6c4d3c5f4e3f3c2b4b3"),
    ("Sakaguchi", "f5d6c4d3c5f4e3f3c2c6"),
    ("Italian", "f5d6c4d3e6"),
    ("No-Cat", "f5d6c4g5"),
    ("Swallow", "f5d6c4g5c6"),
    ("Horse", "f5d6c5f4d3"),
    ("Ralle", "f5d6c5f4e3c6d3f3"),
    ("Rose", "f5d6c5f4e3c6d3f6e6d7"),
    ("Greenberg", "f5d6c5f4e3c6d3f6e6d7e7"),
    ("Rose-Birth", "f5d6c5f4e3c6d3f6e6d7g3c4"),
    ("Rose-Tamenori", "f5d6c5f4e3c6d3f6e6d7g3c4b4"),
    ("Rose-Tamenori-Kling", "f5d6c5f4e3c6d3f6e6d7g3c4b4c3"),
    ("Brightstein", "f5d6c5f4e3c6d3f6e6d7g3c4g5c3b4e2"),
    ("Flat", "f5d6c5f4e3c6d3f6e6d7g4"),
    ("Rotating Flat", "f5d6c5f4e3c6d3f6e6d7g4c4"),
    ("Murakami", "f5d6c5f4e3c6d3f6e6d7g4c4g6"),
    ("Bhagat", "f5d6c5f4e3c6d7"),
    ("Inoue", "f5d6c5f4e3c6e6"),
    ("Iago", "f5d6c5f4e3c6e6f6"),
    ("Shaman", "f5d6c5f4e3c6f3"),
    ("Diagonal", "f5f6"),
    ("Semi-Wing", "f5f6c4f4"),
    ("Wing", "f5f6d3f4"),
    ("Lysons", "f5f6e6d6f7f3"),
    ("Buffalo", "f5f6e6f4c3"),
    ("Hokuriku Buffalo", "f5f6e6f4c3c4"),
    ("Tanida Buffalo", "f5f6e6f4c3d6f3c4c5b4"),
    ("Maruoka Buffalo", "f5f6e6f4c3d7f3"),
    ("Cow", "f5f6e6f4e3"),
    ("Rose-v-Toth", "f5f6e6f4e3c5c4"),
    ("Landau", "f5f6e6f4e3c5c4d3c3"),
    ("Maruoka", "f5f6e6f4e3c5c4d3f3e2"),
    ("Tanida", "f5f6e6f4e3c5c4e7"),
    ("Sailboat", "f5f6e6f4e3c5c4e7b5e2"),
    ("Aircraft", "f5f6e6f4e3c5c4e7g4"),
    ("Bat", "f5f6e6f4e3c5g5"),
    ("Melnikov", "f5f6e6f4e3c5g5g3g4f3c4"),
    ("Chimney", "f5f6e6f4e3d6"),
    ("Rocket", "f5f6e6f4g3"),
    ("Lollipop", "f5f6e6f4g3d6"),
    ("Hamilton", "f5f6e6f4g3f3g4"),
    ("Raccoon Dog", "f5f6e6f4g4"),
    ("Heath", "f5f6e6f4g5"),
    ("Heath-Chimney", "f5f6e6f4g5d6"),
    ("Iwasaki", "f5f6e6f4g5e7d7"),
    ("Heath-Bat", "f5f6e6f4g5e7e3"),
    ("Snake", "f5f6e6f4g6"),
    ("Pyramid", "f5f6e6f4g6c5g4g5f3e3c4"),
    ("X-square", "f5f6e6f4g7"),
    ("Parallel", "f5f4"),
];

/// The name of exactly this position.
pub(crate) fn of_board(board: Board) -> Option<&'static str> {
    static NAMES: LazyLock<HashMap<Board, &str>> = LazyLock::new(|| {
        let board = |moves: &str| Some(moves.parse::<Game>().ok()?.position().board().canonical().0);
        OPENINGS.iter().filter_map(|&(name, moves)| Some((board(moves)?, name))).collect()
    });
    NAMES.get(&board.canonical().0).copied()
}

/// The usual way to the position that has this name.
pub(crate) fn moves(name: &str) -> &'static str {
    OPENINGS.iter().find(|&&(it, _)| it == name).map_or("", |&(_, moves)| moves)
}

/// The name of the last named position that a game has been through.
pub(crate) fn opening(game: &Game) -> Option<&'static str> {
    game.positions().rev().find_map(|position| of_board(position.board()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(moves: &str) -> Option<&'static str> {
        opening(&moves.parse().unwrap())
    }

    #[test]
    fn every_opening_is_legal_and_has_a_position_to_itself() {
        assert!(OPENINGS.len() >= 40);
        for &(expected, moves) in OPENINGS {
            assert_eq!(name(moves), Some(expected), "{moves}");
        }
    }

    #[test]
    fn the_built_in_book_goes_on_from_every_position_of_every_opening() {
        let book = crate::book::OpeningBook::built_in();
        for &(name, moves) in OPENINGS {
            let game: Game = moves.parse().unwrap();
            assert!(game.positions().all(|it| !book.moves(it.board()).unwrap().is_empty()), "{name}");
        }
    }

    #[test]
    fn a_name_survives_mirrors_transpositions_and_later_moves() {
        for moves in ["f5d6c3d3c4", "e6f4c3c4d3", "f5d6c4d3c3", "f5d6c3d3c4b5"] {
            assert_eq!(name(moves), Some("Tiger"), "{moves}");
        }
        assert_eq!(name("f5"), None);
    }
}
