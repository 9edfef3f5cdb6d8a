//! A game as a record, for other programs to read.

use super::sheet::{Seat, Sheet};
use crate::board::{Color, Termination};
use crate::records::{Details, Format, Record, Verdict};

/// With its line ending.
pub(crate) fn ggf(sheet: &Sheet) -> String {
    Format::Ggf.write(&record(sheet))
}

fn record(sheet: &Sheet) -> Record {
    let name = |side: Color| match &sheet.seats[side] {
        Seat::Person { name, .. } if !name.is_empty() => Some(name.clone()),
        Seat::Computer { level } => Some(format!("Outflank level {level}")),
        Seat::Person { .. } | Seat::Open => None,
    };
    let time_control = sheet.clock.as_ref().map(|clock| clock.control().into());
    let margin = sheet.game.result().map(|count| count.difference().abs());
    let decided = sheet.ending.filter(|end| end.reason != Termination::Cancelled);
    let stated = decided.map(|end| Verdict { winner: end.winner, margin, ending: end.reason });
    let date = jiff::Timestamp::from_millisecond(sheet.created).ok();
    let date = date.map(|date| date.strftime("%Y.%m.%d_%H:%M:%S.UTC").to_string());
    let (black, white) = (name(Color::Black), name(Color::White));
    Record {
        details: Details { black, white, date, time_control, stated, ..Details::default() },
        ..sheet.game.clone().into()
    }
}
