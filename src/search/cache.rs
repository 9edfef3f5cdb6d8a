//! One thread's own caches, of exact bounds for small endgames and of static scores. They stay in the CPU's caches.

use super::types::hash;
use crate::board::{Board, Discs};
use crate::eval::{Evaluation, Uncertainty};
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
    pub(super) fn cutoff(self, alpha: Discs) -> Option<Discs> {
        let (lower, upper) = (Discs::from(self.lower), Discs::from(self.upper));
        ((lower > alpha) | (upper <= alpha)).then_some(if lower > alpha { lower } else { upper })
    }

    /// Adds the result of asking whether the score exceeds `alpha`.
    #[inline(always)]
    pub(super) fn learning(self, alpha: Discs, score: Discs) -> Self {
        if score > alpha { Self { lower: score as i8, ..self } } else { Self { upper: score as i8, ..self } }
    }
}

pub(super) struct EndgameCache {
    slots: Box<[Slot; SLOTS]>,
}

const VACANT: Slot = Slot::unknown(Board { mover: 0, opponent: 0 });

impl EndgameCache {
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
    pub(super) fn probe(&self, place: usize, board: Board) -> Slot {
        let slot = self.slots[place % SLOTS];
        if slot.board == board { slot } else { Slot::unknown(board) }
    }

    #[inline(always)]
    pub(super) fn store(&mut self, place: usize, slot: Slot) {
        self.slots[place % SLOTS] = slot;
    }
}

/// A position is often scored twice in a short time: to order it, and to search it.
///
/// Each slot is the upper 40 bits of a hash, and an evaluation. The lower bits choose the slot, so a false hit takes 52.
pub(super) struct EvalCache([u64; SLOTS]);

impl EvalCache {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self([u64::MAX; SLOTS]))
    }

    #[inline(always)]
    pub(super) fn get_or_insert_with(&mut self, board: Board, evaluate: impl FnOnce() -> Evaluation) -> Evaluation {
        let key = hash(board);
        let slot = &mut self.0[key as usize % SLOTS];
        if (*slot ^ key) >> 24 == 0 {
            return Evaluation { score: (*slot as i16).into(), uncertainty: Uncertainty((*slot >> 16) as i8) };
        }
        let eval = evaluate();
        *slot = key & !0xff_ffff | u64::from(eval.uncertainty.0 as u8) << 16 | u64::from(eval.score as u16);
        eval
    }
}
