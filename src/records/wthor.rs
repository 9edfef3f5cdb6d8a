//! WTHOR, the French federation's database: a header, then 68 bytes a game, with the names in two other files.

mod header;
mod names;
mod writer;

use std::io::{self, Read};

use super::cursor::Stream;
use super::record::play_next;
use super::{Details, Record, RecordError, Verdict};
use crate::board::{Discs, Square, Termination};
use header::{GAME, Header, MOVES};
pub(super) use header::{HEADER, starts_file};
pub(crate) use names::Names;
pub(crate) use writer::Writer;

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
