//! The text that Reversatile and DroidZebra share: a credit, a date, the moves and the players. Its labels are
//! translated, so only the link to the store and `(B)` and `(W)` are relied on.

use super::clues::{Clues, first_square, mentions};
use super::cursor::Cursor;
use super::parser::Parser;
use super::record::known;
use super::transcript::Transcript;
use super::typography::plain;
use super::{Details, Record, RecordError};

/// Lines from the credit to the moves.
const MAX_HEADING: usize = 8;

#[derive(Default)]
pub(super) struct Reversatile;

fn is_credit(line: &str) -> bool {
    line.contains("://") && mentions(line, "store/apps") && (mentions(line, "zebra") || mentions(line, "reversatile"))
}

/// The names in `NAME  (B)  19:45  (W)  NAME`. The counts are of the last position, finished or not.
fn players(line: &str) -> Option<(&str, &str)> {
    let (black, rest) = line.split_once("(B)").or_else(|| line.split_once("(b)"))?;
    let (counts, white) = rest.split_once("(W)").or_else(|| rest.split_once("(w)"))?;
    counts.split(':').map(|count| count.trim().parse::<u8>().is_ok()).eq([true; 2]).then_some((black, white))
}

impl Parser for Reversatile {
    fn claims_line(clues: &Clues) -> bool {
        clues.text.contains(':') && (is_credit(clues.text) || players(clues.text).is_some())
    }

    fn read(&mut self, cursor: &mut Cursor) -> Result<Option<Record>, RecordError> {
        // The players of a game that was pasted without the credit.
        if !cursor.take_with(is_credit) {
            return Ok(None);
        }
        let mut details = Details::default();
        for _ in 0..MAX_HEADING {
            if !cursor.load_content()? || cursor.is_at_other_record() {
                break;
            }
            let line = plain(cursor.rest());
            let value = line.split_once(':').map_or(&*line, |(_, value)| value).trim();
            if first_square(value).is_some() {
                let record = Transcript::default().read_moves(cursor);
                if cursor.load_ready()?
                    && let Some((black, white)) = players(cursor.rest())
                {
                    (details.black, details.white) = (known(black), known(white));
                    cursor.take();
                }
                return Ok(Some(Record { details, ..record? }));
            }
            details.date =
                details.date.or_else(|| known(value).filter(|it| it.contains(|it: char| it.is_ascii_digit())));
            cursor.take_line()?;
        }
        Err(RecordError::CutShort("the shared game has no moves".into()))
    }
}
