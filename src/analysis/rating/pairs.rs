//! Estimates of strength from a match between two sides, and their errors.
//!
//! The two games of a pair share an opening, so they are not independent. The pair is the unit of every estimate.

use std::f64::consts::{LN_10, SQRT_2};

/// Standard errors either side of an estimate in a 95% interval.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;

/// The score of a pair with each number of half points, from two losses to two wins.
pub(crate) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// Pairs counted by the half points won in them.
pub(crate) type Pentanomial = [u64; 5];

/// The running mean and variance of a weighted sample.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sample {
    weight: f64,
    sum: f64,
    squares: f64,
}

impl Sample {
    /// Pair scores, each with its weight.
    pub(crate) fn of_pairs(weights: [f64; 5]) -> Self {
        let mut sample = Self::default();
        PAIR_SCORES.into_iter().zip(weights).for_each(|(score, weight)| sample.add(score, weight));
        sample
    }

    pub(crate) fn add(&mut self, value: f64, weight: f64) {
        self.weight += weight;
        self.sum += weight * value;
        self.squares += weight * value * value;
    }

    /// The mean and the standard deviation, unless the sample is empty.
    pub(crate) fn moments(self) -> Option<(f64, f64)> {
        let mean = self.sum / self.weight;
        (self.weight > 0.0).then(|| (mean, (self.squares / self.weight - mean * mean).max(0.0).sqrt()))
    }

    /// The mean and half the width of its 95% interval, unless the sample is empty.
    pub(crate) fn estimate(self) -> Option<(f64, f64)> {
        self.moments().map(|(mean, deviation)| (mean, Z_95 * deviation / self.weight.sqrt()))
    }
}

/// Logistic Elo, which has no value at a score of 0 or 1.
fn elo(score: f64) -> Option<f64> {
    (score > 0.0 && score < 1.0).then(|| 400.0 * (score / (1.0 - score)).log10())
}

/// The Elo difference and half the width of its 95% interval, from the same two figures for the score.
pub(crate) fn elo_estimate((score, error): (f64, f64)) -> Option<(f64, f64)> {
    let half_width = match (elo(score - error), elo(score + error)) {
        (Some(low), Some(high)) => (high - low) / 2.0,
        // An end of the interval has no Elo, so use the slope at its middle.
        _ => error * 400.0 / (LN_10 * score * (1.0 - score)),
    };
    Some((elo(score)?, half_width))
}

/// The probability that the true score is above a half.
pub(crate) fn likelihood_of_superiority((score, error): (f64, f64)) -> f64 {
    if score == 0.5 { 0.5 } else { 0.5 * libm::erfc((0.5 - score) / (error / Z_95 * SQRT_2)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn estimate(pairs: [f64; 5]) -> (f64, f64) {
        Sample::of_pairs(pairs).estimate().unwrap()
    }

    #[test]
    fn estimates_agree_with_arithmetic_by_hand() {
        // The mean is 0.62 and the variance 0.45 - 0.62², so the standard error of 100 pairs is 0.025612.
        let score = estimate([4.0, 9.0, 41.0, 27.0, 19.0]);
        assert!((score.0 - 0.62).abs() < 1e-12 && (score.1 - 0.050_199).abs() < 1e-5, "{score:?}");
        let (elo, error) = elo_estimate(score).unwrap();
        assert!((elo - 85.04).abs() < 0.01 && (error - 37.17).abs() < 0.02, "{elo} {error}");
        // One standard error above a half.
        assert!((likelihood_of_superiority((0.51, 0.01 * Z_95)) - 0.8413).abs() < 1e-4);
    }

    #[test]
    fn extreme_results_give_no_nan() {
        assert_eq!(Sample::default().estimate(), None);
        for (pairs, superiority) in [([9.0, 0.0, 0.0, 0.0, 0.0], 0.0), ([0.0, 0.0, 0.0, 0.0, 9.0], 1.0)] {
            assert_eq!(elo_estimate(estimate(pairs)), None);
            assert_eq!(likelihood_of_superiority(estimate(pairs)), superiority);
        }
        assert_eq!(elo_estimate(estimate([0.0, 0.0, 9.0, 0.0, 0.0])), Some((0.0, 0.0)));
        assert!(elo_estimate(estimate([0.0, 0.0, 1.0, 0.0, 3.0])).unwrap().1.is_finite());
    }
}
