//! What the coach says before a move is played.

use super::choice::{Candidate, Choice};
use super::note::{Kind, MISTAKE, Note, notes};
use crate::board::{Board, Move, Square};
use crate::search::{Limits, Report};

/// The habits that the coach interrupts a game for. Its finer points wait for the review.
const HABITS: [Kind; 5] = [Kind::CornerMissed, Kind::CornerGiven, Kind::XSquare, Kind::CSquare, Kind::Greedy];

/// The search behind [`against`]. It comes before every move, so it must not keep the player waiting.
pub(crate) fn glance() -> Limits {
    Limits::depth(8).with_multipv(usize::MAX)
}

/// The reasons against playing `square`, if there are any. The best move is let by, however risky it looks.
pub(crate) fn against(board: Board, square: Square, report: &Report) -> Vec<Note> {
    let line = report.lines().iter().find(|line| line.first() == Some(square.into()));
    let (Some(line), Some(Move::Place(best))) = (line, report.best_move()) else { return Vec::new() };
    let (Some(played), Some(best)) = (Candidate::new(board, square), Candidate::new(board, best)) else {
        return Vec::new();
    };
    let mut costly = Choice { board, played, best }.reasons(line.score, report.score());
    costly.retain(|note| HABITS.contains(&note.kind) && report.score() - line.score >= MISTAKE);
    if costly.is_empty() && line.score < report.score() { cautions(board, square) } else { costly }
}

/// What a beginner should think twice about before playing `played`. No search stands behind these, so they say what is
/// usually so, and they are silent when every other move has the same fault.
fn cautions(board: Board, played: Square) -> Vec<Note> {
    let Some(played) = Candidate::new(board, played) else { return Vec::new() };
    let others = board.legal_moves().filter_map(|square| Candidate::new(board, square));
    let choices: Vec<_> = others.map(|best| Choice { board, played, best }).collect();
    let stands_out = |it: &Choice| it.best.square == played.square || it.greedy().is_some();
    let is_greedy = choices.len() > 1 && choices.iter().all(stands_out) && !played.is_corner();
    let greedy = || format!("{} flips the most discs, which often leaves you short of moves later.", played.square);
    notes([
        (Kind::XSquare, choices.iter().find_map(Choice::x_square)),
        (Kind::CSquare, choices.iter().find_map(Choice::c_square)),
        (Kind::Greedy, is_greedy.then(greedy)),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Game;

    fn kinds(moves: &str, played: &str) -> Vec<Kind> {
        let board = moves.parse::<Game>().unwrap().position().board();
        cautions(board, played.parse().unwrap()).iter().map(|note| note.kind).collect()
    }

    #[test]
    fn cautions_name_risky_squares_and_the_one_greediest_move() {
        assert_eq!(kinds("f5f6e6f4", "g7"), [Kind::XSquare]);
        assert_eq!(kinds("f5", "b2"), [], "an illegal move has none");
        assert_eq!(kinds("d3c3b3b2", "b1"), [Kind::CSquare]);
        assert_eq!(kinds("d3c3b3d2e1d6d7e3", "f4"), [Kind::Greedy]);
        assert_eq!(kinds("", "f5"), []);
        let settled = "c4c5d6c3e6f5f4g4g5e7h3h6d7f6f7g8e3h4c6d8b3a2b5a4d3d2e8h2c7c8a5a6b8f3h5b6h1f8h8b7h7g6d1c1a8a7";
        assert_eq!(kinds(settled, "a3"), [], "the discs that it flips are stable");
    }
}
