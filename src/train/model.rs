//! The evaluation in floating point, and one step of its training by Adagrad.
//!
//! Training adds small *parts* of the largest shapes, so that a rare index inherits a sensible weight rather than zero.
//! They are folded into their shapes on export, and cost the search nothing.

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};

use super::dataset::Sample;
use crate::board::isa::Isa;
use crate::eval::Indices;
use crate::eval::layout::{self, LAYOUT, Layout, TERMS, Tie};
use crate::eval::pattern::SHAPES;
use crate::eval::phase::{self, FACTORS, PHASES, STEPS_PER_DISC, WHOLE};

/// A shape's number, and some of its squares that its mirror maps onto themselves.
const PARTS: [(usize, &[u8]); 5] = [
    (0, &[0, 1, 2, 3, 4, 5, 6, 7]),
    (1, &[0, 1, 8, 9, 2, 16]),
    (2, &[9, 2, 16, 10, 17, 18]),
    (10, &[0, 8, 1, 9, 2, 10, 3]),
    (10, &[1, 2, 10, 3, 11, 4, 12]),
];
/// An error counts as no more than this many discs.
const LARGEST_ERROR: f32 = 12.0;
/// Added to each sum of squared gradients. It keeps the weights of rare indices small.
const INERTIA: f32 = 3000.0;

type Vector = [f32; FACTORS];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Row {
    factors: Vector,
    /// The sum of each factor's squared gradients.
    pub(super) squares: Vector,
}

struct Wiring {
    /// For each slot, its own row and those of up to two parts.
    ties: Vec<(u8, [Tie; 3])>,
    rows: usize,
    /// By phase and side.
    blends: [[Vector; 3]; PHASES],
}

static WIRING: LazyLock<Wiring> = LazyLock::new(|| {
    let mut ties: Vec<(u8, [Tie; 3])> = LAYOUT.ties.iter().map(|&tie| (1, [tie; 3])).collect();
    let mut rows = LAYOUT.rows;
    for (shape, squares) in PARTS {
        let mut part = Layout { ties: Vec::new(), rows };
        part.add_shape(squares, layout::mirror(&SHAPES[shape]));
        let value = |square: &u8| squares.iter().position(|own| own == square).map_or(0, |at| 3usize.pow(at as u32));
        let indices = layout::digit_sums(SHAPES[shape].squares.iter().map(value));
        for ((count, ties), index) in ties[layout::slots_of(shape)].iter_mut().zip(indices) {
            ties[usize::from(*count)] = part.ties[index];
            *count += 1;
        }
        rows = part.rows;
    }
    let blend = |phase, sign| phase::blend(phase, sign).map(|share| f32::from(share) / WHOLE as f32);
    Wiring { ties, rows, blends: std::array::from_fn(|phase| Tie::SIGNS.map(|sign| blend(phase, sign))) }
});

#[derive(Clone)]
pub(super) struct Model {
    pub(super) rows: Vec<Row>,
}

impl Model {
    pub(super) fn blank() -> Self {
        Self { rows: vec![Row::zeroed(); WIRING.rows] }
    }

    /// Moves the weights a step towards each sample in turn.
    pub(super) fn learn<I: Isa>(&mut self, isa: I, samples: &[Sample], rate: f32) {
        isa.outlined(
            #[inline(always)]
            || {
                let (wiring, mut ties) = (&*WIRING, [Tie::default(); 3 * TERMS]);
                for &Sample { board, label } in samples {
                    let (moves, replies, mut count) = (isa.moves(board), isa.moves(board.swapped()), 0);
                    layout::for_each_slot(board, moves, replies, &Indices::of(board), |slot| {
                        let (used, own) = wiring.ties[slot];
                        ties[count..count + 3].copy_from_slice(&own);
                        count += usize::from(used);
                    });
                    self.step(&ties[..count], &wiring.blends[phase::phase(board.empties().len())], label, rate);
                }
            },
        );
    }

    #[inline(always)]
    fn step(&mut self, ties: &[Tie], blends: &[Vector; 3], label: f32, rate: f32) {
        let mut sums = [0.0; FACTORS];
        for tie in ties {
            let (row, blend) = (&self.rows[tie.row()], &blends[tie.side()]);
            crate::sys::memory::prefetch(&row.squares);
            for lane in 0..FACTORS {
                sums[lane] += row.factors[lane] * blend[lane];
            }
        }
        let error = (label - sums.iter().sum::<f32>()).clamp(-LARGEST_ERROR, LARGEST_ERROR);
        for tie in ties {
            let (mut row, blend) = (self.rows[tie.row()], &blends[tie.side()]);
            for (lane, share) in blend.iter().enumerate() {
                let gradient = error * share;
                row.squares[lane] += gradient * gradient;
                row.factors[lane] += rate * gradient * rough_inverse_root(row.squares[lane] + INERTIA);
            }
            self.rows[tie.row()] = row;
        }
    }

    /// Takes in copies that have each learnt from other samples. Each factor follows the copies that saw most of it.
    pub(super) fn absorb(&mut self, copies: &[Self]) {
        for (index, row) in self.rows.iter_mut().enumerate() {
            let (mut pulls, mut evidence) = ([0.0; FACTORS], [0.0; FACTORS]);
            for copy in copies.iter().map(|copy| &copy.rows[index]) {
                for lane in 0..FACTORS {
                    let gained = copy.squares[lane] - row.squares[lane];
                    pulls[lane] += gained * (copy.factors[lane] - row.factors[lane]);
                    evidence[lane] += gained;
                }
            }
            for lane in 0..FACTORS {
                row.factors[lane] += pulls[lane] / evidence[lane].max(f32::MIN_POSITIVE);
                row.squares[lane] += evidence[lane];
            }
        }
    }

    /// The rows of a weights file.
    pub(super) fn export(&self) -> impl Iterator<Item = [i16; FACTORS]> {
        let signed = phase::SIGNED_FACTORS;
        let mut rows = vec![[0.0; FACTORS]; LAYOUT.rows];
        for (count, ties) in WIRING.ties[layout::USED].iter().filter(|(_, ties)| Tie::SIGNS[ties[0].side()] >= 0) {
            let part = |tie: &Tie, lane: usize| {
                self.rows[tie.row()].factors[lane] * if lane < signed { Tie::SIGNS[tie.side()] as f32 } else { 1.0 }
            };
            rows[ties[0].row()] =
                std::array::from_fn(|lane| ties[..usize::from(*count)].iter().map(|tie| part(tie, lane)).sum());
        }
        rows.into_iter().map(|row: Vector| row.map(|factor| (factor * STEPS_PER_DISC as f32).round() as i16))
    }
}

/// One over the square root, to within 4%, by halving the exponent. A step size needs no more.
#[inline(always)]
fn rough_inverse_root(value: f32) -> f32 {
    f32::from_bits(0x5f37_0000 - (value.to_bits() >> 1))
}
