//! The results of large subtrees, in a file and in a map that forgets nothing, so that a solve can resume.
//!
//! A record is what the TT would hold of a position, and is used by the same rule: it cuts off only a search that asks
//! for no more depth and no less pruning. So a record is true of its position whichever solve made it. Pruned results
//! are kept beside proven ones, for they let a restart skip the passes that are over and lead it back to the same proof.

mod file;

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard};
use std::{fmt, io};

use super::tt::TtEntry;
use super::types::{SearchDepth, Window};
use crate::board::Board;
use crate::sys::sync::lock;
use file::{Appender, Record};

/// A search with fewer plies than this does not look at the journal.
pub(super) const MIN_PLIES: i32 = 15;
/// A subtree is recorded if it cost this many nodes, and one part in [`PARTS`] of the whole search so far. So a kill
/// loses about the same share of any solve, and the file grows only with the logarithm of the work.
const LEAST_COST: u64 = 4096;
const PARTS: u64 = 1 << 14;

#[derive(Debug, thiserror::Error)]
#[error("cannot use the journal {}", path.display())]
pub(crate) struct JournalError {
    path: PathBuf,
    #[source]
    cause: io::Error,
}

fn at(path: &Path) -> impl Fn(io::Error) -> JournalError {
    move |cause| JournalError { path: path.to_owned(), cause }
}

/// Each position's results, with the nodes that they cost.
type Records = HashMap<Board, Vec<(TtEntry, f32)>>;

pub(crate) struct Journal {
    path: PathBuf,
    records: RwLock<Records>,
    /// After a failure to write, nothing more is written and the search goes on.
    appender: Mutex<io::Result<Appender>>,
    /// Records that were passed over when the file was opened.
    pub(crate) damaged: u64,
}

impl Journal {
    /// Opens or makes a journal.
    pub(crate) fn open(path: &Path) -> Result<Self, JournalError> {
        let mut records = Records::new();
        let (appender, contents) = Appender::open(path, |record| _ = add(&mut records, record)).map_err(at(path))?;
        let (records, appender) = (RwLock::new(records), Mutex::new(Ok(appender)));
        Ok(Self { path: path.to_owned(), records, appender, damaged: contents.damaged })
    }

    /// Knows what the journal at `path` does, without copying it. One that is missing or unreadable is only a loss of work.
    pub(crate) fn consult(&self, path: &Path) {
        let mut records = self.records.write().unwrap_or_else(PoisonError::into_inner);
        read_if_possible(path, |record| _ = add(&mut records, record));
    }

    /// Likewise, but copies the records that cost at least this many nodes, and ignores the others.
    pub(crate) fn absorb(&self, path: &Path, least_cost: u64) {
        read_if_possible(path, |record| {
            if record.cost >= least_cost as f32 {
                self.write(record);
            }
        });
    }

    /// Waits until every record is on the disk, or says why some are not.
    pub(crate) fn sync(&self) -> Result<(), JournalError> {
        let mut appender = lock(&self.appender);
        let appender = appender.as_mut().map_err(|cause| io::Error::new(cause.kind(), cause.to_string()));
        appender.and_then(Appender::sync).map_err(at(&self.path))
    }

    pub(crate) fn has_failed(&self) -> bool {
        lock(&self.appender).is_err()
    }

    /// The most useful entry for this search, given the one that the TT has.
    #[inline(never)]
    pub(super) fn recall(
        &self,
        board: Board,
        depth: SearchDepth,
        window: Window,
        in_tt: Option<TtEntry>,
    ) -> Option<TtEntry> {
        let records = self.read();
        let entries = records.get(&board).into_iter().flatten().map(|&(entry, _)| entry).chain(in_tt);
        let cutting = entries.clone().filter(|entry| entry.cutoff(depth, window).is_some());
        cutting.max_by_key(|entry| entry.depth()).or_else(|| entries.reduce(|old, new| new.merged(old)))
    }

    /// Records the result of a subtree, if its `cost` in nodes is enough for a search that has visited `total`.
    #[inline(never)]
    pub(super) fn note(&self, board: Board, entry: TtEntry, cost: u64, total: u64) {
        if cost >= LEAST_COST.max(total / PARTS) {
            self.write(Record { board, entry, cost: cost as f32 });
        }
    }

    /// The results for one position, with their costs.
    pub(super) fn results(&self, board: Board) -> Vec<(TtEntry, f32)> {
        self.read().get(&board).cloned().unwrap_or_default()
    }

    fn read(&self) -> RwLockReadGuard<'_, Records> {
        self.records.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self, record: Record) {
        if add(&mut self.records.write().unwrap_or_else(PoisonError::into_inner), record) {
            let mut appender = lock(&self.appender);
            if let Ok(Err(cause)) = appender.as_mut().map(|appender| appender.append(record)) {
                *appender = Err(cause);
            }
        }
    }
}

impl fmt::Debug for Journal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.fmt(f)
    }
}

/// Returns whether the record is new.
fn add(records: &mut Records, Record { board, entry, cost }: Record) -> bool {
    let results = records.entry(board).or_default();
    let is_new = results.iter().all(|&(old, _)| old != entry);
    results.extend(is_new.then_some((entry, cost)));
    is_new
}

fn read_if_possible(path: &Path, visit: impl FnMut(Record)) {
    if let Err(cause) = File::open(path).and_then(|file| file::read(&file, visit)) {
        log::warn!("passed over the journal {}: {cause}", path.display());
    }
}
