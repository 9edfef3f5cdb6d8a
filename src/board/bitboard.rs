//! Sets of squares, and the board's eight symmetries.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::{Move, Square};

const COLUMN_A: u64 = 0x0101_0101_0101_0101;

/// A set of squares: bit 0 is a1 and bit 63 is h8. It iterates in that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// The four corners.
    pub const CORNERS: Self = Self(0x8100_0000_0000_0081);
    /// The squares on the rim.
    pub(crate) const EDGES: Self = Self(0xff81_8181_8181_81ff);
    /// The squares diagonally beside the corners.
    pub(crate) const X_SQUARES: Self = Self(0x0042_0000_0000_4200);

    /// Whether `square` is in the set.
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    /// The set with `square` added.
    pub const fn with(self, square: Square) -> Self {
        Self(self.0 | 1 << square.index())
    }

    /// The number of squares.
    #[inline(always)]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set has no square.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The set and every square that touches it, diagonals included.
    #[inline(always)]
    pub(crate) const fn grown(self) -> Self {
        let wide = self.0 | (self.0 << 1 & 0xfefe_fefe_fefe_fefe) | (self.0 >> 1 & 0x7f7f_7f7f_7f7f_7f7f);
        Self(wide | wide << 8 | wide >> 8)
    }
}

impl Iterator for Bitboard {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if self.0 == 0 {
            return None;
        }
        let square = Square::lowest(self.0);
        self.0 &= self.0 - 1;
        Some(square)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (Self::len(*self), Some(Self::len(*self)))
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<T: IntoIterator<Item = Square>>(squares: T) -> Self {
        squares.into_iter().fold(Self(0), Self::with)
    }
}

macro_rules! set_operator {
    ($operator:ident, $method:ident) => {
        impl $operator for Bitboard {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    };
}
set_operator!(BitAnd, bitand);
set_operator!(BitOr, bitor);
set_operator!(BitXor, bitxor);

impl Not for Bitboard {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// One of the eight ways to turn or mirror the board.
// Bit 0 mirrors the columns, bit 1 mirrors the rows, and then bit 2 exchanges rows with columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry(u8);

impl Symmetry {
    /// All eight, starting with the one that changes nothing.
    pub const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// The image of a set of squares.
    pub const fn apply(self, squares: Bitboard) -> Bitboard {
        let mut bits = squares.0;
        if self.0 & 1 != 0 {
            bits = bits.reverse_bits().swap_bytes();
        }
        if self.0 & 2 != 0 {
            bits = bits.swap_bytes();
        }
        if self.0 & 4 != 0 {
            bits = exchange(bits, 0x00aa_00aa_00aa_00aa, 7);
            bits = exchange(bits, 0x0000_cccc_0000_cccc, 14);
            bits = exchange(bits, 0x0000_0000_f0f0_f0f0, 28);
        }
        Bitboard(bits)
    }

    /// The image of a square.
    pub const fn square(self, square: Square) -> Square {
        Square::lowest(self.apply(Bitboard(1 << square.index())).0)
    }

    /// The image of a move.
    pub fn of_move(self, played: Move) -> Move {
        played.square().map_or(Move::Pass, |square| self.square(square).into())
    }

    /// The symmetry that undoes this one.
    pub const fn inverse(self) -> Self {
        match self.0 {
            5 => Self(6),
            6 => Self(5),
            _ => self,
        }
    }
}

/// Column a as a byte, row 1 in bit 0.
#[inline(always)]
pub(super) fn gather_column(bits: u64) -> u8 {
    ((bits & COLUMN_A).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// The first and the last row, and the first and the last column.
#[inline(always)]
pub(crate) fn edges(bits: u64) -> [u8; 4] {
    [bits as u8, (bits >> 56) as u8, gather_column(bits), gather_column(bits >> 7)]
}

/// The reverse of [`gather_column`].
#[inline(always)]
pub(super) fn scatter_column(byte: u8) -> u64 {
    // Bit 7 goes separately, since its copies would carry into those of bit 0.
    u64::from(byte & 0x7f).wrapping_mul(0x0002_0408_1020_4081) & COLUMN_A | u64::from(byte & 0x80) << 49
}

/// Exchanges the bits in `mask` with those `distance` above them.
#[inline(always)]
pub(crate) const fn exchange(bits: u64, mask: u64, distance: u32) -> u64 {
    let different = (bits ^ bits >> distance) & mask;
    bits ^ different ^ different << distance
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_symmetries_are_distinct_and_their_inverses_undo_them() {
        let b1 = Square::new(1, 0).unwrap();
        let images: Bitboard = Symmetry::ALL.iter().map(|symmetry| symmetry.square(b1)).collect();
        assert_eq!(images, Bitboard(0x4281_0000_0000_8142));
        for symmetry in Symmetry::ALL {
            for square in Bitboard(!0) {
                assert_eq!(symmetry.inverse().square(symmetry.square(square)), square);
            }
        }
    }

    #[test]
    fn columns_go_to_bytes_and_back() {
        for byte in 0..=255 {
            assert_eq!(gather_column(scatter_column(byte)), byte);
            assert_eq!(scatter_column(byte) & !COLUMN_A, 0);
        }
    }
}
