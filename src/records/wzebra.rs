//! WZebra's `.wzg`: a long header, then a slot for each move. Nothing but the moves is known of it.

use super::cursor::Cursor;
use super::parser::Parser;
use super::record::play_next;
use super::{Record, RecordError, wthor};

const SIGNATURE: &[u8] = b"WZebra Revision ";
const REVISION: &[u8] = b"1.5";
/// The bytes in which the signature stands.
const TITLE: usize = 31;
const HEADER: usize = 1356;
const SLOT: usize = 233;
/// Where a slot has its move, in WTHOR's code, or 0.
const MOVE: usize = 4;
/// More than a game has plies.
const MAX_SLOTS: usize = 256;

#[derive(Default)]
pub(super) struct Wzebra {
    ended: bool,
}

/// What follows the signature.
fn revision(head: &[u8]) -> Option<&[u8]> {
    let start = memchr::memmem::find(head.get(..TITLE)?, SIGNATURE)?;
    Some(&head[start + SIGNATURE.len()..])
}

impl Parser for Wzebra {
    fn claims_file(head: &[u8]) -> bool {
        // The same words may be the title of a text.
        revision(head).is_some_and(|rest| rest.contains(&0))
    }

    fn read(&mut self, cursor: &mut Cursor) -> Result<Option<Record>, RecordError> {
        self.ended = true;
        let mut bytes = vec![0; HEADER + SLOT * MAX_SLOTS + 1];
        let length = cursor.fill(&mut bytes)?;
        if !revision(&bytes).is_some_and(|found| found.starts_with(REVISION)) {
            return Err(RecordError::Unsupported("only revision 1.5 of WZebra's games can be read"));
        }
        if length == bytes.len() {
            return Err(RecordError::TooMany(MAX_SLOTS, "moves"));
        }
        let mut record = Record::default();
        let (slots, rest) = bytes.get(HEADER..length).unwrap_or_default().as_chunks::<SLOT>();
        for code in slots.iter().map(AsRef::as_ref).chain([rest]).filter_map(|slot| slot.get(MOVE)) {
            if *code != 0 {
                play_next(&mut record.game, wthor::square_of(*code)?.into())?;
            }
        }
        if length < HEADER || !rest.is_empty() && !record.game.is_over() {
            return Err(RecordError::CutShort(format!("the file ends after {length} bytes")));
        }
        Ok(Some(record))
    }

    fn resume(&mut self, _: &mut Cursor) -> Result<bool, RecordError> {
        Ok(!self.ended)
    }
}
