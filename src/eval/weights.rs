//! The weights file, and its expansion into the tables that the search reads.
//!
//! The file is little-endian: the text `OUTFLANKWEIGHTS\n`, the version and the CRC-32 of the rest as `u32`, the
//! [`Spread`] as `f32`, and each row's factors as `i16`. The version fixes the shapes and the phases.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use super::Evaluator;
use super::layout::{LAYOUT, SLOTS, Tie};
use super::phase::{self, FACTORS, PHASES, STEPS_PER_DISC, WHOLE};
use super::spread::{Spread, TERMS};
use crate::board::Score;
use crate::sys::memory::Pages;

const MAGIC: &[u8; 16] = b"OUTFLANKWEIGHTS\n";
const VERSION: u32 = 1;
const BODY: usize = MAGIC.len() + 8;
const ROWS: usize = BODY + size_of::<Spread>();
/// Phases that are expanded together, and fill one huge page.
const GROUP: usize = 4;

/// A file that does not hold usable weights.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// It cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is some other kind of file.
    #[error("this is not an Outflank weights file")]
    Foreign,
    /// A later Outflank wrote it.
    #[error("the file has format version {0}, and this Outflank reads version {VERSION}")]
    Version(u32),
    /// It is too short.
    #[error("the file is truncated")]
    Truncated,
    /// Its checksum is wrong.
    #[error("the file is damaged: its checksum does not match")]
    Damaged,
}

/// An evaluation. Each phase of the game is made ready when it is first needed.
pub(crate) struct Weights {
    file: Cow<'static, [u8]>,
    groups: [OnceLock<Pages<[i16; SLOTS]>>; PHASES / GROUP],
}

impl Weights {
    pub(crate) fn embedded() -> Arc<Self> {
        static EMBEDDED: LazyLock<Arc<Weights>> =
            LazyLock::new(|| Arc::new(Weights::unchecked(include_bytes!("../../weights/outflank.weights").into())));
        Arc::clone(&EMBEDDED)
    }

    pub(crate) fn load(path: &Path) -> Result<Self, WeightsError> {
        let mut file = Vec::new();
        File::open(path)?.take(file_size() as u64 + 1).read_to_end(&mut file)?;
        Self::parse(file)
    }

    fn parse(file: Vec<u8>) -> Result<Self, WeightsError> {
        let words = file.strip_prefix(MAGIC).ok_or(WeightsError::Foreign)?.as_chunks().0;
        match words.iter().take(2).map(|word| u32::from_le_bytes(*word)).collect::<Vec<u32>>()[..] {
            [version, ..] if version != VERSION => Err(WeightsError::Version(version)),
            _ if file.len() < file_size() => Err(WeightsError::Truncated),
            [_, sum] if file.len() == file_size() && sum == crc32fast::hash(&file[BODY..]) => {
                Ok(Self::unchecked(file.into()))
            }
            _ => Err(WeightsError::Damaged),
        }
    }

    fn unchecked(file: Cow<'static, [u8]>) -> Self {
        Self { file, groups: Default::default() }
    }

    /// Weights with these rows, and zeros for any that are missing.
    pub(crate) fn new(rows: impl Iterator<Item = [i16; FACTORS]>, spread: Spread) -> Self {
        let mut body: Vec<u8> =
            spread.coefficients.into_iter().chain([spread.bias]).flat_map(f32::to_le_bytes).collect();
        body.extend(rows.flatten().flat_map(i16::to_le_bytes));
        body.resize(file_size() - BODY, 0);
        let file = [&MAGIC[..], &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat();
        Self::unchecked(file.into())
    }

    /// The contents of the file.
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.file
    }

    pub(crate) fn spread(&self) -> Spread {
        let number = |index: usize| f32::from_le_bytes(self.file[BODY..].as_chunks().0[index]);
        Spread { coefficients: std::array::from_fn(number), bias: number(TERMS) }
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = [i16; FACTORS]> {
        let rows = self.file[ROWS..].as_chunks::<2>().0.as_chunks::<FACTORS>().0;
        rows.iter().map(|row| std::array::from_fn(|factor| i16::from_le_bytes(row[factor])))
    }

    #[inline(always)]
    pub(crate) fn evaluator(&self, empties: usize) -> Evaluator<'_> {
        let phase = phase::phase(empties);
        let group = self.groups[phase / GROUP].get_or_init(|| self.expand(phase / GROUP));
        Evaluator { slots: &group[phase % GROUP] }
    }

    #[cold]
    fn expand(&self, group: usize) -> Pages<[i16; SLOTS]> {
        const DIVISOR: i32 = WHOLE * STEPS_PER_DISC / Score::DISC;
        let layout = std::alloc::Layout::new::<[[i16; SLOTS]; GROUP]>();
        let mut phases =
            Pages::<[i16; SLOTS]>::zeroed(GROUP).unwrap_or_else(|_| std::alloc::handle_alloc_error(layout));
        let mut by_row = vec![[0i16; 3]; LAYOUT.rows];
        for (offset, slots) in phases.iter_mut().enumerate() {
            let [own, neither] = [1, 0].map(|sign| phase::blend(group * GROUP + offset, sign));
            for (weights, row) in by_row.iter_mut().zip(self.rows()) {
                let dot = |shares: &[i16; FACTORS]| -> i32 {
                    (0..FACTORS).map(|factor| i32::from(row[factor]) * i32::from(shares[factor])).sum()
                };
                let (whole, unsigned) = (dot(&own), dot(&neither));
                for (weight, sign) in weights.iter_mut().zip(Tie::SIGNS) {
                    *weight = (unsigned + sign * (whole - unsigned) + DIVISOR / 2).div_euclid(DIVISOR) as i16;
                }
            }
            for (slot, tie) in slots.iter_mut().zip(&LAYOUT.ties) {
                *slot = by_row[tie.row()][tie.side()];
            }
        }
        phases
    }
}

fn file_size() -> usize {
    ROWS + LAYOUT.rows * FACTORS * size_of::<i16>()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(change: impl FnOnce(&mut Vec<u8>)) -> String {
        let mut file = Weights::embedded().bytes().to_vec();
        change(&mut file);
        Weights::parse(file).err().map(|error| error.to_string()).unwrap_or_default()
    }

    #[test]
    fn the_embedded_file_is_whole_and_is_written_back_unchanged() {
        let weights = Weights::parse(Weights::embedded().bytes().to_vec()).unwrap();
        assert!(Weights::new(weights.rows(), weights.spread()).bytes() == weights.bytes());
    }

    #[test]
    fn a_spoilt_file_is_refused_with_the_cause() {
        assert!(refusal(|file| file.clear()).contains("not an Outflank"));
        assert!(refusal(|file| file[3] = b'x').contains("not an Outflank"));
        assert!(refusal(|file| file[16] = 9).contains("version 9"));
        for length in [16, 18, 22, 100_000] {
            assert!(refusal(|file| file.truncate(length)).contains("truncated"));
        }
        assert!(refusal(|file| file[500_000] ^= 1).contains("checksum"));
        assert!(refusal(|file| file.push(0)).contains("damaged"));
    }
}
