//! Multi-ProbCut: a shallow score that clears the bound by enough standard deviations stands in for the deep one.

use super::aim::{Aim, INFINITY, Level, empties, even_floor};
use super::worker::Worker;
use super::{params, scout};
use crate::board::isa::Isa;
use crate::board::{Board, Score};
use crate::eval::calibration::{Depths, Spread};

/// Nothing is cut at bounds this far out, where the model of errors does not hold and a wipe-out is to be seen.
const NEAR_WIPE_OUT: i32 = 61 * Score::DISC;

/// How a search of one depth relates to a shallower one, in steps of [`Score`].
#[derive(Clone, Copy, Default)]
struct Forecast {
    mean: i16,
    deviation: i16,
}

impl Forecast {
    /// The shallow scores at or below which, and at or above which, the deep one is taken to miss or to beat `bound`.
    #[inline(always)]
    fn thresholds(self, bound: i32, hundredths: i32) -> (i32, i32) {
        let (centre, margin) = (bound - i32::from(self.mean), i32::from(self.deviation) * hundredths / 100);
        (centre - margin, centre + margin + 1)
    }
}

/// Forecasts from the static score and from the probe, by empties and depth.
pub(super) struct Forecasts(Vec<[[Forecast; 2]; 65]>);

impl Forecasts {
    pub(super) fn new(spread: &Spread) -> Self {
        let mut all = vec![[[Forecast::default(); 2]; 65]; 65];
        let steps = |discs: f64| Score::from_f64(discs).0 as i16;
        for empties in 1..=64 {
            for deep in 1..=empties {
                all[empties as usize][deep as usize] = [0, probe_depth(empties, deep)].map(|shallow| {
                    let depths = Depths { empties, shallow, deep };
                    Forecast { mean: steps(spread.mean(depths)), deviation: steps(spread.deviation(depths)) }
                });
            }
        }
        Self(all)
    }
}

/// A probe ends on the same side's move as the search that it stands for, or on the opponent's in a solve.
#[inline(always)]
fn probe_depth(empties: i32, depth: i32) -> i32 {
    if depth == empties {
        (empties * params::endgame_probe_share() / 100) & !1
    } else {
        let odd = depth & 1;
        (((depth * params::probe_share() / 100 - odd).max(0) & !1) + odd).min(depth - 1)
    }
}

/// Standard deviations, in hundredths, that a cut needs.
#[inline(always)]
fn caution(level: Level) -> i32 {
    [params::boldest_cut(), 150, 200, 260, 330][usize::from(level.0)]
}

/// A bound on one side of `alpha`, if the search is very likely to end there. The outer `None` means a stop.
#[inline(always)]
pub(super) fn cut<I: Isa>(
    isa: I,
    worker: &mut Worker,
    (board, moves): (Board, u64),
    aim: Aim,
    alpha: i32,
    estimate: i32,
) -> Option<Option<i32>> {
    if alpha.abs() >= NEAR_WIPE_OUT {
        return Some(None);
    }
    let empties = empties(board);
    // A solve asks which of two even scores is nearer the truth.
    let (miss, bound, beat) = match aim.solves(board) {
        true => (even_floor(alpha), even_floor(alpha) + Score::DISC, even_floor(alpha) + 2 * Score::DISC),
        false => (alpha, alpha, alpha + 1),
    };
    let [from_static, from_probe] = worker.forecasts.0[empties as usize][aim.depth as usize];
    let (probe, caution) = (Aim { depth: probe_depth(empties, aim.depth), level: aim.level }, caution(aim.level));

    let (low, high) =
        from_static.thresholds(bound, caution * if probe.depth == 0 { 100 } else { params::static_cut() } / 100);
    if estimate <= low || estimate >= high {
        worker.guesses += 1;
        return Some(Some(if estimate <= low { miss } else { beat }));
    }
    if probe.depth == 0 {
        return Some(None);
    }
    let (low, high) = from_probe.thresholds(bound, caution);
    let gate = (high - low) / 2 - params::probe_gate_slack();
    let lead = estimate + i32::from(from_static.mean) - bound;
    let guesses = worker.guesses;
    let verdict =
        if lead >= gate && high < INFINITY && scout::search(isa, worker, board, moves, probe, high - 1)? >= high {
            Some(beat)
        } else if -lead >= gate && low > -INFINITY && scout::search(isa, worker, board, moves, probe, low)? <= low {
            Some(miss)
        } else {
            None
        };
    worker.guesses = guesses + u64::from(verdict.is_some());
    Some(verdict)
}
