//! The two bitboards of a position, and what can be told from them without generating moves.

use super::{Bitboard, Discs, Symmetry};

/// The discs of a position, as the side to move sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    // The two never overlap.
    pub(crate) mover: u64,
    pub(crate) opponent: u64,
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

    /// The same discs as the other side sees them.
    #[inline(always)]
    pub fn swapped(self) -> Self {
        Self { mover: self.opponent, opponent: self.mover }
    }

    /// The mover's lead if the game ended here, with the empty squares going to the winner.
    #[inline(always)]
    pub fn final_score(self) -> Discs {
        let lead = self.mover.count_ones() as Discs - self.opponent.count_ones() as Discs;
        lead + lead.signum() * self.empties().len() as Discs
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
