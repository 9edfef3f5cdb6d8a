//! How hard a move is for a person to find: how often the engine's human-like levels miss it.

use std::ops::RangeInclusive;

use crate::board::{Board, Square};
use crate::engine::Engine;

/// From a learner to a strong club player. The two below are nearly random, and the one above is slow to ask.
const LEVELS: RangeInclusive<u8> = 3..=8;

/// The chance, from 0 to 1 in thousandths, that a level plays none of `good` and no mirror image of one. The engine
/// forgets its earlier searches.
pub(crate) fn of_finding(engine: &mut Engine, board: Board, good: &[Square]) -> f64 {
    let outcome = |square: Square| board.play(square).ok().map(|after| after.canonical().0);
    let good: Vec<Option<Board>> = good.iter().map(|&square| outcome(square)).collect();
    let bad: Vec<Square> = board.legal_moves().filter(|&square| !good.contains(&outcome(square))).collect();
    if bad.is_empty() {
        return 0.0;
    }
    let chances = LEVELS.flat_map(|skill| engine.chances(board, skill));
    let missed = chances.filter(|(square, _)| bad.contains(square)).fold(0.0, |sum, (_, chance)| sum + chance);
    (missed / LEVELS.len() as f64 * 1000.0).round() / 1000.0
}

/// A difficulty in a word.
pub(crate) fn grade(difficulty: f64) -> &'static str {
    match difficulty {
        ..0.25 => "easy",
        ..0.6 => "medium",
        _ => "hard",
    }
}
