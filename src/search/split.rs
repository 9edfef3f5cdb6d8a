//! Split points: Young Brothers Wait.
//!
//! Once a position's first move has failed, its owner offers the others to the team and goes on searching them itself.
//! The bound never changes, so threads share nothing but the next move and the best result. An owner that runs out of
//! moves helps beneath its own split point until the last is done.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex};

use super::budget::Budget;
use super::children::Child;
use super::params;
use super::pool::Patience;
use super::scout::{self, Best, Question};
use super::worker::Worker;
use crate::board::isa::Isa;
use crate::sys::sync::lock;

pub(super) struct Split {
    parent: Option<Arc<Split>>,
    budget: Arc<Budget>,
    question: Question,
    children: Vec<Child>,
    /// Moves that were searched before `children`.
    elders: usize,
    /// Set when a move has beaten the bound, which calls off the rest.
    cut: AtomicBool,
    next: AtomicUsize,
    /// Threads other than the owner that are at work here.
    helpers: AtomicUsize,
    best: Mutex<Best>,
    guessed: AtomicBool,
}

impl Split {
    fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |split| split.parent.as_deref())
    }

    /// Whether a cut here or above has made the work pointless.
    #[inline]
    pub(super) fn is_called_off(&self) -> bool {
        self.lineage().any(|split| split.cut.load(Relaxed))
    }

    /// Whether there is a move to take, for a thread that must stay beneath `within`.
    pub(super) fn is_open(&self, within: Option<&Self>) -> bool {
        self.next.load(Relaxed) < self.children.len()
            && within.is_none_or(|top| self.lineage().any(|split| std::ptr::eq(split, top)))
            && !self.is_called_off()
            && !self.budget.is_spent()
    }

    /// Higher is better to join: large, and so not soon over.
    pub(super) fn appeal(&self) -> i32 {
        self.question.aim.depth
    }

    /// Counts a helper in. It must call [`help`] next.
    pub(super) fn admit(&self) {
        self.helpers.fetch_add(1, Relaxed);
    }
}

/// How many moves are searched alone first, at a position that is or is not expected to cut.
#[inline(always)]
pub(super) fn elders(hopeful: bool) -> usize {
    if hopeful { params::elder_moves() as usize } else { 1 }
}

/// Searches `children` with whatever help comes, and adds the results to `best`.
pub(super) fn search<I: Isa>(
    isa: I,
    worker: &mut Worker,
    question: Question,
    children: Vec<Child>,
    elders: usize,
    best: Best,
) -> Option<Best> {
    let split = Arc::new(Split {
        parent: worker.split.clone(),
        budget: Arc::clone(&worker.budget),
        question,
        children,
        elders,
        cut: AtomicBool::new(false),
        next: AtomicUsize::new(0),
        helpers: AtomicUsize::new(0),
        best: Mutex::new(best),
        guessed: AtomicBool::new(false),
    });
    worker.team.offer(worker.seat, &split);
    work(isa, worker, &split);
    // Helpers are admitted under the same lock, so none comes after this.
    worker.team.withdraw(worker.seat);
    let mut patience = Patience::default();
    while split.helpers.load(Acquire) > 0 {
        match worker.team.find_work(worker.seat, Some(&split)) {
            Some(beneath) => {
                help(isa, worker, &beneath);
                patience = Patience::default();
            }
            None => patience.wait(),
        }
    }
    worker.guesses += u64::from(split.guessed.load(Relaxed));
    // A move left unsearched for any reason but a cut here leaves the position undecided.
    let best = *lock(&split.best);
    let all_failed = split.children.iter().all(|child| best.dismissed >> child.square & 1 != 0);
    (best.score > question.alpha || all_failed).then_some(best)
}

/// Works at a split point to which this thread has been admitted.
pub(super) fn help<I: Isa>(isa: I, worker: &mut Worker, split: &Arc<Split>) {
    worker.budget = Arc::clone(&split.budget);
    work(isa, worker, split);
    worker.settle_up();
    split.helpers.fetch_sub(1, Release);
}

fn work<I: Isa>(isa: I, worker: &mut Worker, split: &Arc<Split>) {
    let (outer, guesses) = (worker.split.replace(Arc::clone(split)), worker.guesses);
    let search_moves = || {
        while !split.cut.load(Relaxed) {
            let index = split.next.fetch_add(1, Relaxed);
            let Some(&child) = split.children.get(index) else { break };
            #[cfg(test)]
            worker.team.spy.note_move(worker.seat);
            let Some(score) = scout::ask(isa, worker, split.question, child, split.elders + index) else { break };
            lock(&split.best).consider(child.square, score, split.question.alpha);
            if score > split.question.alpha {
                split.cut.store(true, Relaxed);
            }
        }
    };
    // A thread that unwound past a split point would leave the others waiting there for ever.
    if let Err(panic) = catch_unwind(AssertUnwindSafe(search_moves)) {
        split.budget.abort(panic);
    }
    split.guessed.fetch_or(worker.guesses != guesses, Relaxed);
    (worker.split, worker.guesses) = (outer, guesses);
}
