//! The error of the static evaluation on held-out games, by stage of the game.

use rayon::prelude::*;

use super::dataset::{self, Dataset};
use crate::board::Score;
use crate::board::isa::Portable;
use crate::eval::Weights;
use crate::eval::calibration::Calibration;

/// Counts of empties in one row of the report.
const BAND: usize = 6;

#[derive(serde::Serialize)]
pub(crate) struct Band {
    pub(crate) least_empties: usize,
    pub(crate) most_empties: usize,
    pub(crate) positions: usize,
    /// The mean absolute error, in discs.
    pub(crate) mean_error: f64,
    /// The root of the mean squared error.
    pub(crate) rms_error: f64,
}

pub(crate) fn errors(dataset: &Dataset, weights: &Weights, hindsight: f32) -> Vec<Band> {
    // The bonus is for the positions of a search, which differ from those of a game.
    let weights = weights.with_calibration(Calibration { bonus: Calibration::UNFITTED.bonus, ..weights.calibration() });
    let samples = dataset.held_out.par_iter().flat_map_iter(|game| dataset::samples(game, hindsight));
    let mut errors: Vec<(usize, f64)> = samples
        .map(|sample| {
            let score = Score(weights.score(Portable, sample.board)).as_f64();
            ((sample.board.empties().len() - 1) / BAND, (score - f64::from(sample.label)).abs())
        })
        .collect();
    errors.sort_by_key(|error| error.0);
    let bands = errors.chunk_by(|a, b| a.0 == b.0).map(|band| {
        let mean = |power: i32| band.iter().map(|error| error.1.powi(power)).sum::<f64>() / band.len() as f64;
        Band {
            least_empties: band[0].0 * BAND + 1,
            most_empties: (band[0].0 + 1) * BAND,
            positions: band.len(),
            mean_error: mean(1),
            rms_error: mean(2).sqrt(),
        }
    });
    bands.collect()
}
