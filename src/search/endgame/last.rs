//! The last four empty squares, where most of a solve's nodes are.
//!
//! Each function asks whether the score, in whole discs, exceeds `alpha`, and fails soft. There is no list and no
//! table: moves are tried in odd quadrants first, since whoever plays there may get the quadrant's last move.
//!
//! The time goes on waiting for one move's flips before the next move can start. So the empty squares are passed down
//! rather than read off the board, and each square has a branch of its own, which lets the CPU run ahead on a guess.
//! Choosing the legal square without a branch is about 6% slower over a solve of 14 empties.

use std::hint::select_unpredictable as select;

use crate::board::isa::{Isa, Routine, last_flips};
use crate::board::{Board, Discs};
use crate::search::thread::ThreadData;

const NO_MOVE: Discs = -99;
/// The bits of a square's number that give its quadrant.
const QUADRANT: usize = 0b100_100;

/// The quadrants that hold an odd number of these squares.
#[inline(always)]
pub(in crate::search) fn odd_quadrants(empties: u64) -> u64 {
    let mut odd = empties ^ empties >> 16;
    odd ^= odd >> 8;
    odd ^= odd >> 2;
    odd ^= odd >> 1;
    (odd & 0x0000_0011_0000_0011) * 0x0f0f_0f0f
}

/// The `moves` among `wanted`, or all of them if there are none.
#[inline(always)]
pub(in crate::search) fn preferring(moves: u64, wanted: u64) -> u64 {
    select(moves & wanted != 0, moves & wanted, moves)
}

/// Solves a board with at most three empty squares.
#[inline(always)]
pub(super) fn solve<I: Isa>(isa: I, thread: &mut ThreadData, board: Board, alpha: Discs) -> Discs {
    let empties = board.empties().0;
    thread.nodes += u64::from(empties.count_ones() < 2);
    match empties.count_ones() {
        0 => board.final_score(),
        1 => one(board.mover, empties.trailing_zeros() as usize),
        2 => two(isa, thread, board, alpha, empties),
        _ => isa.call::<Three>(thread, board, alpha, empties),
    }
}

/// Four empties. The extra argument is the mover's legal squares.
pub(super) struct Four;

impl Routine for Four {
    type Context = ThreadData;

    #[inline(always)]
    fn run<I: Isa>(isa: I, thread: &mut ThreadData, board: Board, alpha: Discs, mut moves: u64) -> Discs {
        thread.nodes += 1;
        if moves == 0 {
            return match isa.moves(board.swapped()) {
                0 => board.final_score(),
                replies => -isa.call::<Self>(thread, board.swapped(), -alpha - 1, replies),
            };
        }
        let empties = board.empties().0;
        let (odd, mut best) = (odd_quadrants(empties), NO_MOVE);
        loop {
            let square = preferring(moves, odd).trailing_zeros() as usize & 63;
            moves ^= 1 << square;
            best = best.max(-isa.call::<Three>(thread, isa.child(board, square), -alpha - 1, empties ^ 1 << square));
            if (best > alpha) | (moves == 0) {
                return best;
            }
        }
    }
}

/// Three empties, which are the extra argument.
struct Three;

impl Routine for Three {
    type Context = ThreadData;

    #[inline(always)]
    fn run<I: Isa>(isa: I, thread: &mut ThreadData, board: Board, alpha: Discs, empties: u64) -> Discs {
        thread.nodes += 1;
        let [low, middle] = [empties, empties & (empties - 1)].map(|squares| squares.trailing_zeros() as usize);
        let high = 63 - empties.leading_zeros() as usize;
        // A square that has its quadrant to itself goes first.
        let (middle_alone, high_alone) = ((low ^ high) & QUADRANT == 0, (low ^ middle) & QUADRANT == 0);
        let first = select(high_alone, high, select(middle_alone, middle, low));
        let (second, third) = (select(high_alone | middle_alone, low, middle), select(high_alone, middle, high));
        let flips = (isa.flips(board, first), isa.flips(board, second), isa.flips(board, third));
        let mut best = NO_MOVE;
        // Written out, since a loop would keep the squares in memory and share one branch among them.
        macro_rules! try_squares {
            ($($square:ident $flips:expr),*) => {$(
                if $flips != 0 {
                    let (child, rest) = (board.after($square, $flips), empties ^ 1 << ($square & 63));
                    best = best.max(-two(isa, thread, child, -alpha - 1, rest));
                    if best > alpha {
                        return best;
                    }
                }
            )*};
        }
        try_squares!(first flips.0, second flips.1, third flips.2);
        if best != NO_MOVE {
            return best;
        }
        match isa.moves(board.swapped()) {
            0 => board.final_score(),
            _ => -isa.call::<Self>(thread, board.swapped(), -alpha - 1, empties),
        }
    }
}

#[inline(always)]
fn two<I: Isa>(isa: I, thread: &mut ThreadData, board: Board, alpha: Discs, empties: u64) -> Discs {
    thread.nodes += 1;
    match best_of_two(isa, thread, board, alpha, empties) {
        NO_MOVE => match best_of_two(isa, thread, board.swapped(), -alpha - 1, empties) {
            NO_MOVE => board.final_score(),
            score => -score,
        },
        score => score,
    }
}

/// The score with a move on one of the last two squares, or [`NO_MOVE`].
#[inline(always)]
fn best_of_two<I: Isa>(isa: I, thread: &mut ThreadData, board: Board, alpha: Discs, empties: u64) -> Discs {
    let (low, high) = (empties.trailing_zeros() as usize, (empties & (empties - 1)).trailing_zeros() as usize);
    let mut best = NO_MOVE;
    if let flips @ 1.. = isa.flips(board, low) {
        thread.nodes += 1;
        best = -one(board.opponent ^ flips, high);
        if best > alpha {
            return best;
        }
    }
    if let flips @ 1.. = isa.flips(board, high) {
        thread.nodes += 1;
        best = best.max(-one(board.opponent ^ flips, low));
    }
    best
}

/// The score of the owner of `discs`, to move, when only `square` is empty.
#[inline(always)]
fn one(discs: u64, square: usize) -> Discs {
    let lead = 2 * discs.count_ones() as Discs - 63;
    if let won @ 1.. = last_flips(discs, square) {
        return lead + 1 + 2 * won as Discs;
    }
    let lost = last_flips(!discs ^ 1 << (square & 63), square) as Discs;
    select((lost == 0) & (lead > 0), lead + 1, lead - 1 - 2 * lost)
}
