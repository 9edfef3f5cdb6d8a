//! Hints and the coach's warnings, which only the opponent of the computer may have.

use std::time::Duration;

use super::pool::Pool;
use super::refusal::Refusal;
use super::sheet::Sheet;
use crate::analysis::coach::Note;
use crate::analysis::coach::warnings;
use crate::board::{Board, Color, Move, Square};
use crate::search::{Limits, Report};

const HINT_TIME: Duration = Duration::from_millis(300);

pub(super) async fn hint(pool: &Pool, sheet: &Sheet, side: Color) -> Result<Option<Move>, Refusal> {
    Ok(search(pool, board_for(sheet, side)?, Limits::time(HINT_TIME)).await?.best_move())
}

/// The coach's reasons against playing `square`, if it has any.
pub(super) async fn warnings(pool: &Pool, sheet: &Sheet, side: Color, square: Square) -> Result<Vec<Note>, Refusal> {
    let board = board_for(sheet, side)?;
    board.play(square)?;
    let limits = Limits { time: Some(HINT_TIME), ..warnings::glance() };
    Ok(warnings::against(board, square, &search(pool, board, limits).await?))
}

fn board_for(sheet: &Sheet, side: Color) -> Result<Board, Refusal> {
    if !sheet.is_against_computer() {
        return Err(Refusal::Forbidden("there are no hints in a game between two people"));
    }
    sheet.require_turn(side)?;
    Ok(sheet.game.position().board())
}

async fn search(pool: &Pool, board: Board, limits: Limits) -> Result<Report, Refusal> {
    pool.run(move |engine, stop| engine.search_with(board, &limits, stop, |_| {})).await
}
