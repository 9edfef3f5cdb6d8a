//! One stage's network in floating point, and one step of its training. Each row has a step size of its own, as in Adagrad.

use bytemuck::{Pod, Zeroable, cast};

use super::dataset::Sample;
use super::head::{DISCS, Head, Vector, add_scaled, dot, gated};
use super::wiring::{Inputs, WIRING};
use crate::board::Board;
use crate::board::isa::{Isa, Portable};
use crate::eval::layout::{self, LAYOUT};
use crate::eval::network::{HALF, HEADS, WIDTH, head_for};
use crate::eval::terms::{AT_CORNER, GROUPS};
use crate::eval::{Stage, Weights};
use crate::sys::memory::prefetch;

// These were chosen by the error on held-out games.
/// An error counts as no more than this many discs.
const LARGEST_ERROR: f32 = 12.0;
/// Added to each sum of squared gradients. It keeps the weights of rare indices small.
const INERTIA: f32 = 30.0;
/// How much a row shrinks with each step, in proportion to the step size.
const DECAY: f32 = 0.005;
/// The heads' step size, in proportion to the rows' first.
const HEAD_RATE: f32 = 0.04;

type Halves = [[f32; HALF]; 2];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Row(pub(super) Halves);

pub(super) struct Network {
    pub(super) rows: Vec<Row>,
    /// The sum of each row's squared gradients.
    pub(super) squares: Vec<f32>,
    pub(super) heads: [Head; HEADS],
}

impl Network {
    fn with_heads(heads: [Head; HEADS]) -> Self {
        Self { rows: vec![Row::zeroed(); WIRING.rows], squares: vec![0.0; WIRING.rows], heads }
    }

    pub(super) fn untrained(head: Head, mut noise: impl FnMut() -> f32) -> Self {
        let mut network = Self::with_heads([head; HEADS]);
        // A unit that starts at zero on every board would never learn.
        for tie in &LAYOUT.ties[layout::COUNTS] {
            network.rows[tie.row()] = cast::<Vector, Row>(std::array::from_fn(|_| 0.03 * noise()));
        }
        network
    }

    pub(super) fn import(weights: &Weights, stage: Stage) -> Self {
        let steps = weights.row_steps();
        let mut network = Self::with_heads(weights.heads(stage).map(|head| Head::import(&head, steps)));
        for (row, stored) in network.rows.iter_mut().zip(weights.rows(stage)) {
            row.0 = stored.map(|half| half.map(|weight| f32::from(weight) / steps));
        }
        network
    }

    /// In discs.
    #[cfg(test)]
    pub(super) fn score(&self, board: Board) -> f32 {
        let (features, _) = self.forward(&WIRING.of_board(Portable, board));
        self.heads[head_of(board)].forward(&features).score * DISCS
    }

    /// What the score of a board gains with the sum of each group's rows.
    pub(super) fn slopes(&self, board: Board) -> [Vector; GROUPS.len()] {
        let (features, corners) = self.forward(&WIRING.of_board(Portable, board));
        backward(self.heads[head_of(board)].forward(&features).slope, &corners)
    }

    /// Gives the largest step back to each row that has learnt nothing, such as those that older weights lack.
    pub(super) fn refresh_blank_rows(&mut self) {
        let rows = self.rows.iter().zip(&mut self.squares).take(LAYOUT.rows);
        rows.filter(|(row, _)| row.0 == Halves::default()).for_each(|(_, squares)| *squares = 0.0);
    }

    /// Moves the weights a step towards each sample in turn.
    pub(super) fn learn<I: Isa>(&mut self, isa: I, samples: &[Sample], rate: f32) {
        isa.outlined(
            #[inline(always)]
            || {
                let (wiring, mut waiting, mut errors) = (&*WIRING, None, Errors::NONE);
                // One sample's rows are fetched while the one before it is learnt.
                for &sample in samples {
                    let inputs = wiring.of_board(isa, sample.board);
                    for half in inputs.all().iter().flat_map(|tie| &self.rows[tie.row()].0) {
                        prefetch(half);
                    }
                    if let Some((inputs, sample)) = &waiting {
                        self.step(inputs, *sample, rate, &mut errors);
                    }
                    waiting = Some((inputs, sample));
                }
                if let Some((inputs, sample)) = waiting {
                    self.step(&inputs, sample, rate, &mut errors);
                }
            },
        );
    }

    /// The features of a board, and the sums at its corners.
    #[inline(always)]
    fn forward(&self, inputs: &Inputs) -> (Vector, [Vector; 4]) {
        let mut groups = [[0.0; WIDTH]; GROUPS.len()];
        for (group, sum) in groups.iter_mut().enumerate() {
            let mut halves = Halves::default();
            for tie in inputs.group(group) {
                add_scaled(&mut halves[0], 1.0, &self.rows[tie.row()].0[tie.half(0)]);
                add_scaled(&mut halves[1], 1.0, &self.rows[tie.row()].0[tie.half(1)]);
            }
            *sum = cast(halves);
        }
        let (mut features, mut corners) = (groups[0], [[0.0; WIDTH]; 4]);
        for (corner, touching) in corners.iter_mut().zip(AT_CORNER) {
            for group in touching {
                add_scaled(corner, 1.0, &groups[group]);
            }
            add_scaled(&mut features, 1.0, &gated(*corner, corner));
        }
        (features, corners)
    }

    #[inline(always)]
    fn step(&mut self, inputs: &Inputs, Sample { board, label }: Sample, rate: f32, errors: &mut Errors) {
        let ((features, corners), head) = (self.forward(inputs), &mut self.heads[head_of(board)]);
        let (error, pull) = head.learn(&features, label / DISCS, LARGEST_ERROR / DISCS, rate * HEAD_RATE);
        head.learn_uncertainty(&features, errors.compare(board.empties().len(), error.abs()), rate * HEAD_RATE);
        let pulls = backward(pull, &corners);
        for (group, pull) in pulls.iter().enumerate() {
            let (square, halves): (f32, Halves) = (dot(pull, pull), cast(*pull));
            for tie in inputs.group(group) {
                self.squares[tie.row()] += square;
                let step = rate * rough_inverse_root(self.squares[tie.row()] + INERTIA);
                for (half, pull) in halves.iter().enumerate() {
                    let weights = &mut self.rows[tie.row()].0[tie.half(half)];
                    let mut moved = *weights;
                    for lane in 0..HALF {
                        moved[lane] = moved[lane] * (1.0 - step * DECAY) + step * pull[lane];
                    }
                    *weights = moved;
                }
            }
        }
    }
}

#[inline(always)]
fn head_of(board: Board) -> usize {
    head_for(board.empties().len())
}

/// The way that each group's rows should move, given the `pull` on the features.
#[inline(always)]
fn backward(pull: Vector, corners: &[Vector; 4]) -> [Vector; GROUPS.len()] {
    let mut pulls = [[0.0; WIDTH]; GROUPS.len()];
    pulls[0] = pull;
    for (corner, touching) in corners.iter().zip(AT_CORNER) {
        let pull = gated(pull, corner);
        for group in touching {
            add_scaled(&mut pulls[group], 1.0, &pull);
        }
    }
    pulls
}

/// The number and the sum of the sizes of the errors so far, by empties.
struct Errors([(f32, f32); 64]);

impl Errors {
    const NONE: Self = Self([(0.0, f32::MIN_POSITIVE); 64]);

    /// Counts an error of this `size`, and returns how many times the mean that is.
    #[inline(always)]
    fn compare(&mut self, empties: usize, size: f32) -> f32 {
        let (count, sum) = &mut self.0[empties.min(63)];
        (*count, *sum) = (*count + 1.0, *sum + size);
        size * *count / *sum
    }
}

/// One over the square root, to within 4%, by halving the exponent. A step size needs no more.
#[inline(always)]
fn rough_inverse_root(value: f32) -> f32 {
    f32::from_bits(0x5f37_0000 - (value.to_bits() >> 1))
}
