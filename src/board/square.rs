//! Squares, moves and colours.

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
    /// The other side.
    pub const fn other(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}
