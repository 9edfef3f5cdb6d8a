//! What the steps of a search take under the simulated clock. Without the feature `instruments` nothing is charged.

#[cfg(any(test, feature = "instruments"))]
use crate::sys::simulation;

/// In nanoseconds.
#[derive(Clone, Copy)]
pub(super) enum Cost {
    Node = 25,
    /// Further, for a node that uses the TT or is part of a sketch.
    Entry = 250,
    Evaluation = 150,
    Split = 1000,
    /// To take a move at a split point and hand in its result.
    SharedMove = 100,
    /// To start on another thread's split point.
    Join = 1500,
}

impl Cost {
    #[inline(always)]
    #[cfg_attr(not(any(test, feature = "instruments")), expect(unused_variables))]
    pub(super) fn charge(self, times: u64) {
        #[cfg(any(test, feature = "instruments"))]
        simulation::charge(self as u64 * times);
    }
}
