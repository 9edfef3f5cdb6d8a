//! The unit of a proof: is this position's score above this bound?

use serde::{Deserialize, Serialize};

use crate::board::{Board, Discs, Move, Position};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Question {
    pub(crate) position: Position,
    /// It is odd, so no final score equals it.
    pub(crate) above: Discs,
}

impl Question {
    /// The same for every mirror image.
    pub(super) fn key(self) -> (Board, Discs) {
        (key(self.position), self.above)
    }

    /// The question after a legal move. If its answer is no, this one's is yes.
    pub(super) fn after(self, played: Move) -> Option<Self> {
        Some(Self { position: self.position.play(played).ok()?, above: -self.above })
    }

    pub(super) fn children(self) -> impl Iterator<Item = Self> {
        children(self.position).map(move |(_, position)| Self { position, above: -self.above })
    }
}

pub(super) fn key(position: Position) -> Board {
    position.board().canonical().0
}

/// Each legal move, which may be a pass, and where it leads.
pub(super) fn children(position: Position) -> impl Iterator<Item = (Move, Position)> {
    let moves = position.board().legal_moves().map(Move::Place).chain([Move::Pass]);
    moves.filter_map(move |played| Some((played, position.play(played).ok()?)))
}
