//! What is measured of a network after it has been fitted: how to correct its scores, and how far they stray.

use bytemuck::{Pod, Zeroable};

use crate::board::Score;

/// The number of terms in the model of the deviation.
pub(crate) const TERMS: usize = 7;
/// The bonus is given at every fourth count of empties.
pub(crate) const BONUS_KNOTS: usize = 15;
/// The scale and the parity are given at every eighth, as far as there are exact scores to fit them to.
pub(crate) const SCALE_KNOTS: usize = 4;
/// Bits after the binary point of a [`Correction`]'s scale.
const SCALE_BITS: u32 = 12;
/// The largest estimate. Only a finished game scores 64 discs.
pub(crate) const LIMIT: i32 = 63 * Score::DISC;

/// This is stored with the weights, field by field.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Calibration {
    pub(crate) spread: Spread,
    /// Discs for having the move. A network learns from positions that mostly follow a good move, so it overrates the
    /// last move played. Without this, searches of odd depth would score too high and those of even depth too low.
    pub(crate) bonus: [f32; BONUS_KNOTS],
    /// What the network's score is multiplied by, since it tends to be too near zero.
    pub(crate) scale: [f32; SCALE_KNOTS],
    /// Discs for the side that moves at an even number of empties, and against the other. An error in that runs through
    /// every depth alike, so it favours one colour.
    pub(crate) parity: [f32; SCALE_KNOTS],
}

impl Calibration {
    /// No correction, and a cautious guess of about five discs for the deviation.
    pub(crate) const UNFITTED: Self = Self {
        spread: Spread { coefficients: [1.6, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0], static_bias: 0.0 },
        bonus: [0.0; BONUS_KNOTS],
        scale: [1.0; SCALE_KNOTS],
        parity: [0.0; SCALE_KNOTS],
    };

    /// Each knot's share in the bonus at these empties.
    pub(crate) fn bonus_shares(empties: i32) -> [f64; BONUS_KNOTS] {
        shares(f64::from(empties) / 4.0)
    }

    /// The same for the parity.
    pub(crate) fn parity_shares(empties: i32) -> [f64; SCALE_KNOTS] {
        Self::scale_shares(empties).map(|share| if empties % 2 == 0 { share } else { -share })
    }

    /// The same for the scale.
    pub(crate) fn scale_shares(empties: i32) -> [f64; SCALE_KNOTS] {
        shares(f64::from(empties) / 8.0)
    }

    pub(super) fn correction(&self, empties: i32) -> Correction {
        let blend =
            |knots: &[f32], shares: &[f64]| knots.iter().zip(shares).map(|(&a, b)| f64::from(a) * b).sum::<f64>();
        let scale = blend(&self.scale, &Self::scale_shares(empties));
        let bonus =
            blend(&self.bonus, &Self::bonus_shares(empties)) + blend(&self.parity, &Self::parity_shares(empties));
        Correction {
            scale: (scale * f64::from(1 << SCALE_BITS)).round() as i16,
            bonus: Score::from_f64(bonus).0 as i16,
        }
    }
}

/// Linear interpolation between knots at whole numbers. The last holds for all beyond it.
fn shares<const KNOTS: usize>(place: f64) -> [f64; KNOTS] {
    std::array::from_fn(|knot| (1.0 - (place.min((KNOTS - 1) as f64) - knot as f64).abs()).max(0.0))
}

/// The scale, and the bonus with the parity, for one count of empties, in integers.
#[derive(Clone, Copy)]
pub(super) struct Correction {
    scale: i16,
    bonus: i16,
}

impl Correction {
    /// The estimate for a network's output. Both are in steps of [`Score`].
    #[inline(always)]
    pub(super) fn apply(self, output: i32) -> i32 {
        let scaled = (i64::from(output) * i64::from(self.scale)) >> SCALE_BITS;
        (scaled as i32 + i32::from(self.bonus)).clamp(-LIMIT, LIMIT)
    }
}

/// A shallow and a deep search of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Depths {
    pub(crate) empties: i32,
    pub(crate) shallow: i32,
    /// More than `shallow`, and at most `empties`.
    pub(crate) deep: i32,
}

impl Depths {
    /// The logarithm of the standard deviation is linear in these. They are smooth, since it must extrapolate.
    pub(crate) fn terms(self) -> [f64; TERMS] {
        let stage = f64::from(self.empties - self.shallow) / 30.0;
        let gap = libm::log(f64::from(self.deep - self.shallow));
        let shallow = libm::log(f64::from(1 + self.shallow));
        [1.0, stage, stage * stage, shallow, gap, gap * stage, f64::from(self.deep == self.empties)]
    }
}

/// A model of the deep score less the shallow one, in discs. ProbCut prunes by it.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Spread {
    pub(crate) coefficients: [f32; TERMS],
    /// The mean when the shallow score is the static one.
    pub(crate) static_bias: f32,
}

impl Spread {
    pub(crate) fn mean(&self, depths: Depths) -> f64 {
        f64::from(self.static_bias) * f64::from(depths.shallow == 0)
    }

    pub(crate) fn deviation(&self, depths: Depths) -> f64 {
        libm::exp(depths.terms().iter().zip(self.coefficients).map(|(term, factor)| term * f64::from(factor)).sum())
    }
}
