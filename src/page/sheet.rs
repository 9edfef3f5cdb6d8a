//! All that is known of one game, and the referee's rules for changing it. Nothing here waits or does I/O.

use serde::{Deserialize, Serialize, Serializer};

use super::clock::{ClockSetting, Millis, WallClock};
use super::refusal::Refusal;
use crate::board::{ByColor, Color, Game, IllegalMove, Move, Square, Termination};
use crate::engine::Options;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Seat {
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

impl Seat {
    pub(crate) fn computer(level: u8) -> Result<Self, Refusal> {
        let is_level = (1..=Options::FULL_SKILL).contains(&level);
        let refusal = || Refusal::Malformed(format!("the levels are 1 to {}", Options::FULL_SKILL));
        is_level.then_some(Self::Computer { level }).ok_or_else(refusal)
    }
}

/// What a client says to a game.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Message {
    /// Takes up a seat. The token travels here rather than in the address, which proxies log.
    Sit {
        token: String,
    },
    /// Shows that both ends are still there.
    Ping,
    Move {
        #[serde(rename = "move")]
        square: Square,
    },
    Resign,
    Cancel,
    Rematch,
    /// Takes back the offer of a rematch.
    Withdraw,
    Undo,
    Hint,
    /// Asks the coach about a move, without playing it.
    Advice {
        #[serde(rename = "move")]
        square: Square,
    },
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Ending {
    pub(crate) winner: Option<Color>,
    #[serde(serialize_with = "reason_name")]
    pub(crate) reason: Termination,
}

fn reason_name<S: Serializer>(reason: &Termination, serializer: S) -> Result<S::Ok, S::Error> {
    if *reason == Termination::Finished { "count".serialize(serializer) } else { reason.serialize(serializer) }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Rematch {
    Offered(Color),
    /// The id of the next game.
    Started(String),
}

/// Its JSON is the stored form of a game, under the database's schema version.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Sheet {
    pub(crate) created: Millis,
    /// Counts the changes.
    pub(crate) revision: u64,
    /// Never left with a pass to be made.
    pub(crate) game: Game,
    pub(crate) seats: ByColor<Seat>,
    pub(crate) clock: Option<WallClock>,
    pub(crate) ending: Option<Ending>,
    pub(crate) rematch: Option<Rematch>,
    /// Whoever offered this game as a rematch, and has not come to it yet. No clock runs until then.
    #[serde(default)]
    pub(crate) awaited: Option<Color>,
}

impl Sheet {
    pub(crate) fn new(seats: ByColor<Seat>, control: Option<ClockSetting>, now: Millis) -> Result<Self, Refusal> {
        let clock = control.map(WallClock::new).transpose()?;
        let game = Game::new();
        Ok(Self { created: now, revision: 0, game, seats, clock, ending: None, rematch: None, awaited: None })
    }

    /// Readies a stored sheet for a server that has been up since `start`.
    pub(crate) fn resume(&mut self, start: Millis) {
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
    pub(crate) fn seat_of(&self, token: &str) -> Option<Color> {
        self.find_seat(|seat| matches!(seat, Seat::Person { token: own, .. } if is_same_secret(own, token)))
    }

    fn open_seat(&self) -> Option<Color> {
        self.find_seat(|seat| matches!(seat, Seat::Open))
    }

    pub(crate) fn is_against_computer(&self) -> bool {
        self.find_seat(|seat| matches!(seat, Seat::Computer { .. })).is_some()
    }

    /// The side whose move is awaited.
    pub(crate) fn turn(&self) -> Option<Color> {
        (self.ending.is_none() && self.open_seat().is_none()).then(|| self.game.position().side_to_move())
    }

    pub(crate) fn join(&mut self, person: Seat) -> Result<Color, Refusal> {
        let side = self.open_seat().ok_or(Refusal::Untimely("both seats are taken"))?;
        if self.ending.is_some() {
            return Err(Refusal::Untimely("this game has been cancelled"));
        }
        self.seats[side] = person;
        Ok(side)
    }

    /// The player of `side` has come to the game.
    pub(crate) fn arrive(&mut self, side: Color, now: Millis) {
        let is_due = self.awaited.take_if(|&mut awaited| awaited == side).is_some() && !self.game.plies().is_empty();
        if let Some((turn, clock)) = self.turn().filter(|_| is_due).zip(self.clock.as_mut()) {
            clock.start(turn, now);
        }
    }

    /// The level of the computer, if it is to move.
    pub(crate) fn level_to_move(&self) -> Option<u8> {
        if let Seat::Computer { level } = self.seats[self.turn()?] { Some(level) } else { None }
    }

    fn require_in_progress(&self) -> Result<Color, Refusal> {
        match self.ending {
            Some(_) => Err(IllegalMove::GameOver.into()),
            None => self.turn().ok_or(Refusal::Untimely("the other player has not joined yet")),
        }
    }

    pub(crate) fn require_turn(&self, side: Color) -> Result<(), Refusal> {
        if self.require_in_progress()? == side { Ok(()) } else { Err(Refusal::Untimely("it is not your turn")) }
    }

    pub(crate) fn play(&mut self, side: Color, played: Move, now: Millis) -> Result<(), Refusal> {
        self.require_turn(side)?;
        if self.time_left(now) == Some(0) {
            return Err(Refusal::Untimely("your time has run out"));
        }
        self.game.play(played)?;
        self.game.pass_if_forced();
        self.ending = self.game.result().map(|count| Ending { winner: count.winner(), reason: Termination::Finished });
        let next = self.turn().filter(|_| self.awaited.is_none());
        if let Some(clock) = &mut self.clock {
            clock.press(next, now);
        }
        Ok(())
    }

    /// Ends the game as a loss for `side`.
    pub(crate) fn forfeit(&mut self, side: Color, reason: Termination, now: Millis) -> Result<(), Refusal> {
        self.require_in_progress()?;
        self.end(Ending { winner: Some(side.other()), reason }, now);
        Ok(())
    }

    /// Calls the game off, which is allowed until both have moved, and when the other player has gone.
    pub(crate) fn cancel(&mut self, is_deserted: bool, now: Millis) -> Result<(), Refusal> {
        match self.ending {
            Some(_) => return Err(IllegalMove::GameOver.into()),
            None if self.game.squares().count() < 2 || is_deserted => {}
            None => return Err(Refusal::Untimely("both have moved, and the other player is still there")),
        }
        self.end(Ending { winner: None, reason: Termination::Cancelled }, now);
        Ok(())
    }

    fn end(&mut self, ending: Ending, now: Millis) {
        (self.ending, self.awaited) = (Some(ending), None);
        if let Some(clock) = &mut self.clock {
            clock.stop(now);
        }
    }

    /// What remains on the clock that is running, if one is.
    pub(crate) fn time_left(&self, now: Millis) -> Option<Millis> {
        self.clock.as_ref().and_then(|clock| Some(clock.left(clock.running()?, now)))
    }

    pub(crate) fn undo(&mut self, side: Color) -> Result<(), Refusal> {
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
    pub(crate) fn ask_rematch(&mut self, side: Color, id: &str, now: Millis) -> Result<Option<Self>, Refusal> {
        match self.rematch {
            _ if self.ending.is_none() => return Err(Refusal::Untimely("this game is not over yet")),
            _ if self.open_seat().is_some() => return Err(Refusal::Untimely("nobody joined this game")),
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
        let next = Self::new(seats, self.clock.as_ref().map(WallClock::control), now)?;
        // Whoever offered now has the colour that `side` had.
        Ok(Some(Self { awaited: next.clock.is_some().then_some(side), ..next }))
    }

    pub(crate) fn withdraw_rematch(&mut self, side: Color) -> Result<(), Refusal> {
        let offer = self.rematch.take_if(|rematch| matches!(*rematch, Rematch::Offered(by) if by == side));
        offer.map(drop).ok_or(Refusal::Untimely("you have no offer to withdraw"))
    }
}

/// Takes as long wherever the two differ, so that timing gives nothing away.
fn is_same_secret(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.bytes().zip(b.bytes()).fold(0, |different, (a, b)| different | a ^ b) == 0
}
