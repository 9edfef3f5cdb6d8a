//! WTHOR, the French federation's database: a header, then 68 bytes a game, with the names in two other files.

mod header;
mod names;
mod writer;

use super::cursor::Cursor;
use super::parser::Parser;
use super::record::play_next;
use super::{Details, Record, RecordError, Verdict};
use crate::board::{Discs, Square, Termination};
pub(super) use header::HEADER;
use header::{GAME, Header, MOVES};
pub(crate) use names::Names;
pub(crate) use writer::Writer;

/// The games of one file, or of several joined end to end.
#[derive(Default)]
pub(super) struct Games {
    names: Names,
    header: Header,
    /// Games read since the header.
    read: u32,
    started: bool,
    ended: bool,
}

impl Parser for Games {
    /// A header, or the start of one that was cut short.
    fn claims_file(head: &[u8]) -> bool {
        Header::parse(head).is_some() || head.len() < HEADER && matches!(head, [19..=21, ..])
    }

    fn read(&mut self, cursor: &mut Cursor) -> Result<Option<Record>, RecordError> {
        self.ended = true;
        if !std::mem::replace(&mut self.started, true) {
            let beside = cursor.file.as_deref().map(Names::beside).transpose()?;
            self.names = beside.or(cursor.names.take()).unwrap_or_default();
        }
        let Some(bytes) = self.next_bytes(cursor)? else { return Ok(None) };
        (self.read, self.ended) = (self.read.saturating_add(1), false);
        // The theoretical score is not kept.
        if bytes[6] != bytes[7] {
            cursor.passed_over.get_or_insert(self.read.into());
        }
        self.parse(&bytes).map(Some)
    }

    fn resume(&mut self, _: &mut Cursor) -> Result<bool, RecordError> {
        Ok(!self.ended)
    }
}

impl Games {
    /// Reads the bytes of the next game. After an error there is no telling where another would start.
    fn next_bytes(&mut self, cursor: &mut Cursor) -> Result<Option<[u8; GAME]>, RecordError> {
        let mut bytes = [0; GAME];
        let mut filled = cursor.fill(&mut bytes[..HEADER])?;
        while self.read == self.header.games
            && let Some(header) = Header::parse(&bytes[..filled])
        {
            (self.header, self.read) = (header.check()?, 0);
            filled = cursor.fill(&mut bytes[..HEADER])?;
        }
        if filled == HEADER {
            filled += cursor.fill(&mut bytes[HEADER..])?;
        }
        match filled {
            GAME => Ok(Some(bytes)),
            0 if self.read >= self.header.games => Ok(None),
            0 => Err(RecordError::CutShort(format!("the file has {} of its {} games", self.read, self.header.games))),
            _ => Err(RecordError::CutShort(format!("the file ends after {filled} bytes of it"))),
        }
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
            play_next(&mut record.game, square_of(code)?.into())?;
        }
        Ok(record)
    }
}

/// The square that is stored as ten times its row and its column, both from 1.
#[inline]
pub(super) fn square_of(code: u8) -> Result<Square, RecordError> {
    let square = Square::new(usize::from(code % 10).wrapping_sub(1), usize::from(code / 10).wrapping_sub(1));
    square.ok_or_else(|| RecordError::invalid("move code", &code.to_string()))
}
