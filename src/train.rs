//! Weights from nothing: self-play makes scored games, fitting turns them into weights, and calibration takes the bias
//! out of their scores and adds the error model that ProbCut needs. A judge tells whether they are better than
//! others, and `generations` goes round all of that.

pub(crate) mod calibrate;
mod checkpoint;
pub(crate) mod dataset;
mod export;
pub(crate) mod fit;
mod games;
pub(crate) mod generations;
mod head;
pub(crate) mod judge;
mod model;
mod network;
mod optimiser;
pub(crate) mod report;
pub(crate) mod selfplay;
#[cfg(test)]
mod tests;
mod wiring;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::board::Tier;
use crate::eval::Weights;
use crate::search::{Searcher, Shortage};
use crate::sys::replacement::Replacement;

/// Enough for the small searches of training.
const HASH_MB: usize = 32;

#[derive(Debug, thiserror::Error)]
pub(crate) enum TrainError {
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("cannot start a search: {0}")]
    Search(io::Error),
    #[error("there are too few games: {0}")]
    TooFewGames(&'static str),
}

/// Names the file in an error.
fn in_file(path: &Path) -> impl Fn(io::Error) -> TrainError {
    move |cause| TrainError::File { path: path.to_owned(), cause }
}

pub(crate) fn load_weights(path: &Path) -> Result<Arc<Weights>, TrainError> {
    Weights::load(path).map(Arc::new).map_err(|cause| in_file(path)(io::Error::other(cause)))
}

fn searcher(weights: &Arc<Weights>) -> Result<Searcher, TrainError> {
    Searcher::new(Arc::clone(weights), Tier::fastest(), 1, HASH_MB)
        .map_err(|(Shortage::Memory(cause) | Shortage::Threads(cause))| TrainError::Search(cause))
}

/// Replaces a file only once all of the new one is on disk.
fn save(path: &Path, bytes: &[u8]) -> Result<(), TrainError> {
    Replacement::save(path, bytes).map_err(in_file(path))
}
