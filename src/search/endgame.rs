//! The exact solver from five to eleven empties, in whole discs. It is too quick to need a check for a stop.
//!
//! It tries first the two moves that promise the smallest proofs, and the rest as they come. Each number of empties has
//! its own copy of the code, so that the CPU predicts its branches apart.

pub(super) mod last;
pub(super) mod order;

use std::hint::select_unpredictable as select;

use super::cache::EndgameCache;
use super::params;
use super::thread::{SCRATCH_EMPTIES, ThreadData};
use crate::board::isa::{Isa, Routine};
use crate::board::{Bitboard, Board, Discs, stability};
use last::{Four, odd_quadrants};
use order::Setting;

/// The most empties that [`solve`] takes. Above it the evaluation and the TT repay their cache misses.
pub(super) const MAX_EMPTIES: usize = SCRATCH_EMPTIES;
/// Empties from which a look in the cache saves more time than it takes.
const CACHE_EMPTIES: usize = 6;

// A move's order score where the learnt [`order`] would be too slow. These too were fitted to the cost of proofs.
const REPLY: i32 = -9;
const CORNER_REPLY: i32 = -4;
const ODD_QUADRANT: i32 = 3;
const CORNER: i32 = 2;
const X_SQUARE: i32 = -2;

/// Each square's own order score, and then six bits of its number.
static SQUARE_KEYS: [i32; 64] = {
    let (mut keys, mut square) = ([0; 64], 0);
    while square < 64 {
        let (corner, x) = (Bitboard::CORNERS.0 >> square & 1, Bitboard::X_SQUARES.0 >> square & 1);
        keys[square] = (corner as i32 * CORNER + x as i32 * X_SQUARE) << 6 | square as i32;
        square += 1;
    }
    keys
};

/// Whether the score exceeds `alpha`, failing soft. `moves` are the mover's legal squares.
#[inline(always)]
pub(super) fn solve<I: Isa>(
    isa: I,
    thread: &mut ThreadData,
    board: Board,
    alpha: Discs,
    moves: u64,
    empties: usize,
) -> Discs {
    match empties {
        11 => isa.call::<Few<11>>(thread, board, alpha, moves),
        10 => isa.call::<Few<10>>(thread, board, alpha, moves),
        9 => isa.call::<Few<9>>(thread, board, alpha, moves),
        8 => isa.call::<Few<8>>(thread, board, alpha, moves),
        7 => isa.call::<Few<7>>(thread, board, alpha, moves),
        6 => isa.call::<Few<6>>(thread, board, alpha, moves),
        5 => isa.call::<Few<5>>(thread, board, alpha, moves),
        4 => isa.call::<Four>(thread, board, alpha, moves),
        _ => last::solve(isa, thread, board, alpha),
    }
}

/// The most that the mover can score, if the opponent's stable discs hold that to `alpha` or less.
#[inline(always)]
pub(super) fn stability_cutoff<I: Isa>(isa: I, board: Board, alpha: Discs) -> Option<Discs> {
    if 64 - 2 * (board.opponent.count_ones() as Discs - params::stability_slack()) > alpha {
        return None;
    }
    let ceiling = 64 - 2 * stability::stable(isa, board.swapped()).count_ones() as Discs;
    (ceiling <= alpha).then_some(ceiling)
}

/// The extra argument is the mover's legal squares.
struct Few<const EMPTIES: usize>;

impl<const EMPTIES: usize> Few<EMPTIES> {
    /// Fills the scratch space, and returns the squares of the best two moves.
    #[inline(always)]
    fn order<I: Isa>(isa: I, thread: &mut ThreadData, board: Board, moves: u64) -> (usize, usize) {
        let (odd, count) = (odd_quadrants(board.empties().0), |squares: u64| squares.count_ones() as i32);
        let (setting, mut first, mut second) = (Setting::of(board), i32::MIN, i32::MIN);
        for square in Bitboard(moves) {
            let square = square.index() & 63;
            let (flips, replies) = isa.flips_and_replies(board, square);
            thread.scratch[EMPTIES][square] = (flips, replies);
            if EMPTIES > CACHE_EMPTIES {
                thread.cache.prefetch(board.after(square, flips));
            }
            let key = if EMPTIES >= order::LEAST_EMPTIES {
                setting.order_score(square, flips, replies) << 6 | square as i32
            } else {
                let order_score = count(replies) * REPLY
                    + count(replies & Bitboard::CORNERS.0) * CORNER_REPLY
                    + (odd >> square & 1) as i32 * ODD_QUADRANT;
                SQUARE_KEYS[square] + (order_score << 6)
            };
            (first, second) = (first.max(key), second.max(first.min(key)));
        }
        (first as usize & 63, second as usize & 63)
    }
}

impl<const EMPTIES: usize> Routine for Few<EMPTIES> {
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
        let place = EndgameCache::place(board);
        let slot = thread.cache.probe(place, board);
        if let Some(score) = slot.cutoff(alpha).filter(|_| EMPTIES >= CACHE_EMPTIES) {
            return score;
        }
        if let Some(ceiling) = stability_cutoff(isa, board, alpha) {
            return ceiling;
        }
        let ((mut square, second), mut best) = (Self::order(isa, thread, board, moves), -64);
        loop {
            let (flips, replies) = thread.scratch[EMPTIES][square];
            best = best.max(-solve(isa, thread, board.after(square, flips), -alpha - 1, replies, EMPTIES - 1));
            moves ^= 1 << square;
            if (best > alpha) | (moves == 0) {
                break;
            }
            square = select(moves >> second & 1 != 0, second, moves.trailing_zeros() as usize & 63);
        }
        if EMPTIES >= CACHE_EMPTIES {
            thread.cache.store(place, slot.learning(alpha, best));
        }
        best
    }
}
