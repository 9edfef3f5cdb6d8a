//! Move ordering for the midgame.

use super::aim::{Aim, INFINITY, Level};
use super::children::Children;
use super::worker::Worker;
use super::{leaves, params, principal};
use crate::board::isa::Isa;
use crate::board::{Bitboard, Board, Score};
use crate::eval::Indices;

/// The merit of the move that the table names, above any other.
const FAVOURITE: i32 = 1 << 18;
/// An ordering search tells scores apart only this near the bound.
const ORDERING_WINDOW: (i32, i32) = (-10 * Score::DISC, 14 * Score::DISC);

#[inline(always)]
fn count(squares: u64) -> i32 {
    squares.count_ones() as i32
}

/// Orders moves without the evaluation: fewest replies first.
#[inline(always)]
pub(super) fn quickly<I: Isa>(isa: I, children: &mut Children, board: Board, moves: u64) {
    for square in Bitboard(moves) {
        let square = square.index();
        let (flips, replies) = isa.flips_and_replies(board, square);
        let is_in = |squares: Bitboard| (squares.0 >> square & 1) as i32;
        let merit = is_in(Bitboard::CORNERS) * params::quick_corner()
            - is_in(Bitboard::X_SQUARES) * params::quick_x_square()
            - count(replies) * params::quick_reply()
            - count(replies & Bitboard::CORNERS.0) * params::quick_corner_reply()
            - count(board.after(square, flips).frontier()) * params::quick_frontier();
        children.push(square, flips, replies, merit);
    }
}

/// Orders moves with as much effort as the search below them deserves. A move's merit is about its score less `alpha`.
#[inline(always)]
pub(super) fn thoroughly<I: Isa>(
    isa: I,
    worker: &mut Worker,
    children: &mut Children,
    (board, moves): (Board, u64),
    favourite: u64,
    aim: Aim,
    alpha: i32,
) -> Option<()> {
    let depth = (aim.depth - params::ordering_depth()).div_euclid(params::ordering_depth_step()).max(-1) + 1;
    let (indices, guesses) = (Indices::of(board), worker.guesses);
    let (low, high) = ((alpha + ORDERING_WINDOW.0).max(-INFINITY), (alpha + ORDERING_WINDOW.1).min(INFINITY));
    let usual_replies = count(isa.moves(board.swapped()));
    for square in Bitboard(moves) {
        let square = square.index();
        let (flips, replies) = isa.flips_and_replies(board, square);
        let child = board.after(square, flips);
        let score = -if depth <= leaves::MOST_DEPTH {
            leaves::search(isa, worker, child, replies, &indices.after(square, flips), depth, (-high, -low))
        } else {
            let aim = Aim { depth, level: Level::BOLDEST };
            principal::search(isa, worker, child, aim, (-high, -low), &mut Vec::new())?
        };
        let merit = score - alpha - (count(replies) - usual_replies) * params::midgame_reply();
        children.push(square, flips, replies, merit + (favourite >> square & 1) as i32 * FAVOURITE);
    }
    // A guess that only orders moves spoils no proof.
    worker.guesses = guesses;
    Some(())
}
