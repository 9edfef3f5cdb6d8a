//! GGF and SGF, which share a syntax and are told apart by their properties.

use super::clues::Clues;
use super::cursor::Cursor;
use super::parser::Parser;
use super::record::known;
use super::tree::{self, Scanner};
use super::{Record, RecordError, ggf, sgf};

/// The properties that a record holds, or that say nothing of the game.
const KEPT_OF_GGF: &[&str] =
    &["GM", "TY", "BO", "VA", "TI", "TB", "TW", "KB", "KW", "KM", "RE", "EV", "PC", "DT", "PB", "PW", "RB", "RW", "CO"];
const KEPT_OF_SGF: &[&str] = &[
    "GM", "FF", "CA", "AP", "SZ", "AB", "AW", "AE", "PL", "RU", "TM", "RE", "EV", "PC", "DT", "PB", "PW", "BR", "WR",
    "GC",
];

#[derive(Default)]
pub(super) struct Nested(Scanner);

impl Parser for Nested {
    fn claims_line(clues: &Clues) -> bool {
        tree::start(clues.line).is_some()
    }

    fn read(&mut self, cursor: &mut Cursor) -> Result<Option<Record>, RecordError> {
        let offset = tree::start(cursor.rest()).unwrap_or(0);
        let has_preamble = cursor.rest()[..offset].contains(char::is_alphabetic);
        cursor.advance(offset);
        self.0.is_ggf = cursor.format == Some("ggf");
        self.0.keeps_variations = cursor.keeps_variations;
        let all = self.0.read(cursor)?;
        let properties = &all[..all.iter().position(|(name, _)| name == ")").unwrap_or(all.len())];
        let is_ggf = self.0.is_ggf && cursor.format != Some("sgf");
        let is_kept = |name: &str| if is_ggf { KEPT_OF_GGF } else { KEPT_OF_SGF }.contains(&name);
        let is_lost =
            |(name, value): &tree::Property| !matches!(&**name, "B" | "W") && !is_kept(name) && known(value).is_some();
        if cursor.passed_over.is_none() && (has_preamble || self.0.discarding || properties.iter().any(is_lost)) {
            cursor.pass_over();
        }
        let mut record = if is_ggf { ggf::interpret(properties) } else { sgf::interpret(properties) }?;
        if cursor.keeps_variations && !is_ggf {
            record.tree = sgf::variations(record.game.start(), &all)?;
        }
        Ok(Some(record))
    }

    /// A game that was refused early is still to be passed over.
    fn resume(&mut self, cursor: &mut Cursor) -> Result<bool, RecordError> {
        self.0.skip_rest(cursor)?;
        Ok(false)
    }
}
