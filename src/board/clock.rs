//! Time controls, and a player's clock under one. Nothing here reads the time: the caller says how long a move took.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// How a game is timed. Its JSON is part of a match's stored form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TimeControl {
    #[default]
    Untimed,
    /// This long for each move, with nothing carried over.
    PerMove(Duration),
    /// `main` for the game, and `increment` more after each move. Sudden death has none.
    #[serde(rename = "clock")]
    Game { main: Duration, increment: Duration },
    /// `main` again after every `moves` moves, on top of what is left.
    Sessions { main: Duration, moves: u32, increment: Duration },
    /// `main`, and then `period` for every `moves` moves, with nothing carried over.
    Overtime { main: Duration, period: Duration, moves: u32 },
}

impl TimeControl {
    /// The control that a record gives as two times. Without main time, the increment is the time for each move.
    pub(crate) fn new(main: Duration, increment: Duration) -> Self {
        match (main.is_zero(), increment.is_zero()) {
            (true, true) => Self::Untimed,
            (true, false) => Self::PerMove(increment),
            (false, _) => Self::Game { main, increment },
        }
    }

    /// The main time and the increment, as [`Self::new`] takes them.
    pub(crate) fn times(self) -> (Duration, Duration) {
        match self {
            Self::Untimed => (Duration::ZERO, Duration::ZERO),
            Self::PerMove(time) => (Duration::ZERO, time),
            Self::Game { main, increment } | Self::Sessions { main, increment, .. } => (main, increment),
            Self::Overtime { main, .. } => (main, Duration::ZERO),
        }
    }
}

/// One player's clock.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GameClock {
    pub(crate) control: TimeControl,
    pub(crate) remaining: Duration,
    /// Moves left in the session or period, when one is running.
    pub(crate) moves_to_go: Option<u32>,
}

impl GameClock {
    /// The clock at the start of a game.
    pub(crate) fn new(control: TimeControl) -> Self {
        let (remaining, moves_to_go) = match control {
            TimeControl::PerMove(time) => (time, None),
            TimeControl::Sessions { main, moves, .. } => (main, Some(moves)),
            _ => (control.times().0, None),
        };
        Self { control, remaining, moves_to_go }
    }

    /// Takes off the time of one move, and adds what the move earns.
    pub(crate) fn charge(&mut self, time: Duration) {
        let left = self.remaining.saturating_sub(time);
        let moves_to_go = self.moves_to_go.map(|moves| moves.saturating_sub(1));
        (self.remaining, self.moves_to_go) = match (self.control, moves_to_go) {
            (TimeControl::PerMove(_), _) => return,
            (TimeControl::Sessions { main, moves, increment }, Some(0)) => (left + increment + main, Some(moves)),
            (TimeControl::Overtime { period, moves, .. }, Some(0)) => (period, Some(moves)),
            _ => (left + self.control.times().1, moves_to_go),
        };
    }
}
