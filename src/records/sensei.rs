//! The fields that Othello Sensei writes below a transcript, from `Round:` to `Notes:`.

use std::io;

use super::clues::after;
use super::cursor::{Cursor, Shape};
use super::record::known;
use super::{Details, Verdict};
use crate::board::{Discs, Game, Termination};

/// Lines of fields and notes.
const MAX_LINES: usize = 1000;
/// Bytes of notes that are kept.
const MAX_NOTES: usize = 1 << 16;
const FIELDS: [&str; 8] = ["Round", "Black", "White", "Tournament", "Year", "Black disks", "White disks", "Notes"];
const TEXTS: [&str; 8] = ["Tournament", "", "Year", "Black", "White", "", "", ""];

fn value<'a>(line: &'a str, field: &str) -> Option<&'a str> {
    after(line.trim_start(), field)?.trim_start_matches(' ').strip_prefix([':', '：', '=', '\t'])
}

/// Takes the fields at the cursor, if they are there. A value may look like moves, and is not read as any.
pub(super) fn read_fields(cursor: &mut Cursor, details: &mut Details) -> io::Result<()> {
    if !cursor.load_ready()? || value(cursor.rest(), FIELDS[0]).is_none() {
        return Ok(());
    }
    cursor.pass_over();
    let (mut discs, mut notes): ([Option<Discs>; 2], Option<String>) = Default::default();
    for _ in 0..MAX_LINES {
        if !cursor.load_content_if(notes.is_none())? {
            break;
        }
        let line = cursor.rest();
        match (&mut notes, FIELDS.into_iter().find_map(|field| Some((field, value(line, field)?)))) {
            // Files may have been joined end to end.
            (Some(_), _) if line.parse::<Game>().is_ok_and(|game| !game.plies().is_empty()) => break,
            (Some(_), _) if line.starts_with('[') || matches!(cursor.shape(), Some(Shape::Tree | Shape::Record)) => {
                break;
            }
            (Some(notes), _) if notes.len() < MAX_NOTES => notes.extend(["\n", line]),
            (Some(_), _) => {}
            (None, Some(("Notes", text))) => notes = Some(text.to_owned()),
            (None, Some(("Black disks", count))) => discs[0] = count.trim().parse::<u8>().ok().map(Discs::from),
            (None, Some(("White disks", count))) => discs[1] = count.trim().parse::<u8>().ok().map(Discs::from),
            (None, Some((field, text))) => _ = details.set_text(TEXTS, field, text),
            (None, None) => break,
        }
        cursor.take_line()?;
    }
    details.comment = notes.as_deref().and_then(known);
    let counts = discs[0].zip(discs[1]).filter(|(black, white)| black + white == 64);
    details.stated = counts.map(|(black, white)| Verdict::from_lead(black - white, Termination::Finished));
    Ok(())
}
