//! How far a deep search's score tends to lie from a shallow one's. ProbCut prunes by this.

/// The number of terms in the model of the deviation.
pub(crate) const TERMS: usize = 7;

/// A shallow and a deep search of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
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

    /// 1 if only the deep search ends on the mover's own move, which flatters it, and -1 if only the shallow one does.
    pub(crate) fn optimism(self) -> f64 {
        f64::from(if self.deep < self.empties { self.deep % 2 } else { 0 } - self.shallow % 2)
    }
}

/// A fitted model of the deep score less the shallow one, in discs.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Spread {
    pub(crate) coefficients: [f32; TERMS],
    /// The mean, for each unit of [`Depths::optimism`].
    pub(crate) bias: f32,
    /// What the mean has besides when the shallow score is the static one.
    pub(crate) static_bias: f32,
}

impl Spread {
    /// A cautious guess of about five discs, for weights that have not been calibrated.
    pub(crate) const UNFITTED: Self =
        Self { coefficients: [1.6, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0], bias: 0.0, static_bias: 0.0 };

    pub(crate) fn mean(&self, depths: Depths) -> f64 {
        f64::from(self.bias) * depths.optimism() + f64::from(self.static_bias) * f64::from(depths.shallow == 0)
    }

    pub(crate) fn deviation(&self, depths: Depths) -> f64 {
        libm::exp(depths.terms().iter().zip(self.coefficients).map(|(term, factor)| term * f64::from(factor)).sum())
    }
}
