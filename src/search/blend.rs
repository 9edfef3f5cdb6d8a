//! Near the leaves of a pruned search, a position's own static score has a share in its score.
//!
//! The best of several noisy scores is noisy too. The static score is known already, and much of its error is not the
//! leaves', so a blend of the two is nearer the truth than either.

use super::params;
use super::types::SearchDepth;
use crate::board::Score;

/// Bits after the binary point of a share.
const SHARE_BITS: u32 = 7;
const WHOLE: i32 = 1 << SHARE_BITS;

/// Turns the best score among a position's moves into that of the position.
#[derive(Clone, Copy)]
pub(super) struct Blend {
    eval: i32,
    share: i32,
}

impl Blend {
    pub(super) const NONE: Self = Self { eval: 0, share: 0 };

    /// For a midgame search of a position whose static score is `eval`.
    #[inline(always)]
    pub(super) fn new(depth: SearchDepth, eval: i32) -> Self {
        let share = (params::blend_share() - depth.plies * params::blend_fade()).max(0);
        Self { eval, share: if depth.is_selective() { share } else { 0 } }
    }

    /// A wipe-out stays one.
    #[inline(always)]
    pub(super) fn score(self, best: i32) -> i32 {
        if best.abs() >= Score::MAX.0 {
            best
        } else {
            (best * (WHOLE - self.share) + self.eval * self.share) >> SHARE_BITS
        }
    }

    /// The highest best score with which the position's does not exceed `alpha`.
    #[inline(always)]
    pub(super) fn bound(self, alpha: i32) -> i32 {
        if self.share == 0 || alpha.abs() >= Score::MAX.0 {
            return alpha;
        }
        let most = ((alpha + 1) * WHOLE - 1 - self.eval * self.share).div_euclid(WHOLE - self.share);
        most.clamp(Score::MIN.0, Score::MAX.0 - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::calibration::LIMIT;
    use crate::search::types::{INFINITY, Selectivity};

    #[test]
    fn a_best_score_exceeds_its_bound_just_when_the_blend_exceeds_alpha() {
        for (plies, eval) in [(1, -LIMIT), (1, 77), (2, LIMIT), (4, -300), (9, 500)] {
            let blend = Blend::new(SearchDepth { plies, selectivity: Selectivity::MAX }, eval);
            for alpha in -INFINITY..INFINITY {
                let bound = blend.bound(alpha);
                assert!(blend.score(bound) <= alpha && alpha < blend.score(bound + 1), "{plies} {eval} {alpha}");
            }
            assert_eq!([Score::MIN.0, Score::MAX.0].map(|score| blend.score(score)), [Score::MIN.0, Score::MAX.0]);
        }
    }
}
