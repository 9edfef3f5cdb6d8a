//! Writes a WTHOR file. Its header counts the games, so it is filled in last.

use std::io::{self, Seek, Write};

use super::header::{GAME, HEADER, Header, MOVES};
use super::names::Names;
use crate::board::{Color, Position};
use crate::records::{Record, RecordError};

pub(crate) struct Writer<W> {
    output: W,
    /// `None` when there is nowhere to keep names.
    names: Option<Names>,
    header: Header,
}

impl<W: Write + Seek> Writer<W> {
    pub(crate) fn new(mut output: W, names: Option<Names>) -> io::Result<Self> {
        output.write_all(&[0; HEADER])?;
        Ok(Self { output, names, header: Header { board_size: 8, ..Header::default() } })
    }

    /// Adds a game. The outer error is the output's, and the inner one says why this game does not fit the format.
    pub(crate) fn write(&mut self, record: &Record) -> io::Result<Result<(), RecordError>> {
        let bytes = match self.encode(record) {
            Ok(bytes) => bytes,
            Err(refusal) => return Ok(Err(refusal)),
        };
        // A file has one year, which is left unknown unless every game agrees.
        let year = record.details.year().unwrap_or(0);
        self.header.year = if self.header.games == 0 || self.header.year == year { year } else { 0 };
        self.header.games += 1;
        self.output.write_all(&bytes).map(Ok)
    }

    fn encode(&mut self, record: &Record) -> Result<[u8; GAME], RecordError> {
        if record.game.start() != Position::START {
            return Err(RecordError::CustomStart);
        }
        let (mut bytes, details) = ([0; GAME], &record.details);
        if let Some(names) = &mut self.names {
            bytes[0..2].copy_from_slice(&names.events.index(details.event.as_deref())?.to_le_bytes());
            bytes[2..4].copy_from_slice(&names.players.index(details.black.as_deref())?.to_le_bytes());
            bytes[4..6].copy_from_slice(&names.players.index(details.white.as_deref())?.to_le_bytes());
        }
        // The header says that the theoretical score was solved from one empty square, which makes it the real one.
        bytes[6..MOVES].fill(black_discs(record));
        for (code, square) in bytes[MOVES..].iter_mut().zip(record.game.squares()) {
            *code = (10 * (square.row() + 1) + square.column() + 1) as u8;
        }
        Ok(bytes)
    }

    /// Completes the header, and returns the output with the names that the games point to.
    pub(crate) fn finish(mut self) -> io::Result<(W, Option<Names>)> {
        self.output.rewind()?;
        self.output.write_all(&self.header.to_bytes())?;
        self.output.flush()?;
        Ok((self.output, self.names))
    }
}

/// WTHOR cannot say "unknown", so a game with no result is scored as it stands.
fn black_discs(record: &Record) -> u8 {
    match record.verdict().map(|verdict| (record.game.result().or(verdict.count()), verdict.winner)) {
        Some((Some(count), _)) => count.black,
        Some((None, winner)) => winner.map_or(32, |winner| if winner == Color::Black { 64 } else { 0 }),
        None => (32 + record.game.position().count().difference() / 2) as u8,
    }
}
