//! The exact solver between the last six empties and the shared table.
//!
//! It works in whole discs with a null window, keeps its results in the thread's own cache, and is too quick to need
//! a check for a stop.

use super::aim::empties;
use super::cache::Cache;
use super::children::Children;
use super::worker::Worker;
use super::{last, order, params};
use crate::board::isa::{Isa, Routine};
use crate::board::{Board, Discs, Score, stability};

/// Whether the score exceeds `alpha`, failing soft. `moves` are the mover's legal squares.
#[inline(always)]
pub(super) fn solve<I: Isa>(isa: I, worker: &mut Worker, board: Board, alpha: Discs, moves: u64) -> Discs {
    if empties(board) <= last::MOST_EMPTIES {
        last::solve(isa, worker, board, alpha, moves)
    } else {
        isa.call::<Shallow>(worker, board, alpha, moves)
    }
}

/// The most that the mover can score, if the opponent's stable discs hold that to `alpha` or less.
#[inline(always)]
pub(super) fn stability_cut<I: Isa>(isa: I, board: Board, alpha: Discs) -> Option<Discs> {
    if 64 - 2 * (board.opponent.count_ones() as Discs - params::stability_slack()) > alpha {
        return None;
    }
    let ceiling = 64 - 2 * stability::stable(isa, board.swapped()).count_ones() as Discs;
    (ceiling <= alpha).then_some(ceiling)
}

struct Shallow;

impl Routine for Shallow {
    type Context = Worker;

    #[inline(always)]
    fn run<I: Isa>(isa: I, worker: &mut Worker, board: Board, alpha: Discs, moves: u64) -> Discs {
        worker.nodes += 1;
        if moves == 0 {
            return match isa.moves(board.swapped()) {
                0 => board.final_score(),
                replies => -isa.call::<Self>(worker, board.swapped(), -alpha - 1, replies),
            };
        }
        let place = Cache::place(board);
        let slot = worker.cache.get(place, board);
        if Discs::from(slot.lower) > alpha {
            return slot.lower.into();
        }
        if Discs::from(slot.upper) <= alpha {
            return slot.upper.into();
        }
        if let Some(ceiling) = stability_cut(isa, board, alpha) {
            return ceiling;
        }

        let (mut children, favourite) = (Children::<16>::of(board), 1u64.unbounded_shl(slot.square.into()));
        if empties(board) >= params::evaluate_empties() && moves & (moves - 1) != 0 {
            order::by_evaluation(isa, worker, &mut children, board, moves, favourite, alpha * Score::DISC);
        } else {
            order::quickly(isa, &mut children, board, moves, favourite);
        }
        let (mut best, mut square) = (-64, 0);
        for child in &mut children {
            best = best.max(-solve(isa, worker, child.board, -alpha - 1, child.moves));
            if best > alpha {
                square = child.square;
                break;
            }
        }
        worker.cache.put(place, slot.learning(alpha, best, square));
        best
    }
}
