//! Both players' clocks as they are stored: in milliseconds of wall time, so that they outlast the server.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::{SystemTime, UNIX_EPOCH};

use super::refusal::Refusal;
use crate::board::{ByColor, Color, GameClock, TimeControl};

const SECONDS: RangeInclusive<u32> = 1..=3 * 3600;
const MAX_INCREMENT: u32 = 180;

/// A moment since 1970, or a length of time.
pub(crate) type Millis = i64;

pub(crate) fn now() -> Millis {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as Millis)
}

/// The seconds that each side starts with, and that each move adds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ClockSetting {
    seconds: u32,
    #[serde(default)]
    increment: u32,
}

impl From<ClockSetting> for TimeControl {
    fn from(ClockSetting { seconds, increment }: ClockSetting) -> Self {
        Self::new(Duration::from_secs(seconds.into()), Duration::from_secs(increment.into()))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct WallClock {
    control: ClockSetting,
    /// What each side had when the turn began.
    left: ByColor<Millis>,
    /// Whose time is running, and since when. Nobody's is before the first move or after the last.
    running: Option<(Color, Millis)>,
}

impl WallClock {
    pub(crate) fn new(control: ClockSetting) -> Result<Self, Refusal> {
        if !SECONDS.contains(&control.seconds) || control.increment > MAX_INCREMENT {
            let (least, most) = SECONDS.into_inner();
            let limits = format!("a clock has {least} to {most} seconds, and adds at most {MAX_INCREMENT} a move");
            return Err(Refusal::Malformed(limits));
        }
        Ok(Self { control, left: ByColor::from_fn(|_| Millis::from(control.seconds) * 1000), running: None })
    }

    pub(crate) fn control(&self) -> ClockSetting {
        self.control
    }

    pub(crate) fn running(&self) -> Option<Color> {
        self.running.map(|(side, _)| side)
    }

    pub(crate) fn left(&self, side: Color, now: Millis) -> Millis {
        let since = self.running.filter(|&(running, _)| running == side).map_or(now, |(_, since)| since);
        (self.left[side] - (now - since).max(0)).max(0)
    }

    pub(crate) fn stop(&mut self, now: Millis) {
        self.left = ByColor::from_fn(|side| self.left(side, now));
        self.running = None;
    }

    /// Ends a turn, and starts the time of `next` unless the game is over.
    pub(crate) fn press(&mut self, next: Option<Color>, now: Millis) {
        if let Some((mover, since)) = self.running {
            let duration = |time: Millis| Duration::from_millis(time.max(0) as u64);
            let mut clock = GameClock { remaining: duration(self.left[mover]), ..GameClock::new(self.control.into()) };
            clock.charge(duration(now - since));
            self.left[mover] = clock.remaining.as_millis() as Millis;
        }
        self.running = next.map(|side| (side, now));
    }

    /// Starts the time of `side`, which has been held.
    pub(crate) fn start(&mut self, side: Color, now: Millis) {
        self.running = Some((side, now));
    }

    /// Charges nobody for the time before `start`, when the server may not have been there to take a move.
    pub(crate) fn forgive_until(&mut self, start: Millis) {
        self.running = self.running.map(|(side, since)| (side, since.max(start)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_mover_is_charged_and_never_for_an_outage() {
        let mut clock = WallClock::new(ClockSetting { seconds: 60, increment: 2 }).unwrap();
        let both = |clock: &WallClock, now| (clock.left(Color::Black, now), clock.left(Color::White, now));
        clock.press(Some(Color::White), 500_000);
        assert_eq!(both(&clock, 510_000), (60_000, 50_000));
        clock.press(Some(Color::Black), 510_000);
        assert_eq!(both(&clock, 511_000), (59_000, 52_000));
        assert_eq!(both(&clock, 900_000), (0, 52_000));
        clock.forgive_until(899_000);
        assert_eq!(both(&clock, 900_000), (59_000, 52_000));
    }
}
