//! The networks in floating point, and one step of their training. Each row has a step size of its own, as in Adagrad.

use bytemuck::{Pod, Zeroable, cast, cast_slice, cast_slice_mut};

use super::dataset::Sample;
use super::head::{DISCS, Head, Vector, add_scaled, dot, gated};
use super::wiring::{Inputs, WIRING};
use crate::board::Board;
use crate::board::isa::{Isa, Portable};
use crate::eval::layout::{self, LAYOUT};
use crate::eval::network::{self, HALF, HEADS, WIDTH};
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

/// Each list holds one stage after the other.
#[derive(Clone)]
pub(super) struct Model {
    pub(super) rows: Vec<Row>,
    /// The sum of each row's squared gradients.
    pub(super) squares: Vec<f32>,
    pub(super) heads: Vec<Head>,
}

impl Model {
    pub(super) fn untrained() -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let mut noise = || 2.0 * random.f32() - 1.0;
        let mut model = Self::with_heads(vec![Head::untrained(&mut noise); Stage::ALL.len() * HEADS]);
        // A unit that starts at zero on every board would never learn.
        for first in Stage::ALL.map(|stage| WIRING.first_row(stage)) {
            for tie in &LAYOUT.ties[layout::COUNTS] {
                model.rows[first + tie.row()] = cast::<Vector, Row>(std::array::from_fn(|_| 0.03 * noise()));
            }
        }
        model
    }

    pub(super) fn import(weights: &Weights) -> Self {
        let heads = Stage::ALL.map(|stage| weights.heads(stage));
        let steps = weights.row_steps();
        let mut model = Self::with_heads(heads.as_flattened().iter().map(|head| Head::import(head, steps)).collect());
        for stage in Stage::ALL {
            for (row, stored) in model.rows[WIRING.first_row(stage)..].iter_mut().zip(weights.rows(stage)) {
                row.0 = stored.map(|half| half.map(|weight| f32::from(weight) / steps));
            }
        }
        model
    }

    fn with_heads(heads: Vec<Head>) -> Self {
        let rows = Stage::ALL.len() * WIRING.rows;
        Self { rows: vec![Row::zeroed(); rows], squares: vec![0.0; rows], heads }
    }

    /// In discs.
    #[cfg(test)]
    pub(super) fn score(&self, board: Board) -> f32 {
        let ((features, _), mut head) = (self.forward(&WIRING.of_board(Portable, board)), self.heads[head_of(board)]);
        -head.learn(&features, 0.0, f32::MAX, 0.0).0 * DISCS
    }

    /// What the score of a board gains with the sum of each group's rows.
    pub(super) fn slopes(&self, board: Board) -> [Vector; GROUPS.len()] {
        let (features, corners) = self.forward(&WIRING.of_board(Portable, board));
        let mut head = self.heads[head_of(board)];
        // An error of one, and a step of none.
        backward(head.learn(&features, f32::MAX, 1.0, 0.0).1, &corners)
    }

    /// Gives the largest step back to each row that has learnt nothing, such as those that older weights lack.
    pub(super) fn refresh_blank_rows(&mut self) {
        for first in Stage::ALL.map(|stage| WIRING.first_row(stage)) {
            let rows = self.rows[first..].iter().zip(&mut self.squares[first..]).take(LAYOUT.rows);
            rows.filter(|(row, _)| row.0 == Halves::default()).for_each(|(_, squares)| *squares = 0.0);
        }
    }

    /// All that the model holds, as it lies in memory.
    pub(super) fn state(&self) -> Vec<u8> {
        [cast_slice(&self.rows), cast_slice(&self.squares), cast_slice::<Head, u8>(&self.heads)].concat()
    }

    /// Takes on a [`Self::state`], unless it has the wrong length.
    pub(super) fn restore(&mut self, mut state: &[u8]) -> bool {
        let parts: [&mut [u8]; 3] =
            [cast_slice_mut(&mut self.rows), cast_slice_mut(&mut self.squares), cast_slice_mut(&mut self.heads)];
        if state.len() != parts.iter().map(|part| part.len()).sum::<usize>() {
            return false;
        }
        for part in parts {
            let stored;
            (stored, state) = state.split_at(part.len());
            part.copy_from_slice(stored);
        }
        true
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

    /// Takes in copies that have each learnt from other samples. Each row follows the copies that saw most of it.
    pub(super) fn absorb(&mut self, copies: &[Self]) {
        for (index, (row, squares)) in self.rows.iter_mut().zip(&mut self.squares).enumerate() {
            let gained = |copy: &Self| copy.squares[index] - *squares;
            let evidence: f32 = copies.iter().map(gained).sum();
            if evidence > 0.0 {
                let mut mean = [0.0; WIDTH];
                for copy in copies {
                    add_scaled(&mut mean, gained(copy) / evidence, &cast(copy.rows[index]));
                }
                (*row, *squares) = (cast(mean), *squares + evidence);
            }
        }
        for (index, mean) in cast_slice_mut::<Head, f32>(&mut self.heads).iter_mut().enumerate() {
            let weights = copies.iter().map(|copy| cast_slice::<Head, f32>(&copy.heads)[index]);
            *mean = weights.sum::<f32>() / copies.len() as f32;
        }
    }
}

#[inline(always)]
fn head_of(board: Board) -> usize {
    let empties = board.empties().len();
    Stage::of(empties) as usize * HEADS + network::head_for(empties)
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
