//! A match's folder.
//!
//! `match.json` says which match it is. `journal.jsonl` gains a line for each game, and a game has been played once
//! its line is whole. `games.ggf` is written second and can be made again from the journal, so the two agree after a
//! kill at any moment.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::plan::{Identity, Plan};
use super::report::Report;
use super::result::Played;
use super::sprt::Sprt;
use super::summary::Summary;
use super::tally::Tally;
use crate::shard::Shard;
use crate::sys::exclusive;
use crate::sys::replacement::Replacement;
use crate::sys::stored::read_json;

/// The version of the folder's format.
const VERSION: u32 = 1;
const MANIFEST: &str = "match.json";
const JOURNAL: &str = "journal.jsonl";
const GAMES: &str = "games.ggf";
/// It holds nothing, since Windows lets no other handle read a locked file, even in the same process.
const LOCK: &str = "match.lock";
/// No line that the runner writes comes near this many bytes.
const MAX_LINE: u64 = 1 << 20;
/// Games closer together than this share one wait for the disk. Only a power cut can lose them.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("cannot use {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{}, line {line}, is damaged: {cause}", path.display())]
    Damaged { path: PathBuf, line: usize, cause: serde_json::Error },
    #[error("{} holds a different match, with {difference}; its games cannot be mixed with these", folder.display())]
    Different { folder: PathBuf, difference: &'static str },
    #[error("{} holds games, but not the {missing} that goes with them: choose another folder", folder.display())]
    Foreign { folder: PathBuf, missing: &'static str },
    #[error("{} holds no match: it has no {MANIFEST}", .0.display())]
    NoMatch(PathBuf),
    #[error("{} is in use by a match that is still running", .0.display())]
    Busy(PathBuf),
}

fn at(path: &Path) -> impl Fn(io::Error) -> StoreError {
    |cause| StoreError::Io { path: path.to_owned(), cause }
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    version: u32,
    #[serde(flatten)]
    identity: Identity,
    shard: Shard,
    /// The test of the latest run, for reports. It may change when the match resumes.
    sprt: Option<Sprt>,
}

impl Manifest {
    fn read(folder: &Path) -> Result<Option<Self>, StoreError> {
        let path = folder.join(MANIFEST);
        read_json(&path, VERSION).map_err(at(&path))
    }

    fn write(&self, folder: &Path) -> io::Result<()> {
        Replacement::save(&folder.join(MANIFEST), (serde_json::to_string_pretty(self)? + "\n").as_bytes())
    }
}

/// Shows `visit` each game of a folder, and returns the length of their lines. A last line that was cut short is left.
fn replay(folder: &Path, mut visit: impl FnMut(Played) -> Result<(), StoreError>) -> Result<u64, StoreError> {
    let path = folder.join(JOURNAL);
    let mut journal = BufReader::new(File::open(&path).map_err(at(&path))?);
    let (mut bytes, mut whole) = (Vec::new(), 0);
    for line in 1.. {
        bytes.clear();
        let length = journal.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes).map_err(at(&path))? as u64;
        if !bytes.ends_with(b"\n") && length < MAX_LINE {
            break;
        }
        visit(serde_json::from_slice(&bytes).map_err(|cause| StoreError::Damaged {
            path: path.clone(),
            line,
            cause,
        })?)?;
        whole += length;
    }
    Ok(whole)
}

/// A folder that this process alone is adding games to.
pub(super) struct Store {
    folder: PathBuf,
    journal: File,
    games: File,
    synced: Instant,
    _lock: File,
}

impl Store {
    /// Makes or reopens the folder of `plan`, and adds its games to `tally`. A folder with no game in it yet is free
    /// for any match, so that a mistyped command can be put right.
    pub(super) fn open(folder: &Path, plan: &Plan, sprt: Option<Sprt>, tally: &mut Tally) -> Result<Self, StoreError> {
        fs::create_dir_all(folder).map_err(at(folder))?;
        let length = |name: &str| fs::metadata(folder.join(name)).map_or(0, |file| file.len());
        let foreign = |missing: &'static str| StoreError::Foreign { folder: folder.to_owned(), missing };
        if length(GAMES) > 0 && length(JOURNAL) == 0 {
            return Err(foreign(JOURNAL));
        }
        let lock = exclusive::open(&folder.join(LOCK), &mut exclusive::in_place()).map_err(at(&folder.join(LOCK)))?;
        let lock = lock.ok_or_else(|| StoreError::Busy(folder.to_owned()))?;
        let open = |path: PathBuf| File::options().create(true).read(true).append(true).open(&path).map_err(at(&path));
        let (journal, games) = (open(folder.join(JOURNAL))?, open(folder.join(GAMES))?);
        if length(JOURNAL) > 0 {
            let earlier = Manifest::read(folder)?.ok_or_else(|| foreign(MANIFEST))?;
            let other_shard = (earlier.shard != plan.shard).then_some("another shard");
            if let Some(difference) = earlier.identity.difference(&plan.identity).or(other_shard) {
                return Err(StoreError::Different { folder: folder.to_owned(), difference });
            }
        }
        let manifest = Manifest { version: VERSION, identity: plan.identity.clone(), shard: plan.shard, sprt };
        manifest.write(folder).map_err(at(&folder.join(MANIFEST)))?;

        let mut ggf_length = 0;
        let whole = replay(folder, |played| {
            tally.add(&played.result);
            ggf_length += played.ggf.len() as u64;
            Ok(())
        })?;
        File::options()
            .write(true)
            .open(folder.join(JOURNAL))
            .and_then(|file| file.set_len(whole))
            .map_err(at(folder))?;
        if length(GAMES) != ggf_length {
            rewrite_games(folder)?;
        }
        Ok(Self { folder: folder.to_owned(), journal, games, synced: Instant::now(), _lock: lock })
    }

    pub(super) fn append(&mut self, played: &Played) -> Result<(), StoreError> {
        let line = serde_json::to_string(played).map_err(io::Error::from);
        let written = line.and_then(|line| self.journal.write_all((line + "\n").as_bytes()));
        written.and_then(|()| self.games.write_all(played.ggf.as_bytes())).map_err(at(&self.folder))?;
        if self.synced.elapsed() >= SYNC_INTERVAL { self.sync() } else { Ok(()) }
    }

    /// Waits until every game is on the disk itself.
    pub(super) fn sync(&mut self) -> Result<(), StoreError> {
        self.journal.sync_data().and_then(|()| self.games.sync_data()).map_err(at(&self.folder))?;
        self.synced = Instant::now();
        Ok(())
    }
}

fn rewrite_games(folder: &Path) -> Result<(), StoreError> {
    let path = folder.join(GAMES);
    let mut games = BufWriter::new(File::create(&path).map_err(at(&path))?);
    replay(folder, |played| games.write_all(played.ggf.as_bytes()).map_err(at(&path)))?;
    games.flush().map_err(at(&path))
}

/// The files that a match keeps in `folder`.
pub(crate) fn files(folder: &Path) -> [PathBuf; 3] {
    [MANIFEST, JOURNAL, GAMES].map(|name| folder.join(name))
}

/// The summary of one match's folders, which may still be in use. A game that is in two of them counts once. `sprt`
/// replaces the test that the first was run with. A `report` is given the games.
pub(crate) fn merge(
    folders: &[PathBuf],
    sprt: Option<Sprt>,
    mut report: Option<&mut Report>,
) -> Result<Summary, StoreError> {
    let mut merged: Option<(Identity, Tally)> = None;
    for folder in folders {
        let manifest = Manifest::read(folder)?.ok_or_else(|| StoreError::NoMatch(folder.clone()))?;
        let (identity, tally) = merged.get_or_insert_with(|| {
            (manifest.identity.clone(), Tally::new(manifest.identity.names(), sprt.or(manifest.sprt)))
        });
        if let Some(difference) = identity.difference(&manifest.identity) {
            return Err(StoreError::Different { folder: folder.clone(), difference });
        }
        replay(folder, |played| {
            tally.add(&played.result);
            if let Some(report) = &mut report {
                report.add(played);
            }
            Ok(())
        })?;
    }
    Ok(merged.map(|(_, tally)| tally).unwrap_or_default().summary())
}
