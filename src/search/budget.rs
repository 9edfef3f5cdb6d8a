//! What the threads of one search share: what it may spend, and where it keeps its work.

use std::any::Any;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::sync::{Arc, Mutex};

use crossbeam_utils::CachePadded;
use web_time::Instant;

use super::journal::Journal;
use super::limits::{Goal, Stop};
use crate::sys::sync::lock;

/// Nodes between a thread's looks at the clock: about a tenth of a millisecond.
const INTERVAL: u64 = 3000;

/// Called whenever a search looks at the clock. It may make the search wait.
pub(crate) type Pace = Arc<dyn Fn() + Send + Sync>;

/// The default has no limit.
#[derive(Default)]
pub(super) struct Budget {
    pub(super) journal: Option<Arc<Journal>>,
    /// Whether midgame iterations are only the warm-up of a solve.
    pub(super) is_for_solve: bool,
    pace: Option<Pace>,
    stop: Stop,
    deadline: Option<Instant>,
    most_nodes: Option<u64>,
    spent: AtomicBool,
    /// It is often written, and so is kept off the cache line of `spent`, which is often read.
    nodes: CachePadded<AtomicU64>,
    /// The bits of the reach that the main thread has got to in a softmax search.
    reach: CachePadded<AtomicU32>,
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

impl Budget {
    pub(super) fn new(
        stop: Stop,
        deadline: Option<Instant>,
        most_nodes: Option<u64>,
        journal: Option<Arc<Journal>>,
    ) -> Self {
        Self { journal, stop, deadline, most_nodes, ..Self::default() }
    }

    pub(super) fn aiming_at(self, goal: Goal) -> Self {
        Self { is_for_solve: goal == Goal::Solve, ..self }
    }

    pub(super) fn paced_by(self, pace: Option<Pace>) -> Self {
        Self { pace, ..self }
    }

    /// Counts nodes and checks the limits. Returns how many more a thread may visit before it calls again.
    pub(super) fn spend(&self, nodes: u64) -> u64 {
        self.pace.iter().for_each(|pace| pace());
        let total = self.nodes.fetch_add(nodes, Relaxed) + nodes;
        let left = self.most_nodes.map_or(INTERVAL, |most| most.saturating_sub(total));
        if left == 0 || self.stop.is_raised() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            self.spent.store(true, Relaxed);
        }
        // The first nodes can be slow, since each may touch a page of the table that the system has yet to clear.
        left.min(INTERVAL).min(1 + total / 16)
    }

    #[inline(always)]
    pub(super) fn is_spent(&self) -> bool {
        self.spent.load(Relaxed)
    }

    /// Ends the search because one of its threads has panicked.
    pub(super) fn abort(&self, panic: Box<dyn Any + Send>) {
        lock(&self.panic).get_or_insert(panic);
        self.spent.store(true, Relaxed);
    }

    /// Passes such a panic on to the thread that asked for the search.
    pub(super) fn resume_panic(&self) {
        let panic = lock(&self.panic).take();
        if let Some(panic) = panic {
            std::panic::resume_unwind(panic);
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub(super) fn reach(&self) -> f32 {
        f32::from_bits(self.reach.load(Relaxed))
    }

    pub(super) fn set_reach(&self, reach: f32) {
        self.reach.store(reach.to_bits(), Relaxed);
    }
}
