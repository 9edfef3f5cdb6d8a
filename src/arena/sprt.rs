//! The sequential probability ratio test on pairs of games, in normalised Elo.
//!
//! A hypothesis fixes only how many standard deviations the mean score of a pair lies above a half. It is represented
//! by the most likely of the distributions that satisfy it, which makes this Michel Van den Bergh's generalised SPRT.

use std::array;
use std::f64::consts::{LN_10, SQRT_2};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::analysis::rating::pairs::{PAIR_SCORES, Pentanomial, Sample};

/// The chance of accepting either hypothesis when the other is true.
const ERROR_RATE: f64 = 0.05;
/// Stands for a count of zero, so that every result stays possible. It is the value that fastchess uses.
const UNSEEN: f64 = 1e-3;
/// The largest bound, which is already eight standard deviations.
const MAX_ELO: f64 = 2000.0;
/// Ordinary counts settle within ten rounds.
const MAX_ROUNDS: usize = 100;

/// The probability of each result of a pair.
type Distribution = [f64; 5];

/// The hypothesis that a test has accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Verdict {
    H0,
    H1,
}

/// A test of `elo0` against `elo1`. As text it is the two with a comma between them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sprt {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
}

impl Sprt {
    /// The log-likelihood ratio that accepts H1. Its negative accepts H0.
    pub(crate) fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// The log-likelihood ratio of H1 to H0.
    pub(super) fn llr(self, pairs: Pentanomial) -> f64 {
        if pairs == [0; 5] {
            return 0.0;
        }
        let counts = pairs.map(|count| (count as f64).max(UNSEEN));
        let total: f64 = counts.iter().sum();
        let [h0, h1] = [self.elo0, self.elo1].map(|elo| most_likely(counts.map(|count| count / total), t_value(elo)));
        (0..5).map(|result| counts[result] * (h1[result] / h0[result]).ln()).sum()
    }

    pub(super) fn verdict(llr: f64) -> Option<Verdict> {
        (llr.abs() >= Self::bound()).then_some(if llr > 0.0 { Verdict::H1 } else { Verdict::H0 })
    }
}

impl FromStr for Sprt {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= MAX_ELO);
        match text.split_once(',').map(|(elo0, elo1)| (elo(elo0), elo(elo1))) {
            Some((Some(elo0), Some(elo1))) if elo0 < elo1 => Ok(Self { elo0, elo1 }),
            _ => Err(format!("expected two bounds from -{MAX_ELO} to {MAX_ELO}, the lower first, such as 0,10")),
        }
    }
}

/// Standard deviations of a pair by which its mean lies above a half, at a normalised Elo.
fn t_value(elo: f64) -> f64 {
    elo * SQRT_2 * LN_10 / 800.0
}

/// The distribution with this t-value under which `seen` is most likely.
///
/// Each round replaces the constraint with its tangent at the last guess, which one Lagrange multiplier solves.
fn most_likely(seen: Distribution, t: f64) -> Distribution {
    let mut guess = [0.2; 5];
    for _ in 0..MAX_ROUNDS {
        let (mean, deviation) = Sample::of_pairs(guess).moments().expect("probabilities add up to one");
        let slopes = PAIR_SCORES.map(|score| score - 0.5 - t * (deviation + (score - mean).powi(2) / deviation) / 2.0);
        let next = reweigh(seen, slopes).unwrap_or_else(|| {
            // No distribution meets the tangent. A large t-value needs one that is closer to a certain result.
            let certain = if t > 0.0 { 4 } else { 0 };
            array::from_fn(|result| (guess[result] + f64::from(result == certain)) / 2.0)
        });
        let settled = guess.iter().zip(next).all(|(old, new)| (old - new).abs() < 1e-9);
        guess = next;
        if settled {
            break;
        }
    }
    guess
}

/// The distribution that gives `slopes` a mean of zero and makes `seen` most likely, if there is one.
fn reweigh(seen: Distribution, slopes: [f64; 5]) -> Option<Distribution> {
    let (least, most) = slopes.iter().fold((0.0, 0.0), |(least, most), slope| (slope.min(least), slope.max(most)));
    if least == 0.0 || most == 0.0 {
        return None;
    }
    let weighed = |multiplier: f64| -> Distribution { array::from_fn(|i| seen[i] / (1.0 + multiplier * slopes[i])) };
    // Between these two poles the mean of the slopes falls steadily, so bisection finds its zero.
    let (mut low, mut high) = (-1.0 / most, -1.0 / least);
    for _ in 0..52 {
        let middle = (low + high) / 2.0;
        let mean: f64 = weighed(middle).iter().zip(slopes).map(|(weight, slope)| weight * slope).sum();
        *(if mean > 0.0 { &mut low } else { &mut high }) = middle;
    }
    Some(weighed((low + high) / 2.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn normalised_elo(distribution: Distribution) -> f64 {
        let (mean, deviation) = Sample::of_pairs(distribution).moments().unwrap();
        (mean - 0.5) / deviation / t_value(1.0)
    }

    #[test]
    fn the_ratio_is_that_of_fastchess() {
        let llr = Sprt { elo0: 0.0, elo1: 2.0 }.llr([379, 10170, 21828, 10640, 343]);
        assert!((llr - 2.946).abs() < 0.001, "{llr}");
    }

    #[test]
    fn lopsided_results_give_a_finite_ratio_of_the_right_sign() {
        let llr = Sprt { elo0: -1500.0, elo1: -500.0 }.llr([10, 0, 0, 0, 0]);
        assert!(llr.is_finite() && llr < 0.0, "{llr}");
        assert!(Sprt { elo0: 0.0, elo1: 10.0 }.llr([0, 0, 0, 0, 200]) > Sprt::bound());
        assert!(Sprt { elo0: 0.0, elo1: 10.0 }.llr([0, 0, 200, 0, 0]) < 0.0);
    }

    #[test]
    fn the_fitted_distribution_satisfies_its_hypothesis() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let counts: [f64; 5] = array::from_fn(|_| if random.bool() { UNSEEN } else { random.u32(1..500).into() });
            let elo = (random.f64() * 2.0 - 1.0).powi(3) * MAX_ELO;
            let fitted = most_likely(counts.map(|count| count / counts.iter().sum::<f64>()), t_value(elo));
            assert!(fitted.iter().all(|&share| share > 0.0), "{counts:?} at {elo}: {fitted:?}");
            assert!((normalised_elo(fitted) - elo).abs() < 0.01, "{counts:?} at {elo}: {fitted:?}");
        }
    }

    /// The share of simulated matches between engines with these results that end in `wrong`.
    fn error_rate(sprt: Sprt, truth: Distribution, wrong: Verdict) -> f64 {
        const MATCHES: u32 = 1000;
        let mut random = fastrand::Rng::with_seed(7);
        let mut play = || {
            let mut pairs = [0; 5];
            loop {
                let mut draw = random.f64();
                let result = truth.iter().position(|share| {
                    draw -= share;
                    draw < 0.0
                });
                pairs[result.unwrap_or(4)] += 1;
                if let Some(verdict) = Sprt::verdict(sprt.llr(pairs)) {
                    return verdict;
                }
            }
        };
        (0..MATCHES).filter(|_| play() == wrong).count() as f64 / f64::from(MATCHES)
    }

    #[test]
    fn simulated_matches_keep_to_the_error_rates() {
        let (level, better) = ([0.2, 0.05, 0.5, 0.05, 0.2], [0.12, 0.04, 0.5, 0.06, 0.28]);
        let sprt = Sprt { elo0: 0.0, elo1: normalised_elo(better) };
        let rates = [error_rate(sprt, level, Verdict::H1), error_rate(sprt, better, Verdict::H0)];
        println!("{sprt:?}: {rates:?}");
        // A thousand matches measure a rate of 5% to within 1.4 points. A test that overshoots its bound errs less.
        assert!(rates.iter().all(|rate| (0.025..0.064).contains(rate)), "{rates:?}");
    }
}
