//! One thread's own store of exact bounds for small endgames. It stays in the CPU's second-level cache.

use super::table::hash;
use crate::board::{Board, Discs};
use crate::sys::memory::prefetch;

/// The same on every CPU, so that node counts are.
const SLOTS: usize = 1 << 12;

#[derive(Clone, Copy)]
pub(super) struct Slot {
    board: Board,
    lower: i8,
    upper: i8,
}

impl Slot {
    #[inline(always)]
    const fn unknown(board: Board) -> Self {
        Self { board, lower: -64, upper: 64 }
    }

    /// A bound on either side of `alpha`, if one is known.
    #[inline(always)]
    pub(super) fn settles(self, alpha: Discs) -> Option<Discs> {
        let (lower, upper) = (Discs::from(self.lower), Discs::from(self.upper));
        ((lower > alpha) | (upper <= alpha)).then_some(if lower > alpha { lower } else { upper })
    }

    /// Adds the result of asking whether the score exceeds `alpha`.
    #[inline(always)]
    pub(super) fn learning(self, alpha: Discs, score: Discs) -> Self {
        if score > alpha { Self { lower: score as i8, ..self } } else { Self { upper: score as i8, ..self } }
    }
}

pub(super) struct Cache {
    slots: Box<[Slot; SLOTS]>,
}

const VACANT: Slot = Slot::unknown(Board { mover: 0, opponent: 0 });

impl Cache {
    pub(super) fn new() -> Self {
        let slots = vec![VACANT; SLOTS].into_boxed_slice().try_into();
        Self { slots: slots.unwrap_or_else(|_| unreachable!("the length is SLOTS")) }
    }

    pub(super) fn clear(&mut self) {
        self.slots.fill(VACANT);
    }

    #[inline(always)]
    pub(super) fn place(board: Board) -> usize {
        (hash(board) >> (64 - SLOTS.ilog2())) as usize
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, board: Board) {
        prefetch(&self.slots[Self::place(board) % SLOTS]);
    }

    #[inline(always)]
    pub(super) fn get(&self, place: usize, board: Board) -> Slot {
        let slot = self.slots[place % SLOTS];
        if slot.board == board { slot } else { Slot::unknown(board) }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, place: usize, slot: Slot) {
        self.slots[place % SLOTS] = slot;
    }
}
