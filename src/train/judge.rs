//! How near some weights come to the known scores of a judge set.
//!
//! The error on held-out games flatters a network, since the labels partly echo it. A judge set's scores are exact, or
//! from a far deeper search. Two weights are compared position by position, which takes most of the noise out.

pub(crate) mod set;

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;

use super::{TrainError, searcher};
use crate::eval::Weights;
use crate::search::{Limits, Stop};
use set::Case;

/// Positions that one task searches.
const TASK: usize = 64;

/// A mean in discs, with half of its 95% interval.
#[derive(Clone, Copy, Debug, Serialize, serde::Deserialize)]
pub(crate) struct Mean {
    pub(crate) mean: f64,
    pub(crate) margin: f64,
}

impl Mean {
    fn of(values: impl Iterator<Item = f64>) -> Self {
        let values: Vec<f64> = values.collect();
        let (count, mean) = (values.len() as f64, values.iter().sum::<f64>() / values.len() as f64);
        let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0).max(1.0);
        // Short decimals are read back from JSON as they were written.
        let [mean, margin] = [mean, 1.96 * (variance / count).sqrt()].map(|it| (it * 1e5).round() / 1e5);
        Self { mean, margin }
    }
}

/// How some weights do with one limit.
#[derive(Debug, Serialize)]
pub(crate) struct Verdict {
    pub(crate) positions: usize,
    /// The score less the true one.
    pub(crate) bias: Mean,
    /// What the scores would have to be multiplied by.
    pub(crate) slope: f64,
    /// The distance from the true score.
    pub(crate) error: Mean,
    /// What the move chosen gives away.
    pub(crate) loss: Mean,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) gain: Option<Gain>,
}

/// How much less the error and the loss are than a rival's.
#[derive(Clone, Copy, Debug, Serialize, serde::Deserialize)]
pub(crate) struct Gain {
    pub(crate) error: Mean,
    pub(crate) loss: Mean,
}

impl Gain {
    fn of(ours: &[Attempt], theirs: &[Attempt]) -> Self {
        let less = |figure: fn(&Attempt) -> f64| Mean::of(ours.iter().zip(theirs).map(|(a, b)| figure(b) - figure(a)));
        Self { error: less(Attempt::error), loss: less(|it| it.loss) }
    }
}

/// One search against the truth, in discs.
#[derive(Clone, Copy)]
struct Attempt {
    score: f64,
    truth: f64,
    loss: f64,
}

impl Attempt {
    fn error(&self) -> f64 {
        (self.score - self.truth).abs()
    }
}

/// The positions of some judge sets together.
pub(crate) struct Judge(Vec<Case>);

impl Judge {
    pub(crate) fn open(paths: &[impl AsRef<Path>]) -> Result<Self, TrainError> {
        let sets = paths.iter().map(|path| set::read(path.as_ref())).collect::<Result<Vec<Vec<Case>>, _>>()?;
        let cases: Vec<Case> = sets.into_iter().flatten().collect();
        if cases.is_empty() { Err(TrainError::TooFewGames("a judge set has no position")) } else { Ok(Self(cases)) }
    }

    /// With a limit of one node, each move gets its static score and no more.
    pub(crate) fn verdict(
        &self,
        weights: &Arc<Weights>,
        rival: Option<&Arc<Weights>>,
        nodes: u64,
    ) -> Result<Verdict, TrainError> {
        let ours = self.attempts(weights, nodes)?;
        let gain = rival.map(|rival| self.attempts(rival, nodes)).transpose()?.map(|theirs| Gain::of(&ours, &theirs));
        let mean = |figure: fn(&Attempt) -> f64| Mean::of(ours.iter().map(figure));
        Ok(Verdict {
            positions: ours.len(),
            bias: mean(|it| it.score - it.truth),
            slope: mean(|it| it.score * it.truth).mean / mean(|it| it.score * it.score).mean,
            error: mean(Attempt::error),
            loss: mean(|it| it.loss),
            gain,
        })
    }

    pub(super) fn gain(&self, weights: &Arc<Weights>, rival: &Arc<Weights>, nodes: u64) -> Result<Gain, TrainError> {
        Ok(Gain::of(&self.attempts(weights, nodes)?, &self.attempts(rival, nodes)?))
    }

    fn attempts(&self, weights: &Arc<Weights>, nodes: u64) -> Result<Vec<Attempt>, TrainError> {
        let tasks = self.0.par_chunks(TASK).map(|cases| {
            let mut searcher = searcher(weights)?;
            let attempt = |Case { position, moves, .. }: &Case| {
                searcher.clear();
                let report = searcher.search(position.board(), &Limits::nodes(nodes), &Stop::new(), &mut |_| {});
                let truth = moves.values().copied().fold(f64::MIN, f64::max);
                Attempt { score: report.score().as_f64(), truth, loss: truth - moves[&report.best().pv[0]] }
            };
            Ok(cases.iter().map(attempt).collect())
        });
        Ok(tasks.collect::<Result<Vec<Vec<Attempt>>, TrainError>>()?.concat())
    }
}
