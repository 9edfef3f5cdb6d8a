//! The patterns, and the index of what each one holds.
//!
//! An index is a number in balanced ternary, with a digit for each square: 1 for the mover, -1 for the opponent, 0 for
//! none. It is therefore a sum over the discs, which a table gives a row at a time, and changing sides negates it.
//!
//! What a move is worth depends on how many lines it flips, which no small group of squares can tell. So a *move pattern*
//! also shows the mover's *one-way* moves: those that flip in a single direction, as most quiet moves do. Its index is in
//! base four, with 2 for such a move.

use crate::board::{Bitboard, Board, Symmetry};

/// A group of squares. Its images under the board's symmetries are patterns that share their weights.
pub(crate) struct Shape {
    /// Lowest digit first.
    pub(crate) squares: &'static [u8],
    /// How many different sets of squares its images are.
    images: usize,
}

impl Shape {
    /// The number of ways to fill the squares with discs.
    pub(crate) const fn size(&self) -> usize {
        3usize.pow(self.squares.len() as u32)
    }
}

pub(crate) const SHAPES: [Shape; 13] = [
    // An edge with its two X squares.
    Shape { squares: &[9, 0, 1, 2, 3, 4, 5, 6, 7, 14], images: 4 },
    // The triangle at a corner.
    Shape { squares: &[0, 1, 8, 9, 2, 16, 10, 17, 3, 24], images: 4 },
    // Three by three at a corner.
    Shape { squares: &[0, 1, 8, 9, 2, 16, 10, 17, 18], images: 4 },
    // Rows 2, 3 and 4.
    Shape { squares: &[8, 9, 10, 11, 12, 13, 14, 15], images: 4 },
    Shape { squares: &[16, 17, 18, 19, 20, 21, 22, 23], images: 4 },
    Shape { squares: &[24, 25, 26, 27, 28, 29, 30, 31], images: 4 },
    // Diagonals of eight to five squares.
    Shape { squares: &[0, 9, 18, 27, 36, 45, 54, 63], images: 2 },
    Shape { squares: &[1, 10, 19, 28, 37, 46, 55], images: 4 },
    Shape { squares: &[2, 11, 20, 29, 38, 47], images: 4 },
    Shape { squares: &[3, 12, 21, 30, 39], images: 4 },
    // Two by five at a corner.
    Shape { squares: &[0, 8, 1, 9, 2, 10, 3, 11, 4, 12], images: 8 },
    // Two by four inside the middle of an edge, and the two edge squares that it borders most.
    Shape { squares: &[10, 11, 12, 13, 18, 19, 20, 21, 3, 4], images: 4 },
    // Three by three from an X square to the centre.
    Shape { squares: &[9, 10, 17, 18, 11, 25, 19, 26, 27], images: 4 },
];
/// The shapes that every [`Stage`](super::Stage) reads come first. The rest lie inland, where little changes late on.
pub(crate) const COMMON_SHAPES: usize = 11;

/// An edge, and two by four at its middle.
pub(super) const MOVE_SHAPES: [Shape; 2] = [
    Shape { squares: &[0, 1, 2, 3, 4, 5, 6, 7], images: 4 },
    Shape { squares: &[2, 3, 4, 5, 10, 11, 12, 13], images: 4 },
];

pub(crate) const PATTERNS: usize = 54;
pub(super) const MOVE_PATTERNS: usize = 8;
/// Room for the patterns in whole vectors. The move patterns come last.
const LANES: usize = 64;
const FIRST_MOVE_LANE: usize = LANES - MOVE_PATTERNS;

pub(super) const fn image(square: u8, symmetry: Symmetry) -> usize {
    symmetry.apply(Bitboard(1 << square)).0.trailing_zeros() as usize
}

pub(super) const fn covered(shape: &Shape, symmetry: Symmetry) -> u64 {
    let (mut digit, mut squares) = (0, 0);
    while digit < shape.squares.len() {
        squares |= 1 << image(shape.squares[digit], symmetry);
        digit += 1;
    }
    squares
}

/// Each pattern's shape, and the symmetry that puts it in place.
pub(super) const PLACES: [(usize, Symmetry); PATTERNS] = places(&SHAPES);
pub(super) const MOVE_PLACES: [(usize, Symmetry); MOVE_PATTERNS] = places(&MOVE_SHAPES);

const fn places<const COUNT: usize>(shapes: &[Shape]) -> [(usize, Symmetry); COUNT] {
    let mut places = [(0, Symmetry::ALL[0]); COUNT];
    let (mut shape, mut count) = (0, 0);
    while shape < shapes.len() {
        let (first, mut turn) = (count, 0);
        while turn < 8 {
            let (squares, mut earlier) = (covered(&shapes[shape], Symmetry::ALL[turn]), first);
            while earlier < count && covered(&shapes[shape], places[earlier].1) != squares {
                earlier += 1;
            }
            if earlier == count {
                places[count] = (shape, Symmetry::ALL[turn]);
                count += 1;
            }
            turn += 1;
        }
        assert!(count - first == shapes[shape].images);
        shape += 1;
    }
    assert!(count == COUNT);
    places
}

/// The index of every pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub(crate) struct Indices(pub(super) [i16; LANES]);

/// What the mover's discs add to the indices, by row and by the row's byte.
static ROWS: [[Indices; 256]; 8] = {
    let mut rows = [[Indices([0; LANES]); 256]; 8];
    add_digits(&mut rows, 0, &SHAPES, &PLACES, 3);
    add_digits(&mut rows, FIRST_MOVE_LANE, &MOVE_SHAPES, &MOVE_PLACES, 4);
    rows
};

/// Fills in the lanes of some patterns, from the `first`.
const fn add_digits(
    rows: &mut [[Indices; 256]],
    first: usize,
    shapes: &[Shape],
    places: &[(usize, Symmetry)],
    base: i16,
) {
    let mut pattern = 0;
    while pattern < places.len() {
        let (squares, mut digit) = (shapes[places[pattern].0].squares, 0);
        while digit < squares.len() {
            let square = image(squares[digit], places[pattern].1);
            let (disc, value) = (1 << (square % 8), base.pow(digit as u32));
            let mut byte = disc;
            while byte < 256 {
                rows[square / 8][byte].0[first + pattern] += value;
                byte = (byte + 1) | disc;
            }
            digit += 1;
        }
        pattern += 1;
    }
}

/// The index of every move pattern, with one added to each digit so that none is negative.
pub(crate) type MoveIndices = [u16; MOVE_PATTERNS];

impl Indices {
    #[inline(always)]
    pub(crate) fn of(board: Board) -> Self {
        let (mut own, other) = (Self::of_discs(board.mover), Self::of_discs(board.opponent));
        for lane in 0..LANES {
            own.0[lane] = own.0[lane].wrapping_sub(other.0[lane]);
        }
        own
    }

    /// The indices after a move, as the other side sees them.
    #[inline(always)]
    pub(crate) fn after(&self, square: usize, flips: u64) -> Self {
        let (mut next, placed) = (Self::of_discs(flips), &ROWS[square >> 3 & 7][1 << (square & 7)]);
        for lane in 0..LANES {
            let gained = next.0[lane].wrapping_mul(2).wrapping_add(placed.0[lane]);
            next.0[lane] = self.0[lane].wrapping_add(gained).wrapping_neg();
        }
        next
    }

    /// The indices of the move patterns, given the mover's `one_way` moves.
    #[inline(always)]
    pub(crate) fn with_moves(&self, one_way: u64) -> MoveIndices {
        let (moves, mut indices) = (Self::of_discs(one_way), [0x5555u16; MOVE_PATTERNS]);
        for (index, lane) in indices.iter_mut().zip(FIRST_MOVE_LANE..) {
            *index = index.wrapping_add_signed(self.0[lane].wrapping_add(moves.0[lane].wrapping_mul(2)));
        }
        // In memory they stay one vector, which the compiler would otherwise work out lane by lane.
        std::hint::black_box(indices)
    }

    #[inline(always)]
    fn of_discs(discs: u64) -> Self {
        let mut sum = Self([0; LANES]);
        for (row, by_byte) in ROWS.iter().enumerate() {
            let part = &by_byte[usize::from((discs >> (8 * row)) as u8)];
            for lane in 0..LANES {
                sum.0[lane] = sum.0[lane].wrapping_add(part.0[lane]);
            }
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::isa::{Isa, Portable};
    use crate::board::reference::random_games;

    #[test]
    fn indices_match_the_squares_before_and_after_a_move() {
        for game in random_games(11).take(10) {
            for board in game.plies().iter().map(|ply| ply.before.board()) {
                let indices = Indices::of(board);
                for (lane, &(shape, symmetry)) in PLACES.iter().enumerate() {
                    let squares = SHAPES[shape].squares.iter().rev().map(|&square| image(square, symmetry));
                    let digits = squares.map(|at| (board.mover >> at & 1) as i16 - (board.opponent >> at & 1) as i16);
                    assert_eq!(indices.0[lane], digits.fold(0, |index, digit| index * 3 + digit));
                }
                let (_, one_way) = Portable.moves_and_one_way(board);
                let sets = [board.opponent, board.empties().0 ^ one_way, board.mover, one_way];
                for (index, (shape, symmetry)) in indices.with_moves(one_way).into_iter().zip(MOVE_PLACES) {
                    let squares = MOVE_SHAPES[shape].squares.iter().rev().map(|&square| image(square, symmetry));
                    let digits = squares.map(|at| sets.iter().position(|set| set >> at & 1 != 0).unwrap());
                    assert_eq!(usize::from(index), digits.fold(0, |index, digit| index * 4 + digit));
                }
                for (square, child) in board.children() {
                    assert_eq!(indices.after(square.index(), board.flips(square).0), Indices::of(child));
                }
            }
        }
    }
}
