//! Whole discs for proofs, fractions of a disc for estimates.

use std::fmt;
use std::ops::{Add, Neg, Sub};

/// A disc difference, from -64 to 64.
pub type Discs = i32;

/// A disc difference in fractions of a disc.
///
/// It prints with its sign, as `+2` when whole and as `-1.25` otherwise. A precision, as in `{:.1}`, is honoured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) i32);

impl Score {
    /// Steps to the disc.
    pub(crate) const DISC: i32 = 128;
    /// A level game.
    pub const ZERO: Self = Self(0);
    /// A win by every disc.
    pub const MAX: Self = Self::from_discs(64);
    /// A loss by every disc.
    pub const MIN: Self = Self::from_discs(-64);

    /// A whole number of discs.
    pub const fn from_discs(discs: Discs) -> Self {
        Self(discs * Self::DISC)
    }

    /// The nearest score to a number of discs, kept between -64 and 64.
    pub fn from_f64(discs: f64) -> Self {
        Self((discs.clamp(-64.0, 64.0) * f64::from(Self::DISC)).round() as i32)
    }

    /// The score in discs.
    pub fn as_f64(self) -> f64 {
        f64::from(self.0) / f64::from(Self::DISC)
    }

    /// The nearest whole number of discs.
    pub fn round(self) -> Discs {
        self.as_f64().round() as Discs
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add for Score {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Score {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = f.precision().unwrap_or(if self.0 % Self::DISC == 0 { 0 } else { 2 });
        let text = format!("{:+.decimals$}", self.as_f64());
        write!(f, "{text:>width$}", width = f.width().unwrap_or(0))
    }
}

/// A whole score is written as an integer, any other to two decimals.
impl serde::Serialize for Score {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 % Self::DISC == 0 {
            serializer.serialize_i32(self.round())
        } else {
            serializer.serialize_f64((self.as_f64() * 100.0).round() / 100.0)
        }
    }
}
