//! A game as anyone with its link may see it: no tokens, and no coaching while two people are playing.

use serde::Serialize;

use super::clock::{self, Millis};
use super::scene::Scene;
use super::sheet::{Ending, Rematch, Seat, Sheet};
use crate::board::{ByColor, Color, Game, Move};

#[derive(Serialize)]
#[serde(tag = "type", rename = "state")]
struct View<'a> {
    created: Millis,
    revision: u64,
    moves: &'a Game,
    /// Who placed each disc of `moves`, which leaves passes out.
    movers: Vec<Color>,
    seats: ByColor<SeatView<'a>>,
    clock: Option<ClockView>,
    ending: Option<Ending>,
    rematch: &'a Option<Rematch>,
    awaited: Option<Color>,
    scene: Scene,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum SeatView<'a> {
    Open,
    Person { name: &'a str },
    Computer { level: u8 },
}

#[derive(Serialize)]
struct ClockView {
    left: ByColor<Millis>,
    running: Option<Color>,
}

/// The game at this moment.
pub(crate) fn of(sheet: &Sheet) -> impl Serialize {
    let (game, now) = (&sheet.game, clock::now());
    View {
        created: sheet.created,
        revision: sheet.revision,
        moves: game,
        movers: game
            .plies()
            .iter()
            .filter(|ply| ply.played != Move::Pass)
            .map(|ply| ply.before.side_to_move())
            .collect(),
        seats: ByColor::from_fn(|side| match &sheet.seats[side] {
            Seat::Open => SeatView::Open,
            Seat::Person { name, .. } => SeatView::Person { name },
            &Seat::Computer { level } => SeatView::Computer { level },
        }),
        clock: sheet
            .clock
            .as_ref()
            .map(|clock| ClockView { left: ByColor::from_fn(|side| clock.left(side, now)), running: clock.running() }),
        ending: sheet.ending,
        rematch: &sheet.rematch,
        awaited: sheet.awaited,
        scene: Scene::new(game.plies(), game.position(), sheet.is_against_computer()),
    }
}

pub(crate) fn render(sheet: &Sheet) -> String {
    serde_json::to_string(&of(sheet)).expect("every key is a string")
}
