//! Kernels in plain 64-bit arithmetic, for any CPU.

use super::kernels::{Isa, Routine};
use super::tables::{DIAGONALS, FLIPPABLE, LINE_FLIPS, RAYS, STEPS};
use crate::board::Board;
use crate::board::bitboard::gather_column;

/// The token that needs no proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Portable;

impl Isa for Portable {
    #[inline(never)]
    fn outlined<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(never)]
    fn call<F: Routine>(self, context: &mut F::Context, board: Board, bound: i32, extra: u64) -> i32 {
        F::run(self, context, board, bound, extra)
    }

    #[inline(always)]
    fn moves(self, board: Board) -> u64 {
        let [[a, b], [c, d], [e, f], [g, h]] =
            [reach::<0>(board), reach::<1>(board), reach::<2>(board), reach::<3>(board)];
        (a | b | c | d | e | f | g | h) & board.empties().0
    }

    #[inline(always)]
    fn moves_and_one_way(self, board: Board) -> (u64, u64) {
        let (mut once, mut twice) = (0, 0);
        for [up, down] in [reach::<0>(board), reach::<1>(board), reach::<2>(board), reach::<3>(board)] {
            twice |= up & down | once & (up | down);
            once |= up | down;
        }
        (once & board.empties().0, once & !twice & board.empties().0)
    }

    #[inline(always)]
    fn flips(self, board: Board, square: usize) -> u64 {
        let mut flips = 0;
        for axis in 0..4 {
            flips |= axis_flips(board, square, axis);
        }
        flips
    }
}

/// The discs flipped in both directions of one axis.
#[inline(always)]
pub(super) fn axis_flips(board: Board, square: usize, axis: usize) -> u64 {
    let (rising, falling) = (RAYS[square & 63].rising[axis], RAYS[square & 63].falling[axis]);
    let blockers = rising & !board.opponent;
    let above = (blockers & blockers.wrapping_neg() & board.mover).saturating_sub(1) & rising;

    // Bit 0 stands in when nothing blocks the ray, and is then no anchor.
    let blockers = falling & !board.opponent;
    let anchor = 1 << (blockers | 1).ilog2() & blockers & board.mover;
    above | anchor.wrapping_neg() << 1 & falling
}

/// The squares just past each run of opponent discs that starts beside one of the mover's, up and down one axis.
#[inline(always)]
pub(super) fn reach<const AXIS: usize>(board: Board) -> [u64; 2] {
    let (step, through) = (STEPS[AXIS], board.opponent & FLIPPABLE[AXIS]);
    let pairs = through & through << step;
    let (mut up, mut down) = (through & board.mover << step, through & board.mover >> step);
    up |= through & up << step;
    down |= through & down >> step;
    for _ in 0..2 {
        up |= pairs & up << (2 * step);
        down |= pairs >> step & down >> (2 * step);
    }
    [up << step, down >> step]
}

/// The number of discs that the owner of `discs` flips by playing the only empty square. Vectors do not speed it up.
#[inline(always)]
pub(crate) fn last_flips(discs: u64, square: usize) -> u32 {
    let (column, row, [diagonal, antidiagonal]) = (square & 7, square >> 3 & 7, DIAGONALS[square & 63]);
    // A diagonal has one square in each column, so adding up its rows packs it into a byte.
    let pack = |line: u64| ((discs & line).wrapping_mul(0x0101_0101_0101_0101) >> 56) as usize;
    let by_column = &LINE_FLIPS[column];
    let flips = by_column[usize::from((discs >> (row * 8)) as u8)]
        + by_column[pack(diagonal)]
        + by_column[pack(antidiagonal)]
        + LINE_FLIPS[row][usize::from(gather_column(discs >> column))];
    flips.into()
}
