//! WTHOR, the French federation's database: a header, then 68 bytes a game, with the names in two other files.

mod names;
mod writer;

use std::io::{self, Read};

use super::cursor::Stream;
use super::record::play_next;
use super::{Details, Record, RecordError, Verdict};
use crate::board::{Discs, Square, Termination};
pub(crate) use names::Names;
pub(crate) use writer::Writer;

/// Bytes before the first record, in every kind of file.
pub(super) const HEADER: usize = 16;
/// Bytes in a game.
const GAME: usize = 68;
/// Where a game's moves start.
const MOVES: usize = 8;

#[derive(Clone, Copy, Default)]
struct Header {
    games: u32,
    names: u16,
    /// The year in which the games were played, or 0.
    year: u16,
    board_size: u8,
    puzzles: bool,
}

impl Header {
    /// WTHOR has no signature, so a header is known by its plausible fields.
    fn parse(bytes: &[u8]) -> Option<Self> {
        let &[century, _, month, day, g0, g1, g2, g3, n0, n1, y0, y1, board_size, kind, _, _] = bytes.first_chunk()?;
        let (games, names) = (u32::from_le_bytes([g0, g1, g2, g3]), u16::from_le_bytes([n0, n1]));
        let is_dated = matches!(century, 19..=21) || century == 0 && games > 0 && board_size > 0;
        let header = Self { games, names, year: u16::from_le_bytes([y0, y1]), board_size, puzzles: kind == 1 };
        (is_dated && month <= 12 && day <= 31 && board_size <= 16 && kind <= 1).then_some(header)
    }

    /// The header, dated today.
    fn to_bytes(self) -> [u8; HEADER] {
        let today = jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now());
        let mut bytes = [0; HEADER];
        let (century, year) = ((today.year() / 100) as u8, (today.year() % 100) as u8);
        bytes[..4].copy_from_slice(&[century, year, today.month() as u8, today.day() as u8]);
        bytes[4..8].copy_from_slice(&self.games.to_le_bytes());
        bytes[8..10].copy_from_slice(&self.names.to_le_bytes());
        bytes[10..12].copy_from_slice(&self.year.to_le_bytes());
        bytes[12] = self.board_size;
        bytes
    }

    fn check(self) -> Result<Self, RecordError> {
        match self {
            Self { puzzles: true, .. } => Err(RecordError::Skipped("a WTHOR file of puzzles".into())),
            Self { games: 0, names: 1.., .. } => {
                Err(RecordError::Skipped("a WTHOR name file, which is read with the .wtb files beside it".into()))
            }
            Self { board_size: 0 | 8, .. } => Ok(self),
            Self { board_size, .. } => Err(RecordError::other_size(board_size)),
        }
    }
}

/// Whether the first bytes of an input are a header, or the start of one that was cut short.
pub(super) fn starts_file(head: &[u8]) -> bool {
    Header::parse(head).is_some() || head.len() < HEADER && matches!(head, [19..=21, ..])
}

/// The games of one file, or of several joined end to end.
pub(super) struct Games<'a> {
    input: Stream<'a>,
    names: Names,
    header: Header,
    /// Games read since the header.
    read: u32,
    ended: bool,
}

impl<'a> Games<'a> {
    pub(super) fn new(input: Stream<'a>, names: Option<Names>) -> Self {
        Self { input, names: names.unwrap_or_default(), header: Header::default(), read: 0, ended: false }
    }

    /// Reads the bytes of the next game. After an error there is no telling where another would start.
    fn next_bytes(&mut self) -> Result<Option<[u8; GAME]>, RecordError> {
        let mut bytes = [0; GAME];
        let mut filled = self.fill(&mut bytes[..HEADER])?;
        while self.read == self.header.games
            && let Some(header) = Header::parse(&bytes[..filled])
        {
            (self.header, self.read) = (header.check()?, 0);
            filled = self.fill(&mut bytes[..HEADER])?;
        }
        if filled == HEADER {
            filled += self.fill(&mut bytes[HEADER..])?;
        }
        match filled {
            GAME => Ok(Some(bytes)),
            0 if self.read >= self.header.games => Ok(None),
            0 => Err(RecordError::CutShort(format!("the file has {} of its {} games", self.read, self.header.games))),
            _ => Err(RecordError::CutShort(format!("the file ends after {filled} bytes of it"))),
        }
    }

    fn fill(&mut self, mut bytes: &mut [u8]) -> io::Result<usize> {
        let mut wanted = self.input.by_ref().take(bytes.len() as u64);
        Ok(io::copy(&mut wanted, &mut bytes)? as usize)
    }

    fn parse(&self, bytes: &[u8; GAME]) -> Result<Record, RecordError> {
        let index = |offset: usize| u16::from_le_bytes([bytes[offset], bytes[offset + 1]]);
        let details = Details {
            event: self.names.events.get(index(0)),
            black: self.names.players.get(index(2)),
            white: self.names.players.get(index(4)),
            date: (self.header.year > 0).then(|| self.header.year.to_string()),
            stated: (bytes[6] <= 64).then(|| Verdict::from_lead(2 * Discs::from(bytes[6]) - 64, Termination::Finished)),
            ..Details::default()
        };
        let mut record = Record { details, ..Record::default() };
        let end = bytes.iter().rposition(|&code| code != 0).map_or(MOVES, |last| MOVES.max(last + 1));
        for &code in &bytes[MOVES..end] {
            let square = Square::new(usize::from(code % 10).wrapping_sub(1), usize::from(code / 10).wrapping_sub(1));
            let square = square.ok_or_else(|| RecordError::invalid("WTHOR move code", &code.to_string()))?;
            play_next(&mut record.game, square.into())?;
        }
        Ok(record)
    }
}

impl Iterator for Games<'_> {
    type Item = Result<Record, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let bytes = self.next_bytes().transpose();
        self.ended = !matches!(bytes, Some(Ok(_)));
        self.read = self.read.saturating_add(1);
        Some(bytes?.and_then(|bytes| self.parse(&bytes)))
    }
}
