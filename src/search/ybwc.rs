//! Split points, for the Young Brothers Wait Concept (YBWC). Nothing here knows what a move is.
//!
//! They form a tree. What happens at one is pushed down to all beneath it, so a thread learns from a single word, that
//! of its nearest split point, whether to stop and whether to share. `tests/loom.rs` runs this file under a model
//! checker.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};

use crossbeam_utils::CachePadded;

use crate::sys::sync::{AtomicBool, AtomicU32, AtomicU64, Mutex, lock};

/// The low half of the tally counts the moves that have been taken, and the high half the helpers.
const HELPER: u64 = 1 << 32;
/// Counts as more moves than there are.
const CLOSED: u64 = 1 << 31;
/// The signal of a cutoff here or above. The bits below it count the owners that wait here or above.
const ABORTED: u32 = 1 << 31;

pub(super) struct SplitPoint<J> {
    pub(super) job: J,
    /// A deeper one is better to join, since it is not soon over. It is never 0.
    pub(super) depth: u32,
    moves: u32,
    parent: Option<Arc<Self>>,
    /// The split points next beneath this one. Its lock also covers changes to `signals`.
    children: Mutex<Vec<Arc<Self>>>,
    signals: CachePadded<AtomicU32>,
    tally: AtomicU64,
    /// Whether the owner, if it waits, should look beneath again.
    has_news: AtomicBool,
}

/// A thread's place at a split point, with the number of the move that is kept for it.
pub(super) type Seat<J> = (Arc<SplitPoint<J>>, usize);

impl<J> SplitPoint<J> {
    /// Makes one beneath `parent`, the nearest above it. Move 0 is kept for the owner, who must [`Self::unlink`] it.
    pub(super) fn new(parent: Option<Arc<Self>>, depth: u32, moves: usize, job: J) -> Arc<Self> {
        let (children, signals, tally, has_news) = (Mutex::default(), CachePadded::default(), 1.into(), true.into());
        let split = Arc::new(Self { job, depth, moves: moves as u32, parent, children, signals, tally, has_news });
        if let Some(parent) = &split.parent {
            let mut siblings = lock(&parent.children);
            split.signals.store(parent.signals.load(Relaxed), Relaxed);
            siblings.push(Arc::clone(&split));
        }
        if split.is_awaited() {
            let above = std::iter::successors(split.parent.as_deref(), |above| above.parent.as_deref());
            above.for_each(|above| above.has_news.store(true, SeqCst));
        }
        split
    }

    pub(super) fn unlink(&self) {
        if let Some(parent) = &self.parent {
            lock(&parent.children).retain(|sibling| !std::ptr::eq(&**sibling, self));
        }
    }

    /// The number of a move that no other thread has taken, for a thread that is here already.
    pub(super) fn take_move(&self) -> Option<usize> {
        self.take(1)
    }

    /// Lets another thread in, if there is a move for it. It must [`Self::leave`].
    pub(super) fn admit(self: &Arc<Self>) -> Option<Seat<J>> {
        self.take(HELPER + 1).map(|index| (Arc::clone(self), index))
    }

    fn take(&self, step: u64) -> Option<usize> {
        let add = |tally: u64| ((tally as u32) < self.moves && !self.is_aborted()).then_some(tally + step);
        self.tally.fetch_update(Relaxed, Relaxed, add).ok().map(|tally| tally as u32 as usize)
    }

    pub(super) fn leave(&self) {
        self.tally.fetch_sub(HELPER, Release);
    }

    /// Lets no more moves be taken.
    pub(super) fn close(&self) {
        self.tally.fetch_or(CLOSED, Relaxed);
    }

    pub(super) fn spare_moves(&self) -> usize {
        self.moves.saturating_sub(self.tally.load(Relaxed) as u32) as usize
    }

    pub(super) fn is_open(&self) -> bool {
        self.spare_moves() > 0 && !self.is_aborted()
    }

    pub(super) fn has_helpers(&self) -> bool {
        self.tally.load(Acquire) >= HELPER
    }

    /// Calls off the other moves, and all the work beneath them.
    pub(super) fn cut_off(&self) {
        self.signal(|signals| signals | ABORTED);
    }

    /// Whether a cutoff here or above has made the work pointless.
    #[inline(always)]
    pub(super) fn is_aborted(&self) -> bool {
        self.signals.load(Relaxed) >= ABORTED
    }

    /// Tells all beneath that the owner has started, or has stopped, waiting for something to do.
    pub(super) fn set_waiting(&self, is_waiting: bool) {
        self.signal(if is_waiting { |signals| signals + 1 } else { |signals| signals - 1 });
    }

    /// Whether an owner here or above would help at a new split point.
    #[inline(always)]
    pub(super) fn is_awaited(&self) -> bool {
        self.signals.load(Relaxed) & !ABORTED > 0
    }

    fn signal(&self, change: fn(u32) -> u32) {
        let children = lock(&self.children);
        self.signals.store(change(self.signals.load(Relaxed)), Relaxed);
        children.iter().for_each(|child| child.signal(change));
    }

    /// Admits the waiting owner to the best split point beneath its own. It looks only if there may be a new one.
    pub(super) fn admit_beneath(&self) -> Option<Seat<J>> {
        if !self.has_news.load(Relaxed) {
            return None;
        }
        self.has_news.store(false, SeqCst);
        let best = self.best_beneath()?;
        self.has_news.store(true, Relaxed);
        best.admit()
    }

    fn best_beneath(&self) -> Option<Arc<Self>> {
        let best = |child: &Arc<Self>| if child.is_open() { Some(Arc::clone(child)) } else { child.best_beneath() };
        lock(&self.children).iter().filter_map(best).max_by_key(|split| split.depth)
    }
}
