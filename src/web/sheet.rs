//! All that is known of one game, and the referee's rules for changing it. Nothing here waits or does I/O.

use serde::{Deserialize, Serialize, Serializer};

use super::clock::{ClockSetting, Millis, WallClock};
use super::refusal::Refusal;
use crate::board::{ByColor, Color, Game, IllegalMove, Move, Termination};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Seat {
    /// Waiting for whoever was sent the link.
    Open,
    Person {
        name: String,
        token: String,
    },
    Computer {
        level: u8,
    },
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Ending {
    pub(super) winner: Option<Color>,
    #[serde(serialize_with = "reason_name")]
    pub(super) reason: Termination,
}

fn reason_name<S: Serializer>(reason: &Termination, serializer: S) -> Result<S::Ok, S::Error> {
    if *reason == Termination::Finished { "count".serialize(serializer) } else { reason.serialize(serializer) }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Rematch {
    Offered(Color),
    /// The id of the next game.
    Started(String),
}

/// Its JSON is the stored form of a game, under the database's schema version.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Sheet {
    pub(super) created: Millis,
    /// Counts the changes.
    pub(super) revision: u64,
    /// Never left with a pass to be made.
    pub(super) game: Game,
    pub(super) seats: ByColor<Seat>,
    pub(super) clock: Option<WallClock>,
    pub(super) ending: Option<Ending>,
    pub(super) rematch: Option<Rematch>,
}

impl Sheet {
    pub(super) fn new(seats: ByColor<Seat>, control: Option<ClockSetting>, now: Millis) -> Result<Self, Refusal> {
        let clock = control.map(WallClock::new).transpose()?;
        Ok(Self { created: now, revision: 0, game: Game::new(), seats, clock, ending: None, rematch: None })
    }

    /// Readies a stored sheet for a server that has been up since `start`.
    pub(super) fn resume(&mut self, start: Millis) {
        // A transcript leaves passes out.
        self.game.pass_if_forced();
        if let Some(clock) = &mut self.clock {
            clock.forgive_until(start);
        }
    }

    fn find_seat(&self, wanted: impl Fn(&Seat) -> bool) -> Option<Color> {
        Color::BOTH.into_iter().find(|&side| wanted(&self.seats[side]))
    }

    /// The side that `token` may play for.
    pub(super) fn seat_of(&self, token: &str) -> Option<Color> {
        self.find_seat(|seat| matches!(seat, Seat::Person { token: own, .. } if is_same_secret(own, token)))
    }

    fn open_seat(&self) -> Option<Color> {
        self.find_seat(|seat| matches!(seat, Seat::Open))
    }

    pub(super) fn is_against_computer(&self) -> bool {
        self.find_seat(|seat| matches!(seat, Seat::Computer { .. })).is_some()
    }

    /// The side whose move is awaited.
    pub(super) fn turn(&self) -> Option<Color> {
        (self.ending.is_none() && self.open_seat().is_none()).then(|| self.game.position().side_to_move())
    }

    pub(super) fn join(&mut self, person: Seat) -> Result<Color, Refusal> {
        let side = self.open_seat().ok_or(Refusal::Untimely("both seats are taken"))?;
        self.seats[side] = person;
        Ok(side)
    }

    fn require_in_progress(&self) -> Result<Color, Refusal> {
        match self.ending {
            Some(_) => Err(IllegalMove::GameOver.into()),
            None => self.turn().ok_or(Refusal::Untimely("the other player has not joined yet")),
        }
    }

    pub(super) fn require_turn(&self, side: Color) -> Result<(), Refusal> {
        if self.require_in_progress()? == side { Ok(()) } else { Err(Refusal::Untimely("it is not your turn")) }
    }

    pub(super) fn play(&mut self, side: Color, played: Move, now: Millis) -> Result<(), Refusal> {
        self.require_turn(side)?;
        if self.time_left(now) == Some(0) {
            return Err(Refusal::Untimely("your time has run out"));
        }
        self.game.play(played)?;
        self.game.pass_if_forced();
        self.ending = self.game.result().map(|count| Ending { winner: count.winner(), reason: Termination::Finished });
        let next = self.turn();
        if let Some(clock) = &mut self.clock {
            clock.press(next, now);
        }
        Ok(())
    }

    /// Ends the game as a loss for `side`.
    pub(super) fn forfeit(&mut self, side: Color, reason: Termination, now: Millis) -> Result<(), Refusal> {
        self.require_in_progress()?;
        self.ending = Some(Ending { winner: Some(side.other()), reason });
        if let Some(clock) = &mut self.clock {
            clock.stop(now);
        }
        Ok(())
    }

    /// What remains on the clock that is running, if one is.
    pub(super) fn time_left(&self, now: Millis) -> Option<Millis> {
        self.clock.as_ref().and_then(|clock| Some(clock.left(clock.running()?, now)))
    }

    pub(super) fn undo(&mut self, side: Color) -> Result<(), Refusal> {
        if !self.is_against_computer() {
            return Err(Refusal::Forbidden("moves cannot be taken back in a game between two people"));
        }
        if !self.game.take_back(side) {
            return Err(Refusal::Untimely("you have no move to take back"));
        }
        (self.ending, self.rematch) = (None, None);
        Ok(())
    }

    /// Asks for another game. Once both sides want one it is returned, with the colours changed, to be stored as `id`.
    pub(super) fn ask_rematch(&mut self, side: Color, id: &str, now: Millis) -> Result<Option<Self>, Refusal> {
        match self.rematch {
            _ if self.ending.is_none() => return Err(Refusal::Untimely("this game is not over yet")),
            Some(Rematch::Started(_)) => return Err(Refusal::Untimely("the rematch has already begun")),
            Some(Rematch::Offered(by)) if by != side => {}
            _ if self.is_against_computer() => {}
            _ => {
                self.rematch = Some(Rematch::Offered(side));
                return Ok(None);
            }
        }
        self.rematch = Some(Rematch::Started(id.to_owned()));
        let seats = ByColor::from_fn(|side| self.seats[side.other()].clone());
        Self::new(seats, self.clock.as_ref().map(WallClock::control), now).map(Some)
    }
}

/// Takes as long wherever the two differ, so that timing gives nothing away.
fn is_same_secret(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.bytes().zip(b.bytes()).fold(0, |different, (a, b)| different | a ^ b) == 0
}
