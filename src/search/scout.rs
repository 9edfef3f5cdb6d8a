//! The null-window search, for the midgame and the upper part of a solve.
//!
//! It asks only whether a score exceeds `alpha`, and fails soft. `None` means that the search was stopped, and
//! nothing of a stopped search is stored.

use super::aim::{Aim, INFINITY, Level};
use super::children::Child;
use super::table::{Known, NO_SQUARE};
use super::worker::Worker;
use super::{endgame, few, leaves, midgame, params, probcut};
use crate::board::isa::Isa;
use crate::board::{Board, Score};
use crate::eval::Indices;

/// The question put to each move of one position.
#[derive(Clone, Copy)]
pub(super) struct Question {
    /// That of the position, not of its children.
    pub(super) aim: Aim,
    pub(super) alpha: i32,
    pub(super) solving: bool,
    /// Whether unpromising moves may be searched less deeply.
    pub(super) reducing: bool,
}

/// The best answer so far to a [`Question`].
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub(super) score: i32,
    pub(super) square: u8,
    /// The squares that have been shown not to exceed the bound.
    pub(super) dismissed: u64,
}

impl Best {
    pub(super) const NONE: Self = Self { score: -INFINITY, square: NO_SQUARE, dismissed: 0 };

    #[inline(always)]
    pub(super) fn consider(&mut self, square: u8, score: i32, alpha: i32) {
        if score > self.score {
            (self.score, self.square) = (score, square);
        }
        self.dismissed |= u64::from(score <= alpha) << square;
    }
}

/// Whether the score of `board`, on which the mover has these `moves`, exceeds `alpha`.
#[inline(always)]
pub(super) fn search<I: Isa>(
    isa: I,
    worker: &mut Worker,
    board: Board,
    moves: u64,
    aim: Aim,
    alpha: i32,
) -> Option<i32> {
    isa.outlined(
        #[inline(always)]
        move || {
            if aim.solves(board) {
                if !aim.is_tabled() {
                    let (alpha, empties) = (alpha.div_euclid(Score::DISC), board.empties().len());
                    return Some(few::solve(isa, worker, board, alpha, moves, empties) * Score::DISC);
                }
            } else if aim.depth <= leaves::MOST_DEPTH {
                if aim.depth == 0 || aim.level < Level::UNPRUNED && moves != 0 {
                    let estimate = worker.estimate(isa, board, moves);
                    let cut = if aim.depth == 0 {
                        Some(estimate)
                    } else {
                        probcut::cut(isa, worker, (board, moves), aim, alpha, estimate)?
                    };
                    if cut.is_some() {
                        worker.nodes += 1;
                        return cut;
                    }
                }
                return Some(leaves::search(
                    isa,
                    worker,
                    board,
                    moves,
                    &Indices::of(board),
                    aim.depth,
                    (alpha, alpha + 1),
                ));
            }
            node(isa, worker, board, moves, aim, alpha)
        },
    )
}

#[inline(always)]
fn node<I: Isa>(isa: I, worker: &mut Worker, board: Board, moves: u64, aim: Aim, alpha: i32) -> Option<i32> {
    worker.enter()?;
    if moves == 0 {
        return Some(match isa.moves(board.swapped()) {
            0 => board.final_score() * Score::DISC,
            replies => -search(isa, worker, board.swapped(), replies, aim, -alpha - 1)?,
        });
    }
    let solving = aim.solves(board);
    if solving && let Some(ceiling) = few::stability_cut(isa, board, alpha.div_euclid(Score::DISC)) {
        return Some(ceiling * Score::DISC);
    }
    let known = worker.table.get(board);
    if let Some(score) = known.and_then(|known| worker.settled(known, aim, (alpha, alpha + 1))) {
        return Some(score);
    }
    let guesses = worker.guesses;
    let favourite = known.map_or(0, Known::favourite) & moves;
    let best = match solving {
        true => endgame::decide(isa, worker, (board, moves), aim, alpha, favourite)?,
        false => midgame::decide(isa, worker, (board, moves), aim, alpha, favourite)?,
    };
    // A selective solve that never had to guess is a proof.
    let level = if solving && worker.guesses == guesses { Level::UNPRUNED } else { aim.level };
    worker.table.put(board, Known::new(Aim { level, ..aim }, best.score, (alpha, alpha + 1), best.square));
    Some(best.score)
}

/// Puts the question to the move that comes after `rank` others.
#[inline(always)]
pub(super) fn ask<I: Isa>(isa: I, worker: &mut Worker, question: Question, child: Child, rank: usize) -> Option<i32> {
    let Question { aim, alpha, .. } = question;
    if question.reducing && aim.depth >= params::reduction_depth() && rank as i32 >= params::unreduced_moves() {
        let plies = ((-child.merit - params::reduction_grace()) / params::reduction_gap()).min(aim.depth / 3);
        if plies > 0 {
            let score = -search(isa, worker, child.board, child.moves, aim.less(1 + plies), -alpha - 1)?;
            if score <= alpha {
                return Some(score);
            }
        }
    }
    Some(-search(isa, worker, child.board, child.moves, aim.less(1), -alpha - 1)?)
}
