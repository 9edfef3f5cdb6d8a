//! The optimiser's state, kept beside the weights as `FILE.optimiser` so that the next fit goes on where this one ended.
//!
//! Without it every row would start again at its largest step, and a small fit would undo more than it adds.
//!
//! The file is little-endian: the text `OUTFLANKOPTIMISER\n`, the version as a `u16`, the CRC-32 of the rest and that of
//! the networks that it belongs to as `u32`, the games learnt from as an `f32`, and a byte for each row: eight times the
//! binary logarithm of one more than its sum of squared gradients. The whole model in floating point may follow.
//! Version 2 lacks the middle network and the heads' uncertainty, and version 1 the rows of the move patterns as well.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use bytemuck::{cast_slice, pod_read_unaligned};

use super::head::{Direct, Head};
use super::model::Model;
use super::network::Row;
use super::wiring::WIRING;
use super::{TrainError, in_file};
use crate::eval::network::{HEADS, with_blank_uncertainty};
use crate::eval::{Stage, Weights, layout};
use crate::sys::stored::check_version;

const MAGIC: &[u8] = b"OUTFLANKOPTIMISER\n";
const VERSION: u16 = 3;
const STEPS_PER_DOUBLING: f32 = 8.0;

/// A model with the number of games behind its step sizes. A game counts once for each pass over it.
pub(super) struct Learner {
    pub(super) model: Model,
    pub(super) games: f32,
}

impl Learner {
    /// The state that was saved beside `path`, if there is one and it belongs to these `weights`.
    pub(super) fn load(weights: &Weights, path: &Path) -> Result<Option<Self>, TrainError> {
        let path = beside(path);
        match std::fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            file => file.and_then(|file| Self::parse(&file, weights)).map_err(in_file(&path)),
        }
    }

    fn parse(file: &[u8], weights: &Weights) -> io::Result<Option<Self>> {
        let header = file.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk::<14>);
        let (header, rest) = header.ok_or(io::Error::other("this is not the state of an Outflank optimiser"))?;
        let version: u16 = pod_read_unaligned(&header[..2]);
        check_version(version.into(), VERSION.into())?;
        let [checksum, networks, games]: [u32; 3] = pod_read_unaligned(&header[2..]);
        let (mut model, rest) =
            (Model::import(weights), if version < VERSION { &upgraded(rest, version) } else { rest });
        let whole = rest
            .split_at_checked(Stage::ALL.len() * WIRING.rows)
            .filter(|_| checksum == crc32fast::hash(&file[MAGIC.len() + 6..]));
        let (logarithms, floats) = whole.ok_or(io::Error::other("the file is damaged: its checksum does not match"))?;
        if networks != networks_checksum(weights, version) {
            return Ok(None);
        }
        if !model.restore(floats) {
            for (sum, &byte) in model.squares_mut().zip(logarithms) {
                *sum = libm::exp2f(f32::from(byte) / STEPS_PER_DOUBLING) - 1.0;
            }
        }
        Ok(Some(Self { model, games: f32::from_bits(games) }))
    }

    /// Saves the state beside `path`, where the `weights` that were exported from it go.
    ///
    /// What one small fit moves a common row by is less than the weights file can tell, so a series of them needs
    /// `with_floats`. That makes the file a hundred times as large.
    pub(super) fn save(&self, weights: &Weights, path: &Path, with_floats: bool) -> Result<(), TrainError> {
        let mut body = cast_slice(&[networks_checksum(weights, VERSION), self.games.to_bits()]).to_vec();
        body.extend(self.model.squares().map(|sum| (libm::log2f(1.0 + sum) * STEPS_PER_DOUBLING).round() as u8));
        body.extend(if with_floats { self.model.state() } else { Vec::new() });
        let file = [MAGIC, &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat();
        super::save(&beside(path), &file)
    }

    /// Makes the step sizes those that this many games would have left.
    pub(super) fn rescale(&mut self, games: f32) {
        let factor = games / self.games;
        self.model.squares_mut().for_each(|sum| *sum *= factor);
        self.games = games;
    }
}

pub(super) fn beside(weights: &Path) -> PathBuf {
    weights.with_added_extension("optimiser")
}

/// What follows the header of an older version, with a copy for the network that it lacks and zeros for the rest.
fn upgraded(mut rest: &[u8], version: u16) -> Vec<u8> {
    let rows = WIRING.rows - lacking(version).len();
    let of_rows = |bytes: &[u8]| match version {
        1 => layout::with_move_rows(bytes, bytes.len() / rows),
        _ => bytes.to_vec(),
    };
    let head = size_of::<Head>() - size_of::<Direct>();
    let of_heads = |bytes: &[u8]| with_blank_uncertainty(bytes, size_of::<Head>());
    // The logarithms, and then any floats: the rows, their sums and the heads.
    type Upgrade<'a> = &'a dyn Fn(&[u8]) -> Vec<u8>;
    let parts: [(usize, Upgrade); 4] = [
        (rows, &of_rows),
        (rows * size_of::<Row>(), &of_rows),
        (rows * size_of::<f32>(), &of_rows),
        (HEADS * head, &of_heads),
    ];
    let mut upgraded = Vec::new();
    for (length, upgrade) in parts {
        let Some(both) = rest.split_off(..2 * length) else { break };
        let (late, early) = both.split_at(length);
        upgraded.extend([late, early, early].into_iter().flat_map(upgrade));
    }
    upgraded
}

fn lacking(version: u16) -> Range<usize> {
    if version == 1 { layout::move_rows() } else { 0..0 }
}

/// Calibrating the weights leaves this as it is.
fn networks_checksum(weights: &Weights, version: u16) -> u32 {
    let (mut hasher, lacking) = (crc32fast::Hasher::new(), lacking(version));
    for stage in Stage::ALL.into_iter().filter(|&stage| version > 2 || stage != Stage::Middle) {
        hasher.update(cast_slice(&weights.rows(stage)[..lacking.start]));
        hasher.update(cast_slice(&weights.rows(stage)[lacking.end..]));
    }
    hasher.finalize()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_unrounded_weights_of_older_versions_are_taken_up() {
        let weights = Weights::embedded();
        for version in [1, 2] {
            let kept: Vec<usize> = (0..WIRING.rows).filter(|row| !lacking(version).contains(row)).collect();
            let head = (size_of::<Head>() - size_of::<Direct>()) / 4;
            // Each float is its own number in the file, from 1.
            let [rows, squares, heads] = [kept.len() * size_of::<Row>() / 4, kept.len(), HEADS * head];
            let floats: Vec<u32> = (1..=2 * (rows + squares + heads) as u32).collect();
            let body = [
                cast_slice(&[networks_checksum(&weights, version), 0]),
                &vec![0; 2 * squares][..],
                cast_slice(&floats),
            ]
            .concat();
            let file = [MAGIC, &version.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat();

            let model = Learner::parse(&file, &weights).unwrap().unwrap().model;
            for (network, source) in model.0.iter().zip([0, 1, 1]) {
                let stored = |start: usize, length: usize| &floats[start + source * length..][..length];
                let found: Vec<Row> = kept.iter().map(|&row| network.rows[row]).collect();
                assert!(cast_slice::<Row, u32>(&found) == stored(0, rows));
                assert!(kept.iter().map(|&row| network.squares[row].to_bits()).eq(stored(2 * rows, squares).to_vec()));
                assert!(
                    lacking(version).all(|row| network.squares[row] == 0.0 && network.rows[row].0 == [[0.0; _]; 2])
                );
                let old_heads = stored(2 * (rows + squares), heads).chunks(head);
                for (found, old) in network.heads.chunks(1).map(cast_slice::<Head, u32>).zip(old_heads) {
                    assert!(found[..head] == *old && found[head..].iter().all(|&float| float == 0));
                }
            }
        }
    }
}
