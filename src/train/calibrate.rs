//! Measures a network's calibration by searching held-out positions.
//!
//! The corrections come from pruned searches, since those are what users see. The spread comes from careful ones, which
//! prune nothing or, where that would take too long, little. Each changes what the other measures, so they take turns.

mod regression;

use std::path::Path;
use std::sync::Arc;

use bytemuck::cast_slice;
use rayon::prelude::*;

use super::checkpoint::Checkpoint;
use super::dataset::Dataset;
use super::{TrainError, save, searcher};
use crate::board::isa::Portable;
use crate::board::{Board, Score};
use crate::eval::Weights;
use crate::search::{Limits, Report, Searcher, Stop};
use regression::Ladder;

const EMPTIES: std::ops::RangeInclusive<usize> = 8..=56;
/// Lopsided positions are left out: their errors are larger, and no bound is near them.
const MOST_DISCS: f64 = 30.0;
/// The passes over the positions, after the one that solves them.
const PASSES: [Pass; 4] = [Pass::Pruned, Pass::Careful, Pass::Pruned, Pass::Pruned];
/// That of a careful search which is deeper than the unpruned ones.
const DEEP_CONFIDENCE: u8 = 98;

/// Positions that one task searches. Each thread has a few tasks between checkpoints.
const TASK: usize = 8;
const TASKS_PER_THREAD: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Exact,
    Pruned,
    Careful,
}

/// One position's scores in a pass, by depth.
type Scores = [i16; 64];
const UNSEARCHED: i16 = i16::MIN;

#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub(crate) positions: usize,
    /// The deepest unpruned search. The others go three fifths deeper.
    pub(crate) depth: i32,
    /// Positions with at most this many empties are solved as well.
    pub(crate) exact: i32,
}

/// Writes `weights` to `path` with a new calibration. `progress` gets the number of searches done and their total.
pub(crate) fn run(
    dataset: &Dataset,
    weights: &Arc<Weights>,
    settings: &Settings,
    path: &Path,
    progress: impl Fn(u64, u64),
) -> Result<(), TrainError> {
    let boards = choose(dataset, weights, settings.positions);
    if boards.is_empty() {
        return Err(TrainError::TooFewGames("none was held out"));
    }
    let discs: Vec<[u64; 2]> = boards.iter().map(|board| [board.mover, board.opponent]).collect();
    let checkpoint =
        Checkpoint::new(path, &[weights.bytes(), cast_slice(&discs), cast_slice(&[settings.depth, settings.exact])]);
    // The scores of every pass, one after the other. The fits are quick, and are made again from them.
    let state = checkpoint.load().unwrap_or_default().1;
    let mut found: Vec<Scores> = state.chunks_exact(size_of::<Scores>()).map(bytemuck::pod_read_unaligned).collect();
    let mut calibration = weights.calibration();
    for (number, pass) in [Pass::Exact].into_iter().chain(PASSES).enumerate() {
        let (weights, start) = (Arc::new(weights.with_calibration(calibration)), number * boards.len());
        let left = boards.get(found.len() - start..).unwrap_or_default();
        for batch in left.chunks(TASK * TASKS_PER_THREAD * rayon::current_num_threads()) {
            progress(found.len() as u64, ((1 + PASSES.len()) * boards.len()) as u64);
            let tasks = batch.par_chunks(TASK).map(|chunk| {
                let mut searcher = searcher(&weights)?;
                Ok(chunk.iter().map(|&board| pass.search(&mut searcher, &weights, board, settings)).collect())
            });
            found.extend(tasks.collect::<Result<Vec<Vec<Scores>>, TrainError>>()?.concat());
            checkpoint.save(found.len() as u32, cast_slice(&found))?;
        }
        let ladders =
            boards.iter().enumerate().map(|(index, &board)| ladder(board, [&found[index], &found[start + index]]));
        let ladders: Vec<Ladder> = ladders.collect();
        match pass {
            Pass::Exact => {}
            Pass::Pruned => calibration = regression::correct(calibration, &ladders),
            Pass::Careful => {
                calibration.spread =
                    regression::spread(&ladders.iter().flat_map(regression::differences).collect::<Vec<_>>());
            }
        }
        log::info!("{calibration:?}");
    }
    save(path, weights.with_calibration(calibration).bytes())?;
    checkpoint.remove()
}

/// Positions of the games, and as many that are one random move off them: a search meets both kinds in turn.
fn choose(dataset: &Dataset, weights: &Weights, count: usize) -> Vec<Board> {
    let mut random = fastrand::Rng::with_seed(1);
    let boards = dataset.held_out.iter().flat_map(|game| game.played().map(|(board, ..)| board));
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

impl Pass {
    fn search(self, searcher: &mut Searcher, weights: &Weights, board: Board, settings: &Settings) -> Scores {
        let (mut scores, empties) = ([UNSEARCHED; 64], board.empties().len() as i32);
        scores[0] = weights.score(Portable, board) as i16;
        // A search deepens two plies at a time, so two of them visit every depth.
        let ladder = |depth: i32, confidence: Option<u8>| {
            [0, 1].map(|less| Limits { confidence, ..Limits::depth((depth.min(empties - 1) - less) as u32) }).to_vec()
        };
        let deepest = settings.depth * 8 / 5;
        let requests = match self {
            Self::Exact => Vec::from_iter((empties <= settings.exact).then(Limits::solve)),
            Self::Pruned => ladder(deepest, None),
            Self::Careful => [ladder(deepest, Some(DEEP_CONFIDENCE)), ladder(settings.depth, Some(100))].concat(),
        };
        for limits in requests {
            searcher.clear();
            searcher.search(board, &limits, &Stop::new(), &mut |report: &Report| match report.best() {
                line if line.is_exact() => scores[empties as usize] = line.score.0 as i16,
                line if self != Self::Exact => scores[line.depth as usize] = line.score.0 as i16,
                _ => {}
            });
        }
        scores
    }
}

/// The scores of some passes together. Where several have one, the last counts.
fn ladder(board: Board, passes: [&Scores; 2]) -> Ladder {
    let searched = passes.into_iter().flat_map(|scores| (0..).zip(*scores)).filter(|&(_, score)| score != UNSEARCHED);
    let scores = searched.map(|(depth, score)| (depth, Score(score.into()).as_f64())).collect();
    Ladder { empties: board.empties().len() as i32, scores }
}
