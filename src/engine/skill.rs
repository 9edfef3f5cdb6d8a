//! Weaker play.

use super::Engine;
use crate::board::Board;
use crate::search::{Limits, Report, Stop};

impl Engine {
    /// Picks a move at a skill below the full one.
    pub(super) fn choose_at_skill(&mut self, board: Board, limits: &Limits, stop: &Stop) -> Report {
        self.search_with(board, &Limits { depth: Some(self.options.skill.into()), ..limits.clone() }, stop, |_| {})
    }
}
