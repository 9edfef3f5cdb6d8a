//! What the engine knows of both clocks. They run on by themselves between the readings that a client gives.

use std::time::Duration;

use crate::board::{ByColor, Color, GameClock, TimeControl};
use crate::search::Clock;

/// What a client is taken to charge for each move beyond the search: pipes, and waking two processes.
const OVERHEAD: Duration = Duration::from_millis(5);
/// A time for each move is left unused by a fifth, up to this much, so that the reply arrives within it.
const MAX_MARGIN: Duration = Duration::from_millis(60);
const SECOND: Duration = Duration::from_secs(1);

/// What the time control gives one search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Allowance {
    Free,
    Time(Duration),
    Clock(Clock),
}

#[derive(Clone, Copy, Debug, Default)]
struct Side {
    clock: GameClock,
    /// The part of the clock's time that the client's last reading did not confirm.
    doubt: Duration,
    used: Duration,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Clocks {
    sides: ByColor<Side>,
}

impl Clocks {
    /// Changes the time control and fills both clocks.
    pub(crate) fn set_control(&mut self, control: TimeControl) {
        self.set_controls(ByColor::from_fn(|_| control));
    }

    /// The same, with a time control for each side.
    pub(super) fn set_controls(&mut self, controls: ByColor<TimeControl>) {
        self.sides = ByColor::from_fn(|side| Side { clock: GameClock::new(controls[side]), ..Side::default() });
    }

    /// Fills both clocks.
    pub(super) fn reset(&mut self) {
        self.set_controls(ByColor::from_fn(|side| self.control(side)));
    }

    fn control(&self, color: Color) -> TimeControl {
        self.sides[color].clock.control
    }

    /// Takes a client's reading of a clock. In an untimed game it starts sudden death.
    pub(crate) fn set_remaining(&mut self, color: Color, remaining: Duration) {
        if self.control(color) == TimeControl::Untimed {
            self.set_control(TimeControl::Game { main: remaining, increment: Duration::ZERO });
        }
        let side = &mut self.sides[color];
        (side.clock.remaining, side.doubt) = (remaining, Duration::ZERO);
    }

    /// Takes a reading that was rounded to whole seconds, either way, with the moves left in the period if one is
    /// running. Our own count supplies the fraction: without it the last second of a game could not be used.
    pub(crate) fn set_rounded(&mut self, color: Color, reading: Duration, moves_to_go: Option<u32>) {
        let GameClock { control, remaining: counted, .. } = self.sides[color].clock;
        let agrees =
            control != TimeControl::Untimed && reading.subsec_nanos() == 0 && counted.abs_diff(reading) < SECOND;
        self.set_remaining(color, if agrees { counted } else { reading });
        let side = &mut self.sides[color];
        (side.clock.moves_to_go, side.doubt) = (moves_to_go, side.clock.remaining.saturating_sub(reading));
    }

    /// Charges a side for one move.
    pub(super) fn charge(&mut self, color: Color, time: Duration) {
        let side = &mut self.sides[color];
        side.used = side.used.saturating_add(time);
        side.clock.charge(time);
    }

    /// Charges a side for one of our own searches.
    pub(super) fn spend(&mut self, color: Color, time: Duration) {
        self.charge(color, time + OVERHEAD);
    }

    /// All that a side has been charged in this game.
    pub(crate) fn used(&self, color: Color) -> Duration {
        self.sides[color].used
    }

    pub(super) fn for_hint(&self, color: Color) -> Allowance {
        match self.control(color) {
            TimeControl::PerMove(time) => Allowance::Time(time - (time / 5).min(MAX_MARGIN)),
            _ => Allowance::Free,
        }
    }

    pub(super) fn for_move(&self, color: Color) -> Allowance {
        let Side { clock, doubt, .. } = self.sides[color];
        let remaining = clock.remaining.saturating_sub(doubt / 2);
        let clock = Clock { remaining, moves_to_go: clock.moves_to_go.filter(|&moves| moves > 0), ..Clock::default() };
        Allowance::Clock(match self.control(color) {
            TimeControl::Untimed | TimeControl::PerMove(_) => return self.for_hint(color),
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
