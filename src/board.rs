//! The rules of Othello.
//!
//! A [`Board`] is two bitboards, the mover's discs and the opponent's, and knows no colours. It is copied rather than
//! undone. A [`Position`] adds whose turn it is, and a [`Game`] adds the history.

mod bitboard;
mod clock;
mod game;
pub(crate) mod isa;
mod notation;
mod perft;
mod position;
#[cfg(test)]
pub(crate) mod reference;
mod score;
mod square;
pub(crate) mod stability;
mod termination;

pub(crate) use bitboard::exchange;
pub use bitboard::{Bitboard, Symmetry};
pub(crate) use clock::{GameClock, TimeControl};
pub use game::{Game, Ply};
pub use isa::Tier;
pub use notation::ParseError;
pub(crate) use perft::perft;
pub use position::{Count, Position};
pub use score::{Discs, Score};
pub(crate) use square::ByColor;
pub use square::{Color, Move, Square};
pub(crate) use termination::Termination;

use isa::{Isa, Portable};

/// The discs of a position, as the side to move sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    // The two never overlap.
    pub(crate) mover: u64,
    pub(crate) opponent: u64,
}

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
    /// The standard start, as Black sees it.
    pub const START: Self = Self { mover: 0x0000_0008_1000_0000, opponent: 0x0000_0010_0800_0000 };

    /// A board with these discs, or `None` if a square is in both sets.
    pub fn new(mover: Bitboard, opponent: Bitboard) -> Option<Self> {
        (mover & opponent).is_empty().then_some(Self { mover: mover.0, opponent: opponent.0 })
    }

    /// The discs of the side to move.
    pub fn mover(self) -> Bitboard {
        Bitboard(self.mover)
    }

    /// The discs of the other side.
    pub fn opponent(self) -> Bitboard {
        Bitboard(self.opponent)
    }

    /// The squares with no disc.
    #[inline(always)]
    pub fn empties(self) -> Bitboard {
        Bitboard(!(self.mover | self.opponent))
    }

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

    /// The same discs as the other side sees them.
    #[inline(always)]
    pub fn swapped(self) -> Self {
        Self { mover: self.opponent, opponent: self.mover }
    }

    /// Whether the mover has no move while the opponent has one.
    pub fn must_pass(self) -> bool {
        self.legal_moves().is_empty() && !self.swapped().legal_moves().is_empty()
    }

    /// Whether neither side has a move.
    pub fn is_over(self) -> bool {
        self.legal_moves().is_empty() && self.swapped().legal_moves().is_empty()
    }

    /// The mover's lead if the game ended here, with the empty squares going to the winner.
    #[inline(always)]
    pub fn final_score(self) -> Discs {
        let lead = self.mover.count_ones() as Discs - self.opponent.count_ones() as Discs;
        lead + lead.signum() * self.empties().len() as Discs
    }

    /// Discs of the mover that can never be flipped. A few such discs may be missed, but none is wrongly included.
    pub fn stable_discs(self) -> Bitboard {
        Bitboard(stability::stable(Portable, self))
    }

    /// The board turned or mirrored.
    pub fn transformed(self, symmetry: Symmetry) -> Self {
        Self { mover: symmetry.apply(self.mover()).0, opponent: symmetry.apply(self.opponent()).0 }
    }

    /// The least of the board's eight images, comparing the mover's discs first, and the symmetry that gives it.
    pub fn canonical(self) -> (Self, Symmetry) {
        let images = Symmetry::ALL.map(|symmetry| (self.transformed(symmetry), symmetry));
        images.into_iter().fold(images[0], |least, image| if image.0 < least.0 { image } else { least })
    }

    /// The empty squares beside the opponent's discs, which are or may become the mover's moves.
    #[inline(always)]
    pub(crate) fn frontier(self) -> u64 {
        self.opponent().grown().0 & self.empties().0
    }

    /// The board after a disc on `square` has flipped `flips`, unchecked.
    #[inline(always)]
    pub(crate) fn after(self, square: usize, flips: u64) -> Self {
        Self { mover: self.opponent ^ flips, opponent: self.mover ^ flips ^ (1 << (square & 63)) }
    }
}
