//! Changes to a book that are not saved yet.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Mutex, MutexGuard};

use super::merge::joined;
use super::node::{Key, Node, Source, key};
use super::{Book, BookError, Settings, backup, format};
use crate::board::Board;
use crate::sys::sync::lock;

/// A book with new and changed positions laid over it. Many threads may add to it.
pub(super) struct Draft {
    base: Book,
    changes: Mutex<BTreeMap<Key, Node>>,
    /// The positions whose stored leaf is wrong, however well it claims to have been searched.
    retracted: Mutex<BTreeSet<Board>>,
}

impl Draft {
    pub(super) fn new(base: Book) -> Self {
        Self { base, changes: Mutex::default(), retracted: Mutex::default() }
    }

    pub(super) fn get(&self, board: Board) -> Result<Option<Node>, BookError> {
        let changed = self.changes().get(&key(board)).cloned();
        changed.map_or_else(|| self.base.get(board), |node| Ok(Some(node)))
    }

    pub(super) fn put(&self, node: Node) {
        match self.changes().entry(key(node.board)) {
            Entry::Vacant(place) => _ = place.insert(node),
            Entry::Occupied(mut older) => older.get_mut().absorb(node),
        }
    }

    /// As [`Self::put`], but the new leaf displaces even a proven one.
    pub(super) fn correct(&self, node: Node) {
        lock(&self.retracted).insert(node.board);
        self.put(node);
    }

    /// Merges the changes into the file as it is now, which keeps what other processes have saved since, and returns
    /// the result. With no changes, nothing is written.
    pub(super) fn save(self, path: &Path, settings: Settings) -> Result<Book, BookError> {
        let changes = std::mem::take(&mut *self.changes());
        if changes.is_empty() {
            return Ok(self.base);
        }
        format::replace(path, |new| {
            let current = Book::open_if_present(path)?.unwrap_or(self.base);
            let retracted = lock(&self.retracted);
            let retract = |node: Node| {
                if retracted.contains(&node.board) { Node { source: Source::default(), ..node } } else { node }
            };
            let stored = Box::new(current.nodes().map(|node| node.map(retract)));
            let nodes = joined(vec![stored, Box::new(changes.into_values().map(Ok))]);
            format::write(new.file(), path, settings, backup::renewed(nodes))
        })?;
        Book::open(path)
    }

    fn changes(&self) -> MutexGuard<'_, BTreeMap<Key, Node>> {
        lock(&self.changes)
    }
}
