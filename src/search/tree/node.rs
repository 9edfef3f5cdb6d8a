//! A position in the tree of the softmax search: what is known of each move, and the formulas that weigh them.
//!
//! They use only the four operations of arithmetic, in a fixed order, so every CPU gets the same results.

use bytemuck::{Pod, Zeroable, cast};
use wide::{f32x4, i32x4};

use crate::board::Score;
use crate::eval::Evaluation;
use crate::eval::calibration::LIMIT;
use crate::search::params::{self, hundredths};

/// The moves that a node has room for. Of more, it keeps those with the best static scores.
pub(in crate::search) const LANES: usize = 12;
const QUADS: usize = LANES / 4;
/// Steps to one unit of a stored reach.
pub(super) const REACH_STEPS: f32 = 8.0;
/// More than this cannot be stored.
pub(in crate::search) const MOST_REACH: f32 = 30.0;

/// A score, and how far it may yet move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) struct Estimate {
    pub(in crate::search) score: i32,
    /// In steps of [`Score`].
    pub(in crate::search) deviation: u8,
}

/// A move's estimate for the side that plays it, and how far it has been searched.
#[derive(Clone, Copy)]
pub(in crate::search) struct Branch {
    pub(in crate::search) estimate: Estimate,
    /// It is searched again once it earns more reach than this.
    reach: u8,
}

impl Branch {
    /// A move that has not been searched, from a position with so many `empties` to one with this evaluation.
    #[inline(always)]
    pub(in crate::search) fn leaf(eval: Evaluation, empties: i32) -> Self {
        let usual = params::leaf_deviation() + (28 - empties.max(12)) * params::leaf_deviation_growth() / 100;
        let deviation = eval.uncertainty.scale(usual.max(params::least_leaf_deviation()));
        Self {
            estimate: Estimate { score: -eval.score, deviation: deviation.clamp(1, u8::MAX.into()) as u8 },
            reach: 0,
        }
    }

    /// A move whose position has got this estimate, and will gain nothing from a search of up to this `reach`.
    #[inline(always)]
    pub(in crate::search) fn searched(Estimate { score, deviation }: Estimate, reach: f32) -> Self {
        Self { estimate: Estimate { score: -score, deviation }, reach: (reach * REACH_STEPS + 1.0) as u8 }
    }

    /// The logarithm of the move's chance of being best, as against one that scores `best`. See [`least_temperature`].
    #[inline(always)]
    pub(in crate::search) fn log_odds(self, best: i32, least_temperature: f32) -> f32 {
        let lead = f32x4::splat((self.estimate.score - best) as f32);
        log_odds(lead, f32x4::splat(self.estimate.deviation.into()), least_temperature).to_array()[0]
    }

    /// Whether the move has `earned` another search.
    #[inline(always)]
    pub(in crate::search) fn is_due(self, earned: f32) -> bool {
        earned * REACH_STEPS > f32::from(self.reach)
    }

    /// The reach of that search. It grows by small steps, since the move may soon turn out not to deserve the rest.
    #[inline(always)]
    pub(in crate::search) fn next_reach(self, earned: f32) -> f32 {
        earned.min(f32::from(self.reach) / REACH_STEPS + hundredths(params::reach_step()))
    }

    #[inline(always)]
    pub(in crate::search) fn is_leaf(self) -> bool {
        self.reach == 0
    }
}

/// Each move has a lane, in the order of their squares.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::search) struct Node {
    scores: [i16; LANES],
    deviations: [u8; LANES],
    reaches: [u8; LANES],
    pub(in crate::search) squares: u64,
}

impl Node {
    /// A lane with no move has a score that weighs nothing, and is never due.
    pub(in crate::search) const EMPTY: Self =
        Self { scores: [i16::MIN; LANES], deviations: [1; LANES], reaches: [u8::MAX; LANES], squares: 0 };

    /// Adds a move on a higher square than any so far.
    #[inline(always)]
    pub(in crate::search) fn push(&mut self, square: usize, branch: Branch) {
        let lane = self.squares.count_ones() as usize;
        if lane < LANES || self.make_room(branch.estimate.score) {
            self.set(lane.min(LANES - 1), branch);
            self.squares |= 1 << square;
        }
    }

    /// Drops the worst move of a full node, if it is worse than `score`.
    fn make_room(&mut self, score: i32) -> bool {
        let worst = (0..LANES).min_by_key(|&lane| self.scores[lane]).unwrap_or_default();
        let is_worse = i32::from(self.scores[worst]) < score;
        if is_worse {
            self.squares ^= 1 << self.square(worst);
            (worst + 1..LANES).for_each(|lane| self.set(lane - 1, self.branch(lane)));
        }
        is_worse
    }

    #[inline(always)]
    pub(in crate::search) fn square(&self, lane: usize) -> usize {
        (0..lane).fold(self.squares, |squares, _| squares & (squares - 1)).trailing_zeros() as usize
    }

    #[inline(always)]
    pub(in crate::search) fn branch(&self, lane: usize) -> Branch {
        let estimate = Estimate { score: self.scores[lane].into(), deviation: self.deviations[lane] };
        Branch { estimate, reach: self.reaches[lane] }
    }

    #[inline(always)]
    pub(in crate::search) fn set(&mut self, lane: usize, Branch { estimate, reach }: Branch) {
        (self.scores[lane], self.deviations[lane], self.reaches[lane]) =
            (estimate.score as i16, estimate.deviation, reach);
    }

    pub(in crate::search) fn best_lane(&self) -> usize {
        (0..LANES).max_by_key(|&lane| self.scores[lane]).unwrap_or_default()
    }

    /// The best score, and each move's lead over it, which is never positive.
    #[inline(always)]
    fn leads(&self) -> (f32, Lanes) {
        let [a, b, c] = widened(&self.scores);
        let best = highest([a, b, c]);
        (best, [a - best, b - best, c - best])
    }

    /// Shares out the node's `reach` by the chance that each move is best.
    #[inline(always)]
    pub(in crate::search) fn share_out(&self, reach: f32, empties: i32) -> Shares {
        let ((_, mut earned), deviations, reaches) = (self.leads(), widened(&self.deviations), widened(&self.reaches));
        let (mut odds, least_temperature) = (earned, least_temperature(reach, empties));
        for quad in 0..QUADS {
            earned[quad] = log_odds(earned[quad], deviations[quad], least_temperature);
            odds[quad] = exp(earned[quad]);
        }
        let (left, mut surplus, mut due) = (reach - hundredths(params::ply_cost()) - ln(sum(odds)), earned, 0);
        for quad in 0..QUADS {
            earned[quad] += left;
            surplus[quad] = earned[quad] - reaches[quad] * (1.0 / REACH_STEPS);
            due |= surplus[quad].simd_gt(f32x4::ZERO).to_bitmask() << (4 * quad);
        }
        Shares { earned: cast(earned), due, spare: -highest(surplus) }
    }

    /// The softmax of the moves' scores: what the best of them is expected to be worth, once their errors are known.
    ///
    /// Each move weighs by its own deviation, so one line that has reached the end of the game does not settle the position.
    /// While that is still in much doubt, its static score, `eval`, has a share in it.
    #[inline(always)]
    pub(in crate::search) fn estimate(&self, eval: i32) -> Estimate {
        let ((best, mut weights), mut deviations) = (self.leads(), widened(&self.deviations));
        let temperature = hundredths(params::temperature());
        for quad in 0..QUADS {
            weights[quad] = exp(weights[quad] / (deviations[quad] * temperature + 1.0));
            deviations[quad] *= weights[quad];
        }
        let total = sum(weights);
        let mean_deviation = sum(deviations) / total;
        let softmax = best + (mean_deviation * temperature + 1.0) * ln(total);
        // Errors cancel the more, the more moves have a say.
        let decay = 1.0 + hundredths(params::ply_decay()) / 10.0 + ln(total) * hundredths(params::choice_decay());
        let deviation = mean_deviation / decay;
        let share = deviation * deviation * (hundredths(params::softmax_blend()) / (Score::DISC * Score::DISC) as f32);
        let score = (softmax + (eval as f32 - softmax) * share) as i32;
        Estimate { score: score.clamp(-LIMIT, LIMIT), deviation: (deviation + 0.5) as u8 }
    }
}

/// How a node's reach is shared out.
pub(in crate::search) struct Shares {
    pub(in crate::search) earned: [f32; LANES],
    /// A bit for each lane that has earned another search.
    pub(in crate::search) due: u32,
    /// If none has, the further reach with which one would.
    pub(in crate::search) spare: f32,
}

const _: () = assert!(Score::MIN.0 > i16::MIN as i32 / 2, "an empty lane is far below any move");

type Lanes = [f32x4; QUADS];

#[inline(always)]
fn widened<T: Copy + Into<i32>>(lanes: &[T; LANES]) -> Lanes {
    let mut whole = [0; LANES];
    for lane in 0..LANES {
        whole[lane] = lanes[lane].into();
    }
    let [a, b, c]: [i32x4; QUADS] = cast(whole);
    [f32x4::from_i32x4(a), f32x4::from_i32x4(b), f32x4::from_i32x4(c)]
}

/// Unlike the library's, it adds in the same order on every CPU.
#[inline(always)]
fn sum([a, b, c]: Lanes) -> f32 {
    let [a, b, c, d] = (a + b + c).to_array();
    (a + c) + (b + d)
}

#[inline(always)]
fn highest([a, b, c]: Lanes) -> f32 {
    let (higher, [a, b, c, d]) = (|a: f32, b: f32| if a > b { a } else { b }, a.fast_max(b).fast_max(c).to_array());
    higher(higher(a, c), higher(b, d))
}

/// The temperature by which a move with no deviation earns its share of a position's `reach`.
#[inline(always)]
pub(in crate::search) fn least_temperature(reach: f32, empties: i32) -> f32 {
    let long = params::long_reach() + (empties - params::long_reach_empties()).max(0);
    params::least_reach_temperature() as f32
        + (reach - long as f32).max(0.0) * hundredths(params::long_reach_temperature())
}

/// See [`Branch::log_odds`].
#[inline(always)]
fn log_odds(lead: f32x4, deviation: f32x4, least_temperature: f32) -> f32x4 {
    lead / (deviation * hundredths(params::reach_temperature()) + least_temperature)
}

/// To within 1%, for a `power` of at most 0. The library's is slower, and differs from one CPU to another.
#[inline(always)]
fn exp(power: f32x4) -> f32x4 {
    /// Adding this rounds to a whole number, and leaves that in the lowest bits.
    const ROUNDER: f32 = (3 << 22) as f32;
    let doublings = power.fast_max(f32x4::splat(-40.0)) * std::f32::consts::LOG2_E;
    let whole = doublings + ROUNDER;
    let rest = doublings - (whole - ROUNDER);
    cast(cast::<_, i32x4>(1.0 + rest * (0.7029 + rest * 0.2386)) + (cast::<_, i32x4>(whole) << 23))
}

/// To within 0.01.
#[inline(always)]
fn ln(value: f32) -> f32 {
    let (doublings, rest) =
        ((value.to_bits() >> 23) as i32 - 127, (value.to_bits() % (1 << 23)) as f32 / (1 << 23) as f32);
    (doublings as f32 + rest * (1.3466 - 0.3466 * rest)) * std::f32::consts::LN_2
}

#[cfg(test)]
mod tests {
    use super::*;

    fn leaf(discs: i32) -> Branch {
        Branch::leaf(Evaluation { score: -discs * Score::DISC, ..Evaluation::default() }, 30)
    }

    fn node(discs: &[i32]) -> Node {
        let mut node = Node::EMPTY;
        discs.iter().enumerate().for_each(|(square, discs)| node.push(square, leaf(*discs)));
        node
    }

    #[test]
    fn the_quick_exponential_and_logarithm_are_near_the_true_ones() {
        for power in (0..3000).map(|step| step as f32 / -100.0) {
            assert!((exp(power.into()).to_array()[0] / power.exp() - 1.0).abs() < 0.01, "{power}");
            assert!((ln(1.0 - power) - (1.0 - power).ln()).abs() < 0.01, "{power}");
        }
    }

    #[test]
    fn a_close_rival_raises_the_score_and_shares_the_reach_and_a_hopeless_one_does_neither() {
        let [alone, hopeless, close] = [&[3][..], &[3, -30], &[3, 2]].map(node);
        let best = alone.branch(0).estimate.score;
        assert_eq!([alone, hopeless].map(|it| it.estimate(best).score), [best; 2]);
        assert!((Score::DISC / 4..Score::DISC).contains(&(close.estimate(best).score - best)));
        assert_eq!([alone, hopeless, close].map(|it| it.share_out(5.0, 30).due), [0b1, 0b1, 0b11]);
        let earned = close.share_out(5.0, 30).earned;
        assert!(earned[1] < earned[0] && earned[0] < alone.share_out(5.0, 30).earned[0]);
        let spare = close.share_out(0.0, 30).spare;
        assert_eq!([spare - 0.01, spare + 0.01].map(|reach| close.share_out(reach, 30).due), [0, 0b1]);
    }

    #[test]
    fn a_finished_game_settles_a_position_only_if_no_uncertain_move_comes_near_it() {
        let deviation = |rival: i32| {
            let mut node = node(&[rival]);
            node.push(1, Branch::searched(Estimate { score: 0, deviation: 0 }, MOST_REACH));
            node.estimate(0).deviation
        };
        assert_eq!(deviation(-30), 0);
        assert!(deviation(-1) > leaf(0).estimate.deviation / 4, "{}", deviation(-1));
    }

    #[test]
    fn a_long_search_near_the_end_looks_again_at_a_line_that_has_ended_two_discs_behind() {
        let mut node = Node::EMPTY;
        for (square, discs) in [0, 2].into_iter().enumerate() {
            node.push(square, Branch::searched(Estimate { score: discs * Score::DISC, deviation: 0 }, 8.0));
        }
        assert_eq!(
            [(10.0, 20), (18.0, 20), (18.0, 40)].map(|(reach, empties)| node.share_out(reach, empties).due),
            [0b01, 0b11, 0b01]
        );
    }

    #[test]
    fn a_full_node_keeps_the_best_moves_on_their_squares() {
        let discs = [5, -9, 7, 1, 0, -8, 2, 3, 4, 6, 8, 9, 10, -10, 11];
        let node = node(&discs);
        assert_eq!(node.squares, 0b101_1111_1101_1101);
        for lane in 0..LANES {
            assert_eq!(node.branch(lane).estimate, leaf(discs[node.square(lane)]).estimate);
        }
        assert_eq!(node.square(node.best_lane()), 14);
    }
}
