//! A position with all that the page needs to draw it.

use serde::Serialize;

use crate::board::{ByColor, Color, Count, Game, Move, Ply, Position, Square};

#[derive(Serialize)]
pub(crate) struct Scene {
    position: Position,
    /// Nobody, once neither side has a move.
    turn: Option<Color>,
    legal: Vec<Square>,
    last: Option<Square>,
    /// The side that had no move just now.
    skipped: Option<Color>,
    count: Count,
    /// The official count, once the game is over.
    result: Option<Count>,
    coach: Option<Coaching>,
}

#[derive(Serialize)]
struct Coaching {
    /// The number of moves that each side has.
    moves: ByColor<usize>,
    stable: Vec<Square>,
}

impl Scene {
    /// The scene after `history`, which led to `position` and includes any pass that was forced.
    pub(crate) fn new(history: &[Ply], position: Position, coached: bool) -> Self {
        Self {
            position,
            turn: (!position.board().is_over()).then_some(position.side_to_move()),
            legal: position.board().legal_moves().collect(),
            last: history.iter().rev().find_map(|ply| ply.played.square()),
            skipped: history.last().filter(|ply| ply.played == Move::Pass).map(|ply| ply.before.side_to_move()),
            count: position.count(),
            result: position.result(),
            coach: coached.then(|| Coaching::new(position)),
        }
    }

    /// A scene for the start of a game, and one after each disc placed.
    pub(crate) fn all_of(game: &Game) -> Vec<Self> {
        let mut game = game.clone();
        game.pass_if_forced();
        let plies = game.plies();
        let before_discs = plies.iter().enumerate().filter(|(_, ply)| ply.played != Move::Pass);
        let stops = before_discs.map(|(index, ply)| (index, ply.before)).chain([(plies.len(), game.position())]);
        stops.map(|(index, position)| Self::new(&plies[..index], position, true)).collect()
    }
}

impl Coaching {
    fn new(position: Position) -> Self {
        let board = position.board();
        Self {
            moves: ByColor::from_fn(|side| position.seen_by(side).legal_moves().len()),
            stable: (board.stable_discs() | board.swapped().stable_discs()).collect(),
        }
    }
}
