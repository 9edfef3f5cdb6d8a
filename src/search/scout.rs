//! The null-window search, for the midgame and the upper part of a solve.
//!
//! It asks only whether a score exceeds `alpha`, and fails soft. `None` means that the search was stopped, and
//! nothing of a stopped search is stored.

use super::aim::{Aim, INFINITY, Level};
use super::children::{Child, Children};
use super::order::{self, Request};
use super::table::{Known, NO_SQUARE};
use super::worker::Worker;
use super::{leaves, params, probcut, shallow, split};
use crate::board::isa::Isa;
use crate::board::{Bitboard, Board, Score};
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
                if aim.depth < params::table_empties() {
                    return Some(
                        shallow::solve(isa, worker, board, alpha.div_euclid(Score::DISC), moves) * Score::DISC,
                    );
                }
            } else if aim.depth <= leaves::MOST_DEPTH {
                let (indices, window) = (Indices::of(board), (alpha, alpha + 1));
                if aim.depth > 0 && aim.level < Level::UNPRUNED && moves != 0 {
                    let estimate = leaves::search(isa, worker, board, moves, &indices, 0, window);
                    if let Some(bound) = probcut::cut(isa, worker, (board, moves), aim, alpha, estimate)? {
                        worker.guesses += 1;
                        return Some(bound);
                    }
                }
                return Some(leaves::search(isa, worker, board, moves, &indices, aim.depth, window));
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
    if solving && let Some(ceiling) = shallow::stability_cut(isa, board, alpha.div_euclid(Score::DISC)) {
        return Some(ceiling * Score::DISC);
    }
    let known = worker.table.get(board);
    if let Some(score) = known.and_then(|known| worker.settled(known, aim, (alpha, alpha + 1))) {
        return Some(score);
    }
    let guesses = worker.guesses;
    let best = decide(isa, worker, (board, moves), aim, alpha, known.map_or(0, Known::favourite) & moves)?;
    // A selective solve that never had to guess is a proof.
    let level = if solving && worker.guesses == guesses { Level::UNPRUNED } else { aim.level };
    worker.table.put(board, Known::new(Aim { level, ..aim }, best.score, (alpha, alpha + 1), best.square));
    Some(best.score)
}

/// Answers for a position that has moves and that the table could not settle.
#[inline(always)]
fn decide<I: Isa>(
    isa: I,
    worker: &mut Worker,
    (board, moves): (Board, u64),
    aim: Aim,
    alpha: i32,
    favourite: u64,
) -> Option<Best> {
    let solving = aim.solves(board);
    let pruning = aim.level < Level::UNPRUNED && (!solving || aim.depth >= params::probcut_empties());
    let look_ahead = aim.depth >= if solving { params::transposition_empties() } else { params::transposition_depth() };
    if aim.depth > if solving { params::table_empties() } else { leaves::MOST_DEPTH + 1 } {
        for square in Bitboard(moves) {
            worker.table.prefetch(isa.child(board, square.index()));
        }
    }
    let estimate = worker.weights.evaluator(board.empties().len()).score(isa, board, moves, &Indices::of(board));
    if pruning && let Some(score) = probcut::cut(isa, worker, (board, moves), aim, alpha, estimate)? {
        worker.guesses += 1;
        return Some(Best { score, ..Best::NONE });
    }

    let mut best = Best::NONE;
    if look_ahead {
        for square in Bitboard(moves) {
            let known = worker.table.get(isa.child(board, square.index()));
            if let Some(score) = known.and_then(|known| worker.settled(known, aim.less(1), (-alpha - 1, -alpha))) {
                best.consider(square.index() as u8, -score, alpha);
            }
        }
    }
    let question = Question { aim, alpha, solving, reducing: pruning && !solving };
    if best.score <= alpha && favourite & !best.dismissed != 0 {
        let square = favourite.trailing_zeros() as usize;
        let child = isa.child(board, square);
        best.consider(square as u8, -search(isa, worker, child, isa.moves(child), aim.less(1), -alpha - 1)?, alpha);
    }
    if best.score > alpha || moves == best.dismissed {
        return Some(best);
    }

    let mut children = Children::of(board);
    let hopeless = estimate < alpha - params::solver_hopeless();
    let request = Request { board, moves: moves & !best.dismissed, favourite: 0, aim, alpha, hopeless };
    order::thoroughly(isa, worker, &mut children, request)?;
    let alone = if estimate > alpha { params::elder_moves() as usize } else { 1 };
    let mut rank = usize::from(favourite != 0);
    while best.score <= alpha {
        if rank >= alone && children.left() > 1 && worker.shares(question) {
            return split::search(isa, worker, question, children.collect(), rank, best);
        }
        let Some(child) = children.next() else { break };
        best.consider(child.square, ask(isa, worker, question, child, rank)?, alpha);
        rank += 1;
    }
    Some(best)
}

/// Puts the question to the move that comes after `rank` others.
#[inline(always)]
pub(super) fn ask<I: Isa>(isa: I, worker: &mut Worker, question: Question, child: Child, rank: usize) -> Option<i32> {
    let Question { aim, alpha, .. } = question;
    if question.reducing && aim.depth >= params::reduction_depth() && rank as i32 >= params::unreduced_moves() {
        let plies = (-child.merit / params::reduction_gap()).min(aim.depth / 3);
        if plies > 0 {
            let score = -search(isa, worker, child.board, child.moves, aim.less(1 + plies), -alpha - 1)?;
            if score <= alpha {
                return Some(score);
            }
        }
    }
    Some(-search(isa, worker, child.board, child.moves, aim.less(1), -alpha - 1)?)
}
