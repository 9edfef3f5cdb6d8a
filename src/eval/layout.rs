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
/// The slots of the terms that are not patterns.
pub(crate) const OTHERS: std::ops::Range<usize> = MOBILITY..END;
pub(crate) const USED: std::ops::Range<usize> = PADDING..END;

/// The number of slots that make up a score.
pub(crate) const TERMS: usize = PATTERNS + 6;

const QUADRANTS: [u64; 4] = [0x0f0f_0f0f, 0xf0f0_f0f0, 0x0f0f_0f0f << 32, 0xf0f0_f0f0 << 32];

/// The terms by the corners that they touch, as a bit for each: none, one, the two of an edge or those of a diagonal.
pub(crate) const GROUPS: [usize; 11] = [0, 1, 2, 4, 8, 3, 5, 10, 12, 9, 6];
/// Where each group starts in [`MEMBERS`].
pub(crate) const GROUP_STARTS: [usize; GROUPS.len() + 1] = [0, 18, 23, 28, 33, 38, 40, 42, 44, 46, 49, 52];
/// The groups that touch each corner.
pub(crate) const AT_CORNER: [[usize; 4]; 4] = [[1, 5, 6, 9], [2, 5, 7, 10], [3, 6, 8, 10], [4, 7, 8, 9]];

/// The terms, group by group. The patterns are numbered first, then the four quadrants, the mobility and the tempo.
const MEMBERS: [usize; TERMS] = {
    let (mut members, mut count, mut step) = ([0; TERMS], 0, 0);
    while step < GROUPS.len() * TERMS {
        let (group, term) = (step / TERMS, step % TERMS);
        assert!(term > 0 || count == GROUP_STARTS[group]);
        if corners_touched(term) == GROUPS[group] {
            members[count] = term;
            count += 1;
        }
        step += 1;
    }
    members
};

/// A term touches a corner if it covers that square or one beside it.
const fn corners_touched(term: usize) -> usize {
    let near = Bitboard::CORNERS.grown().0
        & match term {
            ..PATTERNS => covered(&SHAPES[PLACES[term].0], PLACES[term].1),
            _ if term < PATTERNS + 4 => QUADRANTS[term - PATTERNS],
            _ => 0,
        };
    let (mut corners, mut corner) = (0, 0);
    while corner < 4 {
        corners |= ((near & QUADRANTS[corner] != 0) as usize) << corner;
        corner += 1;
    }
    corners
}

/// The [`TERMS`] slots that describe a board.
pub(crate) struct Terms<'a> {
    indices: &'a Indices,
    others: [usize; TERMS - PATTERNS],
}

impl<'a> Terms<'a> {
    #[inline(always)]
    pub(crate) fn new(board: Board, moves: u64, replies: u64, indices: &'a Indices) -> Self {
        let count = |squares: u64, most: u32| squares.count_ones().min(most) as usize;
        let empties = board.empties().0;
        let mobility = MOBILITY + count(moves, 15) * 16 + count(replies, 15);
        let mut others = [0, 0, 0, 0, mobility, TEMPO + count(empties, 63)];
        for (slot, quadrant) in others.iter_mut().zip(QUADRANTS) {
            let access = |legal: u64| count(legal & quadrant, 3) + 4 * count(legal & quadrant & Bitboard::CORNERS.0, 1);
            *slot = REGIONS + count(empties & quadrant, 7) * 64 + access(moves) * 8 + access(replies);
        }
        Self { indices, others }
    }

    /// The slot of a term, counted group by group.
    #[inline(always)]
    pub(crate) fn slot(&self, member: usize) -> usize {
        match MEMBERS[member] {
            lane @ ..PATTERNS => CENTRES[lane].wrapping_add_signed(self.indices.0[lane].into()),
            term => self.others[term - PATTERNS],
        }
    }
}

/// A slot's row, and whether the slot has its colours exchanged, which exchanges the halves of the row.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tie(u32);

impl Tie {
    fn new(row: usize, exchanged: bool) -> Self {
        Self((row as u32) << 1 | u32::from(exchanged))
    }

    #[inline(always)]
    pub(crate) fn row(self) -> usize {
        self.0 as usize >> 1
    }

    /// The half of the row that is this half of the slot.
    #[inline(always)]
    pub(crate) fn half(self, half: usize) -> usize {
        (self.0 as usize ^ half) & 1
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
    layout.ties.extend((layout.rows..layout.rows + others).map(|row| Tie::new(row, false)));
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
            let first = own.min(exchanged);
            let row = if first == index { self.rows } else { self.ties[start + first].row() };
            self.rows += usize::from(first == index);
            self.ties.push(Tie::new(row, exchanged < own));
        }
    }
}
