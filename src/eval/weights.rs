//! The weights file, and its expansion into the tables that the search reads.
//!
//! The file is little-endian: the text `OUTFLANKWEIGHTS\n`, the version and the CRC-32 of the rest as `u32`, the
//! [`Calibration`] and [`Weights::row_steps`] as `f32`, and for each [`Stage`] its [`Head`]s field by field and its
//! rows. The version fixes the terms and the network. [`older`] reads the earlier ones.

mod older;

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use super::calibration::{Calibration, Correction};
use super::evaluation::Evaluation;
use super::evaluator::Evaluator;
use super::layout::{self, LAYOUT};
use super::network::{self, HEAD_BYTES, HEADS, Head, Row, Slots};
use super::pattern::Indices;
use super::stage::Stage;
use crate::board::Board;
use crate::board::isa::Isa;
use crate::sys::memory::Pages;

const MAGIC: &[u8; 16] = b"OUTFLANKWEIGHTS\n";
const VERSION: u32 = 6;
const BODY: usize = MAGIC.len() + 8;
const ROW_STEPS: usize = BODY + size_of::<Calibration>();
const FIRST_HEAD: usize = ROW_STEPS + size_of::<f32>();

const _: () = assert!(cfg!(target_endian = "little"), "the weights are read as they lie in the file");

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
    #[error("the file has format version {0}, and this Outflank reads versions 1 to {VERSION}")]
    Version(u32),
    /// It is too short.
    #[error("the file is truncated")]
    Truncated,
    /// Its checksum is wrong.
    #[error("the file is damaged: its checksum does not match")]
    Damaged,
}

/// An evaluation. It is made ready for the search when it is first needed.
pub(crate) struct Weights {
    file: Cow<'static, [u8]>,
    expanded: [OnceLock<Expanded>; Stage::ALL.len()],
}

struct Expanded {
    slots: Pages<Slots>,
    heads: Box<[Head; HEADS]>,
    /// By empties.
    corrections: [Correction; 64],
}

impl Weights {
    pub(crate) fn embedded() -> Arc<Self> {
        static EMBEDDED: LazyLock<Arc<Weights>> =
            LazyLock::new(|| Arc::new(Weights::unchecked(include_bytes!("../../weights/outflank.weights").into())));
        Arc::clone(&EMBEDDED)
    }

    pub(crate) fn load(path: &Path) -> Result<Self, WeightsError> {
        let mut file = Vec::new();
        File::open(path)?.take(span(Stage::Early).end as u64 + 1).read_to_end(&mut file)?;
        Self::parse(file)
    }

    fn parse(file: Vec<u8>) -> Result<Self, WeightsError> {
        let words = file.strip_prefix(MAGIC).ok_or(WeightsError::Foreign)?.as_chunks().0;
        let header: Vec<u32> = words.iter().take(2).map(|word| u32::from_le_bytes(*word)).collect();
        let (version, checksum) = match header[..] {
            [version, ..] if !(1..=VERSION).contains(&version) => return Err(WeightsError::Version(version)),
            [version, checksum] => (version, checksum),
            _ => return Err(WeightsError::Truncated),
        };
        let length = if version == VERSION { span(Stage::Early).end } else { BODY + older::length(version) };
        if file.len() < length {
            return Err(WeightsError::Truncated);
        }
        if file.len() > length || checksum != crc32fast::hash(&file[BODY..]) {
            return Err(WeightsError::Damaged);
        }
        if version == VERSION {
            return Ok(Self::unchecked(file.into()));
        }
        Ok(Self::sealed([&file[..BODY], &older::upgraded(&file[BODY..], version)].concat()))
    }

    fn unchecked(file: Cow<'static, [u8]>) -> Self {
        Self { file, expanded: Default::default() }
    }

    /// Fills up a file with zeros, and writes its header.
    fn sealed(mut file: Vec<u8>) -> Self {
        file.resize(span(Stage::Early).end, 0);
        let header = [&MAGIC[..], &VERSION.to_le_bytes(), &crc32fast::hash(&file[BODY..]).to_le_bytes()].concat();
        file[..BODY].copy_from_slice(&header);
        Self::unchecked(file.into())
    }

    /// Weights with each stage's heads and rows.
    pub(crate) fn new(
        networks: &[([Head; HEADS], Vec<Row>); Stage::ALL.len()],
        calibration: Calibration,
        row_steps: f32,
    ) -> Self {
        let mut file = [&[0; BODY], bytemuck::bytes_of(&calibration), &row_steps.to_le_bytes()].concat();
        for (heads, rows) in networks {
            file.extend([bytemuck::bytes_of(heads), bytemuck::cast_slice(rows)].concat());
        }
        Self::sealed(file)
    }

    /// Weights that score every position as a draw.
    pub(crate) fn zeros() -> Self {
        Self::sealed([&[0; BODY], bytemuck::bytes_of(&Calibration::UNFITTED), &1f32.to_le_bytes()].concat())
    }

    pub(crate) fn with_calibration(&self, calibration: Calibration) -> Self {
        Self::sealed([&self.file[..BODY], bytemuck::bytes_of(&calibration), &self.file[ROW_STEPS..]].concat())
    }

    /// The contents of the file.
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.file
    }

    pub(crate) fn calibration(&self) -> Calibration {
        bytemuck::pod_read_unaligned(&self.file[BODY..ROW_STEPS])
    }

    /// What training multiplied the rows by to make integers of them. The heads make up for it, so scores do not need it.
    pub(crate) fn row_steps(&self) -> f32 {
        bytemuck::pod_read_unaligned(&self.file[ROW_STEPS..FIRST_HEAD])
    }

    pub(crate) fn heads(&self, stage: Stage) -> [Head; HEADS] {
        bytemuck::pod_read_unaligned(&self.file[span(stage)][..HEAD_BYTES])
    }

    pub(crate) fn rows(&self, stage: Stage) -> &[Row] {
        bytemuck::cast_slice(&self.file[span(stage)][HEAD_BYTES..])
    }

    #[inline(always)]
    pub(crate) fn evaluator(&self, empties: usize) -> Evaluator<'_> {
        let stage = Stage::of(empties);
        let Expanded { slots, heads, corrections } = self.expanded[stage as usize].get_or_init(|| self.expand(stage));
        Evaluator {
            stage,
            slots: &slots[0],
            head: &heads[network::head_for(empties)],
            correction: corrections[empties.min(63)],
        }
    }

    /// Evaluates a board about which nothing is known yet.
    #[inline(always)]
    pub(crate) fn evaluate<I: Isa>(&self, isa: I, board: Board) -> Evaluation {
        self.evaluator(board.empties().len()).evaluate(isa, board, &Indices::of(board))
    }

    #[inline(always)]
    pub(crate) fn score<I: Isa>(&self, isa: I, board: Board) -> i32 {
        self.evaluate(isa, board).score
    }

    #[cold]
    fn expand(&self, stage: Stage) -> Expanded {
        let size = std::alloc::Layout::new::<Slots>();
        let mut slots = Pages::<Slots>::zeroed(1).unwrap_or_else(|_| std::alloc::handle_alloc_error(size));
        let (rows, used) = (self.rows(stage), layout::slots_in(stage));
        for (slot, tie) in slots[0].0[used.clone()].iter_mut().zip(&LAYOUT.ties[used]) {
            *slot = network::pack(&rows[tie.row()][tie.half(0)], &rows[tie.row()][tie.half(1)]);
        }
        let corrections = std::array::from_fn(|empties| self.calibration().correction(empties as i32));
        Expanded { slots, heads: Box::new(self.heads(stage)), corrections }
    }
}

/// Where a stage's network lies in the file.
fn span(stage: Stage) -> Range<usize> {
    let length = |stage: &Stage| HEAD_BYTES + layout::rows_in(*stage) * size_of::<Row>();
    let start = FIRST_HEAD + Stage::ALL[..stage as usize].iter().map(length).sum::<usize>();
    start..start + length(&stage)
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
        let networks = Stage::ALL.map(|stage| (weights.heads(stage), weights.rows(stage).to_vec()));
        assert!(Weights::new(&networks, weights.calibration(), weights.row_steps()).bytes() == weights.bytes());
    }

    #[test]
    fn a_spoilt_file_is_refused_with_the_cause() {
        assert!(refusal(|file| file.clear()).contains("not an Outflank"));
        assert!(refusal(|file| file[3] = b'x').contains("not an Outflank"));
        assert!(refusal(|file| file[16] = 9).contains("version 9"));
        for length in [16, 18, 22, 100_000, span(Stage::Late).end] {
            assert!(refusal(|file| file.truncate(length)).contains("truncated"));
        }
        assert!(refusal(|file| file[500_000] ^= 1).contains("checksum"));
        assert!(refusal(|file| file.push(0)).contains("damaged"));
    }
}
