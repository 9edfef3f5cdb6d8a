//! Kernels for NEON. Lane 0 holds the board and lane 1 its bit reversal, in which falling rays rise, so one sequence of
//! left shifts or carries serves both directions of an axis.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::kernels::{Isa, entry_points};
use super::portable::Portable;
use super::tables::{INNER_COLUMNS, RAYS};
use crate::board::Board;

/// Proof that this CPU runs NEON. Only `detect` makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Neon(());

/// For each square and axis, the rising ray and the reversed falling one.
static RAY_PAIRS: [[[u64; 2]; 4]; 64] = {
    let mut all = [[[0; 2]; 4]; 64];
    let mut index = 0;
    while index < 64 * 4 {
        let (at, axis) = (index / 4, index % 4);
        all[at][axis] = [RAYS[at].rising[axis], RAYS[at].falling[axis].reverse_bits()];
        index += 1;
    }
    all
};

#[inline(always)]
fn both_ways(bits: u64) -> uint64x2_t {
    cast([bits, bits.reverse_bits()])
}

#[inline(always)]
fn union(lanes: uint64x2_t) -> u64 {
    let [forward, reversed]: [u64; 2] = cast(lanes);
    forward | reversed.reverse_bits()
}

impl Neon {
    pub(super) fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
    }

    /// In each lane, the squares just past the rising runs of `through` that start beside `mover`.
    #[inline(always)]
    fn reach<const STEP: i32, const DOUBLE: i32>(self, mover: uint64x2_t, through: uint64x2_t) -> uint64x2_t {
        // SAFETY: `self` proves NEON.
        unsafe {
            let pairs = vandq_u64(through, vshlq_n_u64::<STEP>(through));
            let mut run = vandq_u64(through, vshlq_n_u64::<STEP>(mover));
            run = vorrq_u64(run, vandq_u64(through, vshlq_n_u64::<STEP>(run)));
            for _ in 0..2 {
                run = vorrq_u64(run, vandq_u64(pairs, vshlq_n_u64::<DOUBLE>(run)));
            }
            vshlq_n_u64::<STEP>(run)
        }
    }
}

impl Isa for Neon {
    entry_points!("neon");

    #[inline(always)]
    fn moves(self, board: Board) -> u64 {
        let (mover, opponent) = (both_ways(board.mover), both_ways(board.opponent));
        // SAFETY: `self` proves NEON.
        unsafe {
            let inner = vandq_u64(opponent, vdupq_n_u64(INNER_COLUMNS));
            let straight = vorrq_u64(self.reach::<1, 2>(mover, inner), self.reach::<8, 16>(mover, opponent));
            let slanted = vorrq_u64(self.reach::<7, 14>(mover, inner), self.reach::<9, 18>(mover, inner));
            union(vorrq_u64(straight, slanted)) & board.empties().0
        }
    }

    #[inline(always)]
    fn moves_and_one_way(self, board: Board) -> (u64, u64) {
        Portable.moves_and_one_way(board)
    }

    #[inline(always)]
    fn flips(self, board: Board, square: usize) -> u64 {
        let (mover, opponent) = (both_ways(board.mover), both_ways(board.opponent));
        // SAFETY: `self` proves NEON.
        unsafe {
            let (mut flips, one) = (vdupq_n_u64(0), vdupq_n_u64(1));
            for ray in RAY_PAIRS[square & 63] {
                let ray: uint64x2_t = cast(ray);
                let blockers = vbicq_u64(ray, opponent);
                let anchor = vandq_u64(vbicq_u64(blockers, vsubq_u64(blockers, one)), mover);
                // The subtraction saturates, so no anchor gives no flips.
                flips = vorrq_u64(flips, vandq_u64(vqsubq_u64(anchor, one), ray));
            }
            union(flips)
        }
    }
}
