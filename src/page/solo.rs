//! A game against the computer where there is no server. The browser keeps the sheet, and shows it with each message.

use serde_json::{Value, json};

use super::advice::{self, Help};
use super::refusal::Refusal;
use super::sheet::{Message, Seat, Sheet};
use super::{clock, view};
use crate::board::{ByColor, Color, Termination};
use crate::engine::Engine;
use crate::search::Stop;

pub(super) fn start(color: Color, level: u8) -> Result<Value, Refusal> {
    let (person, computer) = (Seat::Person { name: String::new(), token: String::new() }, Seat::computer(level)?);
    let seats = ByColor::from_fn(|side| if side == color { person.clone() } else { computer.clone() });
    Ok(stored(&Sheet::new(seats, None, clock::now())?, None))
}

pub(super) fn resumed(mut sheet: Sheet) -> Sheet {
    sheet.resume(clock::now());
    sheet
}

/// Carries out the player's message, or else makes the computer's move. A rematch will be called `next_id`.
pub(super) fn turn(
    engine: &mut Engine,
    stop: &Stop,
    mut sheet: Sheet,
    message: Option<Message>,
    next_id: &str,
) -> Result<Value, Refusal> {
    let (side, now, mut next) = (sheet.seat_of("").ok_or(Refusal::Unknown("seat"))?, clock::now(), None);
    match message {
        None => {
            let level = sheet.level_to_move().ok_or(Refusal::Untimely("it is your turn"))?;
            let played = advice::computer_move(engine, sheet.game.position().board(), level, stop);
            sheet.play(side.other(), played, now)?;
        }
        Some(Message::Sit { .. }) => return Ok(json!({ "reply": { "type": "seat", "color": side } })),
        Some(Message::Hint) => return Ok(json!({ "reply": Help::new(&sheet, side, None)?.give(engine, stop) })),
        Some(Message::Advice { square }) => {
            return Ok(json!({ "reply": Help::new(&sheet, side, Some(square))?.give(engine, stop) }));
        }
        Some(Message::Move { square }) => sheet.play(side, square.into(), now)?,
        Some(Message::Resign) => sheet.forfeit(side, Termination::Resignation, now)?,
        Some(Message::Undo) => sheet.undo(side)?,
        Some(Message::Rematch) => next = sheet.ask_rematch(side, next_id, now)?,
        Some(Message::Ping | Message::Cancel | Message::Withdraw) => return Err(Refusal::Unknown("other player")),
    }
    sheet.revision += 1;
    Ok(stored(&sheet, next))
}

fn stored(sheet: &Sheet, next: Option<Sheet>) -> Value {
    json!({ "sheet": sheet, "state": view::of(sheet), "next": next })
}
