//! One puzzle, and the proof of its answers.

use crate::analysis::difficulty;
use crate::board::{Board, Position, Score, Square};
use crate::engine::Engine;
use crate::search::{Goal, Limits, Line, Outcome, Report};

/// Past this many empty squares, proving every move takes minutes.
pub(crate) const MOST_EMPTIES: usize = 28;
/// "Few" moves are no more than this, and no more than half of those that are legal.
const MOST_SOLUTIONS: usize = 2;

#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Puzzle {
    pub(crate) position: Position,
    pub(crate) empties: usize,
    pub(crate) score: Score,
    /// The moves that keep the win, or else the draw.
    pub(crate) solutions: Vec<Square>,
    /// How likely a person is to play none of them.
    pub(crate) difficulty: f64,
    /// Every legal move, best first.
    pub(crate) moves: Vec<Answer>,
    /// The move of the game that it comes from.
    pub(crate) played: Option<Square>,
}

#[derive(Clone, Copy, Debug, serde::Serialize)]
pub(crate) struct Answer {
    #[serde(rename = "move")]
    square: Square,
    score: Score,
}

impl Puzzle {
    /// The puzzle in a position, if there is one.
    pub(super) fn find(engine: &mut Engine, position: Position, played: Option<Square>) -> Option<Self> {
        let board = position.board();
        // Most positions are no puzzle, and outcomes are enough to show that.
        let outcomes =
            engine.search(board, &Limits { goal: Goal::Outcome, ..Limits::solve() }.with_multipv(usize::MAX));
        let kept = keeping(&outcomes).len();
        if outcomes.best().outcome()? == Outcome::Loss || kept > MOST_SOLUTIONS.min(outcomes.lines().len() / 2) {
            return None;
        }
        let report = solve(engine, board);
        let answer = |line: &Line| Some(Answer { square: line.first()?.square()?, score: line.score });
        let (moves, solutions) = (report.lines().iter().filter_map(answer).collect(), keeping(&report));
        let (empties, difficulty) = (board.empties().len(), difficulty::of_finding(engine, board, &solutions));
        Some(Self { position, empties, score: report.score(), solutions, difficulty, moves, played })
    }
}

/// The exact score of every move.
pub(super) fn solve(engine: &mut Engine, board: Board) -> Report {
    engine.search(board, &Limits::solve().with_multipv(usize::MAX))
}

/// The moves that are proven to have the outcome of the best.
pub(super) fn keeping(report: &Report) -> Vec<Square> {
    let lines = report.lines().iter().filter(|line| line.outcome() == report.best().outcome());
    lines.filter_map(|line| line.first()?.square()).collect()
}
