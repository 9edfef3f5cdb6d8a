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

/// At most `N` moves, where `N` is at most 64. They are selected one at a time, since the first is often enough.
pub(super) struct Children<const N: usize> {
    parent: Board,
    /// The merit, then six bits of square, then six of place in these arrays. All differ.
    keys: [i32; N],
    flips: [u64; N],
    moves: [u64; N],
    len: usize,
    left: usize,
    /// The key that was handed out last.
    ceiling: i32,
    highest: i32,
}

impl<const N: usize> Children<N> {
    #[inline(always)]
    pub(super) fn of(parent: Board) -> Self {
        let (keys, flips, moves) = ([i32::MIN; N], [0; N], [0; N]);
        Self { parent, keys, flips, moves, len: 0, left: 0, ceiling: i32::MAX, highest: i32::MIN }
    }

    /// Adds a move, before any is taken. The merit must fit in 19 bits and a sign.
    #[inline(always)]
    pub(super) fn push(&mut self, square: usize, flips: u64, moves: u64, merit: i32) {
        let place = self.len % N;
        let key = merit << 12 | (square << 6 | place) as i32;
        (self.keys[place], self.flips[place], self.moves[place]) = (key, flips, moves);
        self.highest = self.highest.max(key);
        self.len += 1;
        self.left += 1;
    }

    #[inline(always)]
    pub(super) fn left(&self) -> usize {
        self.left
    }
}

impl<const N: usize> Iterator for Children<N> {
    type Item = Child;

    #[inline(always)]
    fn next(&mut self) -> Option<Child> {
        if self.left == 0 {
            return None;
        }
        let mut key = self.highest;
        if self.left < self.len {
            key = i32::MIN;
            // Whole vectors, with no branch on the keys.
            for keys in self.keys.as_chunks::<16>().0.iter().take(if N == 16 { 1 } else { self.len.div_ceil(16) }) {
                for &other in keys {
                    key = key.max(if other < self.ceiling { other } else { i32::MIN });
                }
            }
        }
        (self.ceiling, self.left) = (key, self.left - 1);
        let (place, square) = (key as usize % N, key as usize >> 6 & 63);
        let board = self.parent.after(square, self.flips[place]);
        Some(Child { board, moves: self.moves[place], square: square as u8, merit: key >> 12 })
    }
}
