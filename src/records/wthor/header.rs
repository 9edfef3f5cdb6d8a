//! The header that all of WTHOR's files have, and the sizes of what follows it.

use crate::records::RecordError;

/// Bytes before the first record, in every kind of file.
pub(crate) const HEADER: usize = 16;
/// Bytes in a game.
pub(super) const GAME: usize = 68;
/// Where a game's moves start.
pub(super) const MOVES: usize = 8;

#[derive(Clone, Copy, Default)]
pub(super) struct Header {
    pub(super) games: u32,
    pub(super) names: u16,
    /// The year in which the games were played, or 0.
    pub(super) year: u16,
    pub(super) board_size: u8,
    pub(super) puzzles: bool,
}

impl Header {
    /// WTHOR has no signature, so a header is known by its plausible fields.
    pub(super) fn parse(bytes: &[u8]) -> Option<Self> {
        let &[century, _, month, day, g0, g1, g2, g3, n0, n1, y0, y1, board_size, kind, _, _] = bytes.first_chunk()?;
        let (games, names) = (u32::from_le_bytes([g0, g1, g2, g3]), u16::from_le_bytes([n0, n1]));
        let is_dated = matches!(century, 19..=21) || century == 0 && games > 0 && board_size > 0;
        let header = Self { games, names, year: u16::from_le_bytes([y0, y1]), board_size, puzzles: kind == 1 };
        (is_dated && month <= 12 && day <= 31 && board_size <= 16 && kind <= 1).then_some(header)
    }

    /// The header, dated today.
    pub(super) fn to_bytes(self) -> [u8; HEADER] {
        let today = jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now());
        let mut bytes = [0; HEADER];
        let (century, year) = ((today.year() / 100) as u8, (today.year() % 100) as u8);
        bytes[..4].copy_from_slice(&[century, year, today.month() as u8, today.day() as u8]);
        bytes[4..8].copy_from_slice(&self.games.to_le_bytes());
        bytes[8..10].copy_from_slice(&self.names.to_le_bytes());
        bytes[10..12].copy_from_slice(&self.year.to_le_bytes());
        bytes[12] = self.board_size;
        // With one empty square there is no choice left, so the theoretical score of each game is its real one.
        bytes[14] = u8::from(self.board_size > 0);
        bytes
    }

    pub(super) fn check(self) -> Result<Self, RecordError> {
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
