//! The file of self-play games.
//!
//! It starts with the text `OUTFLANKGAMES\n` and the version as a little-endian `u16`. Each game is then the number of
//! its moves, three bytes for each, and the CRC-32 of all that. The three bytes are the square with a [`Choice`]
//! in the top two bits, and the mover's score before the move as an `i16` in 128ths of a disc. Passes are left out.
//! From version 2, moves that were scored but not played come before the one that was.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
use std::path::Path;

use crate::board::{Board, Score, Square};
use crate::sys::exclusive;
use crate::sys::stored::check_version;

const MAGIC: &[u8; 14] = b"OUTFLANKGAMES\n";
const VERSION: u16 = 2;
const HEADER: usize = MAGIC.len() + 2;

/// How a move was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    /// At random, with no search and so no score.
    Blind,
    /// By the search.
    Best,
    /// At random, after the search. What follows says nothing of this position.
    Stray,
    /// Not at all. The score is that of this move, from a search of its own.
    Unplayed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Turn {
    pub(super) square: Square,
    pub(super) choice: Choice,
    pub(super) score: Score,
}

impl Turn {
    pub(super) fn is_scored(self) -> bool {
        self.choice != Choice::Blind
    }
}

/// One game as it is stored, without its checksum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Packed(Box<[u8]>);

impl Packed {
    pub(super) fn new(turns: &[Turn]) -> Self {
        let bytes = turns.iter().flat_map(|turn| {
            let [low, high] = (turn.score.0 as i16).to_le_bytes();
            [turn.square.index() as u8 | (turn.choice as u8) << 6, low, high]
        });
        Self([turns.len() as u8].into_iter().chain(bytes).collect())
    }

    pub(super) fn checksum(&self) -> u32 {
        crc32fast::hash(&self.0)
    }

    /// Each turn with the board before it, and whether the other side had the turn before.
    pub(super) fn replay(&self) -> impl Iterator<Item = (Board, Turn, bool)> {
        self.0[1..].as_chunks().0.iter().scan(Board::START, |next, &[first, low, high]| {
            let (square, score) = (Square::lowest(1 << (first & 63)), Score(i16::from_le_bytes([low, high]).into()));
            let choice = [Choice::Blind, Choice::Best, Choice::Stray, Choice::Unplayed][usize::from(first >> 6)];
            let alternates = !next.flips(square).is_empty();
            let board = if alternates { *next } else { next.swapped() };
            let after = board.play(square).ok()?;
            if choice != Choice::Unplayed {
                *next = after;
            }
            Some((board, Turn { square, choice, score }, alternates))
        })
    }

    /// The same for the moves that were played.
    pub(super) fn played(&self) -> impl Iterator<Item = (Board, Turn, bool)> {
        self.replay().filter(|(_, turn, _)| turn.choice != Choice::Unplayed)
    }
}

/// Gives each game of a file to `visit`, and returns its version and the length that they take up. A last game that a
/// crash cut short is left out.
pub(super) fn read(file: &File, mut visit: impl FnMut(Packed)) -> io::Result<(u16, u64)> {
    let refuse = |cause: String| Err(io::Error::new(io::ErrorKind::InvalidData, cause));
    let (mut reader, mut header) = (BufReader::new(file), [0; HEADER]);
    if !fill(&mut reader, &mut header)? || !header.starts_with(MAGIC) {
        return refuse("this is not a file of Outflank self-play games".to_owned());
    }
    let version = u16::from_le_bytes([header[HEADER - 2], header[HEADER - 1]]);
    check_version(version.into(), VERSION.into())?;
    let (mut length, mut count, mut checksum) = (HEADER as u64, [0], [0; 4]);
    for number in 1u64.. {
        if !fill(&mut reader, &mut count)? {
            break;
        }
        let mut game = Packed(vec![count[0]; 1 + 3 * usize::from(count[0])].into());
        if !fill(&mut reader, &mut game.0[1..])? || !fill(&mut reader, &mut checksum)? {
            break;
        }
        if game.checksum() != u32::from_le_bytes(checksum) {
            return refuse(format!("game {number} is damaged; the first {length} bytes are whole"));
        }
        length += game.0.len() as u64 + 4;
        visit(game);
    }
    Ok((version, length))
}

/// Whether there was enough left to fill `buffer`.
fn fill(reader: &mut impl Read, buffer: &mut [u8]) -> io::Result<bool> {
    match reader.read_exact(buffer) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(false),
        other => other.map(|()| true),
    }
}

/// A file that games are being added to. No other process can add to it meanwhile.
pub(super) struct Archive {
    file: File,
    pub(super) games: u64,
    /// A file keeps the version that it has, and the first has no room for these.
    pub(super) takes_unplayed: bool,
}

impl Archive {
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        let file = exclusive::open(path, &mut exclusive::in_place())?;
        let mut file = file.ok_or_else(|| io::Error::other("another process is writing to this file"))?;
        let (mut games, mut version) = (0, VERSION);
        if file.metadata()?.len() == 0 {
            file.write_all(&[&MAGIC[..], &VERSION.to_le_bytes()].concat())?;
        } else {
            let length;
            (version, length) = read(&file, |_| games += 1)?;
            file.set_len(length)?;
            file.seek(io::SeekFrom::End(0))?;
        }
        Ok(Self { file, games, takes_unplayed: version > 1 })
    }

    pub(super) fn append(&mut self, games: &[Packed]) -> io::Result<()> {
        let bytes = games.iter().flat_map(|game| game.0.iter().copied().chain(game.checksum().to_le_bytes()));
        self.file.write_all(&bytes.collect::<Vec<u8>>())?;
        self.games += games.len() as u64;
        self.file.sync_data()
    }
}
