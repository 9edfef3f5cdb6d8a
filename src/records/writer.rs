//! The text formats that a record can be written in.

use super::{Record, ggf, oneline, pgn, sgf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// The moves without passes, after the start if that is not the standard one.
    Transcript,
    Ggf,
    Pgn,
    Sgf,
    /// The last position, with any known answers.
    Obf,
}

impl Format {
    /// The record with its final line ending, so that records may follow one another.
    pub(crate) fn write(self, record: &Record) -> String {
        let text = match self {
            // A game with no moves would be an empty line, which is not a record.
            Self::Transcript if record.game.squares().next().is_none() => format!("{};", record.game.start()),
            Self::Transcript => record.game.to_string(),
            Self::Ggf => ggf::write(record),
            Self::Pgn => pgn::write(record),
            Self::Sgf => sgf::write(record),
            Self::Obf => oneline::write(record.game.position(), &record.answers),
        };
        text + "\n"
    }
}
