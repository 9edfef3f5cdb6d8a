//! The rows that training keeps for each slot.
//!
//! Besides its own row, a slot of the largest shapes has one or two for small *parts* of the shape, so that a rare index
//! inherits sensible weights rather than zeros. They are folded in on export, and cost the search nothing.

use std::sync::LazyLock;

use crate::board::Board;
use crate::board::isa::Isa;
use crate::eval::layout::{self, LAYOUT, Layout, Tie};
use crate::eval::pattern::SHAPES;
use crate::eval::terms::{self, GROUPS, MoveTerms, TERMS, Terms};
use crate::eval::{Indices, Stage};

/// A shape's number, and some of its squares that its mirror maps onto themselves.
const PARTS: [(usize, &[u8]); 6] = [
    (0, &[0, 1, 2, 3, 4, 5, 6, 7]),
    (1, &[0, 1, 8, 9, 2, 16]),
    (2, &[9, 2, 16, 10, 17, 18]),
    (10, &[0, 8, 1, 9, 2, 10, 3]),
    (10, &[1, 2, 10, 3, 11, 4, 12]),
    (11, &[10, 11, 12, 13, 18, 19, 20, 21]),
];

pub(super) struct Wiring {
    /// For each slot, how many rows it has, and which.
    ties: Vec<(u8, [Tie; 3])>,
    /// In one stage. Those of the weights file come first.
    pub(super) rows: usize,
}

pub(super) static WIRING: LazyLock<Wiring> = LazyLock::new(|| {
    let mut ties: Vec<(u8, [Tie; 3])> = LAYOUT.ties.iter().map(|&tie| (1, [tie; 3])).collect();
    let mut rows = LAYOUT.rows;
    for (shape, squares) in PARTS {
        let mut part = Layout { ties: Vec::new(), rows };
        part.add_shape(squares, layout::mirror(&SHAPES[shape]));
        let value = |square: &u8| squares.iter().position(|own| own == square).map_or(0, |at| 3usize.pow(at as u32));
        let indices = layout::digit_sums(3, SHAPES[shape].squares.iter().map(value));
        for ((count, ties), index) in ties[layout::slots_of(shape)].iter_mut().zip(indices) {
            ties[usize::from(*count)] = part.ties[index];
            *count += 1;
        }
        rows = part.rows;
    }
    Wiring { ties, rows }
});

/// The rows of one board.
pub(super) struct Inputs {
    ties: [Tie; 3 * TERMS],
    starts: [usize; GROUPS.len() + 1],
}

impl Inputs {
    #[inline(always)]
    pub(super) fn group(&self, group: usize) -> &[Tie] {
        &self.ties[self.starts[group]..self.starts[group + 1]]
    }

    #[inline(always)]
    pub(super) fn all(&self) -> &[Tie] {
        &self.ties[..self.starts[GROUPS.len()]]
    }
}

impl Wiring {
    /// A slot's own row, and then those of its parts.
    pub(super) fn of_slot(&self, slot: usize) -> &[Tie] {
        let (count, ties) = &self.ties[slot];
        &ties[..usize::from(*count)]
    }

    #[inline(always)]
    pub(super) fn of_board<I: Isa>(&self, isa: I, board: Board) -> Inputs {
        let (indices, stage) = (Indices::of(board), Stage::of(board.empties().len()));
        let move_terms = MoveTerms::new(board, isa.moves_and_one_way(board), isa.moves(board.swapped()), &indices);
        let terms = Terms { indices: &indices, move_terms: &move_terms };
        let (mut inputs, mut count) = (Inputs { ties: [Tie::default(); 3 * TERMS], starts: Default::default() }, 0);
        for group in 0..GROUPS.len() {
            for member in terms::members(stage, group).into_iter().flatten() {
                let (used, ties) = self.ties[terms.slot(member)];
                inputs.ties[count..count + 3].copy_from_slice(&ties);
                count += usize::from(used);
            }
            inputs.starts[group + 1] = count;
        }
        inputs
    }
}
