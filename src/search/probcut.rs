//! The margins of Multi-ProbCut: a shallow score that clears the bound by `t` standard deviations stands in for the
//! deep one. The shallow score is the static one, that of a *probe*, which the search runs, or the last iteration's.
//! The margins of the first two follow the static score's uncertainty.

use super::params;
use super::tt::TtEntry;
use super::types::{INFINITY, SearchDepth, Selectivity, empties, even_floor};
use crate::board::{Board, Score};
use crate::eval::Evaluation;
use crate::eval::calibration::{Depths, LIMIT, Spread};

/// A solve cuts nothing at bounds this far out: stable discs cut it short for certain, and a wipe-out that its warm-up
/// sees ends it. Other searches do, or one lopsided position could cost a thousand times its neighbours.
const NEAR_WIPE_OUT: i32 = 61 * Score::DISC;

/// How a search of one depth relates to a shallower one, in steps of [`Score`].
#[derive(Clone, Copy, Default)]
struct ProbCutParams {
    mean: i16,
    deviation: i16,
}

impl ProbCutParams {
    /// The shallow scores at or below which, and at or above which, the deep one is taken to miss or to beat `bound`.
    #[inline(always)]
    fn thresholds(self, bound: i32, t: i32) -> (i32, i32) {
        let (centre, margin) = (bound - i32::from(self.mean), i32::from(self.deviation) * t / 100);
        let (low, high) = (centre - margin, centre + margin + 1);
        // An estimate at its limit may lie any way beyond it. A wipe-out, though, has to be seen.
        if bound.abs() < LIMIT { (low.max(-LIMIT), high.min(LIMIT)) } else { (low, high) }
    }
}

/// What may cut one node.
pub(super) struct Test {
    /// The score to return if the static one is enough.
    pub(super) static_cut: Option<i32>,
    pub(super) probe: SearchDepth,
    /// What a probe must reach, or stay under, if it has a fair chance to.
    pub(super) high: Option<i32>,
    pub(super) low: Option<i32>,
    /// The scores on either side of the bound.
    above: i32,
    below: i32,
    /// Whether a cut may return a score further out. In a solve it may not, since scores there are whole.
    fails_soft: bool,
}

impl Test {
    /// The score to return if a shallow one has reached its threshold, with so much to `spare`.
    #[inline(always)]
    pub(super) fn fail_high(&self, spare: i32) -> Option<i32> {
        (spare >= 0).then_some((self.above + spare * i32::from(self.fails_soft)).min(LIMIT).max(self.above))
    }

    /// The same, for one that has stayed under its threshold.
    #[inline(always)]
    pub(super) fn fail_low(&self, spare: i32) -> Option<i32> {
        (spare >= 0).then_some((self.below - spare * i32::from(self.fails_soft)).max(-LIMIT).min(self.below))
    }
}

/// The parameters for the static score and for the probe, by empties and depth.
pub(super) struct ProbCut(Vec<[[ProbCutParams; 2]; 65]>);

impl ProbCut {
    pub(super) fn new(spread: &Spread) -> Self {
        let mut all = vec![[[ProbCutParams::default(); 2]; 65]; 65];
        let steps = |discs: f64| Score::from_f64(discs).0 as i16;
        for empties in 1..=64 {
            for deep in 1..=empties {
                all[empties as usize][deep as usize] = [0, probe_depth(empties, deep)].map(|shallow| {
                    let depths = Depths { empties, shallow, deep };
                    ProbCutParams { mean: steps(spread.mean(depths)), deviation: steps(spread.deviation(depths)) }
                });
            }
        }
        Self(all)
    }

    /// For a selective search that asks whether the score exceeds `alpha`, of a board with this evaluation.
    #[inline(always)]
    pub(super) fn test(
        &self,
        board: Board,
        depth: SearchDepth,
        alpha: i32,
        Evaluation { score: eval, uncertainty }: Evaluation,
        is_for_solve: bool,
    ) -> Test {
        // A solve asks which of two even scores is nearer the truth.
        let (below, bound, above) = match depth.solves(board) {
            true => (even_floor(alpha), even_floor(alpha) + Score::DISC, even_floor(alpha) + 2 * Score::DISC),
            false => (alpha, alpha, alpha + 1),
        };
        let probe = SearchDepth { plies: probe_depth(empties(board), depth.plies), ..depth };
        let none =
            Test { static_cut: None, probe, high: None, low: None, above, below, fails_soft: !depth.solves(board) };
        if alpha.abs() >= NEAR_WIPE_OUT && (is_for_solve || depth.solves(board)) {
            return none;
        }
        let ([from_static, from_probe], t) =
            (self.0[empties(board) as usize][depth.plies as usize], uncertainty.scale(t(depth.selectivity)));
        let (low, high) =
            from_static.thresholds(bound, if probe.plies == 0 { t } else { t * params::static_cut() / 100 });
        let static_cut = none.fail_low(low - eval).or(none.fail_high(eval - high));
        if static_cut.is_some() || probe.plies == 0 {
            return Test { static_cut, ..none };
        }
        let (low, high) = from_probe.thresholds(bound, t);
        let (lead, gate) = (eval + i32::from(from_static.mean) - bound, (high - low) / 2 - params::probe_gate_slack());
        let high = (lead >= gate && high < INFINITY).then_some(high);
        Test { high, low: (-lead >= gate && low > -INFINITY).then_some(low), ..none }
    }
}

/// The score, if an `entry` from the last iteration clears `alpha` by enough to stand in for a selective midgame search.
#[inline(always)]
pub(super) fn recalled(entry: TtEntry, depth: SearchDepth, alpha: i32) -> Option<i32> {
    let margin = t(depth.selectivity) * params::iteration_deviation() / 100;
    let score = entry.cutoff(depth.less(2), (alpha - margin, alpha + 1 + margin))?;
    (alpha.abs() < NEAR_WIPE_OUT).then_some(if score > alpha { score - margin } else { score + margin })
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
fn t(selectivity: Selectivity) -> i32 {
    [params::probcut_t(), 150, 200, 260, 330][usize::from(selectivity.0)]
}
