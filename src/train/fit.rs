//! Fitting weights to labelled positions.
//!
//! Each thread trains a copy of the model on games of its own, and the copies are merged every few thousand games.
//! The checkpoint after each epoch is the text `OUTFLANKFIT1`, a CRC-32 of the job, the epochs done as a `u32`, and the
//! model as it lies in memory. One that does not belong to the job is ignored.

use std::path::Path;

use rayon::prelude::*;

use super::dataset::{self, Dataset, Sample};
use super::model::Model;
use super::{TrainError, save};
use crate::board::Tier;
use crate::board::isa::with_isa;
use crate::eval::Weights;
use crate::eval::spread::Spread;

const MAGIC: &[u8] = b"OUTFLANKFIT1";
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

/// Improves `start`, or fits weights from nothing, going on from `checkpoint` if it can. `progress` gets the games
/// learnt from and their total.
pub(crate) fn run(
    dataset: &Dataset,
    settings: &Settings,
    start: Option<&Weights>,
    checkpoint: &Path,
    progress: impl Fn(u64, u64),
) -> Result<Weights, TrainError> {
    let (games, threads) = (&dataset.training, rayon::current_num_threads());
    if games.is_empty() {
        return Err(TrainError::TooFewGames("none is left to train on"));
    }
    let header = [MAGIC, &fingerprint(dataset, settings, start).to_le_bytes()].concat();
    let mut model = start.map_or_else(Model::untrained, Model::import);
    let done = resume(checkpoint, &header, &mut model).unwrap_or(0);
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
                let mut copy = model.clone();
                with_isa!(Tier::fastest(), isa => copy.learn(isa, &samples, rate));
                copy
            };
            let copies: Vec<Model> = indices.par_chunks(share).map(learn).collect();
            model.absorb(&copies);
        }
        save(checkpoint, &[&header, &(epoch + 1).to_le_bytes()[..], &model.state().concat()].concat())?;
    }
    progress(total, total);
    Ok(model.export(start.map_or(Spread::UNFITTED, Weights::spread)))
}

fn fingerprint(dataset: &Dataset, settings: &Settings, start: Option<&Weights>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(start.map_or(&[], Weights::bytes));
    let numbers = [settings.epochs, settings.rate.to_bits(), settings.hindsight.to_bits()];
    for number in dataset.training.iter().map(|game| game.checksum()).chain(numbers) {
        hasher.update(&number.to_le_bytes());
    }
    hasher.finalize()
}

/// Restores the model and returns the epochs done, if the checkpoint is this job's.
fn resume(checkpoint: &Path, header: &[u8], model: &mut Model) -> Option<u32> {
    let (file, state) = (std::fs::read(checkpoint).ok()?, model.state());
    let (done, mut stored) = file.strip_prefix(header)?.split_first_chunk()?;
    if stored.len() != state.iter().map(|part| part.len()).sum::<usize>() {
        return None;
    }
    for part in state {
        part.copy_from_slice(stored.split_off(..part.len())?);
    }
    Some(u32::from_le_bytes(*done))
}
