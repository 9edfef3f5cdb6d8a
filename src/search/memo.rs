//! One thread's latest static scores. A position is often scored twice in a short time: to order it, and to search it.

use super::table::hash;
use crate::board::Board;

const SLOTS: usize = 1 << 12;

/// Each slot is the upper 48 bits of a hash, and a score. The lower bits choose the slot, so a false hit takes 60.
pub(super) struct Memo([u64; SLOTS]);

impl Memo {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self([u64::MAX; SLOTS]))
    }

    /// The score of `board`, from `work_out` unless it is remembered.
    #[inline(always)]
    pub(super) fn recall(&mut self, board: Board, work_out: impl FnOnce() -> i32) -> i32 {
        let key = hash(board);
        let slot = &mut self.0[key as usize % SLOTS];
        if (*slot ^ key) >> 16 == 0 {
            return (*slot as i16).into();
        }
        let score = work_out();
        *slot = key & !0xffff | u64::from(score as u16);
        score
    }
}
