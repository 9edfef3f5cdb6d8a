//! Where each weight lives.
//!
//! The search reads a flat array with a *slot* for every index of every term. Training and the weights file have
//! fewer *rows*: an index shares one with its mirror image and, unless it shows only the mover's moves, with both of
//! them with the colours exchanged. What the late stage does not read comes last, among slots and rows alike.

use std::ops::Range;
use std::sync::LazyLock;

use super::pattern::{COMMON_SHAPES, MOVE_SHAPES, SHAPES, Shape, covered, image};
use super::stage::Stage;
use crate::board::Symmetry;

/// Unused slots at the start. With them any `i16` index is in range, and the compiler drops its checks.
const PADDING: usize = (1 << 15) - SHAPES[0].size() / 2;

/// The first slot of each shape, and the one after the last. The other common terms lie after the common shapes.
const STARTS: [usize; SHAPES.len() + 1] = {
    let mut starts = [PADDING; SHAPES.len() + 1];
    let mut shape = 0;
    while shape < SHAPES.len() {
        starts[shape + 1] =
            starts[shape] + SHAPES[shape].size() + (shape + 1 == COMMON_SHAPES) as usize * OTHER_COMMON_SLOTS;
        shape += 1;
    }
    starts
};

const OTHER_COMMON_SLOTS: usize = COUNT_SLOTS + MOVE_SHAPES.len() * MOVE_SLOTS;

/// By the number of moves that each side has.
pub(super) const MOBILITY: usize = STARTS[COMMON_SHAPES] - OTHER_COMMON_SLOTS;
/// By one quadrant's empty squares, each side's moves in it, and who can take its corner.
pub(super) const REGIONS: usize = MOBILITY + 16 * 16;
/// By the number of empty squares.
pub(super) const TEMPO: usize = REGIONS + 8 * 8 * 8;
/// The slots that go by counts.
pub(crate) const COUNTS: Range<usize> = MOBILITY..MOBILITY + COUNT_SLOTS;
const COUNT_SLOTS: usize = 16 * 16 + 8 * 8 * 8 + 64;
/// The move patterns, one shape after the other.
pub(super) const MOVES: usize = COUNTS.end;
pub(super) const MOVE_SLOTS: usize = 1 << 16;
/// By the squares of a quadrant that the mover can play, and then by those that the opponent can.
pub(super) const ACCESS: usize = STARTS[SHAPES.len()];
pub(super) const ACCESS_SLOTS: usize = 1 << 15;
pub(crate) const SLOTS: usize = ACCESS + 2 * ACCESS_SLOTS;

/// The slots of one shape.
pub(crate) const fn slots_of(shape: usize) -> Range<usize> {
    STARTS[shape]..STARTS[shape] + SHAPES[shape].size()
}

/// The slots that a stage reads.
pub(crate) fn slots_in(stage: Stage) -> Range<usize> {
    PADDING..if stage.has_all_terms() { SLOTS } else { STARTS[COMMON_SHAPES] }
}

/// The number of rows that a stage has.
pub(crate) fn rows_in(stage: Stage) -> usize {
    if stage.has_all_terms() { LAYOUT.rows } else { LAYOUT.ties[STARTS[COMMON_SHAPES]].row() }
}

/// The rows of the move patterns, which weights up to version 3 lack.
pub(crate) fn move_rows() -> Range<usize> {
    LAYOUT.ties[MOVES].row()..rows_in(Stage::Late)
}

/// Adds zeros for those to a stage's bytes, of which each row has `width`.
pub(crate) fn with_move_rows(bytes: &[u8], width: usize) -> Vec<u8> {
    let (before, after) = bytes.split_at(move_rows().start * width);
    [before, &vec![0; move_rows().len() * width], after].concat()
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
    for (number, shape) in SHAPES.iter().enumerate() {
        if number == COMMON_SHAPES {
            layout.ties.extend((layout.rows..).take(COUNT_SLOTS).map(|row| Tie::new(row, false)));
            layout.rows += COUNT_SLOTS;
            MOVE_SHAPES.iter().for_each(|shape| layout.add_one_sided(&mirrored(4, shape.squares, mirror(shape))));
        }
        layout.add_shape(shape.squares, mirror(shape));
    }
    layout.add_access();
    layout
});

/// The symmetry that turns a shape over in its place, or the one that changes nothing if it has none.
pub(crate) fn mirror(shape: &Shape) -> Symmetry {
    let in_place = |symmetry: &Symmetry| covered(shape, *symmetry) == covered(shape, Symmetry::ALL[0]);
    let moves_it = |symmetry: &Symmetry| shape.squares.iter().any(|&at| image(at, *symmetry) != usize::from(at));
    Symmetry::ALL.into_iter().filter(in_place).find(moves_it).unwrap_or(Symmetry::ALL[0])
}

/// For each index in this `base`, the sum of its digits times `values`. A pattern's are counted from all the opponent's.
pub(crate) fn digit_sums(base: usize, values: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut sums = vec![0];
    for value in values {
        for index in 0..(base - 1) * sums.len() {
            sums.push(sums[index] + value);
        }
    }
    sums
}

/// For each index of some squares that `mirror` maps onto themselves, that of its mirror image.
fn mirrored(base: usize, squares: &[u8], mirror: Symmetry) -> Vec<usize> {
    let place = |square: u8| squares.iter().position(|&other| usize::from(other) == image(square, mirror));
    digit_sums(base, squares.iter().filter_map(|&square| place(square)).map(|at| base.pow(at as u32)))
}

impl Layout {
    /// Appends the slots of a group of squares that `mirror` maps onto itself, and rows for them.
    pub(crate) fn add_shape(&mut self, squares: &[u8], mirror: Symmetry) {
        let mirrored = mirrored(3, squares, mirror);
        let (start, last) = (self.ties.len(), mirrored.len() - 1);
        for (index, &image) in mirrored.iter().enumerate() {
            let (own, exchanged) = (index.min(image), last - index.max(image));
            let first = own.min(exchanged);
            let row = if first == index { self.rows } else { self.ties[start + first].row() };
            self.rows += usize::from(first == index);
            self.ties.push(Tie::new(row, exchanged < own));
        }
    }

    fn add_access(&mut self) {
        let square = |bit: u32| (0..32).find(|square| access_index(1 << square) == 1 << bit).unwrap_or_default();
        let images =
            (0..ACCESS_SLOTS.ilog2()).map(square).map(|square| access_index(1 << (square % 8 * 8 + square / 8)));
        self.add_one_sided(&digit_sums(2, images));
        (ACCESS..ACCESS + ACCESS_SLOTS).for_each(|slot| self.ties.push(Tie::new(self.ties[slot].row(), true)));
    }

    /// Appends slots that share a row only with their `mirrored` ones.
    fn add_one_sided(&mut self, mirrored: &[usize]) {
        let start = self.ties.len();
        for (index, &image) in mirrored.iter().enumerate() {
            self.ties.push(if image < index { self.ties[start + image] } else { Tie::new(self.rows, false) });
            self.rows += usize::from(image >= index);
        }
    }
}

/// Packs the squares of the quadrant at a1, but for the one in the centre, which is never empty in a game.
#[inline(always)]
pub(super) fn access_index(squares: u32) -> usize {
    let squares = squares & 0x0f0f_0f0f;
    (squares | squares >> 12) as usize % ACCESS_SLOTS
}
