//! The engine's part in a game against it: its moves, its hints and the coach's warnings.

use std::time::Duration;

use serde_json::{Value, json};

use super::refusal::Refusal;
use super::sheet::Sheet;
use crate::analysis::coach::warnings;
use crate::board::{Board, Color, Move, Square};
use crate::engine::Engine;
use crate::search::{Limits, Stop};

/// The computer's time for a move. Only level 10 needs it.
const MOVE_TIME: Duration = Duration::from_secs(1);
const HINT_TIME: Duration = Duration::from_millis(300);

pub(crate) fn computer_move(engine: &mut Engine, board: Board, level: u8, stop: &Stop) -> Move {
    engine.set_skill(level);
    engine.choose(board, &Limits::time(MOVE_TIME), stop, |_| {}).best_move().unwrap_or(Move::Pass)
}

/// A request for help that is allowed.
pub(crate) struct Help {
    board: Board,
    /// The move that the coach is to look at. Without one it is a hint.
    square: Option<Square>,
    revision: u64,
}

impl Help {
    pub(crate) fn new(sheet: &Sheet, side: Color, square: Option<Square>) -> Result<Self, Refusal> {
        if !sheet.is_against_computer() {
            return Err(Refusal::Forbidden("there are no hints in a game between two people"));
        }
        sheet.require_turn(side)?;
        let board = sheet.game.position().board();
        square.map(|square| board.play(square)).transpose()?;
        Ok(Self { board, square, revision: sheet.revision })
    }

    /// The reply to the player.
    pub(crate) fn give(self, engine: &mut Engine, stop: &Stop) -> Value {
        let Self { board, square, revision } = self;
        let limits = Limits { time: Some(HINT_TIME), ..square.map_or_else(Limits::default, |_| warnings::glance()) };
        let report = engine.search_with(board, &limits, stop, |_| {});
        match square.map(|square| warnings::against(board, square, &report)) {
            Some(notes) => json!({ "type": "advice", "move": square, "notes": notes, "revision": revision }),
            None => json!({ "type": "hint", "move": report.best_move(), "revision": revision }),
        }
    }
}
