//! Move ordering.
//!
//! The solver wants the cheapest refutation rather than the best move, so it prefers moves that leave few replies and
//! cares little for a score far above the bound.

use super::aim::{Aim, INFINITY, Level, empties};
use super::children::Children;
use super::last::odd_quadrants;
use super::worker::Worker;
use super::{leaves, params, principal};
use crate::board::isa::Isa;
use crate::board::{Bitboard, Board, Score};
use crate::eval::Indices;

/// The merit of the move that the table names, above any other.
const FAVOURITE: i32 = 1 << 18;
const X_SQUARES: u64 = 0x0042_0000_0000_4200;
/// An ordering search tells scores apart only this near the bound.
const ORDERING_WINDOW: (i32, i32) = (-10 * Score::DISC, 14 * Score::DISC);

#[inline(always)]
fn count(squares: u64) -> i32 {
    squares.count_ones() as i32
}

/// The empty squares that may become moves for the side to move on `child`.
#[inline(always)]
fn frontier(child: Board) -> i32 {
    count(Bitboard(child.opponent).grown().0 & child.empties().0)
}

/// Orders a solver's moves without the evaluation: fewest replies first.
#[inline(always)]
pub(super) fn quickly<I: Isa, const N: usize>(
    isa: I,
    children: &mut Children<N>,
    board: Board,
    moves: u64,
    favourite: u64,
) {
    let odd = odd_quadrants(board.empties().0);
    for square in Bitboard(moves) {
        let square = square.index();
        let flips = isa.flips(board, square);
        let child = board.after(square, flips);
        let (replies, is_in) = (isa.moves(child), |squares: u64| (squares >> square & 1) as i32);
        let merit = is_in(favourite) * FAVOURITE
            + is_in(odd) * params::quick_parity()
            + is_in(Bitboard::CORNERS.0) * params::quick_corner()
            - is_in(X_SQUARES) * params::quick_x_square()
            - count(replies) * params::quick_reply()
            - count(replies & Bitboard::CORNERS.0) * params::quick_corner_reply()
            - frontier(child) * params::quick_frontier();
        children.push(square, flips, replies, merit);
    }
}

/// A solver's liking for a move whose score is expected to be `surplus` above the bound.
#[inline(always)]
fn solver_merit(surplus: i32, child: Board, replies: u64) -> i32 {
    let excess = (surplus - params::solver_ample()).max(0);
    surplus - excess + excess * params::solver_surplus() / 16
        - count(replies) * params::solver_reply()
        - count(replies & Bitboard::CORNERS.0) * params::solver_corner_reply()
        - frontier(child) * params::solver_frontier()
}

/// Orders a solver's moves by their static scores and replies.
#[inline(always)]
pub(super) fn by_evaluation<I: Isa, const N: usize>(
    isa: I,
    worker: &mut Worker,
    children: &mut Children<N>,
    board: Board,
    moves: u64,
    favourite: u64,
    alpha: i32,
) {
    let (indices, evaluator) = (Indices::of(board), worker.weights.evaluator(board.empties().len() - 1));
    worker.nodes += u64::from(moves.count_ones());
    for square in Bitboard(moves) {
        let square = square.index();
        let flips = isa.flips(board, square);
        let child = board.after(square, flips);
        let replies = isa.moves(child);
        let score = -evaluator.score(isa, child, replies, &indices.after(square, flips));
        let merit = (favourite >> square & 1) as i32 * FAVOURITE + solver_merit(score - alpha, child, replies);
        children.push(square, flips, replies, merit);
    }
}

/// A position whose moves are to be ordered for a search that asks whether its score exceeds `alpha`.
#[derive(Clone, Copy)]
pub(super) struct Request {
    pub(super) board: Board,
    pub(super) moves: u64,
    pub(super) favourite: u64,
    pub(super) aim: Aim,
    pub(super) alpha: i32,
    /// Whether no move is expected to reach the bound, so that the order hardly matters.
    pub(super) hopeless: bool,
}

/// Orders moves with as much effort as the search below them deserves. In the midgame, a move's merit is about its
/// score less the bound.
#[inline(always)]
pub(super) fn thoroughly<I: Isa>(
    isa: I,
    worker: &mut Worker,
    children: &mut Children<64>,
    request: Request,
) -> Option<()> {
    let Request { board, moves, favourite, aim, alpha, hopeless } = request;
    let solving = aim.solves(board);
    if solving && (moves & moves.wrapping_sub(1) == 0 || hopeless || empties(board) < params::evaluate_empties()) {
        quickly(isa, children, board, moves, favourite);
        return Some(());
    }
    let (first, step) = match solving {
        true => (params::ordering_empties(), params::ordering_empties_step()),
        false => (params::ordering_depth(), params::ordering_depth_step()),
    };
    let depth = if aim.depth < first { 0 } else { 1 + (aim.depth - first) / step };
    let (indices, guesses) = (Indices::of(board), worker.guesses);
    let (low, high) = ((alpha + ORDERING_WINDOW.0).max(-INFINITY), (alpha + ORDERING_WINDOW.1).min(INFINITY));
    let mut usual_replies = None;
    for square in Bitboard(moves) {
        let square = square.index();
        let flips = isa.flips(board, square);
        let child = board.after(square, flips);
        let replies = isa.moves(child);
        let score = -if depth <= leaves::MOST_DEPTH {
            leaves::search(isa, worker, child, replies, &indices.after(square, flips), depth, (-high, -low))
        } else {
            let aim = Aim { depth, level: Level::BOLDEST };
            principal::search(isa, worker, child, aim, (-high, -low), &mut Vec::new())?
        };
        let merit = if solving {
            solver_merit(score - alpha, child, replies)
        } else {
            let usual = *usual_replies.get_or_insert(count(isa.moves(board.swapped())));
            score - alpha - (count(replies) - usual) * params::midgame_reply()
        };
        children.push(square, flips, replies, merit + (favourite >> square & 1) as i32 * FAVOURITE);
    }
    // A guess that only orders moves spoils no proof.
    worker.guesses = guesses;
    Some(())
}
