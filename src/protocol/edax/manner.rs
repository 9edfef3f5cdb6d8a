//! How the console behaves.

use crate::board::Color;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Manner {
    /// At 0 only results are printed, at 1 the board too, and from 2 every iteration.
    pub(super) verbosity: u8,
    /// The engine moves by itself as White (0), Black (1), both (2) or neither (3).
    pub(super) mode: u8,
    /// Whether a person is typing.
    pub(super) terminal: bool,
    /// Games still to be played one after another, this one included.
    pub(super) repeat: u32,
    /// What follows the last of them.
    pub(super) auto_quit: bool,
    pub(super) auto_start: bool,
    /// Whether the engine changes sides for a game that starts by itself.
    pub(super) auto_swap: bool,
}

/// What follows a game without being asked for.
pub(super) enum Sequel {
    NewGame,
    Quit,
}

impl Manner {
    pub(crate) fn new(quiet: bool, terminal: bool) -> Self {
        Self { verbosity: u8::from(!quiet), mode: 3, terminal, ..Self::default() }
    }

    pub(super) fn plays(self, color: Color) -> bool {
        matches!((self.mode, color), (0, Color::White) | (1, Color::Black) | (2, _))
    }

    /// Counts off a finished game.
    pub(super) fn after_game(&mut self) -> Option<Sequel> {
        self.repeat = self.repeat.saturating_sub(1);
        if self.repeat == 0 && (self.auto_quit || !self.auto_start) {
            return self.auto_quit.then_some(Sequel::Quit);
        }
        self.mode ^= u8::from(self.auto_swap && self.mode < 2);
        Some(Sequel::NewGame)
    }
}
