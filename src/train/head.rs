//! A head of the network in floating point, and one step of its training by gradient descent.

use bytemuck::{Pod, Zeroable, cast};

use crate::board::{Bitboard, Score};
use crate::eval::Uncertainty;
use crate::eval::network::{self, HALF, HIDDEN, HIDDEN_BITS, SCORE_BITS, WIDTH};

pub(super) type Vector = [f32; WIDTH];

/// Discs to one unit of a head's output.
pub(super) const DISCS: f32 = 16.0;
const HIDDEN_STEPS: f32 = (1 << HIDDEN_BITS) as f32;
/// Integer steps to one unit of each of a head's sums.
const SCORE_STEPS: f32 = DISCS * (Score::DISC << SCORE_BITS) as f32;
const UNCERTAINTY_STEPS: f32 = (Uncertainty::STEPS << SCORE_BITS) as f32;
/// How much faster the hidden weights learn than the rest.
const HIDDEN_HASTE: f32 = 4.0;

#[inline(always)]
pub(super) fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    let mut sums = [0.0; 8];
    for (left, right) in left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += left[lane] * right[lane];
        }
    }
    ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
}

#[inline(always)]
pub(super) fn add_scaled<const N: usize>(sums: &mut [f32; N], scale: f32, terms: &[f32; N]) {
    for lane in 0..N {
        sums[lane] += scale * terms[lane];
    }
}

/// `values` where `gates` are positive, and zero elsewhere.
#[inline(always)]
pub(super) fn gated(mut values: Vector, gates: &Vector) -> Vector {
    for lane in 0..WIDTH {
        values[lane] = if gates[lane] > 0.0 { values[lane] } else { 0.0 };
    }
    values
}

/// See [`network::Direct`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Direct {
    plain: Vector,
    rectified: Vector,
}

impl Direct {
    /// What the output gains with each of these features.
    #[inline(always)]
    fn slope(&self, features: &Vector) -> Vector {
        let mut slope = gated(self.rectified, features);
        add_scaled(&mut slope, 1.0, &self.plain);
        slope
    }

    #[inline(always)]
    fn take_step(&mut self, step: f32, features: &Vector) {
        add_scaled(&mut self.plain, step, features);
        add_scaled(&mut self.rectified, step, &gated(*features, features));
    }

    fn export(&self, steps: f32) -> network::Direct {
        cast([self.plain, self.rectified].map(|weights| weights.map(|weight| (weight * steps).round() as i16)))
    }

    fn import(direct: network::Direct, steps: f32) -> Self {
        cast(cast::<_, [[i16; WIDTH]; 2]>(direct).map(|weights| weights.map(|weight| f32::from(weight) / steps)))
    }
}

/// See [`network::Head`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Head {
    hidden: [Vector; HIDDEN],
    direct: Direct,
    thresholds: [f32; HIDDEN],
    outputs: [f32; HIDDEN],
    uncertainty: Direct,
}

/// What a head makes of some features.
pub(super) struct Pass {
    pub(super) score: f32,
    /// What the score gains with each feature.
    pub(super) slope: Vector,
    units: [f32; HIDDEN],
    /// A bit for each unit that is above zero.
    firing: u64,
}

#[inline(always)]
fn numbers(units: u64) -> impl Iterator<Item = usize> {
    Bitboard(units).map(|unit| unit.index() % HIDDEN)
}

impl Head {
    /// A head that takes one half of a row as good for the mover and the other as bad, and is otherwise random.
    pub(super) fn untrained(mut noise: impl FnMut() -> f32) -> Self {
        use std::array::from_fn;
        Self {
            hidden: from_fn(|_| from_fn(|_| 0.3 * noise())),
            direct: Direct {
                plain: from_fn(|lane| if lane < HALF { 0.15 } else { -0.15 }),
                rectified: from_fn(|_| 0.2 * noise()),
            },
            thresholds: from_fn(|_| 0.2 * noise()),
            outputs: from_fn(|_| 0.3 * noise()),
            uncertainty: Direct::zeroed(),
        }
    }

    #[inline(always)]
    pub(super) fn forward(&self, features: &Vector) -> Pass {
        let (mut units, mut firing) = (self.thresholds, 0);
        for (index, (unit, weights)) in units.iter_mut().zip(&self.hidden).enumerate() {
            *unit = (*unit + dot(weights, features)).max(0.0);
            firing |= u64::from(*unit > 0.0) << index;
        }
        let mut slope = self.direct.slope(features);
        let score = dot(&slope, features) + dot(&units, &self.outputs);
        for unit in numbers(firing) {
            add_scaled(&mut slope, self.outputs[unit], &self.hidden[unit]);
        }
        Pass { score, slope, units, firing }
    }

    /// Moves a step towards `target`, and returns the error and the way that the features should move.
    #[inline(always)]
    pub(super) fn learn(&mut self, features: &Vector, target: f32, largest_error: f32, rate: f32) -> (f32, Vector) {
        let Pass { score, slope, units, firing } = self.forward(features);
        let error = (target - score).clamp(-largest_error, largest_error);
        let step = rate * error;
        for unit in numbers(firing) {
            add_scaled(&mut self.hidden[unit], HIDDEN_HASTE * step * self.outputs[unit], features);
            self.thresholds[unit] += step * self.outputs[unit];
        }
        add_scaled(&mut self.outputs, step, &units);
        self.direct.take_step(step, features);
        let mut pull = [0.0; WIDTH];
        add_scaled(&mut pull, error, &slope);
        (error, pull)
    }

    /// Learns that these features came with an error of so many `times` the usual size. That does not move them, since
    /// it would cost the score about as much as it gains.
    #[inline(always)]
    pub(super) fn learn_uncertainty(&mut self, features: &Vector, times: f32, rate: f32) {
        let error = times - 1.0 - dot(&self.uncertainty.slope(features), features);
        self.uncertainty.take_step(rate * error, features);
    }

    /// For features with so many `row_steps` to a unit.
    pub(super) fn export(&self, row_steps: f32) -> network::Head {
        use std::array::from_fn;
        let hidden = |unit: usize, lane: usize| (self.hidden[unit][lane] * HIDDEN_STEPS).round() as i16;
        network::Head {
            hidden: from_fn(|pair| from_fn(|unit| [hidden(unit, 2 * pair), hidden(unit, 2 * pair + 1)])),
            direct: self.direct.export(SCORE_STEPS / row_steps),
            // Half a step more makes the shift that follows round to nearest.
            thresholds: self.thresholds.map(|threshold| ((threshold * row_steps + 0.5) * HIDDEN_STEPS).round() as i32),
            outputs: self.outputs.map(|output| (output * SCORE_STEPS / row_steps).round() as i32),
            uncertainty: self.uncertainty.export(UNCERTAINTY_STEPS / row_steps),
        }
    }

    pub(super) fn import(head: &network::Head, row_steps: f32) -> Self {
        use std::array::from_fn;
        Self {
            hidden: from_fn(|unit| from_fn(|lane| f32::from(head.hidden[lane / 2][unit][lane % 2]) / HIDDEN_STEPS)),
            direct: Direct::import(head.direct, SCORE_STEPS / row_steps),
            thresholds: head.thresholds.map(|threshold| (threshold as f32 / HIDDEN_STEPS - 0.5) / row_steps),
            outputs: head.outputs.map(|output| output as f32 * row_steps / SCORE_STEPS),
            uncertainty: Direct::import(head.uncertainty, UNCERTAINTY_STEPS / row_steps),
        }
    }
}
