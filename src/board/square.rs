//! Squares, moves and colours.

use std::ops::{Index, IndexMut, Neg};

/// One of the 64 squares. They are numbered by rows: a1 is 0, h1 is 7 and h8 is 63.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square with this number, if it is below 64.
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < 64 { Some(Self(index as u8)) } else { None }
    }

    /// The square in this column (0 is a) and row (0 is 1), if both are below 8.
    pub const fn new(column: usize, row: usize) -> Option<Self> {
        if column < 8 && row < 8 { Self::from_index(row * 8 + column) } else { None }
    }

    /// The square of the lowest set bit, which must exist.
    pub(crate) const fn lowest(bits: u64) -> Self {
        Self(bits.trailing_zeros() as u8 & 63)
    }

    /// The square's number, from 0 to 63.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The column, from 0 for a to 7 for h.
    pub const fn column(self) -> usize {
        self.index() % 8
    }

    /// The row, from 0 for row 1 to 7 for row 8.
    pub const fn row(self) -> usize {
        self.index() / 8
    }
}

/// What a player does on their turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// Put a disc on a square.
    Place(Square),
    /// Give up the turn, for want of a legal square.
    Pass,
}

impl Move {
    /// The square played, unless this is a pass.
    pub const fn square(self) -> Option<Square> {
        match self {
            Self::Place(square) => Some(square),
            Self::Pass => None,
        }
    }
}

impl From<Square> for Move {
    fn from(square: Square) -> Self {
        Self::Place(square)
    }
}

/// A side. Black moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Color {
    /// The dark discs, written `X`.
    Black,
    /// The light discs, written `O`.
    White,
}

impl Color {
    pub(crate) const BOTH: [Self; 2] = [Self::Black, Self::White];

    /// The other side.
    pub const fn other(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }

    /// Turns this side's score into Black's, or Black's into this side's.
    pub(crate) fn signed<T: Neg<Output = T>>(self, score: T) -> T {
        if self == Self::Black { score } else { -score }
    }
}

/// One of something for each colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct ByColor<T> {
    pub(crate) black: T,
    pub(crate) white: T,
}

impl<T> ByColor<T> {
    pub(crate) fn from_fn(mut make: impl FnMut(Color) -> T) -> Self {
        Self { black: make(Color::Black), white: make(Color::White) }
    }
}

impl<T> Index<Color> for ByColor<T> {
    type Output = T;

    fn index(&self, side: Color) -> &T {
        if side == Color::Black { &self.black } else { &self.white }
    }
}

impl<T> IndexMut<Color> for ByColor<T> {
    fn index_mut(&mut self, side: Color) -> &mut T {
        if side == Color::Black { &mut self.black } else { &mut self.white }
    }
}
