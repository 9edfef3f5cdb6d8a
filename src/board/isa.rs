//! Instruction sets: the board kernels, and the run-time choice among them.
//!
//! Each set has a zero-sized token that only detection can make, so holding one proves that its kernels may run. The
//! search is generic over the token and compiled once for each. CPU features do not pass from a function to those it
//! calls, so everything in a search is `#[inline(always)]`, and each recursive or outlined function re-enters through
//! [`Isa::outlined`] or [`Isa::call`]. Code that misses this is still right, but many times slower.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod tables;
#[cfg(test)]
mod tests;

use std::fmt;

pub(crate) use portable::{Portable, last_flips};

use super::Board;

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
        portable::full_lines(occupied)
    }

    /// The products of two vectors, added in neighbouring pairs.
    #[inline(always)]
    fn paired_products(self, left: [i16; 16], right: [i16; 16]) -> [i32; 8] {
        portable::paired_products(left, right)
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
            // SAFETY: `self` exists, so detection saw every feature named.
            unsafe { enter(body) }
        }

        #[inline(always)]
        fn call<F: super::Routine>(self, context: &mut F::Context, board: Board, bound: i32, extra: u64) -> i32 {
            #[inline(never)]
            #[target_feature(enable = $features)]
            fn enter<I: Isa, F: super::Routine>(isa: I, context: &mut F::Context, board: Board, a: i32, b: u64) -> i32 {
                F::run(isa, context, board, a, b)
            }
            // SAFETY: `self` exists, so detection saw every feature named.
            unsafe { enter::<Self, F>(self, context, board, bound, extra) }
        }
    };
}
use entry_points;

/// An instruction set that this CPU has. Results and node counts are the same on all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tier(pub(crate) Token);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
}

/// Evaluates an expression with a name bound to the token of a [`Tier`].
macro_rules! with_isa {
    ($tier:expr, $isa:ident => $body:expr) => {
        match $tier.0 {
            $crate::board::isa::Token::Portable($isa) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::board::isa::Token::Avx2($isa) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::board::isa::Token::Avx512($isa) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::board::isa::Token::Neon($isa) => $body,
        }
    };
}
pub(crate) use with_isa;

impl Tier {
    /// Every set that this CPU has, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let tokens = [
            Some(Token::Portable(Portable)),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Token::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Token::Avx512),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(Token::Neon),
        ];
        tokens.into_iter().flatten().map(Self)
    }

    /// The fastest set that this CPU has.
    pub fn fastest() -> Self {
        Self::available().last().unwrap_or(Self(Token::Portable(Portable)))
    }

    /// The set called `portable`, `avx2`, `avx512` or `neon`, if this CPU has it.
    pub fn named(name: &str) -> Option<Self> {
        Self::available().find(|tier| tier.to_string().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Tier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self.0 {
            Token::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Token::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Token::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Token::Neon(_) => "neon",
        })
    }
}
