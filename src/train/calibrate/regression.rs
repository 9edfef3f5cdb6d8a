//! The least-squares fits that turn the scores of searches into a [`Calibration`].

use std::collections::BTreeMap;

use crate::eval::calibration::{BONUS_KNOTS, Calibration, Depths, SCALE_KNOTS, Spread, TERMS};

/// Pulls the unknowns a little towards zero, so that there is always a solution.
const RIDGE: f64 = 1e-3;
/// Searches shallower than this swing in ways of their own, and are left out of the corrections.
const LEAST_DEPTH: i32 = 5;
/// What an exact score's equation weighs beside one between two depths, whose noise is about half as large.
const EXACT_WEIGHT: f64 = 0.25;
/// The weight of the wish that neighbouring knots be equal. It matters only where there are few scores.
const BONUS_SMOOTHING: f64 = 20.0;
const SCALE_SMOOTHING: f64 = 20_000.0;
/// Where the knots of each correction start among the unknowns. Those of the bonus come first.
const FIRST_PARITY: usize = BONUS_KNOTS;
const FIRST_SCALE: usize = FIRST_PARITY + SCALE_KNOTS;

/// One position's scores in discs, by depth. The static score is at 0, and the exact one at the number of empties.
pub(super) struct Ladder {
    pub(super) empties: i32,
    pub(super) scores: BTreeMap<i32, f64>,
}

/// Moves the corrections with which `ladders` were searched, so that neighbouring depths agree on average with
/// each other and with the exact scores.
///
/// A search's score is that of one leaf, so it gains that leaf's bonus and parity at an even depth, and loses them at an
/// odd one.
pub(super) fn correct(calibration: Calibration, ladders: &[Ladder]) -> Calibration {
    let mut fit = LeastSquares::<{ FIRST_SCALE + SCALE_KNOTS }>::new();
    for Ladder { empties, scores } in ladders {
        for (&depth, &score) in scores.range(LEAST_DEPTH.min(*empties)..*empties) {
            let gains = |depth: i32| {
                let (bonus, parity) =
                    (Calibration::bonus_shares(empties - depth), Calibration::parity_shares(empties - depth));
                bonus.into_iter().chain(parity).map(move |share| share * (-1f64).powi(depth))
            };
            if let Some(deeper) = scores.get(&(depth + 1)).filter(|_| depth + 1 < *empties) {
                fit.add(gains(depth).zip(gains(depth + 1)).map(|(a, b)| a - b), deeper - score, 1.0);
            }
            if let Some(exact) = scores.get(empties) {
                let scale = Calibration::scale_shares(empties - depth).map(|share| share * score);
                fit.add(gains(depth).chain(scale), exact - score, EXACT_WEIGHT);
            }
        }
    }
    for (first, knots, weight) in [
        (0, &calibration.bonus[..], BONUS_SMOOTHING),
        (FIRST_PARITY, &calibration.parity, BONUS_SMOOTHING),
        (FIRST_SCALE, &calibration.scale, SCALE_SMOOTHING),
    ] {
        for (knot, pair) in (first..).zip(knots.windows(2)) {
            fit.add(std::iter::repeat_n(0.0, knot).chain([1.0, -1.0]), (pair[1] - pair[0]).into(), weight);
        }
    }
    // At the very end of the game the network has little to be unsure of, so the first knot is held back.
    fit.add(std::iter::repeat_n(0.0, FIRST_SCALE).chain([1.0]), 0.0, SCALE_SMOOTHING);
    let steps = fit.solve();
    Calibration {
        bonus: std::array::from_fn(|knot| calibration.bonus[knot] + steps[knot]),
        scale: std::array::from_fn(|knot| calibration.scale[knot] * (1.0 + steps[FIRST_SCALE + knot])),
        parity: std::array::from_fn(|knot| calibration.parity[knot] + steps[FIRST_PARITY + knot]),
        ..calibration
    }
}

/// The deep score less the shallow one, for each pair of depths that ProbCut might use.
pub(super) fn differences(Ladder { empties, scores }: &Ladder) -> impl Iterator<Item = (Depths, f64)> {
    let pairs = scores.iter().flat_map(|deep| scores.iter().map(move |shallow| (shallow, deep)));
    let same_parity = |it: Depths| (if it.deep < it.empties { it.deep } else { 0 } - it.shallow) % 2 == 0;
    pairs
        .map(|((&shallow, near), (&deep, far))| (Depths { empties: *empties, shallow, deep }, far - near))
        .filter(|(depths, _)| 2 * depths.shallow < depths.deep + 2 && depths.shallow < depths.deep)
        .filter(move |&(depths, _)| depths.shallow == 0 || same_parity(depths))
}

pub(super) fn spread(differences: &[(Depths, f64)]) -> Spread {
    let from_static: Vec<f64> = differences.iter().filter(|it| it.0.shallow == 0).map(|it| it.1).collect();
    let static_bias = (from_static.iter().sum::<f64>() / from_static.len().max(1) as f64) as f32;
    let means = Spread { static_bias, ..Calibration::UNFITTED.spread };

    // Each pair of depths at each stage gives one deviation, weighted by its number of samples.
    let mut cells: BTreeMap<Depths, (f64, f64)> = BTreeMap::new();
    for &(depths, discs) in differences {
        let (count, squares) = cells.entry(depths).or_default();
        (*count, *squares) = (*count + 1.0, *squares + (discs - means.mean(depths)).powi(2));
    }
    let mut fit = LeastSquares::<TERMS>::new();
    for (depths, (count, squares)) in cells {
        fit.add(depths.terms(), (squares / count).max(0.01).ln() / 2.0, count);
    }
    Spread { coefficients: fit.solve(), ..means }
}

/// The normal equations for `N` unknowns, each with its right-hand side.
struct LeastSquares<const N: usize>([([f64; N], f64); N]);

impl<const N: usize> LeastSquares<N> {
    fn new() -> Self {
        Self([([0.0; N], 0.0); N])
    }

    /// Wishes that the unknowns times these factors add up to `target`. Factors that are left out are zero.
    fn add(&mut self, factors: impl IntoIterator<Item = f64>, target: f64, weight: f64) {
        let mut factors = factors.into_iter();
        let factors: [f64; N] = std::array::from_fn(|_| factors.next().unwrap_or(0.0));
        for ((sums, side), factor) in self.0.iter_mut().zip(factors) {
            *sums = std::array::from_fn(|column| sums[column] + weight * factor * factors[column]);
            *side += weight * factor * target;
        }
    }

    /// Gauss-Jordan elimination. Normal equations are positive definite, and need no pivoting.
    fn solve(mut self) -> [f32; N] {
        for pivot in 0..N {
            self.0[pivot].0[pivot] += RIDGE;
            let (sums, side) = self.0[pivot];
            let scaled = (sums.map(|sum| sum / sums[pivot]), side / sums[pivot]);
            for (sums, side) in &mut self.0 {
                let factor = sums[pivot];
                *sums = std::array::from_fn(|column| sums[column] - factor * scaled.0[column]);
                *side -= factor * scaled.1;
            }
            self.0[pivot] = scaled;
        }
        self.0.map(|(_, side)| side as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_spread_is_that_which_made_the_differences() {
        let truth = Spread { coefficients: [0.7, 0.4, -0.3, -0.2, 0.3, -0.1, 0.2], static_bias: 0.3 };
        let mut differences = Vec::new();
        for (empties, shallow) in (10..50).flat_map(|empties| (0..4).map(move |shallow| (empties, shallow))) {
            for depths in [5, 6, 9, empties].map(|deep| Depths { empties, shallow, deep }) {
                differences
                    .extend([-1.0, 1.0].map(|side| (depths, truth.mean(depths) + side * truth.deviation(depths))));
            }
        }
        let (fitted, far) = (spread(&differences), Depths { empties: 40, shallow: 7, deep: 21 });
        assert!((fitted.static_bias - truth.static_bias).abs() < 1e-4);
        assert!((fitted.deviation(far) - truth.deviation(far)).abs() < 0.01);
    }

    #[test]
    fn the_correction_undoes_a_swing_a_shrinking_and_a_favour_to_one_colour() {
        let ladder = |(empties, exact): (i32, i32)| {
            let (exact, swing) =
                (f64::from(exact), |depth: i32| 0.02 * f64::from(empties - depth) * (-1f64).powi(depth));
            let favour = |depth: i32| (0.6 - 0.01 * f64::from((empties - depth).min(24))) * (-1f64).powi(empties);
            let searches = (1..empties.min(15)).map(|depth| (depth, (exact - favour(depth)) / 1.1 - swing(depth)));
            Ladder { empties, scores: searches.chain((empties <= 24).then_some((empties, exact))).collect() }
        };
        let ladders: Vec<Ladder> =
            (8..58).flat_map(|it| (-30..=30).map(move |exact| (it, exact))).map(ladder).collect();
        let Calibration { bonus, scale, parity, .. } = correct(Calibration::UNFITTED, &ladders);
        assert!((1..12).all(|knot| (bonus[knot] - 0.08 * knot as f32).abs() < 0.03), "{bonus:?}");
        assert!((1..4).all(|knot| (parity[knot] - 0.6 + 0.08 * knot as f32).abs() < 0.03), "{parity:?}");
        assert!(scale[1..].iter().all(|scale| (scale - 1.1).abs() < 0.01), "{scale:?}");
    }
}
