//! One sitting of practice: what is still to be asked, and the marks so far.

use std::collections::VecDeque;

use super::history::{History, Result};
use crate::board::Position;

pub(crate) struct Session<T> {
    history: History,
    queue: VecDeque<T>,
    /// The position of the last miss in the exercise in hand.
    missed: Option<Position>,
    pub(crate) right: u32,
    pub(crate) wrong: u32,
}

impl<T> Session<T> {
    pub(crate) fn new(history: History, exercises: impl IntoIterator<Item = T>) -> Self {
        Self { history, queue: exercises.into_iter().collect(), missed: None, right: 0, wrong: 0 }
    }

    pub(crate) fn waiting(&self) -> usize {
        self.queue.len()
    }

    pub(crate) fn begin(&mut self) -> Option<T> {
        self.missed = None;
        self.queue.pop_front()
    }

    /// Marks an answer and saves it. Only the first try at a position counts.
    pub(crate) fn mark(&mut self, position: Position, right: bool) -> Result<()> {
        if self.missed == Some(position) {
            return Ok(());
        }
        self.missed = if right { self.missed } else { Some(position) };
        *(if right { &mut self.right } else { &mut self.wrong }) += 1;
        self.history.record(position, right)
    }

    /// Ends an exercise, and says whether it was clean. If not, it is asked again after the others.
    pub(crate) fn finish(&mut self, exercise: T) -> bool {
        self.queue.extend(self.missed.map(|_| exercise));
        self.missed.is_none()
    }
}
