//! A journal on disk: a header, and then records that are only ever appended.
//!
//! The header is the text `OUTFLANKJOURNAL\n` and the version as a `u32`. Each record is 32 bytes, little-endian:
//!
//! | Bytes | Field |
//! |---|---|
//! | 8, 8 | The mover's discs and the opponent's, with a1 as bit 0 |
//! | 2, 2 | The lower and the upper bound, in 128ths of a disc |
//! | 1, 1, 1, 1 | The move or 64, the plies searched, the confidence in percent, and a zero |
//! | 4, 4 | The nodes that it cost as an `f32`, and the CRC-32 of the rest |

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut};

use crate::board::Board;
use crate::search::tt::TtEntry;
use crate::search::types::{SearchDepth, Selectivity};
use crate::sys::exclusive;
use crate::sys::stored::check_version;

const MAGIC: &[u8; 16] = b"OUTFLANKJOURNAL\n";
const VERSION: u32 = 1;
const HEADER: usize = MAGIC.len() + 4;
/// The most work that a power cut may lose. A kill loses no record.
const SYNC_INTERVAL: Duration = Duration::from_secs(30);

/// The result of one large subtree.
#[derive(Clone, Copy)]
pub(super) struct Record {
    pub(super) board: Board,
    pub(super) entry: TtEntry,
    pub(super) cost: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Packed {
    board: [[u8; 8]; 2],
    bounds: [[u8; 2]; 2],
    search: [u8; 4],
    cost: [u8; 4],
    checksum: [u8; 4],
}

impl Packed {
    fn new(Record { board, entry, cost }: Record) -> Self {
        let (SearchDepth { plies, selectivity }, square) = (entry.depth(), entry.tt_move().trailing_zeros());
        let packed = Self {
            board: [board.mover, board.opponent].map(u64::to_le_bytes),
            bounds: entry.bounds().map(i16::to_le_bytes),
            search: [square as u8, plies as u8, selectivity.confidence(), 0],
            cost: cost.to_le_bytes(),
            checksum: [0; 4],
        };
        Self { checksum: packed.expected_checksum(), ..packed }
    }

    fn expected_checksum(&self) -> [u8; 4] {
        crc32fast::hash(&bytes_of(self)[..size_of::<Self>() - 4]).to_le_bytes()
    }

    fn unpack(self) -> Option<Record> {
        let ([mover, opponent], [square, plies, confidence, _]) = (self.board.map(u64::from_le_bytes), self.search);
        let depth = SearchDepth { plies: plies.into(), selectivity: Selectivity::keeping(confidence) };
        let entry = TtEntry::restored(depth, self.bounds.map(i16::from_le_bytes), square);
        let record = Record { board: Board { mover, opponent }, entry, cost: f32::from_le_bytes(self.cost) };
        (self.checksum == self.expected_checksum()).then_some(record)
    }
}

/// What was found in a file.
pub(super) struct Contents {
    /// The bytes of the header and the whole records, or 0 if even the header is torn.
    length: u64,
    /// Whole records that failed their checksum.
    pub(super) damaged: u64,
}

fn header() -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes()].concat()
}

/// Gives each sound record to `visit`.
pub(super) fn read(file: &File, mut visit: impl FnMut(Record)) -> io::Result<Contents> {
    let (mut reader, mut start) = (BufReader::new(file), Vec::new());
    reader.by_ref().take(HEADER as u64).read_to_end(&mut start)?;
    match start.strip_prefix(MAGIC).and_then(|rest| rest.try_into().ok()) {
        Some(version) => check_version(u32::from_le_bytes(version).into(), VERSION)?,
        None if header().starts_with(&start) => {}
        None => return Err(io::Error::other("this is not an Outflank journal")),
    }
    let mut contents = Contents { length: if start.len() == HEADER { HEADER as u64 } else { 0 }, damaged: 0 };
    let mut packed = Packed::zeroed();
    loop {
        match reader.read_exact(bytes_of_mut(&mut packed)) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(contents),
            outcome => outcome?,
        }
        contents.length += size_of::<Packed>() as u64;
        contents.damaged += u64::from(packed.unpack().map(&mut visit).is_none());
    }
}

/// A file that this process alone adds to.
pub(super) struct Appender {
    file: File,
    synced: Instant,
}

impl Appender {
    /// Makes the file, or reads it as [`read`] does and drops a torn end.
    pub(super) fn open(path: &Path, visit: impl FnMut(Record)) -> io::Result<(Self, Contents)> {
        if path.metadata().is_ok_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let file = exclusive::open(path, &mut exclusive::in_place())?;
        let mut file = file.ok_or_else(|| io::Error::other("another process is writing to it"))?;
        let contents = read(&file, visit)?;
        file.set_len(contents.length)?;
        if file.seek(SeekFrom::End(0))? == 0 {
            file.write_all(&header())?;
        }
        Ok((Self { file, synced: Instant::now() }, contents))
    }

    pub(super) fn append(&mut self, record: Record) -> io::Result<()> {
        self.file.write_all(bytes_of(&Packed::new(record)))?;
        if self.synced.elapsed() >= SYNC_INTERVAL { self.sync() } else { Ok(()) }
    }

    pub(super) fn sync(&mut self) -> io::Result<()> {
        self.synced = Instant::now();
        self.file.sync_data()
    }
}
