//! The kernels that each instruction set provides, and the way into code that is compiled for it.

use super::tables::{ROOM, STEPS};
use crate::board::Board;

/// A function that [`Isa::call`] can enter with its arguments in registers, which a closure's captures may not be.
pub(crate) trait Routine {
    /// State that the calls share.
    type Context;

    /// The body, which must be `#[inline(always)]`.
    fn run<I: Isa>(isa: I, context: &mut Self::Context, board: Board, bound: i32, extra: u64) -> i32;
}

/// The kernels of one instruction set. A square is its index, and only the low six bits count.
pub(crate) trait Isa: Copy + Send + Sync + 'static {
    /// Runs `body` in a function of its own that has this set's CPU features.
    fn outlined<R>(self, body: impl FnOnce() -> R) -> R;

    /// Like [`Self::outlined`], for the busiest functions.
    fn call<F: Routine>(self, context: &mut F::Context, board: Board, bound: i32, extra: u64) -> i32;

    /// The mover's legal squares.
    fn moves(self, board: Board) -> u64;

    /// The mover's legal squares, and those of them that flip in only one direction.
    fn moves_and_one_way(self, board: Board) -> (u64, u64);

    /// The discs flipped by playing an empty square.
    fn flips(self, board: Board, square: usize) -> u64;

    /// The discs flipped by a legal move, and the opponent's legal squares after it.
    #[inline(always)]
    fn flips_and_replies(self, board: Board, square: usize) -> (u64, u64) {
        let flips = self.flips(board, square);
        (flips, self.moves(board.after(square, flips)))
    }

    /// The squares whose row, column, diagonal and antidiagonal, in that order, have no empty square.
    #[inline(always)]
    fn full_lines(self, occupied: u64) -> [u64; 4] {
        let mut full = [0; 4];
        for axis in 0..4 {
            // Spread each empty square along its line.
            let mut open = !occupied;
            for (power, room) in ROOM.iter().enumerate() {
                let distance = STEPS[axis] << power;
                open |= (open & room[axis]) << distance | open >> distance & room[axis];
            }
            full[axis] = !open;
        }
        full
    }

    /// The products of two vectors, added in neighbouring pairs.
    #[inline(always)]
    fn paired_products(self, left: [i16; 16], right: [i16; 16]) -> [i32; 8] {
        let mut sums = [0; 8];
        for (pair, sum) in sums.iter_mut().enumerate() {
            let product = |lane: usize| i32::from(left[lane]) * i32::from(right[lane]);
            *sum = product(2 * pair).wrapping_add(product(2 * pair + 1));
        }
        sums
    }

    /// The board after a legal move.
    #[inline(always)]
    fn child(self, board: Board, square: usize) -> Board {
        board.after(square, self.flips(board, square))
    }
}

/// Writes [`Isa::outlined`] and [`Isa::call`] for a token that proves these CPU features.
macro_rules! entry_points {
    ($features:literal) => {
        #[inline(always)]
        fn outlined<R>(self, body: impl FnOnce() -> R) -> R {
            #[inline(never)]
            #[target_feature(enable = $features)]
            fn enter<R>(body: impl FnOnce() -> R) -> R {
                body()
            }
            #[cfg_attr(target_family = "wasm", allow(unused_unsafe))]
            // SAFETY: `self` exists, so detection saw every feature named.
            unsafe {
                enter(body)
            }
        }

        #[inline(always)]
        fn call<F: super::kernels::Routine>(
            self,
            context: &mut F::Context,
            board: Board,
            bound: i32,
            extra: u64,
        ) -> i32 {
            #[inline(never)]
            #[target_feature(enable = $features)]
            fn enter<I: Isa, F: super::kernels::Routine>(
                isa: I,
                context: &mut F::Context,
                board: Board,
                a: i32,
                b: u64,
            ) -> i32 {
                F::run(isa, context, board, a, b)
            }
            #[cfg_attr(target_family = "wasm", allow(unused_unsafe))]
            // SAFETY: `self` exists, so detection saw every feature named.
            unsafe {
                enter::<Self, F>(self, context, board, bound, extra)
            }
        }
    };
}
pub(super) use entry_points;
