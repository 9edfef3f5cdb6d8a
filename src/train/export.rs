//! From the model to weights in bytes, with as little change to the scores as may be, in a file that packs well.
//!
//! A score adds up some seventy rows, so plain rounding would cost as much as several doublings of the games gain. But
//! scores are far more sensitive to some mixtures of a row's lanes than to others. So the lanes are rounded one at a time,
//! and each makes up for what the errors so far do to the score. This is Babai's nearest plane algorithm.

use std::array::from_fn;

use bytemuck::cast;

use super::head::{Vector, add_scaled, dot};
use super::model::Model;
use super::network::Network;
use super::wiring::WIRING;
use crate::board::Board;
use crate::eval::calibration::Calibration;
use crate::eval::network::{HALF, Row, WIDTH};
use crate::eval::terms::{self, GROUPS};
use crate::eval::{Stage, Weights, layout};

/// Integer steps to one unit of a row. With more, what no longer fits in a byte costs more than finer steps gain.
const ROW_STEPS: f32 = 320.0;
/// A row is rounded to twice the step for each quartering of its squared gradients below this share of their mean.
const RARE: f32 = 0.125;
const COARSEST: f32 = 16.0;
/// The share of the mean sensitivity that is added to each lane's, for the boards that are unlike the rest.
const DAMPING: f32 = 0.003;

/// The weights of `model`, rounded to suit these `boards`. If they are to be `compact`, rare rows get coarser steps.
pub(super) fn weights(model: &Model, calibration: Calibration, boards: &[Board], compact: bool) -> Weights {
    let networks = Stage::ALL.map(|stage| {
        let network = model.network(stage);
        (network.heads.map(|head| head.export(ROW_STEPS)), rows(network, stage, boards, compact))
    });
    Weights::new(&networks, calibration, ROW_STEPS)
}

fn rows(network: &Network, stage: Stage, boards: &[Board], compact: bool) -> Vec<Row> {
    let boards = boards.iter().filter(|board| Stage::of(board.empties().len()) == stage);
    let slopes: Vec<[Vector; GROUPS.len()]> = boards.map(|&board| network.slopes(board)).collect();
    // A row also serves with its halves exchanged.
    let both_ways = |slope: Vector| [slope, from_fn(|lane| slope[lane ^ HALF])];
    let roundings: [Rounding; GROUPS.len()] =
        from_fn(|group| Rounding::new(slopes.iter().flat_map(|slopes| both_ways(slopes[group]))));

    let mut rows = vec![Row::default(); layout::rows_in(stage)];
    let squares = &network.squares[..rows.len()];
    let rare = if compact { RARE * squares.iter().sum::<f32>() / rows.len() as f32 } else { 0.0 };
    for slot in layout::slots_in(stage).filter(|&slot| WIRING.of_slot(slot)[0].half(0) == 0) {
        let (ties, mut step) = (WIRING.of_slot(slot), 1.0);
        while step < COARSEST && squares[ties[0].row()] * step * step < rare {
            step *= 2.0;
        }
        let sum = |lane: usize| -> f32 {
            ties.iter().map(|tie| network.rows[tie.row()].0[tie.half(lane / HALF)][lane % HALF]).sum()
        };
        rows[ties[0].row()] =
            cast(roundings[terms::group_of(slot)].round(&from_fn(|lane| sum(lane) * ROW_STEPS), step));
    }
    rows
}

struct Rounding {
    /// For each lane, how much of each later lane's error it makes up for.
    feedback: [Vector; WIDTH],
}

impl Rounding {
    /// For rows with which scores have these `slopes`. With none, each lane goes to its nearest step.
    fn new(slopes: impl Iterator<Item = Vector>) -> Self {
        let mut products = [[0.0; WIDTH]; WIDTH];
        for slope in slopes {
            products.iter_mut().zip(slope).for_each(|(sums, factor)| add_scaled(sums, factor, &slope));
        }
        let mean = (0..WIDTH).map(|lane| products[lane][lane]).sum::<f32>() / WIDTH as f32;
        (0..WIDTH).for_each(|lane| products[lane][lane] += DAMPING * mean + f32::EPSILON);
        // Gaussian elimination.
        for lane in 0..WIDTH {
            let pivot = products[lane].map(|sum| sum / products[lane][lane]);
            products[lane + 1..].iter_mut().for_each(|sums| add_scaled(sums, -sums[lane], &pivot));
            products[lane] = pivot;
        }
        Self { feedback: products }
    }

    /// Each lane as a multiple of `step`, or as the most that a byte holds.
    fn round(&self, row: &Vector, step: f32) -> [i8; WIDTH] {
        let (mut rounded, mut errors) = ([0; WIDTH], [0.0; WIDTH]);
        for lane in (0..WIDTH).rev() {
            rounded[lane] = (((row[lane] + dot(&self.feedback[lane], &errors)) / step).round() * step) as i8;
            errors[lane] = row[lane] - f32::from(rounded[lane]);
        }
        rounded
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Score;
    use crate::board::isa::Portable;
    use crate::board::reference::random_boards;
    use crate::train::dataset::Sample;

    #[test]
    fn importing_and_exporting_changes_no_weight() {
        let (weights, boards) = (Weights::embedded(), Vec::from_iter(random_boards(2, 25).take(100)));
        assert!(
            super::weights(&Model::import(&weights), weights.calibration(), &boards, true).bytes() == weights.bytes()
        );
    }

    #[test]
    fn the_integer_network_scores_what_the_model_has_learnt() {
        let label = |board: Board| board.mover().len() as f32 - board.opponent().len() as f32;
        let boards: Vec<Board> = random_boards(4, 20).take(40).collect();
        let samples: Vec<Sample> = boards.iter().map(|&board| Sample { board, label: label(board) }).collect();
        let mut model = Model::untrained();
        (0..300).for_each(|_| model.learn(&samples, 0.2));
        let weights = weights(&model, Calibration::UNFITTED, &boards, false);
        for Sample { board, label } in samples {
            let score = Score(weights.score(Portable, board)).as_f64();
            assert!((score - f64::from(label)).abs() < 1.5, "{score} for {label}");
        }
    }

    #[test]
    fn rounding_to_suit_some_boards_changes_the_scores_of_others_less_than_plain_rounding() {
        let (mut exact, boards) =
            (Model::import(&Weights::embedded()), Vec::from_iter(random_boards(3, 36).take(1000)));
        let (mut random, (suited, others)) = (fastrand::Rng::with_seed(1), boards.split_at(500));
        // Each weight comes to lie anywhere between two steps.
        for weight in exact.0.iter_mut().flat_map(|it| &mut it.rows).flat_map(|row| row.0.as_flattened_mut()) {
            *weight += (random.f32() - 0.5) / ROW_STEPS * 3.0;
        }
        let [plain, suited] = [&[], suited].map(|boards| {
            let weights = weights(&exact, Calibration::UNFITTED, boards, false);
            let error = |&board: &Board| {
                Score(weights.score(Portable, board)).as_f64() as f32 - exact.network(Stage::Early).score(board)
            };
            others.iter().map(|board| error(board).abs().min(1.0)).sum::<f32>()
        });
        assert!(suited < 0.85 * plain, "{suited} and {plain}");
    }
}
