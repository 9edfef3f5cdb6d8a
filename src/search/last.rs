//! The last six empty squares, where most of a solve's nodes are.
//!
//! Each function asks whether the score, in whole discs, exceeds `alpha`, and fails soft. There is no list and no
//! table: moves are tried in odd quadrants first, since whoever plays there may get the quadrant's last move.

use super::worker::Worker;
use crate::board::isa::{Isa, Routine};
use crate::board::{Bitboard, Board, Discs};

/// The most empties that [`solve`] takes.
pub(super) const MOST_EMPTIES: i32 = 6;
const NO_MOVE: Discs = -99;

/// The quadrants that hold an odd number of these squares.
#[inline(always)]
pub(super) fn odd_quadrants(empties: u64) -> u64 {
    let mut odd = empties ^ empties >> 16;
    odd ^= odd >> 8;
    odd ^= odd >> 2;
    odd ^= odd >> 1;
    (odd & 0x0000_0011_0000_0011) * 0x0f0f_0f0f
}

/// Solves a board with at most [`MOST_EMPTIES`] empty squares, on which the mover has these `moves`.
#[inline(always)]
pub(super) fn solve<I: Isa>(isa: I, worker: &mut Worker, board: Board, alpha: Discs, moves: u64) -> Discs {
    match board.empties().len() {
        6 => isa.call::<Few<6>>(worker, board, alpha, moves),
        5 => isa.call::<Few<5>>(worker, board, alpha, moves),
        4 => isa.call::<Few<4>>(worker, board, alpha, moves),
        3 => isa.call::<Few<3>>(worker, board, alpha, moves),
        2 => two(isa, worker, board, alpha),
        1 => {
            worker.nodes += 1;
            one(isa, board.mover, board.empties().0.trailing_zeros() as usize)
        }
        _ => {
            worker.nodes += 1;
            board.final_score()
        }
    }
}

/// Three to six empties. The extra argument is the mover's legal squares.
struct Few<const EMPTIES: usize>;

impl<const EMPTIES: usize> Routine for Few<EMPTIES> {
    type Context = Worker;

    #[inline(always)]
    fn run<I: Isa>(isa: I, worker: &mut Worker, board: Board, alpha: Discs, mut moves: u64) -> Discs {
        worker.nodes += 1;
        if moves == 0 {
            return match isa.moves(board.swapped()) {
                0 => board.final_score(),
                replies => -isa.call::<Self>(worker, board.swapped(), -alpha - 1, replies),
            };
        }
        if EMPTIES >= 5
            && let Some(ceiling) = super::shallow::stability_cut(isa, board, alpha)
        {
            return ceiling;
        }
        let (odd, mut best) = (odd_quadrants(board.empties().0), NO_MOVE);
        loop {
            let mut choice = preferring(moves, odd);
            if EMPTIES >= 4 {
                choice = preferring(choice, Bitboard::CORNERS.0);
            }
            let square = choice.trailing_zeros() as usize & 63;
            moves ^= 1 << square;
            let child = isa.child(board, square);
            let score = -match EMPTIES {
                6 => isa.call::<Few<5>>(worker, child, -alpha - 1, isa.moves(child)),
                5 => isa.call::<Few<4>>(worker, child, -alpha - 1, isa.moves(child)),
                4 => isa.call::<Few<3>>(worker, child, -alpha - 1, isa.moves(child)),
                _ => two(isa, worker, child, -alpha - 1),
            };
            best = best.max(score);
            if (best > alpha) | (moves == 0) {
                return best;
            }
        }
    }
}

/// The `moves` among `wanted`, or all of them if there are none.
#[inline(always)]
pub(super) fn preferring(moves: u64, wanted: u64) -> u64 {
    std::hint::select_unpredictable(moves & wanted != 0, moves & wanted, moves)
}

#[inline(always)]
fn two<I: Isa>(isa: I, worker: &mut Worker, board: Board, _alpha: Discs) -> Discs {
    worker.nodes += 1;
    match best_of_two(isa, worker, board) {
        NO_MOVE => match best_of_two(isa, worker, board.swapped()) {
            NO_MOVE => board.final_score(),
            score => -score,
        },
        score => score,
    }
}

/// The better of the two last squares, or [`NO_MOVE`]. Working both out costs less than a mispredicted branch.
#[inline(always)]
fn best_of_two<I: Isa>(isa: I, worker: &mut Worker, board: Board) -> Discs {
    let empties = board.empties().0;
    let (low, high) = (empties.trailing_zeros() as usize, 63 - empties.leading_zeros() as usize);
    let mut best = NO_MOVE;
    for (square, last) in [(low, high), (high, low)] {
        let flips = isa.flips(board, square);
        worker.nodes += u64::from(flips != 0);
        best = best.max(std::hint::select_unpredictable(flips != 0, -one(isa, board.opponent ^ flips, last), NO_MOVE));
    }
    best
}

/// The score of the owner of `discs`, to move, when only `square` is empty.
#[inline(always)]
fn one<I: Isa>(isa: I, discs: u64, square: usize) -> Discs {
    use std::hint::select_unpredictable as select;
    let lead = 2 * discs.count_ones() as Discs - 63;
    let (won, lost) = (isa.last_flips(discs, square), isa.last_flips(!discs ^ 1 << (square & 63), square));
    let unplayed = select((lost == 0) & (lead > 0), lead + 1, lead - 1 - 2 * lost);
    select(won != 0, lead + 1 + 2 * won, unplayed)
}
