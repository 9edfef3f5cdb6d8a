//! The order of the moves at nine to eleven empties, which is learnt from the cost of their proofs.
//!
//! A move's order score is the sum of a few weights. Most of them go by what an edge holds, for a move on it or beside
//! it. With fewer empties the table saves no more time than it takes, and with more the evaluation knows better.

#[cfg(any(test, feature = "instruments"))]
pub(crate) mod fit;

use std::hint::select_unpredictable as select;

use super::last::odd_quadrants;
use crate::board::{Bitboard, Board, edges};

pub(in crate::search) const LEAST_EMPTIES: usize = 9;

/// The squares of an edge and of the row beside it.
const BY_EDGE: usize = 16;
// The weights by edge come first. Then there is one for a square that is far from the edges, and these three lists.
const INLAND: usize = 3usize.pow(8) * BY_EDGE;
/// By empties, replies on corners, and replies.
const REPLIES: usize = INLAND + 1;
/// By empties, and how many of them lie beside the mover's discs.
const FRONTIER: usize = REPLIES + 3 * 5 * 16;
/// By the parity of the empties, that of the quadrant's, and the square.
const SQUARES: usize = FRONTIER + 3 * 16;
const WEIGHTS: usize = SQUARES + 4 * 64;
const TERMS: usize = 5;

/// A signed byte for each weight.
static TABLE: &[u8; WEIGHTS] = include_bytes!("../../../weights/outflank.order");

/// The digits of each byte, read in base three.
static TERNARY: [u16; 256] = {
    let (mut values, mut byte) = ([0; 256], 1);
    while byte < 256 {
        values[byte] = values[byte / 2] * 3 + byte as u16 % 2;
        byte += 1;
    }
    values
};

/// What the moves of one position have in common.
pub(super) struct Setting {
    board: Board,
    /// The first weight of each edge, in the order of [`edges`].
    edges: [usize; 4],
    odd: u64,
}

impl Setting {
    #[inline(always)]
    pub(super) fn of(board: Board) -> Self {
        let ([mover, opponent], mut edges) = ([board.mover, board.opponent].map(edges), [0; 4]);
        for edge in 0..4 {
            let [mover, opponent] = [mover[edge], opponent[edge]].map(|byte| usize::from(TERNARY[usize::from(byte)]));
            edges[edge] = (mover + 2 * opponent) * BY_EDGE;
        }
        Self { board, edges, odd: odd_quadrants(board.empties().0) }
    }

    /// Higher is tried sooner.
    #[inline(always)]
    pub(super) fn order_score(&self, square: usize, flips: u64, replies: u64) -> i32 {
        let mut sum = 0;
        for term in self.terms(square, flips, replies) {
            sum += i32::from(TABLE[term] as i8);
        }
        sum
    }

    /// The weights that a move picks.
    #[inline(always)]
    fn terms(&self, square: usize, flips: u64, replies: u64) -> [usize; TERMS] {
        let (count, column, row) = (|squares: u64| squares.count_ones() as usize, square % 8, square / 8 % 8);
        let by_edge = |first: usize, across: usize, along: usize| {
            let depth = across.min(7 - across);
            select(depth < 2, self.edges[first + across / 4] + depth * 8 + along, INLAND)
        };
        let empties = count(self.board.empties().0) - LEAST_EMPTIES;
        [
            by_edge(0, row, column),
            by_edge(2, column, row),
            REPLIES + (empties * 5 + count(replies & Bitboard::CORNERS.0)) * 16 + count(replies),
            FRONTIER + empties * 16 + count(self.board.after(square, flips).frontier()),
            SQUARES + (empties % 2 * 2 + (self.odd >> square & 1) as usize) * 64 + square,
        ]
    }
}
