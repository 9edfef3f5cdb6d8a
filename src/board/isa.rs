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
mod kernels;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
mod tables;
#[cfg(test)]
mod tests;
mod tier;

pub(crate) use kernels::{Isa, Routine};
pub(crate) use portable::{Portable, last_flips};
pub use tier::Tier;
pub(crate) use tier::{Token, with_isa};
