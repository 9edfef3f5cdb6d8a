//! A head of the network in floating point, and one step of its training by gradient descent.

use bytemuck::{Pod, Zeroable, cast};

use crate::board::Score;
use crate::eval::network::{self, HALF, HIDDEN, HIDDEN_BITS, SCORE_BITS, WIDTH};

pub(super) type Vector = [f32; WIDTH];

/// Discs to one unit of a head's output.
pub(super) const DISCS: f32 = 16.0;
/// Integer steps to one unit of a row or a feature. Rows stay well within the 127 steps of a byte.
pub(super) const ROW_STEPS: f32 = 192.0;
const HIDDEN_STEPS: f32 = (1 << HIDDEN_BITS) as f32;
const OUTPUT_STEPS: f32 = DISCS * (Score::DISC << SCORE_BITS) as f32 / ROW_STEPS;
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

/// See [`network::Head`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Head {
    hidden: [Vector; HIDDEN],
    plain: Vector,
    rectified: Vector,
    thresholds: [f32; HIDDEN],
    outputs: [f32; HIDDEN],
}

impl Head {
    /// A head that takes one half of a row as good for the mover and the other as bad, and is otherwise random.
    pub(super) fn untrained(mut noise: impl FnMut() -> f32) -> Self {
        use std::array::from_fn;
        Self {
            hidden: from_fn(|_| from_fn(|_| 0.3 * noise())),
            plain: from_fn(|lane| if lane < HALF { 0.15 } else { -0.15 }),
            rectified: from_fn(|_| 0.2 * noise()),
            thresholds: from_fn(|_| 0.2 * noise()),
            outputs: from_fn(|_| 0.3 * noise()),
        }
    }

    /// Moves a step towards `target`, and returns the way that the features should move.
    #[inline(always)]
    pub(super) fn learn(&mut self, features: &Vector, target: f32, largest_error: f32, rate: f32) -> Vector {
        let (rectified, mut units, mut firing) = (gated(*features, features), self.thresholds, 0u32);
        for (index, (unit, weights)) in units.iter_mut().zip(&self.hidden).enumerate() {
            *unit = (*unit + dot(weights, features)).max(0.0);
            firing |= u32::from(*unit > 0.0) << index;
        }
        let mut slope = gated(self.rectified, features);
        add_scaled(&mut slope, 1.0, &self.plain);
        let error = (target - dot(&slope, features) - dot(&units, &self.outputs)).clamp(-largest_error, largest_error);
        let step = rate * error;
        while firing != 0 {
            let unit = firing.trailing_zeros() as usize % HIDDEN;
            firing &= firing - 1;
            add_scaled(&mut slope, self.outputs[unit], &self.hidden[unit]);
            add_scaled(&mut self.hidden[unit], HIDDEN_HASTE * step * self.outputs[unit], features);
            self.thresholds[unit] += step * self.outputs[unit];
        }
        add_scaled(&mut self.outputs, step, &units);
        add_scaled(&mut self.plain, step, features);
        add_scaled(&mut self.rectified, step, &rectified);
        let mut pull = [0.0; WIDTH];
        add_scaled(&mut pull, error, &slope);
        pull
    }

    pub(super) fn export(&self) -> network::Head {
        use std::array::from_fn;
        let direct = |weights: Vector| cast(weights.map(|weight| (weight * OUTPUT_STEPS).round() as i16));
        let hidden = |unit: usize, lane: usize| (self.hidden[unit][lane] * HIDDEN_STEPS).round() as i16;
        network::Head {
            hidden: from_fn(|pair| from_fn(|unit| [hidden(unit, 2 * pair), hidden(unit, 2 * pair + 1)])),
            plain: direct(self.plain),
            rectified: direct(self.rectified),
            // Half a step more makes the shift that follows round to nearest.
            thresholds: self.thresholds.map(|threshold| ((threshold * ROW_STEPS + 0.5) * HIDDEN_STEPS).round() as i32),
            outputs: self.outputs.map(|output| (output * OUTPUT_STEPS).round() as i32),
        }
    }

    pub(super) fn import(head: &network::Head) -> Self {
        use std::array::from_fn;
        let direct = |weights| cast::<_, [i16; WIDTH]>(weights).map(|weight| f32::from(weight) / OUTPUT_STEPS);
        Self {
            hidden: from_fn(|unit| from_fn(|lane| f32::from(head.hidden[lane / 2][unit][lane % 2]) / HIDDEN_STEPS)),
            plain: direct(head.plain),
            rectified: direct(head.rectified),
            thresholds: head.thresholds.map(|threshold| (threshold as f32 / HIDDEN_STEPS - 0.5) / ROW_STEPS),
            outputs: head.outputs.map(|output| output as f32 / OUTPUT_STEPS),
        }
    }
}
