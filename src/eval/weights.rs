//! The weights file, and its expansion into the tables that the search reads.
//!
//! The file is little-endian: the text `OUTFLANKWEIGHTS\n`, the version and the CRC-32 of the rest as `u32`, the
//! [`Spread`] as `f32`, each [`Head`] field by field, and the rows. The version fixes the shapes and the network.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use super::Evaluator;
use super::layout::LAYOUT;
use super::network::{self, HEADS, Head, Row, Slots};
use super::spread::Spread;
use crate::sys::memory::Pages;

const MAGIC: &[u8; 16] = b"OUTFLANKWEIGHTS\n";
const VERSION: u32 = 1;
const BODY: usize = MAGIC.len() + 8;
const FIRST_HEAD: usize = BODY + size_of::<Spread>();
const FIRST_ROW: usize = FIRST_HEAD + size_of::<[Head; HEADS]>();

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
    #[error("the file has format version {0}, and this Outflank reads version {VERSION}")]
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
    expanded: OnceLock<(Pages<Slots>, Box<[Head; HEADS]>)>,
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
        Self { file, expanded: OnceLock::new() }
    }

    /// Weights with these heads and rows, and zeros for any that are missing.
    pub(crate) fn new(heads: &[Head], rows: &[Row], spread: Spread) -> Self {
        let mut body = [bytemuck::bytes_of(&spread), bytemuck::cast_slice(heads)].concat();
        body.resize(FIRST_ROW - BODY, 0);
        body.extend(bytemuck::cast_slice::<Row, u8>(rows));
        body.resize(file_size() - BODY, 0);
        let file = [&MAGIC[..], &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat();
        Self::unchecked(file.into())
    }

    /// The contents of the file.
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.file
    }

    pub(crate) fn spread(&self) -> Spread {
        bytemuck::pod_read_unaligned(&self.file[BODY..FIRST_HEAD])
    }

    pub(crate) fn heads(&self) -> [Head; HEADS] {
        bytemuck::pod_read_unaligned(&self.file[FIRST_HEAD..FIRST_ROW])
    }

    pub(crate) fn rows(&self) -> &[Row] {
        bytemuck::cast_slice(&self.file[FIRST_ROW..])
    }

    #[inline(always)]
    pub(crate) fn evaluator(&self, empties: usize) -> Evaluator<'_> {
        let (slots, heads) = self.expanded.get_or_init(|| (self.expand(), Box::new(self.heads())));
        Evaluator { slots: &slots[0], head: &heads[network::head_for(empties)] }
    }

    #[cold]
    fn expand(&self) -> Pages<Slots> {
        let layout = std::alloc::Layout::new::<Slots>();
        let mut slots = Pages::<Slots>::zeroed(1).unwrap_or_else(|_| std::alloc::handle_alloc_error(layout));
        let rows = self.rows();
        for (slot, tie) in slots[0].0.iter_mut().zip(&LAYOUT.ties) {
            *slot = network::pack(&rows[tie.row()][tie.half(0)], &rows[tie.row()][tie.half(1)]);
        }
        slots
    }
}

fn file_size() -> usize {
    FIRST_ROW + LAYOUT.rows * size_of::<Row>()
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
        assert!(Weights::new(&weights.heads(), weights.rows(), weights.spread()).bytes() == weights.bytes());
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
