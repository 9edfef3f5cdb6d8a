//! The run-time choice among the instruction sets.

use std::fmt;

use super::Portable;
#[cfg(target_arch = "aarch64")]
use super::neon;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use super::simd128::Simd128;
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};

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
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128(Simd128),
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
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            $crate::board::isa::Token::Simd128($isa) => $body,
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
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(Token::Simd128(Simd128)),
        ];
        tokens.into_iter().flatten().map(Self)
    }

    /// The fastest set that this CPU has.
    pub fn fastest() -> Self {
        Self::available().last().unwrap_or(Self(Token::Portable(Portable)))
    }

    /// The set called `portable`, `avx2`, `avx512`, `neon` or `simd128`, if this CPU has it.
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
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Token::Simd128(_) => "simd128",
        })
    }
}
