//! Both sides' clocks. They run on by themselves between the readings that a client gives.

use std::time::Duration;

use crate::board::Color;
use crate::records;
use crate::search::Clock;

/// What a client is taken to charge for each move beyond the search: pipes, and waking two processes.
const OVERHEAD: Duration = Duration::from_millis(5);
/// A time for each move is left unused by a fifth, up to this much, so that the reply arrives within it.
const MAX_MARGIN: Duration = Duration::from_millis(60);
const SECOND: Duration = Duration::from_secs(1);

/// How a game is timed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TimeControl {
    #[default]
    Untimed,
    /// This long for each move.
    PerMove(Duration),
    /// `main` for the game, and `increment` more after each move. Sudden death has none.
    Game { main: Duration, increment: Duration },
    /// `main` again after every `moves` moves, on top of what is left.
    Sessions { main: Duration, moves: u32, increment: Duration },
    /// `main`, and then `period` for every `moves` moves, with nothing carried over.
    Overtime { main: Duration, period: Duration, moves: u32 },
}

impl From<records::TimeControl> for TimeControl {
    /// Grace time is left unused: a player who needs it can no longer win.
    fn from(records::TimeControl { main, increment, .. }: records::TimeControl) -> Self {
        match (main.is_zero(), increment.is_zero()) {
            (true, true) => Self::Untimed,
            (true, false) => Self::PerMove(increment),
            (false, _) => Self::Game { main, increment },
        }
    }
}

/// What the time control gives one search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Allowance {
    Free,
    Time(Duration),
    Clock(Clock),
}

#[derive(Clone, Copy, Debug, Default)]
struct Side {
    remaining: Duration,
    /// Moves left in the session or period, when one is running.
    moves_to_go: Option<u32>,
    /// The part of `remaining` that the client's last reading did not confirm.
    doubt: Duration,
    used: Duration,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Clocks {
    control: TimeControl,
    sides: [Side; 2],
}

impl Clocks {
    /// Changes the time control and fills both clocks.
    pub(crate) fn set_control(&mut self, control: TimeControl) {
        self.control = control;
        self.reset();
    }

    /// Fills both clocks.
    pub(super) fn reset(&mut self) {
        let (remaining, moves_to_go) = match self.control {
            TimeControl::Untimed | TimeControl::PerMove(_) => (Duration::ZERO, None),
            TimeControl::Game { main, .. } | TimeControl::Overtime { main, .. } => (main, None),
            TimeControl::Sessions { main, moves, .. } => (main, Some(moves)),
        };
        self.sides = [Side { remaining, moves_to_go, ..Side::default() }; 2];
    }

    /// Takes a client's reading of a clock. In an untimed game it starts sudden death.
    pub(crate) fn set_remaining(&mut self, color: Color, remaining: Duration) {
        if self.control == TimeControl::Untimed {
            self.set_control(TimeControl::Game { main: remaining, increment: Duration::ZERO });
        }
        let side = &mut self.sides[color as usize];
        (side.remaining, side.doubt) = (remaining, Duration::ZERO);
    }

    /// Takes a reading that was rounded to whole seconds, either way, with the moves left in the period if one is
    /// running. Our own count supplies the fraction: without it the last second of a game could not be used.
    pub(crate) fn set_rounded(&mut self, color: Color, reading: Duration, moves_to_go: Option<u32>) {
        let counted = self.sides[color as usize].remaining;
        let agrees =
            self.control != TimeControl::Untimed && reading.subsec_nanos() == 0 && counted.abs_diff(reading) < SECOND;
        self.set_remaining(color, if agrees { counted } else { reading });
        let side = &mut self.sides[color as usize];
        (side.moves_to_go, side.doubt) = (moves_to_go, side.remaining.saturating_sub(reading));
    }

    /// Charges a side for one move.
    pub(super) fn charge(&mut self, color: Color, time: Duration) {
        let side = &mut self.sides[color as usize];
        side.used = side.used.saturating_add(time);
        side.remaining = side.remaining.saturating_sub(time);
        side.moves_to_go = side.moves_to_go.map(|moves| moves.saturating_sub(1));
        match self.control {
            TimeControl::Untimed | TimeControl::PerMove(_) => {}
            TimeControl::Game { increment, .. } => side.remaining += increment,
            TimeControl::Sessions { main, moves, increment } => {
                side.remaining += increment;
                if side.moves_to_go == Some(0) {
                    (side.remaining, side.moves_to_go) = (side.remaining + main, Some(moves));
                }
            }
            TimeControl::Overtime { period, moves, .. } => {
                if side.moves_to_go == Some(0) {
                    (side.remaining, side.moves_to_go) = (period, Some(moves));
                }
            }
        }
    }

    /// Charges a side for one of our own searches.
    pub(super) fn spend(&mut self, color: Color, time: Duration) {
        self.charge(color, time + OVERHEAD);
    }

    /// All that a side has been charged in this game.
    pub(crate) fn used(&self, color: Color) -> Duration {
        self.sides[color as usize].used
    }

    pub(super) fn for_hint(&self) -> Allowance {
        match self.control {
            TimeControl::PerMove(time) => Allowance::Time(time - (time / 5).min(MAX_MARGIN)),
            _ => Allowance::Free,
        }
    }

    pub(super) fn for_move(&self, color: Color) -> Allowance {
        let side = self.sides[color as usize];
        let remaining = side.remaining.saturating_sub(side.doubt / 2);
        let clock = Clock { remaining, moves_to_go: side.moves_to_go.filter(|&moves| moves > 0), ..Clock::default() };
        Allowance::Clock(match self.control {
            TimeControl::Untimed | TimeControl::PerMove(_) => return self.for_hint(),
            TimeControl::Game { increment, .. } | TimeControl::Sessions { increment, .. } => {
                Clock { increment, ..clock }
            }
            TimeControl::Overtime { .. } if clock.moves_to_go.is_some() => clock,
            TimeControl::Overtime { period, moves, .. } => Clock { overtime: period / moves.max(1), ..clock },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Color::{Black, White};

    fn clocks(control: TimeControl) -> Clocks {
        let mut clocks = Clocks::default();
        clocks.set_control(control);
        clocks
    }

    fn reading(clocks: &Clocks, color: Color) -> (u128, Option<u32>, u128) {
        let Allowance::Clock(clock) = clocks.for_move(color) else { panic!("no clock runs") };
        (clock.remaining.as_millis(), clock.moves_to_go, clock.overtime.as_millis())
    }

    #[test]
    fn increments_and_sessions_add_time() {
        let mut clocks = clocks(TimeControl::Sessions { main: SECOND * 10, moves: 2, increment: SECOND });
        clocks.charge(Black, SECOND * 3);
        assert_eq!(reading(&clocks, Black), (8000, Some(1), 0));
        clocks.charge(Black, SECOND * 3);
        assert_eq!(reading(&clocks, Black), (16000, Some(2), 0));
        assert_eq!(reading(&clocks, White), (10000, Some(2), 0));
    }

    #[test]
    fn overtime_follows_the_main_time_and_carries_nothing_over() {
        let mut clocks = clocks(TimeControl::Overtime { main: SECOND * 5, period: SECOND * 30, moves: 10 });
        assert_eq!(reading(&clocks, Black), (5000, None, 3000));
        clocks.set_rounded(Black, SECOND * 12, Some(1));
        assert_eq!(reading(&clocks, Black), (12000, Some(1), 0));
        clocks.charge(Black, SECOND);
        assert_eq!(reading(&clocks, Black), (30000, Some(10), 0));
    }

    #[test]
    fn a_rounded_reading_keeps_half_of_the_fraction_and_never_adds_to_our_count() {
        let mut clocks = clocks(TimeControl::Game { main: SECOND * 2, increment: Duration::ZERO });
        clocks.charge(Black, Duration::from_millis(1200));
        for (seconds, expected) in [(0, 400), (1, 800), (5, 5000), (0, 0)] {
            clocks.set_rounded(Black, SECOND * seconds, None);
            assert_eq!(reading(&clocks, Black).0, expected);
        }
    }

    #[test]
    fn a_time_for_each_move_keeps_a_margin() {
        assert_eq!(clocks(TimeControl::PerMove(SECOND)).for_move(Black), Allowance::Time(Duration::from_millis(940)));
    }
}
