//! Kernels for AVX-512: a vector count of leading zeros for flips.
//!
//! The rest is the AVX2 code, in which the compiler now fuses pairs of logical operations. Working out eight moves
//! at once, one in each lane of 512 bits, is no faster on Zen 4.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::avx2::Avx2;
use super::kernels::{Isa, entry_points};
use super::tables::RAYS;
use crate::board::Board;

/// Proof that this CPU runs AVX-512 as Skylake-X has it, and AVX2. Only `detect` makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx512(Avx2);

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512dq");
        Avx2::detect().filter(|_| present).map(Self)
    }

    /// In each lane, the flips along one axis.
    #[inline(always)]
    fn flips_by_axis(self, board: Board, square: usize) -> __m256i {
        let rays = &RAYS[square & 63];
        // SAFETY: `self` proves AVX2 and AVX-512 F, VL and CD.
        unsafe {
            let (mover, opponent) = (_mm256_set1_epi64x(board.mover as i64), _mm256_set1_epi64x(board.opponent as i64));
            let ray: __m256i = cast(rays.falling);
            // With no blocker the anchor can only be the last square, which has nothing above it. A shift would do as
            // well as the rotation, but the compiler guards it against a count of 64, which delays the result.
            let gap = _mm256_lzcnt_epi64(_mm256_andnot_si256(opponent, ray));
            let anchor = _mm256_and_si256(_mm256_rorv_epi64(_mm256_set1_epi64x(i64::MIN), gap), mover);
            let from_anchor = _mm256_sub_epi64(_mm256_setzero_si256(), anchor);
            let rising = self.0.rising_flips(mover, opponent, cast(rays.rising));
            _mm256_or_si256(rising, _mm256_and_si256(from_anchor, _mm256_and_si256(ray, opponent)))
        }
    }
}

impl Isa for Avx512 {
    entry_points!("avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512vl,avx512bw,avx512cd,avx512dq");

    #[inline(always)]
    fn moves(self, board: Board) -> u64 {
        self.0.moves(board)
    }

    #[inline(always)]
    fn moves_and_one_way(self, board: Board) -> (u64, u64) {
        self.0.moves_and_one_way(board)
    }

    #[inline(always)]
    fn flips(self, board: Board, square: usize) -> u64 {
        self.0.union(self.flips_by_axis(board, square))
    }

    #[inline(always)]
    fn flips_and_replies(self, board: Board, square: usize) -> (u64, u64) {
        self.0.with_replies(board, square, self.flips_by_axis(board, square))
    }

    #[inline(always)]
    fn paired_products(self, left: [i16; 16], right: [i16; 16]) -> [i32; 8] {
        self.0.paired_products(left, right)
    }

    #[inline(always)]
    fn full_lines(self, occupied: u64) -> [u64; 4] {
        self.0.full_lines(occupied)
    }
}
