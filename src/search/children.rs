//! A position's moves, handed out best first.

use crate::board::Board;

/// A move and where it leads.
#[derive(Clone, Copy, Debug)]
pub(super) struct Child {
    pub(super) board: Board,
    /// The legal squares on `board`.
    pub(super) moves: u64,
    pub(super) square: u8,
    /// Higher is tried sooner.
    pub(super) merit: i32,
}

const TAKEN: i32 = i32::MIN;

/// One for each square: a board that was set up rather than played can have very many moves.
const CAPACITY: usize = 64;

/// Moves are selected one at a time, since the first is often enough.
pub(super) struct Children {
    pub(super) parent: Board,
    /// The merit, then six bits of square, then six of place in these arrays.
    keys: [i32; CAPACITY],
    flips: [u64; CAPACITY],
    moves: [u64; CAPACITY],
    len: usize,
    left: usize,
    /// The key that was handed out last.
    latest: i32,
}

impl Children {
    #[inline(always)]
    pub(super) fn of(parent: Board) -> Self {
        Self { parent, keys: [TAKEN; CAPACITY], flips: [0; CAPACITY], moves: [0; CAPACITY], len: 0, left: 0, latest: 0 }
    }

    /// Adds a move. The merit must fit in 19 bits and a sign.
    #[inline(always)]
    pub(super) fn push(&mut self, square: usize, flips: u64, moves: u64, merit: i32) {
        let place = self.len % CAPACITY;
        let key = merit << 12 | (square << 6 | place) as i32;
        (self.keys[place], self.flips[place], self.moves[place]) = (key, flips, moves);
        self.len += 1;
        self.left += 1;
    }

    /// Takes back the move that was handed out last, with a new merit.
    #[inline(always)]
    pub(super) fn put_back(&mut self, merit: i32) {
        self.keys[self.latest as usize % CAPACITY] = merit << 12 | self.latest & 0xfff;
        self.left += 1;
    }

    /// Takes back any move that was handed out. It uses a new place, of which there are enough for a few.
    #[inline(always)]
    pub(super) fn restore(&mut self, child: Child) {
        self.push(child.square.into(), self.parent.opponent ^ child.board.mover, child.moves, child.merit);
    }

    /// Every move, in no order, before any is taken.
    #[inline(always)]
    pub(super) fn listed(&self) -> impl Iterator<Item = Child> {
        self.keys.iter().take(self.len).map(
            #[inline(always)]
            |&key| self.child(key),
        )
    }

    /// Drops the moves on these squares, before any is taken.
    #[inline(always)]
    pub(super) fn remove(&mut self, squares: u64) {
        if squares != 0 {
            for key in self.keys.iter_mut().take(self.len).filter(|key| squares >> (**key >> 6 & 63) & 1 != 0) {
                (*key, self.left) = (TAKEN, self.left - 1);
            }
        }
    }

    #[inline(always)]
    fn child(&self, key: i32) -> Child {
        let (place, square) = (key as usize % CAPACITY, key as usize >> 6 & 63);
        let board = self.parent.after(square, self.flips[place]);
        Child { board, moves: self.moves[place], square: square as u8, merit: key >> 12 }
    }

    #[inline(always)]
    pub(super) fn left(&self) -> usize {
        self.left
    }

    /// The merit of the next move, or less than any if there is none.
    #[inline(always)]
    pub(super) fn next_merit(&self) -> i32 {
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

impl Iterator for Children {
    type Item = Child;

    #[inline(always)]
    fn next(&mut self) -> Option<Child> {
        self.left = self.left.checked_sub(1)?;
        self.latest = self.highest();
        self.keys[self.latest as usize % CAPACITY] = TAKEN;
        Some(self.child(self.latest))
    }
}
