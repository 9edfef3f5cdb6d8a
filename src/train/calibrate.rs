//! Fits the model of how deep scores differ from shallow ones, from unpruned searches of held-out positions.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable, cast_slice};
use rayon::prelude::*;

use super::checkpoint::Checkpoint;
use super::dataset::Dataset;
use super::{TrainError, save, searcher};
use crate::board::isa::Portable;
use crate::board::{Board, Score};
use crate::eval::Weights;
use crate::eval::spread::{Depths, Spread, TERMS};
use crate::search::{Limits, Searcher, Stop};

const EMPTIES: std::ops::RangeInclusive<usize> = 8..=54;
/// Lopsided positions are left out: their errors are larger, and no bound is near them.
const MOST_DISCS: f64 = 30.0;
/// Pulls the coefficients a little towards zero, so that there is always a solution.
const RIDGE: f64 = 1e-3;

/// Positions that one task searches. Each thread has a few tasks between checkpoints.
const TASK: usize = 8;
const TASKS_PER_THREAD: usize = 16;

/// The deep score less the shallow one.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Difference {
    depths: Depths,
    discs: f32,
}

pub(crate) struct Settings {
    pub(crate) positions: usize,
    /// The deepest midgame search.
    pub(crate) depth: i32,
    /// Positions with at most this many empties are solved as well.
    pub(crate) exact: i32,
}

/// Writes `weights` to `path` with a new model. `progress` gets the number of positions searched and their total.
pub(crate) fn run(
    dataset: &Dataset,
    weights: &Arc<Weights>,
    settings: &Settings,
    path: &Path,
    progress: impl Fn(u64, u64),
) -> Result<Spread, TrainError> {
    let boards = choose(dataset, weights, settings.positions);
    if boards.is_empty() {
        return Err(TrainError::TooFewGames("none was held out"));
    }
    let discs: Vec<[u64; 2]> = boards.iter().map(|board| [board.mover, board.opponent]).collect();
    let checkpoint =
        Checkpoint::new(path, &[weights.bytes(), cast_slice(&discs), cast_slice(&[settings.depth, settings.exact])]);
    let (done, state) = checkpoint.load().unwrap_or_default();
    let mut done = boards.len().min(done as usize);
    let mut found: Vec<Difference> =
        state.chunks_exact(size_of::<Difference>()).map(bytemuck::pod_read_unaligned).collect();
    for batch in boards[done..].chunks(TASK * TASKS_PER_THREAD * rayon::current_num_threads()) {
        progress(done as u64, boards.len() as u64);
        let tasks = batch.par_chunks(TASK).map(|chunk| {
            let mut searcher = searcher(weights)?;
            Ok(chunk.iter().flat_map(|&board| differences(&mut searcher, weights, board, settings)).collect())
        });
        found.extend(tasks.collect::<Result<Vec<Vec<Difference>>, TrainError>>()?.concat());
        done += batch.len();
        checkpoint.save(done as u32, cast_slice(&found))?;
    }
    let spread = regress(&found);
    save(path, weights.with_spread(spread).bytes())?;
    checkpoint.remove()?;
    Ok(spread)
}

/// Positions of the games, and as many that are one random move off them: a search meets both kinds in turn.
fn choose(dataset: &Dataset, weights: &Weights, count: usize) -> Vec<Board> {
    let mut random = fastrand::Rng::with_seed(1);
    let boards = dataset.held_out.iter().flat_map(|game| game.replay().map(|(board, ..)| board));
    let mut boards: Vec<Board> = boards
        .filter_map(|board| match random.bool() {
            true => random.choice(board.children().map(|(_, child)| child).collect::<Vec<_>>()),
            false => Some(board),
        })
        .filter(|board| EMPTIES.contains(&board.empties().len()) && !board.legal_moves().is_empty())
        .filter(|&board| Score(weights.score(Portable, board)).as_f64().abs() <= MOST_DISCS)
        .collect();
    random.shuffle(&mut boards);
    boards.truncate(count);
    boards
}

/// One for each pair of depths that ProbCut might use.
fn differences(searcher: &mut Searcher, weights: &Weights, board: Board, settings: &Settings) -> Vec<Difference> {
    let empties = board.empties().len() as i32;
    let depths = (1..=settings.depth.min(empties - 1)).chain((empties <= settings.exact).then_some(empties));
    let mut scores = vec![(0, Score(weights.score(Portable, board)))];
    searcher.clear();
    for depth in depths {
        let limits = Limits { confidence: Some(100), ..Limits::depth(depth as u32) };
        scores.push((depth, searcher.search(board, &limits, &Stop::new(), &mut |_| {}).score()));
    }
    let pairs = scores.iter().flat_map(|deep| scores.iter().map(move |shallow| (shallow, deep)));
    pairs
        .map(|(shallow, deep)| (Depths { empties, shallow: shallow.0, deep: deep.0 }, (deep.1 - shallow.1).as_f64()))
        .filter(|(depths, _)| 2 * depths.shallow < depths.deep + 2 && depths.shallow < depths.deep)
        .filter(|(depths, _)| depths.shallow == 0 || depths.optimism() == 0.0)
        .map(|(depths, discs)| Difference { depths, discs: discs as f32 })
        .collect()
}

fn regress(differences: &[Difference]) -> Spread {
    let mean = |optimism: f64| {
        let chosen = differences.iter().filter(|it| it.depths.shallow == 0 && it.depths.optimism() == optimism);
        let (count, sum) = chosen.fold((0.0, 0.0), |(count, sum), it| (count + 1.0, sum + f64::from(it.discs)));
        (sum / f64::max(count, 1.0)) as f32
    };
    let means = Spread { bias: mean(1.0) - mean(0.0), static_bias: mean(0.0), ..Spread::UNFITTED };

    // Each pair of depths at each stage gives one deviation, weighted by its number of samples.
    let mut cells: BTreeMap<Depths, (f64, f64)> = BTreeMap::new();
    for &Difference { depths, discs } in differences {
        let (count, squares) = cells.entry(depths).or_default();
        (*count, *squares) = (*count + 1.0, *squares + (f64::from(discs) - means.mean(depths)).powi(2));
    }
    let mut equations = [[0.0; TERMS + 1]; TERMS];
    for (depths, (count, squares)) in cells {
        let (terms, target) = (depths.terms(), (squares / count).max(0.01).ln() / 2.0);
        for (equation, term) in equations.iter_mut().zip(terms) {
            for (sum, other) in equation.iter_mut().zip(terms.into_iter().chain([target])) {
                *sum += count * term * other;
            }
        }
    }
    Spread { coefficients: solve(equations).map(|coefficient| coefficient as f32), ..means }
}

/// Gauss-Jordan elimination. Normal equations are positive definite, and need no pivoting.
fn solve(mut equations: [[f64; TERMS + 1]; TERMS]) -> [f64; TERMS] {
    for pivot in 0..TERMS {
        equations[pivot][pivot] += RIDGE;
        let scaled = equations[pivot].map(|value| value / equations[pivot][pivot]);
        for equation in &mut equations {
            let factor = equation[pivot];
            *equation = std::array::from_fn(|column| equation[column] - factor * scaled[column]);
        }
        equations[pivot] = scaled;
    }
    equations.map(|equation| equation[TERMS])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn regression_recovers_the_model_that_made_the_differences() {
        let truth = Spread { coefficients: [0.7, 0.4, -0.3, -0.2, 0.3, -0.1, 0.2], bias: 0.6, static_bias: 0.3 };
        let mut differences = Vec::new();
        for (empties, shallow) in (10..50).flat_map(|empties| (0..4).map(move |shallow| (empties, shallow))) {
            for depths in [5, 6, 9, empties].map(|deep| Depths { empties, shallow, deep }) {
                differences.extend([-1.0, 1.0].map(|side| Difference {
                    depths,
                    discs: (truth.mean(depths) + side * truth.deviation(depths)) as f32,
                }));
            }
        }
        let (fitted, far) = (regress(&differences), Depths { empties: 40, shallow: 7, deep: 21 });
        assert!((fitted.bias - truth.bias).abs() < 1e-4 && (fitted.static_bias - truth.static_bias).abs() < 1e-4);
        assert!((fitted.deviation(far) - truth.deviation(far)).abs() < 0.01);
    }
}
