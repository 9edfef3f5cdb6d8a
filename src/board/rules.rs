//! Which moves are legal, and what they flip.

use super::isa::{Isa, Portable};
use super::{Bitboard, Board, Move, Square, stability};

/// A move that the rules do not allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The square already has a disc.
    #[error("{0} is already taken")]
    Taken(Square),
    /// A disc on the square would flip nothing.
    #[error("{0} flips no disc")]
    NoFlips(Square),
    /// Passing is allowed only to a player with no move.
    #[error("a player who has a move may not pass")]
    NeedlessPass,
    /// Neither side has a move.
    #[error("the game is over")]
    GameOver,
}

impl Board {
    /// The squares that the mover may play.
    pub fn legal_moves(self) -> Bitboard {
        Bitboard(Portable.moves(self))
    }

    /// The discs that playing `square` would flip: none if the move is illegal.
    pub fn flips(self, square: Square) -> Bitboard {
        Bitboard(if self.empties().contains(square) { Portable.flips(self, square.index()) } else { 0 })
    }

    /// Plays a move and returns the board as the opponent sees it.
    ///
    /// # Errors
    /// Fails if the rules do not allow the move. A pass is legal only when it is forced.
    pub fn play(self, played: impl Into<Move>) -> Result<Self, IllegalMove> {
        let refusal = match played.into() {
            Move::Pass if self.must_pass() => return Ok(self.swapped()),
            Move::Pass => IllegalMove::NeedlessPass,
            Move::Place(square) => match self.flips(square).0 {
                0 if self.empties().contains(square) => IllegalMove::NoFlips(square),
                0 => IllegalMove::Taken(square),
                flips => return Ok(self.after(square.index(), flips)),
            },
        };
        Err(if self.is_over() { IllegalMove::GameOver } else { refusal })
    }

    /// Each legal square with the board that it leads to.
    pub fn children(self) -> impl Iterator<Item = (Square, Self)> {
        self.legal_moves().map(move |square| (square, self.after(square.index(), Portable.flips(self, square.index()))))
    }

    /// Whether the mover has no move while the opponent has one.
    pub fn must_pass(self) -> bool {
        self.legal_moves().is_empty() && !self.swapped().legal_moves().is_empty()
    }

    /// Whether neither side has a move.
    pub fn is_over(self) -> bool {
        self.legal_moves().is_empty() && self.swapped().legal_moves().is_empty()
    }

    /// Discs of the mover that can never be flipped. A few such discs may be missed, but none is wrongly included.
    pub fn stable_discs(self) -> Bitboard {
        Bitboard(stability::stable(Portable, self))
    }
}
