//! A position's moves, handed out best first.

use super::types::{INFINITY, NO_SQUARE};
use crate::board::{Board, Move, Square};

/// A move and where it leads.
#[derive(Clone, Copy, Debug)]
pub(super) struct Child {
    pub(super) board: Board,
    /// The legal squares on `board`.
    pub(super) moves: u64,
    pub(super) square: u8,
    /// Higher is tried sooner.
    pub(super) order_score: i32,
}

impl Child {
    /// The board with its legal squares, as a search takes them.
    #[inline(always)]
    pub(super) fn node(self) -> (Board, u64) {
        (self.board, self.moves)
    }

    pub(super) fn played(self) -> Move {
        Move::Place(Square::lowest(1 << self.square))
    }
}

/// What the moves that have been searched so far come to.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub(super) score: i32,
    pub(super) square: u8,
    /// The squares that have been shown not to exceed alpha.
    pub(super) refuted: u64,
}

impl Best {
    pub(super) const NONE: Self = Self { score: -INFINITY, square: NO_SQUARE, refuted: 0 };

    #[inline(always)]
    pub(super) fn update(&mut self, square: u8, score: i32, alpha: i32) {
        if score > self.score {
            (self.score, self.square) = (score, square);
        }
        self.refuted |= u64::from(score <= alpha) << square;
    }
}

/// The key of a move that has been handed out.
const TAKEN: i32 = i32::MIN;

/// One for each square: a board that was set up rather than played can have very many moves.
const CAPACITY: usize = 64;

/// Moves are selected one at a time, since the first is often enough.
#[derive(Clone)]
pub(super) struct MoveList {
    pub(super) parent: Board,
    /// The order score, then six bits of square, then six of place in these arrays.
    keys: [i32; CAPACITY],
    flips: [u64; CAPACITY],
    moves: [u64; CAPACITY],
    len: usize,
    left: usize,
    /// The key that was handed out last.
    latest: i32,
}

impl MoveList {
    #[inline(always)]
    pub(super) fn of(parent: Board) -> Self {
        Self { parent, keys: [TAKEN; CAPACITY], flips: [0; CAPACITY], moves: [0; CAPACITY], len: 0, left: 0, latest: 0 }
    }

    /// A list that hands these moves out as they come.
    pub(super) fn in_order(parent: Board, moves: impl IntoIterator<Item = Child>) -> Self {
        let mut list = Self::of(parent);
        moves.into_iter().zip(0..).for_each(|(child, index)| list.restore(Child { order_score: -index, ..child }));
        list
    }

    /// Adds a move. The order score must fit in 19 bits and a sign.
    #[inline(always)]
    pub(super) fn push(&mut self, square: usize, flips: u64, moves: u64, order_score: i32) {
        let place = self.len % CAPACITY;
        let key = order_score << 12 | (square << 6 | place) as i32;
        (self.keys[place], self.flips[place], self.moves[place]) = (key, flips, moves);
        self.len += 1;
        self.left += 1;
    }

    /// Takes back the move that was handed out last, with a new order score.
    #[inline(always)]
    pub(super) fn put_back(&mut self, order_score: i32) {
        self.keys[self.latest as usize % CAPACITY] = order_score << 12 | self.latest & 0xfff;
        self.left += 1;
    }

    /// Takes back any move that was handed out. It uses a new place, of which there are enough for a few.
    #[inline(always)]
    pub(super) fn restore(&mut self, child: Child) {
        self.push(child.square.into(), self.parent.opponent ^ child.board.mover, child.moves, child.order_score);
    }

    /// Drops the moves on these squares.
    pub(super) fn remove(&mut self, squares: u64) {
        for key in self.keys.iter_mut().filter(|key| **key != TAKEN && squares >> (**key >> 6 & 63) & 1 != 0) {
            (*key, self.left) = (TAKEN, self.left - 1);
        }
    }

    #[inline(always)]
    fn child(&self, key: i32) -> Child {
        let (place, square) = (key as usize % CAPACITY, key as usize >> 6 & 63);
        let board = self.parent.after(square, self.flips[place]);
        Child { board, moves: self.moves[place], square: square as u8, order_score: key >> 12 }
    }

    #[inline(always)]
    pub(super) fn left(&self) -> usize {
        self.left
    }

    /// The order score of the next move, or less than any if there is none.
    #[inline(always)]
    pub(super) fn next_order_score(&self) -> i32 {
        self.highest() >> 12
    }

    #[inline(always)]
    fn highest(&self) -> i32 {
        let mut highest = TAKEN;
        // Whole vectors, with no branch on the keys.
        for keys in self.keys.as_chunks::<16>().0.iter().take(self.len.div_ceil(16)) {
            for &key in keys {
                highest = highest.max(key);
            }
        }
        highest
    }
}

impl Iterator for MoveList {
    type Item = Child;

    #[inline(always)]
    fn next(&mut self) -> Option<Child> {
        self.left = self.left.checked_sub(1)?;
        self.latest = self.highest();
        self.keys[self.latest as usize % CAPACITY] = TAKEN;
        Some(self.child(self.latest))
    }
}
