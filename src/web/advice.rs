//! Hints and the coach's warnings, which only the opponent of the computer may have.

use std::time::Duration;

use super::pool::Pool;
use super::refusal::Refusal;
use super::sheet::Sheet;
use crate::analysis::coach::{self, Comparison, Kind, Note};
use crate::board::{Board, Color, Move, Square};
use crate::search::{Limits, Report};

const HINT_TIME: Duration = Duration::from_millis(300);
/// The coach looks before every move, so it must not keep the player waiting.
const COACH_DEPTH: u32 = 8;
/// The habits that the coach interrupts a game for. Its finer points wait for the review.
const HABITS: [Kind; 5] = [Kind::CornerMissed, Kind::CornerGiven, Kind::XSquare, Kind::CSquare, Kind::Greedy];

pub(super) async fn hint(pool: &Pool, sheet: &Sheet, side: Color) -> Result<Option<Move>, Refusal> {
    Ok(search(pool, board_for(sheet, side)?, Limits::time(HINT_TIME)).await?.best_move())
}

/// The coach's reasons against playing `square`, if it has any. It lets the best move by, however risky that looks.
pub(super) async fn warnings(pool: &Pool, sheet: &Sheet, side: Color, square: Square) -> Result<Vec<Note>, Refusal> {
    let board = board_for(sheet, side)?;
    board.play(square)?;
    let limits = Limits { time: Some(HINT_TIME), ..Limits::depth(COACH_DEPTH).with_multipv(usize::MAX) };
    let report = search(pool, board, limits).await?;
    let line = report.lines().iter().find(|line| line.first() == Some(square.into()));
    let (Some(line), Some(Move::Place(best))) = (line, report.best_move()) else { return Ok(Vec::new()) };
    let notes = coach::explain(board, square, &Comparison { best, best_score: report.score(), score: line.score });
    let costly: Vec<_> = notes.into_iter().filter(|note| HABITS.contains(&note.kind)).collect();
    Ok(if costly.is_empty() && line.score < report.score() { coach::cautions(board, square) } else { costly })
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
