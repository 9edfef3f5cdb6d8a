//! Kernels for AVX2: the four axes of one board in four lanes.
//!
//! There is no PEXT here, because Zen 1 and 2 run it in microcode.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::kernels::{Isa, entry_points};
use super::tables::{FLIPPABLE, RAYS, ROOM, STEPS};
use crate::board::Board;

/// Proof that this CPU runs AVX2 and its companions. Only `detect` makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx2(());

/// `a | b & c`.
macro_rules! or_and {
    ($a:expr, $b:expr, $c:expr) => {
        _mm256_or_si256($a, _mm256_and_si256($b, $c))
    };
}

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    /// The union of the four lanes.
    #[inline(always)]
    pub(super) fn union(self, lanes: __m256i) -> u64 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let halves = _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
            _mm_cvtsi128_si64(_mm_or_si128(halves, _mm_unpackhi_epi64(halves, halves))) as u64
        }
    }

    /// In each lane, the squares just past the runs of `opponent` that start beside `mover`, up and down its axis.
    #[inline(always)]
    fn reach(self, mover: __m256i, opponent: __m256i) -> [__m256i; 2] {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let (step, through): (__m256i, __m256i) = (cast(STEPS), _mm256_and_si256(opponent, cast(FLIPPABLE)));
            let double = _mm256_add_epi64(step, step);
            let pairs_up = _mm256_and_si256(through, _mm256_sllv_epi64(through, step));
            let pairs_down = _mm256_srlv_epi64(pairs_up, step);
            let mut up = _mm256_and_si256(through, _mm256_sllv_epi64(mover, step));
            let mut down = _mm256_and_si256(through, _mm256_srlv_epi64(mover, step));
            up = or_and!(up, through, _mm256_sllv_epi64(up, step));
            down = or_and!(down, through, _mm256_srlv_epi64(down, step));
            for _ in 0..2 {
                up = or_and!(up, pairs_up, _mm256_sllv_epi64(up, double));
                down = or_and!(down, pairs_down, _mm256_srlv_epi64(down, double));
            }
            [_mm256_sllv_epi64(up, step), _mm256_srlv_epi64(down, step)]
        }
    }

    /// In each lane, the flips along one rising ray.
    #[inline(always)]
    pub(super) fn rising_flips(self, mover: __m256i, opponent: __m256i, ray: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let blockers = _mm256_andnot_si256(opponent, ray);
            let below = _mm256_add_epi64(blockers, _mm256_set1_epi64x(-1));
            // The ray up to its first blocker, which counts if it is the mover's.
            let run = _mm256_and_si256(_mm256_xor_si256(below, blockers), ray);
            let unanchored = _mm256_cmpeq_epi64(_mm256_and_si256(run, mover), _mm256_setzero_si256());
            _mm256_andnot_si256(unanchored, _mm256_and_si256(run, opponent))
        }
    }

    /// In each lane, the flips along one axis.
    #[inline(always)]
    fn flips_by_axis(self, board: Board, square: usize) -> __m256i {
        let rays = &RAYS[square & 63];
        // SAFETY: `self` proves AVX2.
        unsafe {
            let (mover, opponent) = (_mm256_set1_epi64x(board.mover as i64), _mm256_set1_epi64x(board.opponent as i64));
            // There is no vector count of leading zeros, so smear the blockers down the falling rays instead.
            let ray: __m256i = cast(rays.falling);
            let blockers = _mm256_andnot_si256(opponent, ray);
            let mut hidden = _mm256_or_si256(blockers, _mm256_srlv_epi64(blockers, cast(STEPS)));
            hidden = _mm256_or_si256(hidden, _mm256_srlv_epi64(hidden, _mm256_slli_epi64::<1>(cast(STEPS))));
            hidden = _mm256_or_si256(hidden, _mm256_srlv_epi64(hidden, _mm256_slli_epi64::<2>(cast(STEPS))));
            // The highest blocker is the mover's when the mover's blockers make the larger number. No falling ray
            // holds the sign bit.
            let anchored = _mm256_cmpgt_epi64(_mm256_and_si256(mover, ray), _mm256_andnot_si256(mover, blockers));
            let rising = self.rising_flips(mover, opponent, cast(rays.rising));
            or_and!(rising, anchored, _mm256_andnot_si256(hidden, ray))
        }
    }

    /// Joins a move's flips along the four axes, and finds the replies without leaving the vector registers.
    #[inline(always)]
    pub(super) fn with_replies(self, board: Board, square: usize, by_axis: __m256i) -> (u64, u64) {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let pairs = _mm256_or_si256(by_axis, _mm256_shuffle_epi32::<0x4e>(by_axis));
            let flips = _mm256_or_si256(pairs, _mm256_permute2x128_si256::<1>(pairs, pairs));
            let placed = 1 << (square & 63);
            let replier = _mm256_xor_si256(_mm256_set1_epi64x(board.opponent as i64), flips);
            let others = _mm256_xor_si256(_mm256_set1_epi64x((board.mover | placed) as i64), flips);
            let [up, down] = self.reach(replier, others);
            let reached = self.union(_mm256_or_si256(up, down));
            (_mm_cvtsi128_si64(_mm256_castsi256_si128(flips)) as u64, reached & (board.empties().0 ^ placed))
        }
    }
}

impl Isa for Avx2 {
    entry_points!("avx2,bmi1,bmi2,lzcnt,popcnt");

    #[inline(always)]
    fn moves(self, board: Board) -> u64 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let [up, down] =
                self.reach(_mm256_set1_epi64x(board.mover as i64), _mm256_set1_epi64x(board.opponent as i64));
            self.union(_mm256_or_si256(up, down)) & board.empties().0
        }
    }

    #[inline(always)]
    fn moves_and_one_way(self, board: Board) -> (u64, u64) {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let [up, down] =
                self.reach(_mm256_set1_epi64x(board.mover as i64), _mm256_set1_epi64x(board.opponent as i64));
            let (by_axis, both_ways) = (_mm256_or_si256(up, down), _mm256_and_si256(up, down));
            let beside = _mm256_shuffle_epi32::<0x4e>(by_axis);
            let (pairs, twice) = (_mm256_or_si256(by_axis, beside), or_and!(both_ways, by_axis, beside));
            let across = _mm256_permute2x128_si256::<1>(pairs, pairs);
            let moves =
                _mm_cvtsi128_si64(_mm256_castsi256_si128(_mm256_or_si256(pairs, across))) as u64 & board.empties().0;
            (moves, moves & !self.union(or_and!(twice, pairs, across)))
        }
    }

    #[inline(always)]
    fn flips(self, board: Board, square: usize) -> u64 {
        self.union(self.flips_by_axis(board, square))
    }

    #[inline(always)]
    fn flips_and_replies(self, board: Board, square: usize) -> (u64, u64) {
        self.with_replies(board, square, self.flips_by_axis(board, square))
    }

    #[inline(always)]
    fn paired_products(self, left: [i16; 16], right: [i16; 16]) -> [i32; 8] {
        // SAFETY: `self` proves AVX2.
        cast(unsafe { _mm256_madd_epi16(cast(left), cast(right)) })
    }

    #[inline(always)]
    fn full_lines(self, occupied: u64) -> [u64; 4] {
        // SAFETY: `self` proves AVX2.
        cast(unsafe {
            let (mut open, mut distance): (__m256i, __m256i) = (_mm256_set1_epi64x(!occupied as i64), cast(STEPS));
            for room in ROOM {
                let up = _mm256_sllv_epi64(_mm256_and_si256(open, cast(room)), distance);
                open = or_and!(_mm256_or_si256(open, up), _mm256_srlv_epi64(open, distance), cast(room));
                distance = _mm256_add_epi64(distance, distance);
            }
            _mm256_xor_si256(open, _mm256_set1_epi64x(-1))
        })
    }
}
