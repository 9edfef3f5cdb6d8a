//! Games in SQLite.
//!
//! One thread owns the database. It takes every request that is waiting into one transaction, so that a thousand
//! games can each wait for the disk without each needing a flush of its own.

use std::fs::{self, File, OpenOptions};
use std::path::Path;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::{io, iter};

use crossbeam_channel::{Receiver, Sender};
use rusqlite::{Connection, OptionalExtension, params};
use tokio::sync::oneshot;

use crate::page::clock::{self, Millis};
use crate::page::refusal::Refusal;
use crate::page::sheet::Sheet;
use crate::sys::exclusive;

/// A sheet of version 2 may be cancelled, or await a player. One of version 1 is read as it is.
const VERSION: i64 = 2;
const SCHEMA: &str = "
    CREATE TABLE games (id TEXT PRIMARY KEY, sheet TEXT NOT NULL, finished INTEGER NOT NULL, changed INTEGER NOT NULL);
    CREATE INDEX unfinished ON games (changed) WHERE NOT finished;";
/// An unfinished game stops counting as open after this long without a change. It can still be resumed.
const OPEN_FOR: Millis = 6 * 3600 * 1000;
/// Bounds how long the first request of a transaction waits for the others.
const MAX_BATCH: usize = 256;

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("another server is using that folder")]
    InUse,
    #[error("the database has schema version {0}, and this program knows versions 1 to {VERSION}")]
    Version(i64),
    #[error("there are too many open games")]
    Full,
    #[error("the database thread has stopped")]
    Stopped,
    #[error("another program is in the middle of using the database, so the last moves stay in games.sqlite-wal")]
    Unmerged,
    #[error("a stored game is damaged: {0}")]
    Damaged(#[from] serde_json::Error),
    #[error(transparent)]
    Transaction(#[from] Arc<rusqlite::Error>),
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        if let StoreError::Full = error {
            return Self::Full("open games");
        }
        log::error!("the database failed: {error}");
        Self::Failed("reach its stored games")
    }
}

/// Whether a transaction reached the disk.
type Committed = Result<(), Arc<rusqlite::Error>>;
/// Answers a request once the fate of its transaction is known.
type Answer = Box<dyn FnOnce(Committed)>;
/// Does its work, unless there is no transaction to do it in.
type Request = Box<dyn FnOnce(Option<&Connection>) -> Answer + Send>;

#[derive(Clone)]
pub(super) struct Store {
    requests: Sender<Request>,
    max_open: u32,
}

impl Store {
    /// The thread ends, with every game in the database's own file, once each clone of the store has been dropped.
    pub(super) fn open(folder: &Path, max_open: u32) -> Result<(Self, JoinHandle<Result<(), StoreError>>), StoreError> {
        fs::create_dir_all(folder)?;
        let lock = exclusive::open(&folder.join("games.lock"), &mut private())?.ok_or(StoreError::InUse)?;
        let path = folder.join("games.sqlite");
        private().open(&path)?;
        let database = Connection::open(path)?;
        match database.pragma_query_value(None, "user_version", |row| row.get(0))? {
            0 => database.execute_batch(&format!("BEGIN; {SCHEMA} PRAGMA user_version = {VERSION}; COMMIT;"))?,
            1 => database.pragma_update(None, "user_version", VERSION)?,
            VERSION => {}
            other => return Err(StoreError::Version(other)),
        }
        // On macOS only `fullfsync` gets past the drive's own cache.
        database.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;")?;
        let (requests, inbox) = crossbeam_channel::unbounded();
        let thread = thread::Builder::new().name("store".to_owned()).spawn(move || work(database, &inbox, lock))?;
        Ok((Self { requests, max_open }, thread))
    }

    pub(super) async fn load(&self, id: &str) -> Result<Option<Sheet>, StoreError> {
        let id = id.to_owned();
        let select = move |database: &Connection| {
            let mut select = database.prepare_cached("SELECT sheet FROM games WHERE id = ?")?;
            Ok(select.query_row([id], |row| row.get::<_, String>(0)).optional()?)
        };
        Ok(self.ask(select).await?.map(|json| serde_json::from_str(&json)).transpose()?)
    }

    /// Returns once a change to a game is on the disk.
    pub(super) async fn save(&self, id: &str, sheet: &Sheet) -> Result<(), StoreError> {
        self.ask(writer(id, sheet)?).await
    }

    /// Saves a new game, unless too many are open.
    pub(super) async fn add(&self, id: &str, sheet: &Sheet) -> Result<(), StoreError> {
        let (write, max_open) = (writer(id, sheet)?, self.max_open);
        self.ask(move |database| {
            let mut count = database.prepare_cached("SELECT count(*) FROM games WHERE NOT finished AND changed > ?")?;
            let open: u32 = count.query_row([clock::now() - OPEN_FOR], |row| row.get(0))?;
            if open < max_open { write(database) } else { Err(StoreError::Full) }
        })
        .await
    }

    async fn ask<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        let (reply, answer) = oneshot::channel();
        let request: Request = Box::new(move |database| {
            let outcome = database.map_or(Err(StoreError::Stopped), job);
            // The asker may have gone away.
            Box::new(move |committed| drop(reply.send(committed.map_err(StoreError::from).and(outcome))))
        });
        self.requests.send(request).map_err(|_| StoreError::Stopped)?;
        answer.await.map_err(|_| StoreError::Stopped)?
    }
}

fn writer(id: &str, sheet: &Sheet) -> Result<impl FnOnce(&Connection) -> Result<(), StoreError> + use<>, StoreError> {
    const UPSERT: &str = "INSERT INTO games VALUES (?1, ?2, ?3, ?4)
                          ON CONFLICT (id) DO UPDATE SET sheet = ?2, finished = ?3, changed = ?4";
    let (id, json, finished) = (id.to_owned(), serde_json::to_string(sheet)?, sheet.ending.is_some());
    Ok(move |database: &Connection| {
        database.prepare_cached(UPSERT)?.execute(params![id, json, finished, clock::now()])?;
        Ok(())
    })
}

fn work(mut database: Connection, inbox: &Receiver<Request>, _lock: File) -> Result<(), StoreError> {
    while let Ok(first) = inbox.recv() {
        let transaction = database.transaction();
        // After a full disk SQLite rolls back by itself, and later statements would then be committed one by one.
        let open = || transaction.as_deref().ok().filter(|database| !database.is_autocommit());
        let batch = iter::once(first).chain(inbox.try_iter()).take(MAX_BATCH);
        let answers: Vec<Answer> = batch.map(|request| request(open())).collect();
        let committed = transaction.and_then(|transaction| transaction.commit()).map_err(Arc::new);
        answers.into_iter().for_each(|answer| answer(committed.clone()));
    }
    // Closing does this too, but not while another program has the database open.
    let blocked = database.query_row("PRAGMA wal_checkpoint(FULL)", [], |row| row.get(0))?;
    if blocked { Err(StoreError::Unmerged) } else { Ok(()) }
}

/// Opens a file, which if new only its owner can read: the database holds the seats' tokens.
fn private() -> OpenOptions {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut options = exclusive::in_place();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}
