//! The last two plies of a midgame search: plain alpha-beta with no table, where most of its nodes are.

use super::endgame::last::preferring;
use super::movelist::MoveList;
use super::params;
use super::thread::ThreadData;
use super::types::{INFINITY, Window};
use crate::board::isa::Isa;
use crate::board::{Bitboard, Board, Score};
use crate::eval::Indices;

pub(super) const MAX_DEPTH: i32 = 2;
/// The C and X squares, which are seldom best.
const BESIDE_CORNERS: u64 = 0x42c3_0000_0000_c342;

/// The fail-soft score at a depth from 0 to [`MAX_DEPTH`]. `moves` and `indices` are those of `board`.
#[inline(always)]
pub(super) fn search<I: Isa>(
    isa: I,
    thread: &mut ThreadData,
    board: Board,
    moves: u64,
    indices: &Indices,
    depth: i32,
    window: Window,
) -> i32 {
    match depth {
        0 => {
            thread.nodes += 1;
            thread.static_eval_with(
                isa,
                board,
                moves,
                #[inline(always)]
                || *indices,
            )
        }
        1 => one_ply(isa, thread, board, moves, indices, window),
        _ => two_plies(isa, thread, board, moves, indices, window),
    }
}

#[inline(always)]
fn one_ply<I: Isa>(
    isa: I,
    thread: &mut ThreadData,
    board: Board,
    moves: u64,
    indices: &Indices,
    window: Window,
) -> i32 {
    isa.outlined(
        #[inline(always)]
        move || {
            thread.nodes += 1;
            if moves == 0 {
                return match isa.moves(board.swapped()) {
                    0 => board.final_score() * Score::DISC,
                    replies => {
                        let (board, window) = (board.swapped(), (-window.1, -window.0));
                        -one_ply(isa, thread, board, replies, &Indices::of(board), window)
                    }
                };
            }
            let (mut best, mut left, mut latest) = (-INFINITY, moves, 0);
            let ply = board.empties().len() % 64;
            let killer = thread.killers[ply];
            while (left != 0) & (best < window.1) {
                let likely = preferring(preferring(left, killer), !BESIDE_CORNERS);
                let square = preferring(likely, Bitboard::CORNERS.0).trailing_zeros() as usize & 63;
                left ^= 1 << square;
                latest = 1 << square;
                thread.nodes += 1;
                let (flips, replies) = isa.flips_and_replies(board, square);
                let child = board.after(square, flips);
                best = best.max(-thread.static_eval_with(
                    isa,
                    child,
                    replies,
                    #[inline(always)]
                    || indices.after(square, flips),
                ));
            }
            if best >= window.1 {
                thread.killers[ply] = latest;
            }
            best
        },
    )
}

#[inline(always)]
fn two_plies<I: Isa>(
    isa: I,
    thread: &mut ThreadData,
    board: Board,
    moves: u64,
    indices: &Indices,
    (alpha, beta): Window,
) -> i32 {
    isa.outlined(
        #[inline(always)]
        move || {
            thread.nodes += 1;
            if moves == 0 {
                return match isa.moves(board.swapped()) {
                    0 => board.final_score() * Score::DISC,
                    replies => {
                        let board = board.swapped();
                        -two_plies(isa, thread, board, replies, &Indices::of(board), (-beta, -alpha))
                    }
                };
            }
            let mut list = MoveList::of(board);
            order(isa, &mut list, moves);
            let mut best = -INFINITY;
            for child in &mut list {
                let indices = indices.after(child.square.into(), board.opponent ^ child.board.mover);
                best = best.max(-one_ply(isa, thread, child.board, child.moves, &indices, (-beta, -alpha.max(best))));
                if best >= beta {
                    break;
                }
            }
            best
        },
    )
}

/// Orders moves without the evaluation: fewest replies first.
#[inline(always)]
fn order<I: Isa>(isa: I, list: &mut MoveList, moves: u64) {
    let (board, count) = (list.parent, |squares: u64| squares.count_ones() as i32);
    for square in Bitboard(moves) {
        let (square, (flips, replies)) = (square.index(), isa.flips_and_replies(board, square.index()));
        let is_in = |squares: Bitboard| (squares.0 >> square & 1) as i32;
        let order_score = is_in(Bitboard::CORNERS) * params::quick_corner()
            - is_in(Bitboard::X_SQUARES) * params::quick_x_square()
            - count(replies) * params::quick_reply()
            - count(replies & Bitboard::CORNERS.0) * params::quick_corner_reply()
            - count(board.after(square, flips).frontier()) * params::quick_frontier();
        list.push(square, flips, replies, order_score);
    }
}
