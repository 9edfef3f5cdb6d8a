//! One place in the transposition table, behind a sequence lock.
//!
//! A reader that meets a writer reports a miss, a writer that meets another gives up, and nobody waits. `tests/loom.rs`
//! runs this file under a model checker, whose atomics cannot start as zeroed memory: hence the type parameters.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crate::sys::sync::{AtomicU32, AtomicU64, fence};

/// The table's era, and the two halves of a board. No era is 0.
pub(super) type Key = (u32, [u64; 2]);

#[derive(Default, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Slot<Half = AtomicU32, Word = AtomicU64> {
    /// Odd while a writer is at work.
    sequence: Half,
    era: Half,
    board: [Word; 2],
    value: Word,
}

impl Slot {
    /// The contents without the lock, which may be torn.
    #[inline(always)]
    pub(super) fn peek(&self) -> (Key, u64) {
        ((self.era.load(Relaxed), [self.board[0].load(Relaxed), self.board[1].load(Relaxed)]), self.value.load(Relaxed))
    }

    /// Likewise only a hint.
    #[inline(always)]
    pub(super) fn holds(&self, (era, [mover, opponent]): Key) -> bool {
        (self.board[0].load(Relaxed) == mover)
            & (self.board[1].load(Relaxed) == opponent)
            & (self.era.load(Relaxed) == era)
    }

    #[inline(always)]
    pub(super) fn read(&self, key: Key) -> Option<u64> {
        let sequence = self.sequence.load(Acquire);
        let (found, value) = (self.holds(key), self.value.load(Relaxed));
        fence(Acquire);
        (found & (self.sequence.load(Relaxed) == sequence & !1)).then_some(value)
    }

    /// `value` is given the old one, if that has the same key.
    #[inline(always)]
    pub(super) fn write(&self, key: Key, value: impl FnOnce(Option<u64>) -> u64) {
        let sequence = self.sequence.load(Relaxed) & !1;
        if self.sequence.compare_exchange(sequence, sequence + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let value = value(self.holds(key).then_some(self.value.load(Relaxed)));
        self.era.store(key.0, Relaxed);
        self.board[0].store(key.1[0], Relaxed);
        self.board[1].store(key.1[1], Relaxed);
        self.value.store(value, Relaxed);
        self.sequence.store(sequence.wrapping_add(2), Release);
    }
}
