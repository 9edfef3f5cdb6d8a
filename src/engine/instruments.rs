//! What the benchmarks of the pool and of move ordering need. It is no part of the library's promise to programs.

use std::time::Duration;

use super::Engine;
use crate::board::{Board, Discs, Score};
use crate::sys::simulation;

/// Runs `measure` under the simulated clock, which it can read. Each engine that it makes must also end inside it.
pub fn simulate<T>(measure: impl FnOnce(&dyn Fn() -> Duration) -> T) -> T {
    simulation::run(|| measure(&simulation::now))
}

/// The nodes in which an engine with one thread proves the exact `score` of `board`, given that and perfect ordering.
pub fn smallest_proof(engine: &mut Engine, board: Board, score: Score) -> u64 {
    engine.searcher.smallest_proof(board, score)
}

/// The contents of `weights/outflank.order`, fitted to the proofs that these boards score above their bounds, or do not.
pub fn fit_order(engine: &mut Engine, questions: &[(Board, Discs)]) -> Vec<u8> {
    engine.searcher.fit_order(questions)
}
