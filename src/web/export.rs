//! A game as a record, for other programs to read.

use std::time::Duration;

use super::sheet::{Reason, Seat, Sheet};
use crate::board::Color;
use crate::records::{Details, Ending, Record, TimeControl, Verdict};

pub(super) fn record(sheet: &Sheet) -> Record {
    let name = |side: Color| match &sheet.seats[side] {
        Seat::Person { name, .. } if !name.is_empty() => Some(name.clone()),
        Seat::Computer { level } => Some(format!("Outflank level {level}")),
        Seat::Person { .. } | Seat::Open => None,
    };
    let time_control = sheet.clock.as_ref().map(|clock| TimeControl {
        main: Duration::from_secs(clock.control().seconds.into()),
        increment: Duration::from_secs(clock.control().increment.into()),
        grace: Duration::ZERO,
    });
    let stated = sheet.ending.map(|end| {
        let ending = match end.reason {
            Reason::Count => Ending::Played,
            Reason::Resignation => Ending::Resigned,
            Reason::Time => Ending::Time,
        };
        Verdict { winner: end.winner, margin: sheet.game.result().map(|count| count.difference().abs()), ending }
    });
    let date = jiff::Timestamp::from_millisecond(sheet.created).ok();
    let date = date.map(|date| date.strftime("%Y.%m.%d_%H:%M:%S.UTC").to_string());
    let (black, white) = (name(Color::Black), name(Color::White));
    Record {
        details: Details { black, white, date, time_control, stated, ..Details::default() },
        ..sheet.game.clone().into()
    }
}
