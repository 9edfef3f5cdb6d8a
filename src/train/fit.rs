//! Fitting weights to labelled positions.
//!
//! Each thread trains a copy of the model on games of its own, and the copies are merged every few thousand games.
//! There is a checkpoint after each epoch.

use std::path::Path;

use bytemuck::cast_slice;
use rayon::prelude::*;

use super::checkpoint::Checkpoint;
use super::dataset::{self, Dataset, Sample};
use super::model::Model;
use super::{TrainError, save};
use crate::board::Tier;
use crate::board::isa::with_isa;
use crate::eval::calibration::Calibration;
use crate::eval::{Stage, Weights};

/// The most games that a thread shuffles together and learns from between merges.
const ROUND: usize = 4000;
/// A small job is still cut into this many rounds, so that the rate can fall smoothly.
const LEAST_ROUNDS: usize = 8;

pub(crate) struct Settings {
    pub(crate) epochs: u32,
    /// The first step size. It falls to nothing by the end.
    pub(crate) rate: f32,
    /// See [`dataset::samples`].
    pub(crate) hindsight: f32,
}

/// Improves `start`, or fits weights from nothing, and writes them to `path`. `progress` gets the games learnt from and
/// their total.
pub(crate) fn run(
    dataset: &Dataset,
    settings: &Settings,
    start: Option<&Weights>,
    path: &Path,
    progress: impl Fn(u64, u64),
) -> Result<Weights, TrainError> {
    let (games, threads) = (&dataset.training, rayon::current_num_threads());
    if games.is_empty() {
        return Err(TrainError::TooFewGames("none is left to train on"));
    }
    let checksums: Vec<u32> = games.iter().map(|game| game.checksum()).collect();
    let numbers = [settings.epochs, settings.rate.to_bits(), settings.hindsight.to_bits()];
    let checkpoint =
        Checkpoint::new(path, &[cast_slice(&checksums), cast_slice(&numbers), start.map_or(&[], Weights::bytes)]);
    let mut model = start.map_or_else(Model::untrained, Model::import);
    let done = checkpoint.load().filter(|(_, state)| model.restore(state)).map_or(0, |(done, _)| done);
    let share = ROUND.min(games.len().div_ceil(LEAST_ROUNDS * threads));
    let total = u64::from(settings.epochs) * games.len() as u64;
    for epoch in done..settings.epochs {
        let mut order: Vec<usize> = (0..games.len()).collect();
        fastrand::Rng::with_seed(epoch.into()).shuffle(&mut order);
        for (round, indices) in order.chunks(share * threads).enumerate() {
            let seen = u64::from(epoch) * games.len() as u64 + (round * share * threads) as u64;
            progress(seen, total);
            let rate = settings.rate * (1.0 - seen as f32 / total as f32);
            let learn = |indices: &[usize]| {
                let mut samples: Vec<Sample> =
                    indices.iter().flat_map(|&index| dataset::samples(&games[index], settings.hindsight)).collect();
                fastrand::Rng::with_seed(seen + indices[0] as u64).shuffle(&mut samples);
                // The stages share no weight, and one at a time fits the cache better.
                samples.sort_by_key(|sample| Stage::of(sample.board.empties().len()));
                let mut copy = model.clone();
                with_isa!(Tier::fastest(), isa => copy.learn(isa, &samples, rate));
                copy
            };
            let copies: Vec<Model> = indices.par_chunks(share).map(learn).collect();
            model.absorb(&copies);
        }
        checkpoint.save(epoch + 1, &model.state())?;
    }
    progress(total, total);
    // The labels were scaled already, so the network has learnt that. It never learns the bonus.
    let calibration = start.map_or(Calibration::UNFITTED, Weights::calibration);
    let weights = model.export(Calibration { scale: Calibration::UNFITTED.scale, ..calibration });
    save(path, weights.bytes())?;
    checkpoint.remove()?;
    Ok(weights)
}
