//! Kernels for WebAssembly's 128-bit vectors. Lane 0 holds the board and lane 1 has its rows reversed, so one sequence of
//! left shifts or carries serves both directions of a column or a diagonal. Rows are left to scalar code.

use std::arch::wasm32::*;

use bytemuck::cast;

use super::kernels::{Isa, entry_points};
use super::portable::{Portable, axis_flips, reach};
use super::tables::{INNER_COLUMNS, RAYS};
use crate::board::Board;

/// A module cannot detect features: this file is built only for engines that have these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Simd128;

/// For each square and each axis but the row, the rising ray and the mirrored falling one.
static RAY_PAIRS: [[[u64; 2]; 3]; 64] = {
    let mut all = [[[0; 2]; 3]; 64];
    let mut index = 0;
    while index < 64 * 3 {
        let (at, axis) = (index / 3, 1 + index % 3);
        all[at][axis - 1] = [RAYS[at].rising[axis], RAYS[at].falling[axis].swap_bytes()];
        index += 1;
    }
    all
};

#[inline(always)]
fn both_ways(bits: u64) -> v128 {
    let lanes = u64x2_splat(bits);
    u8x16_shuffle::<0, 1, 2, 3, 4, 5, 6, 7, 15, 14, 13, 12, 11, 10, 9, 8>(lanes, lanes)
}

#[inline(always)]
fn union(lanes: v128) -> u64 {
    let reversed = u8x16_shuffle::<15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0>(lanes, lanes);
    u64x2_extract_lane::<0>(v128_or(lanes, reversed))
}

/// In each lane, the squares just past the rising runs of `through` that start beside `mover`.
#[inline(always)]
fn rising(mover: v128, through: v128, step: u32) -> v128 {
    let pairs = v128_and(through, u64x2_shl(through, step));
    let mut run = v128_and(through, u64x2_shl(mover, step));
    run = v128_or(run, v128_and(through, u64x2_shl(run, step)));
    for _ in 0..2 {
        run = v128_or(run, v128_and(pairs, u64x2_shl(run, 2 * step)));
    }
    u64x2_shl(run, step)
}

impl Isa for Simd128 {
    entry_points!("simd128");

    #[inline(always)]
    fn moves(self, board: Board) -> u64 {
        let (mover, opponent) = (both_ways(board.mover), both_ways(board.opponent));
        let inner = v128_and(opponent, u64x2_splat(INNER_COLUMNS));
        let slanted = v128_or(rising(mover, inner, 7), rising(mover, inner, 9));
        let [right, left] = reach::<0>(board);
        (union(v128_or(rising(mover, opponent, 8), slanted)) | right | left) & board.empties().0
    }

    #[inline(always)]
    fn moves_and_one_way(self, board: Board) -> (u64, u64) {
        Portable.moves_and_one_way(board)
    }

    #[inline(always)]
    fn flips(self, board: Board, square: usize) -> u64 {
        let (mover, opponent, zero) = (both_ways(board.mover), both_ways(board.opponent), u64x2_splat(0));
        let mut flips = zero;
        for ray in RAY_PAIRS[square & 63] {
            let ray: v128 = cast(ray);
            let blockers = v128_andnot(ray, opponent);
            let anchor = v128_and(v128_and(blockers, i64x2_neg(blockers)), mover);
            // All ones where there is an anchor, so adding it gives the squares below that.
            flips = v128_or(flips, v128_and(u64x2_add(anchor, u64x2_ne(anchor, zero)), ray));
        }
        union(flips) | axis_flips(board, square, 0)
    }

    #[inline(always)]
    fn paired_products(self, left: [i16; 16], right: [i16; 16]) -> [i32; 8] {
        let (left, right): ([v128; 2], [v128; 2]) = (cast(left), cast(right));
        cast([i32x4_dot_i16x8(left[0], right[0]), i32x4_dot_i16x8(left[1], right[1])])
    }
}
