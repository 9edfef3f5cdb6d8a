//! Finds a game by its id. A game is in memory only while someone is connected or its clock or computer is at work.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use tokio::sync::Mutex;

use super::pool::Pool;
use super::store::Store;
use super::table::Table;
use crate::page::clock::{self, Millis};
use crate::page::refusal::Refusal;
use crate::page::sheet::Sheet;

pub(super) struct Lobby {
    tables: Mutex<HashMap<String, Weak<Table>>>,
    store: Store,
    pool: Arc<Pool>,
    started: Millis,
}

impl Lobby {
    pub(super) fn new(store: Store, pool: Arc<Pool>) -> Self {
        Self { tables: Mutex::default(), store, pool, started: clock::now() }
    }

    /// Stores a new game and returns its id.
    pub(super) async fn create(&self, sheet: &Sheet) -> Result<String, Refusal> {
        let id = new_id()?;
        self.store.add(&id, sheet).await?;
        Ok(id)
    }

    /// A game as it was last stored, without bringing it to life.
    pub(super) async fn stored(&self, id: &str) -> Result<Option<Sheet>, Refusal> {
        let mut sheet = self.store.load(id).await?;
        sheet.iter_mut().for_each(|sheet| sheet.resume(self.started));
        Ok(sheet)
    }

    pub(super) async fn table(&self, id: &str) -> Result<Arc<Table>, Refusal> {
        // The lock is held through the load, so that a game never has two tables.
        let mut tables = self.tables.lock().await;
        if let Some(table) = tables.get(id).and_then(Weak::upgrade) {
            return Ok(table);
        }
        let sheet = self.stored(id).await?.ok_or(Refusal::Unknown("game"))?;
        let table = Table::start(id.to_owned(), sheet, self.store.clone(), self.pool.clone());
        if tables.len() == tables.capacity() {
            tables.retain(|_, table| table.strong_count() > 0);
        }
        tables.insert(id.to_owned(), Arc::downgrade(&table));
        Ok(table)
    }
}

/// A name for a game, short enough for a link and too long to guess.
pub(super) fn new_id() -> Result<String, Refusal> {
    random_text::<9>()
}

/// The secret of a seat.
pub(super) fn new_token() -> Result<String, Refusal> {
    random_text::<24>()
}

fn random_text<const BYTES: usize>() -> Result<String, Refusal> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(|_| Refusal::Failed("make a secret"))?;
    Ok(BASE64_URL_SAFE_NO_PAD.encode(bytes))
}
