//! The last two plies of a midgame search: alpha-beta with no table, where most of its nodes are.

use std::ops::ControlFlow::{self, Break, Continue};

use super::blend::Blend;
use super::endgame::last::preferring;
use super::movelist::MoveList;
use super::params;
use super::thread::ThreadData;
use super::types::{INFINITY, SearchDepth, Selectivity, Window};
use crate::board::isa::Isa;
use crate::board::{Bitboard, Board, Score};
use crate::eval::Indices;

pub(super) const MAX_DEPTH: i32 = 2;
/// The C and X squares, which are seldom best.
const BESIDE_CORNERS: u64 = 0x42c3_0000_0000_c342;

/// Whether the score at a depth from 0 to [`MAX_DEPTH`] exceeds `alpha`, failing soft.
#[inline(always)]
pub(super) fn scout<I: Isa>(
    isa: I,
    thread: &mut ThreadData,
    (board, moves): (Board, u64),
    depth: SearchDepth,
    alpha: i32,
) -> i32 {
    if depth.plies == 0 {
        thread.nodes += 1;
        return thread.static_eval(isa, board);
    }
    let blend = match prune(
        isa,
        thread,
        (board, moves),
        #[inline(always)]
        || Indices::of(board),
        depth,
        alpha,
    ) {
        Break(score) => return score,
        Continue(blend) => blend,
    };
    let (alpha, indices) = (blend.bound(alpha), Indices::of(board));
    blend.score(match depth.plies {
        1 => one_ply(isa, thread, board, moves, &indices, (alpha, alpha + 1)),
        _ => two_plies(isa, thread, (board, moves), &indices, depth.selectivity, (alpha, alpha + 1)),
    })
}

/// The score, if the static one is far enough from `alpha` for a selective search, or else its share in the result.
#[inline(always)]
fn prune<I: Isa>(
    isa: I,
    thread: &mut ThreadData,
    (board, moves): (Board, u64),
    indices: impl FnOnce() -> Indices,
    depth: SearchDepth,
    alpha: i32,
) -> ControlFlow<i32, Blend> {
    if !depth.is_selective() || moves == 0 {
        return Continue(Blend::NONE);
    }
    let eval = thread.evaluate_with(isa, board, indices);
    let cut = thread.probcut.test(board, depth, alpha, eval, thread.budget.is_for_solve).static_cut;
    thread.nodes += u64::from(cut.is_some());
    cut.map_or(Continue(Blend::new(depth, eval.score)), Break)
}

/// The unpruned, fail-soft score at a depth from 0 to [`MAX_DEPTH`]. `moves` and `indices` are those of `board`.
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
                #[inline(always)]
                || *indices,
            )
        }
        1 => one_ply(isa, thread, board, moves, indices, window),
        _ => two_plies(isa, thread, (board, moves), indices, Selectivity::NONE, window),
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
                let flips = isa.flips(board, square);
                let child = board.after(square, flips);
                best = best.max(-thread.static_eval_with(
                    isa,
                    child,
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

/// A selective search must have a null window.
#[inline(always)]
fn two_plies<I: Isa>(
    isa: I,
    thread: &mut ThreadData,
    (board, moves): (Board, u64),
    indices: &Indices,
    selectivity: Selectivity,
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
                        -two_plies(isa, thread, (board, replies), &Indices::of(board), selectivity, (-beta, -alpha))
                    }
                };
            }
            let mut list = MoveList::of(board);
            order(isa, &mut list, moves);
            let mut best = -INFINITY;
            for child in &mut list {
                let indices = indices.after(child.square.into(), board.opponent ^ child.board.mover);
                let depth = SearchDepth { plies: 1, selectivity };
                best = best.max(-match prune(
                    isa,
                    thread,
                    child.node(),
                    #[inline(always)]
                    || indices,
                    depth,
                    -beta,
                ) {
                    Break(score) => score,
                    Continue(blend) => {
                        let floor = blend.bound(-beta);
                        let window = (floor, floor + beta - alpha.max(best));
                        blend.score(one_ply(isa, thread, child.board, child.moves, &indices, window))
                    }
                });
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
