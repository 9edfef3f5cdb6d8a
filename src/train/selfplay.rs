//! Games of the engine against itself, with a score for each position.
//!
//! The leaves of a search are mostly positions that good play never reaches, so games start at random and stray now
//! and then. The side that leads strays more, which keeps many games close. Some of the moves that are not played get
//! a score too, so that the network learns the bad moves that a search has to refute.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::games::{Archive, Choice, Packed, Turn};
use super::{TrainError, in_file, searcher};
use crate::board::isa::Portable;
use crate::board::{Board, Move, Score, Square};
use crate::eval::Weights;
use crate::search::{Limits, Searcher, Stop};
use crate::shard::Shard;

/// Games that one task plays. Each thread has a few tasks between saves.
const TASK: usize = 32;
const TASKS_PER_THREAD: usize = 8;
/// The chance of straying, for the side behind and the side ahead.
const MIDGAME_STRAY: [f64; 2] = [0.02, 0.10];
const ENDGAME_STRAY: [f64; 2] = [0.10, 0.25];
/// Random plies at the start of most games, and of the rest.
const SHORT_START: std::ops::Range<usize> = 2..14;
const LONG_START: std::ops::Range<usize> = 14..44;
const LONG_START_SHARE: f64 = 0.1;
/// An unplayed move is the one with the best static score, or with this chance a later one, and so on.
const UNPLAYED_SKIP: f64 = 0.5;
/// The most selective search.
const CONFIDENCE: u8 = 73;

#[derive(Clone, Copy)]
pub(crate) struct Settings {
    /// In all the shards together.
    pub(crate) games: u64,
    pub(crate) depth: u32,
    /// Positions with at most this many empties are solved.
    pub(crate) exact: usize,
    /// The share of positions in which an unplayed move is scored.
    pub(crate) unplayed: f64,
    pub(crate) seed: u64,
    pub(crate) shard: Shard,
}

impl Settings {
    fn limits(&self, board: Board, depth: u32) -> Limits {
        match board.empties().len() <= self.exact {
            true => Limits::solve(),
            false => Limits { confidence: Some(CONFIDENCE), ..Limits::depth(depth) },
        }
    }
}

/// Plays the games that `path` does not hold yet. `progress` gets the number saved and the number wanted.
pub(crate) fn run(
    path: &Path,
    weights: &Arc<Weights>,
    settings: &Settings,
    progress: impl Fn(u64, u64),
) -> Result<(), TrainError> {
    let mut archive = Archive::open(path).map_err(in_file(path))?;
    let settings = &Settings { unplayed: if archive.takes_unplayed { settings.unplayed } else { 0.0 }, ..*settings };
    let Shard { number, count } = settings.shard;
    let wanted = settings.games / count + u64::from(settings.games % count >= number);
    // Each generation gets openings of its own.
    let seed = settings.seed ^ u64::from(crc32fast::hash(weights.bytes())) << 32;
    while archive.games < wanted {
        progress(archive.games, wanted);
        let batch = (archive.games..wanted).take(TASK * TASKS_PER_THREAD * rayon::current_num_threads());
        let numbers: Vec<u64> = batch.map(|index| index * count + number).collect();
        let tasks = numbers.par_chunks(TASK).map(|numbers| {
            let mut searcher = searcher(weights)?;
            let seeds = numbers.iter().map(|number| seed ^ number.wrapping_mul(0x9e37_79b9_7f4a_7c15));
            Ok(seeds.map(|seed| play(&mut searcher, weights, settings, seed)).collect())
        });
        let games: Vec<Vec<Packed>> = tasks.collect::<Result<_, TrainError>>()?;
        archive.append(&games.concat()).map_err(in_file(path))?;
    }
    progress(wanted, wanted);
    Ok(())
}

fn play(searcher: &mut Searcher, weights: &Weights, settings: &Settings, seed: u64) -> Packed {
    let mut random = fastrand::Rng::with_seed(seed);
    let start = if random.f64() < LONG_START_SHARE { LONG_START } else { SHORT_START };
    let blind = random.usize(start);
    let (mut board, mut turns) = (Board::START, Vec::new());
    // The rest of a solved line and its score, which hold until somebody strays.
    let mut proof: Option<(std::vec::IntoIter<Move>, Score)> = None;
    searcher.clear();
    while let Some(any) = random
        .choice(board.legal_moves().collect::<Vec<_>>())
        .map(Move::Place)
        .or(board.must_pass().then_some(Move::Pass))
    {
        let solved = board.empties().len() <= settings.exact;
        let (best, score) = match &mut proof {
            Some((line, score)) => (line.next(), std::mem::replace(score, -*score)),
            None if turns.len() < blind || any == Move::Pass => (None, Score::ZERO),
            None => {
                let limits = settings.limits(board, settings.depth);
                let line = searcher.search(board, &limits, &Stop::new(), &mut |_| {}).lines.swap_remove(0);
                let mut moves = line.pv.into_iter();
                let best = moves.next();
                proof = solved.then_some((moves, -line.score));
                (best, line.score)
            }
        };
        let stray = if solved { ENDGAME_STRAY } else { MIDGAME_STRAY }[usize::from(score > Score::ZERO)];
        let (played, choice) = match best {
            Some(best) if best == any || random.f64() >= stray => (best, Choice::Best),
            Some(_) => (any, Choice::Stray),
            None => (any, Choice::Blind),
        };
        proof = proof.filter(|_| choice == Choice::Best);
        if let Some(best) = best.filter(|_| random.f64() < settings.unplayed) {
            turns.extend(unplayed(searcher, weights, settings, (board, [best, played]), &mut random));
        }
        turns.extend(played.square().map(|square| Turn { square, choice, score }));
        let Ok(next) = board.play(played) else { break };
        board = next;
    }
    Packed::new(&turns)
}

/// Scores a move of `board` other than those `taken`, mostly one that the network thinks well of.
fn unplayed(
    searcher: &mut Searcher,
    weights: &Weights,
    settings: &Settings,
    (board, taken): (Board, [Move; 2]),
    random: &mut fastrand::Rng,
) -> Option<Turn> {
    let is_other = |&(square, child): &(Square, Board)| !taken.contains(&square.into()) && !child.is_over();
    let mut others: Vec<(Square, Board)> = board.children().filter(is_other).collect();
    others.sort_by_cached_key(|&(_, child)| weights.score(Portable, child));
    let &(square, child) = others.iter().find(|_| random.f64() >= UNPLAYED_SKIP).or(others.last())?;
    let limits = settings.limits(child, settings.depth - 1);
    let score = -searcher.search(child, &limits, &Stop::new(), &mut |_| {}).score();
    Some(Turn { square, choice: Choice::Unplayed, score })
}
