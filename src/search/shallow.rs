//! The exact solver between the last ten empties and the shared table.
//!
//! It works in whole discs with a null window, keeps its results in the thread's own cache, and is too quick to need
//! a check for a stop.

use super::cache::Cache;
use super::children::Children;
use super::few;
use super::picker::Picker;
use super::worker::Worker;
use crate::board::isa::{Isa, Routine};
use crate::board::{Board, Discs, Score};

/// Whether the score exceeds `alpha`, failing soft. `moves` are the mover's legal squares.
#[inline(always)]
pub(super) fn solve<I: Isa>(isa: I, worker: &mut Worker, board: Board, alpha: Discs, moves: u64) -> Discs {
    if board.empties().len() <= few::MOST_EMPTIES {
        few::solve(isa, worker, board, alpha, moves, board.empties().len())
    } else {
        isa.call::<Shallow>(worker, board, alpha, moves)
    }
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
        if let Some(score) = slot.settles(alpha) {
            return score;
        }
        if let Some(ceiling) = few::stability_cut(isa, board, alpha) {
            return ceiling;
        }

        let (favourite, bound) = (1u64.unbounded_shl(slot.square.into()), alpha * Score::DISC);
        let mut children = Children::<16>::of(board);
        let mut picker = Picker::new(isa, &mut children, moves, favourite, bound);
        if picker.children.left() > 1 {
            picker.expect(worker.estimate(isa, board, moves));
        }
        let (mut best, mut square) = (-64, 0);
        while let Some(Some(child)) = picker.next(isa, worker) {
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
