//! The state of an unfinished stage, kept beside its output.
//!
//! The file is the text `OUTFLANKSTAGE1`, a CRC-32 of the job, the steps done as a little-endian `u32`, and the stage's
//! own bytes. One that belongs to another job is ignored.

use std::path::{Path, PathBuf};

use super::{TrainError, in_file, save};

const MAGIC: &[u8] = b"OUTFLANKSTAGE1";

pub(super) struct Checkpoint {
    path: PathBuf,
    header: Vec<u8>,
}

impl Checkpoint {
    /// `job` is everything that decides what goes into `output`.
    pub(super) fn new(output: &Path, job: &[&[u8]]) -> Self {
        let mut hasher = crc32fast::Hasher::new();
        job.iter().for_each(|part| hasher.update(part));
        let header = [MAGIC, &hasher.finalize().to_le_bytes()].concat();
        Self { path: output.with_added_extension("checkpoint"), header }
    }

    /// The steps done and the state that they left.
    pub(super) fn load(&self) -> Option<(u32, Vec<u8>)> {
        let file = std::fs::read(&self.path).ok()?;
        let (done, state) = file.strip_prefix(&self.header[..])?.split_first_chunk()?;
        Some((u32::from_le_bytes(*done), state.to_vec()))
    }

    pub(super) fn save(&self, done: u32, state: &[u8]) -> Result<(), TrainError> {
        save(&self.path, &[&self.header, &done.to_le_bytes()[..], state].concat())
    }

    pub(super) fn remove(self) -> Result<(), TrainError> {
        std::fs::remove_file(&self.path).map_err(in_file(&self.path))
    }
}
