//! Where each weight lives.
//!
//! The search reads a flat array with a *slot* for every index of every shape. Training and the weights file have
//! fewer *rows*: an index shares one with its mirror image, and with both of them with the colours exchanged.

use std::sync::LazyLock;

use super::Indices;
use super::pattern::{PATTERNS, PLACES, SHAPES, Shape, covered, image};
use crate::board::{Bitboard, Board, Symmetry};

/// Unused slots at each end. With them any `i16` index is in range, and the compiler drops its checks.
const PADDING: usize = (1 << 15) - SHAPES[0].size() / 2;

/// The first slot of each shape, and then of the tables that follow them.
const STARTS: [usize; SHAPES.len() + 1] = {
    let mut starts = [PADDING; SHAPES.len() + 1];
    let mut shape = 0;
    while shape < SHAPES.len() {
        starts[shape + 1] = starts[shape] + SHAPES[shape].size();
        shape += 1;
    }
    starts
};

/// The slot of each pattern when its squares are empty.
const CENTRES: [usize; PATTERNS] = {
    let mut centres = [0; PATTERNS];
    let mut lane = 0;
    while lane < PATTERNS {
        centres[lane] = STARTS[PLACES[lane].0] + SHAPES[PLACES[lane].0].size() / 2;
        lane += 1;
    }
    centres
};

/// By the number of moves that each side has.
const MOBILITY: usize = STARTS[SHAPES.len()];
/// By one quadrant's empty squares, each side's moves in it, and who can take its corner.
const REGIONS: usize = MOBILITY + 16 * 16;
/// By the number of empty squares.
const TEMPO: usize = REGIONS + 8 * 8 * 8;
const END: usize = TEMPO + 64;
pub(crate) const SLOTS: usize = END + PADDING;
pub(crate) const USED: std::ops::Range<usize> = PADDING..END;

/// The number of slots that make up a score.
pub(crate) const TERMS: usize = PATTERNS + 6;

const QUADRANTS: [u64; 4] = [0x0f0f_0f0f, 0xf0f0_f0f0, 0x0f0f_0f0f << 32, 0xf0f0_f0f0 << 32];

/// Calls `visit` with each of the [`TERMS`] slots whose weights add up to a board's score.
#[inline(always)]
pub(crate) fn for_each_slot(board: Board, moves: u64, replies: u64, indices: &Indices, mut visit: impl FnMut(usize)) {
    macro_rules! visit_lanes {
        ($($lane:literal)*) => {
            const { assert!([$($lane),*].len() == PATTERNS) };
            $(visit(CENTRES[$lane].wrapping_add_signed(indices.0[$lane].into()));)*
        };
    }
    // A loop would be turned into gathers, which are slower than single loads on AMD.
    visit_lanes!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37
        38 39 40 41 42 43 44 45);
    let count = |squares: u64, most: u32| squares.count_ones().min(most) as usize;
    let empties = board.empties().0;
    visit(MOBILITY + count(moves, 15) * 16 + count(replies, 15));
    visit(TEMPO + count(empties, 63));
    for quadrant in QUADRANTS {
        let access = |legal: u64| count(legal & quadrant, 3) + 4 * count(legal & quadrant & Bitboard::CORNERS.0, 1);
        visit(REGIONS + count(empties & quadrant, 7) * 64 + access(moves) * 8 + access(replies));
    }
}

/// A slot's row, and how the two are related.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tie(u32);

impl Tie {
    /// The signs that [`Self::side`] picks from: the row's own colours, the exchanged ones, or both at once.
    pub(crate) const SIGNS: [i32; 3] = [1, -1, 0];

    pub(crate) fn new(row: usize, side: usize) -> Self {
        Self((row << 2 | side) as u32)
    }

    #[inline(always)]
    pub(crate) fn row(self) -> usize {
        self.0 as usize >> 2
    }

    #[inline(always)]
    pub(crate) fn side(self) -> usize {
        self.0 as usize & 3
    }
}

pub(crate) struct Layout {
    /// By slot.
    pub(crate) ties: Vec<Tie>,
    pub(crate) rows: usize,
}

pub(crate) static LAYOUT: LazyLock<Layout> = LazyLock::new(|| {
    let mut layout = Layout { ties: vec![Tie::default(); PADDING], rows: 0 };
    for shape in &SHAPES {
        layout.add_shape(shape.squares, mirror(shape));
    }
    let others = END - MOBILITY;
    layout.ties.extend((layout.rows..layout.rows + others).map(|row| Tie::new(row, 0)));
    layout.ties.resize(SLOTS, Tie::default());
    layout.rows += others;
    layout
});

/// The slots of one shape.
pub(crate) fn slots_of(shape: usize) -> std::ops::Range<usize> {
    STARTS[shape]..STARTS[shape + 1]
}

/// The symmetry that turns a shape over in its place, or the one that changes nothing if it has none.
pub(crate) fn mirror(shape: &Shape) -> Symmetry {
    let in_place = |symmetry: &Symmetry| covered(shape, *symmetry) == covered(shape, Symmetry::ALL[0]);
    let moves_it = |symmetry: &Symmetry| shape.squares.iter().any(|&at| image(at, *symmetry) != usize::from(at));
    Symmetry::ALL.into_iter().filter(in_place).find(moves_it).unwrap_or(Symmetry::ALL[0])
}

/// For each way to fill some squares, counted from all the opponent's, the sum of its digits (0 to 2) times `values`.
pub(crate) fn digit_sums(values: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut sums = vec![0];
    for value in values {
        for index in 0..2 * sums.len() {
            sums.push(sums[index] + value);
        }
    }
    sums
}

impl Layout {
    /// Appends the slots of a group of squares that `mirror` maps onto itself, and rows for them.
    pub(crate) fn add_shape(&mut self, squares: &[u8], mirror: Symmetry) {
        let place = |square: u8| squares.iter().position(|&other| usize::from(other) == image(square, mirror));
        let mirrored = digit_sums(squares.iter().filter_map(|&square| place(square)).map(|at| 3usize.pow(at as u32)));
        let (start, last) = (self.ties.len(), mirrored.len() - 1);
        for (index, &image) in mirrored.iter().enumerate() {
            let (own, exchanged) = (index.min(image), last - index.max(image));
            let side = if own == exchanged { 2 } else { usize::from(exchanged < own) };
            let first = own.min(exchanged);
            let row = if first == index { self.rows } else { self.ties[start + first].row() };
            self.rows += usize::from(first == index);
            self.ties.push(Tie::new(row, side));
        }
    }
}
