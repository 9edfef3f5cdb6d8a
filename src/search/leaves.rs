//! The last two plies of a midgame search: plain alpha-beta with no table, where most of its nodes are.

use super::aim::INFINITY;
use super::children::Children;
use super::last::preferring;
use super::worker::Worker;
use crate::board::isa::Isa;
use crate::board::{Bitboard, Board, Score};
use crate::eval::Indices;

pub(super) const MOST_DEPTH: i32 = 2;
/// The C and X squares, which are seldom best.
const BESIDE_CORNERS: u64 = 0x42c3_0000_0000_c342;

/// The fail-soft score at a depth from 0 to [`MOST_DEPTH`]. `moves` and `indices` are those of `board`.
#[inline(always)]
pub(super) fn search<I: Isa>(
    isa: I,
    worker: &mut Worker,
    board: Board,
    moves: u64,
    indices: &Indices,
    depth: i32,
    window: (i32, i32),
) -> i32 {
    match depth {
        0 => {
            worker.nodes += 1;
            worker.estimate_with(
                isa,
                board,
                moves,
                #[inline(always)]
                || *indices,
            )
        }
        1 => one_ply(isa, worker, board, moves, indices, window),
        _ => two_plies(isa, worker, board, moves, indices, window),
    }
}

#[inline(always)]
fn one_ply<I: Isa>(
    isa: I,
    worker: &mut Worker,
    board: Board,
    moves: u64,
    indices: &Indices,
    window: (i32, i32),
) -> i32 {
    isa.outlined(
        #[inline(always)]
        move || {
            worker.nodes += 1;
            if moves == 0 {
                return match isa.moves(board.swapped()) {
                    0 => board.final_score() * Score::DISC,
                    replies => {
                        let (board, window) = (board.swapped(), (-window.1, -window.0));
                        -one_ply(isa, worker, board, replies, &Indices::of(board), window)
                    }
                };
            }
            let (mut best, mut left, mut latest) = (-INFINITY, moves, 0);
            let ply = board.empties().len() % 64;
            let killer = worker.killers[ply];
            while (left != 0) & (best < window.1) {
                let likely = preferring(preferring(left, killer), !BESIDE_CORNERS);
                let square = preferring(likely, Bitboard::CORNERS.0).trailing_zeros() as usize & 63;
                left ^= 1 << square;
                latest = 1 << square;
                worker.nodes += 1;
                let (flips, replies) = isa.flips_and_replies(board, square);
                let child = board.after(square, flips);
                best = best.max(-worker.estimate_with(
                    isa,
                    child,
                    replies,
                    #[inline(always)]
                    || indices.after(square, flips),
                ));
            }
            if best >= window.1 {
                worker.killers[ply] = latest;
            }
            best
        },
    )
}

#[inline(always)]
fn two_plies<I: Isa>(
    isa: I,
    worker: &mut Worker,
    board: Board,
    moves: u64,
    indices: &Indices,
    (alpha, beta): (i32, i32),
) -> i32 {
    isa.outlined(
        #[inline(always)]
        move || {
            worker.nodes += 1;
            if moves == 0 {
                return match isa.moves(board.swapped()) {
                    0 => board.final_score() * Score::DISC,
                    replies => {
                        let board = board.swapped();
                        -two_plies(isa, worker, board, replies, &Indices::of(board), (-beta, -alpha))
                    }
                };
            }
            let mut children = Children::of(board);
            super::order::quickly(isa, &mut children, board, moves);
            let mut best = -INFINITY;
            for child in &mut children {
                let indices = indices.after(child.square.into(), board.opponent ^ child.board.mover);
                best = best.max(-one_ply(isa, worker, child.board, child.moves, &indices, (-beta, -alpha.max(best))));
                if best >= beta {
                    break;
                }
            }
            best
        },
    )
}
