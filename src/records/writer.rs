//! The text formats that a record can be written in.

use super::{Record, diagram, ggf, oneline, pgn, sgf};

/// A text format to write a [`Record`] in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// The moves without passes, after the start if that is not the standard one.
    Transcript,
    /// The Generic Game Format of GGS and NBoard.
    Ggf,
    /// Portable Game Notation.
    Pgn,
    /// The Smart Game Format.
    Sgf,
    /// The last position, with any known answers.
    Obf,
    /// A diagram, which is for people and cannot be read back: the start, and each move's number on its square.
    Svg,
}

impl Format {
    /// The record with its final line ending, so that records may follow one another.
    pub fn write(self, record: &Record) -> String {
        let text = match self {
            // A game with no moves would be an empty line, which is not a record.
            Self::Transcript if record.game.squares().next().is_none() => format!("{};", record.game.start()),
            Self::Transcript => record.game.to_string(),
            Self::Ggf => ggf::write(record),
            Self::Pgn => pgn::write(record),
            Self::Sgf => sgf::write(record),
            Self::Obf => oneline::write(record.game.position(), &record.answers),
            Self::Svg => diagram::write(record),
        };
        text + "\n"
    }
}
