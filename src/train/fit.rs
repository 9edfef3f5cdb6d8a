//! Fitting weights to labelled positions. The result is the same with any number of threads.
//!
//! There is a checkpoint after each epoch.

use std::path::Path;

use bytemuck::cast_slice;
use rayon::prelude::*;

use super::checkpoint::Checkpoint;
use super::dataset::{self, Dataset, Sample};
use super::games::Packed;
use super::model::Model;
use super::network::Network;
use super::optimiser::Learner;
use super::{TrainError, export, save};
use crate::board::Board;
use crate::eval::Weights;
use crate::eval::calibration::Calibration;

/// The most games whose positions are shuffled together.
const ROUND: usize = 4000;
/// A small job is still cut into this many rounds, so that the rate can fall smoothly.
const LEAST_ROUNDS: usize = 8;
/// The games on whose positions the weights are rounded.
const ROUNDING_GAMES: usize = 1000;
/// Fewer games cannot tell a rare row from one that happened not to turn up, so no row is rounded coarsely.
const COMPACT_GAMES: usize = 100_000;

#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub(crate) epochs: u32,
    /// The first step size. It falls to nothing by the end.
    pub(crate) rate: f32,
    /// See [`dataset::samples`].
    pub(crate) hindsight: f32,
    /// The most games whose gradients the step sizes remember from earlier fits.
    pub(crate) memory: u32,
    /// Whether the optimiser's state keeps the weights unrounded.
    pub(crate) with_floats: bool,
}

/// Weights to improve, and their file if they have one.
pub(crate) type Start<'a> = (&'a Weights, Option<&'a Path>);

/// Improves `start`, or fits weights from nothing, and writes them to `path` with the optimiser's state beside them.
/// `progress` gets the games learnt from and their total.
pub(crate) fn run(
    dataset: &Dataset,
    settings: &Settings,
    start: Option<Start>,
    path: &Path,
    progress: impl Fn(u64, u64),
) -> Result<Weights, TrainError> {
    let games = &dataset.training;
    if games.is_empty() {
        return Err(TrainError::TooFewGames("none is left to train on"));
    }
    let checksums: Vec<u32> = games.iter().map(|game| game.checksum()).collect();
    let numbers = [settings.epochs, settings.rate.to_bits(), settings.hindsight.to_bits(), settings.memory];
    let job = [cast_slice(&checksums), cast_slice(&numbers), start.map_or(&[], |(weights, _)| weights.bytes())];
    let checkpoint = Checkpoint::new(path, &job);
    let mut learner = match start {
        Some(start) => resume(start, games, settings)?,
        None => Learner { model: Model::untrained(), games: 0.0 },
    };
    let done = checkpoint.load().filter(|(_, state)| learner.model.restore(state)).map_or(0, |(done, _)| done);
    let total = u64::from(settings.epochs) * games.len() as u64;
    for epoch in done..settings.epochs {
        pass(&mut learner.model, games, settings.hindsight, epoch, |seen| {
            progress(seen, total);
            settings.rate * (1.0 - seen as f32 / total as f32)
        });
        checkpoint.save(epoch + 1, &learner.model.state())?;
    }
    progress(total, total);
    learner.games += total as f32;
    // The labels were scaled already, so the network has learnt that. It never learns the bonus.
    let calibration = start.map_or(Calibration::UNFITTED, |(weights, _)| weights.calibration());
    let calibration = Calibration { scale: Calibration::UNFITTED.scale, ..calibration };
    let boards: Vec<Board> =
        games.iter().take(ROUNDING_GAMES).flat_map(|game| game.played().map(|(board, ..)| board)).collect();
    let weights = export::weights(&learner.model, calibration, &boards, games.len() >= COMPACT_GAMES);
    learner.save(&weights, path, settings.with_floats)?;
    save(path, weights.bytes())?;
    checkpoint.remove()?;
    Ok(weights)
}

/// The weights with their optimiser's state. If they have none, a pass that moves no weight stands in for it.
fn resume((weights, path): Start, games: &[Packed], settings: &Settings) -> Result<Learner, TrainError> {
    let memory = settings.memory as f32;
    if let Some(mut learner) = path.map(|path| Learner::load(weights, path)).transpose()?.flatten() {
        learner.rescale(learner.games.min(memory));
        return Ok(learner);
    }
    let sample = &games[..games.len().min(settings.memory as usize)];
    let mut learner = Learner { model: Model::import(weights), games: sample.len() as f32 };
    if !sample.is_empty() {
        pass(&mut learner.model, sample, settings.hindsight, 0, |_| 0.0);
        learner.rescale(memory);
        learner.model.0.iter_mut().for_each(Network::refresh_blank_rows);
    }
    Ok(learner)
}

/// One epoch. `rate` gives the step size after so many games of all the epochs.
fn pass(model: &mut Model, games: &[Packed], hindsight: f32, epoch: u32, rate: impl Fn(u64) -> f32) {
    let share = ROUND.min(games.len().div_ceil(LEAST_ROUNDS));
    let mut order: Vec<usize> = (0..games.len()).collect();
    fastrand::Rng::with_seed(epoch.into()).shuffle(&mut order);
    for (round, indices) in order.chunks(share).enumerate() {
        let seen = u64::from(epoch) * games.len() as u64 + (round * share) as u64;
        let mut samples: Vec<Sample> =
            indices.par_iter().flat_map_iter(|&index| dataset::samples(&games[index], hindsight)).collect();
        fastrand::Rng::with_seed(seen + indices[0] as u64).shuffle(&mut samples);
        model.learn(&samples, rate(seen));
    }
}
