//! The networks in floating point, and one step of their training. Each row has a step size of its own, as in Adagrad.

use bytemuck::{Pod, Zeroable, cast, cast_slice, cast_slice_mut};

use super::dataset::Sample;
use super::head::{DISCS, Head, ROW_STEPS, Vector, add_scaled, dot, gated};
use super::wiring::{Inputs, WIRING};
use crate::board::isa::Isa;
use crate::eval::calibration::Calibration;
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
pub(super) struct Row(Halves);

/// Each list holds one stage after the other.
#[derive(Clone)]
pub(super) struct Model {
    rows: Vec<Row>,
    /// The sum of each row's squared gradients.
    pub(super) squares: Vec<f32>,
    heads: Vec<Head>,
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
        let mut model = Self::with_heads(heads.as_flattened().iter().map(Head::import).collect());
        for stage in Stage::ALL {
            for (row, stored) in model.rows[WIRING.first_row(stage)..].iter_mut().zip(weights.rows(stage)) {
                row.0 = stored.map(|half| half.map(|weight| f32::from(weight) / ROW_STEPS));
            }
        }
        model
    }

    fn with_heads(heads: Vec<Head>) -> Self {
        let rows = Stage::ALL.len() * WIRING.rows;
        Self { rows: vec![Row::zeroed(); rows], squares: vec![0.0; rows], heads }
    }

    pub(super) fn export(&self, calibration: Calibration) -> Weights {
        let heads = |stage: Stage| std::array::from_fn(|head| self.heads[stage as usize * HEADS + head].export());
        Weights::new(&Stage::ALL.map(|stage| (heads(stage), self.export_rows(stage))), calibration)
    }

    fn export_rows(&self, stage: Stage) -> Vec<network::Row> {
        let own = &self.rows[WIRING.first_row(stage)..];
        let mut rows = vec![network::Row::default(); layout::rows_in(stage)];
        for ties in layout::slots_in(stage).map(|slot| WIRING.of_slot(slot)).filter(|ties| ties[0].half(0) == 0) {
            let sum = |half: usize, lane: usize| -> f32 {
                ties.iter().map(|tie| own[tie.row()].0[tie.half(half)][lane]).sum()
            };
            rows[ties[0].row()] =
                [0, 1].map(|half| std::array::from_fn(|lane| (sum(half, lane) * ROW_STEPS).round() as i8));
        }
        rows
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
                let (wiring, mut waiting) = (&*WIRING, None);
                // One sample's rows are fetched while the one before it is learnt.
                for &sample in samples {
                    let inputs = wiring.of_board(isa, sample.board);
                    for half in inputs.all().iter().flat_map(|tie| &self.rows[tie.row()].0) {
                        prefetch(half);
                    }
                    if let Some((inputs, sample)) = &waiting {
                        self.step(inputs, *sample, rate);
                    }
                    waiting = Some((inputs, sample));
                }
                if let Some((inputs, sample)) = waiting {
                    self.step(&inputs, sample, rate);
                }
            },
        );
    }

    #[inline(always)]
    fn step(&mut self, inputs: &Inputs, sample: Sample, rate: f32) {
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

        let empties = sample.board.empties().len();
        let head = &mut self.heads[Stage::of(empties) as usize * HEADS + network::head_for(empties)];
        let mut pulls = [[0.0; WIDTH]; GROUPS.len()];
        pulls[0] = head.learn(&features, sample.label / DISCS, LARGEST_ERROR / DISCS, rate * HEAD_RATE);
        for (corner, touching) in corners.iter().zip(AT_CORNER) {
            let pull = gated(pulls[0], corner);
            for group in touching {
                add_scaled(&mut pulls[group], 1.0, &pull);
            }
        }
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

/// One over the square root, to within 4%, by halving the exponent. A step size needs no more.
#[inline(always)]
fn rough_inverse_root(value: f32) -> f32 {
    f32::from_bits(0x5f37_0000 - (value.to_bits() >> 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::isa::Portable;
    use crate::board::reference::random_boards;
    use crate::board::{Board, Score};

    #[test]
    fn importing_and_exporting_changes_no_weight() {
        let weights = Weights::embedded();
        assert!(Model::import(&weights).export(weights.calibration()).bytes() == weights.bytes());
    }

    #[test]
    fn the_integer_network_scores_what_the_model_has_learnt() {
        let label = |board: Board| board.mover().len() as f32 - board.opponent().len() as f32;
        let samples: Vec<Sample> =
            random_boards(4, 20).take(40).map(|board| Sample { board, label: label(board) }).collect();
        let mut model = Model::untrained();
        (0..300).for_each(|_| model.learn(Portable, &samples, 0.2));
        let weights = model.export(Calibration::UNFITTED);
        for Sample { board, label } in samples {
            let score = Score(weights.score(Portable, board)).as_f64();
            assert!((score - f64::from(label)).abs() < 1.5, "{score} for {label}");
        }
    }
}
