//! A game in memory, shared by everyone who is connected to it.
//!
//! Changes take turns under one lock. Each is tried on a copy of the sheet and stored before anyone hears of it, so a
//! refusal or a failed write leaves the game as it was.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::ws::Utf8Bytes;
use tokio::sync::{Mutex, broadcast};

use super::pool::{Kind, Pool};
use super::presence::Presence;
use super::store::Store;
use crate::board::{ByColor, Color, Move, Termination};
use crate::page::clock::{self, Millis};
use crate::page::refusal::Refusal;
use crate::page::sheet::Sheet;
use crate::page::{advice, view};
use crate::sys::sync::lock;

/// The wait before the computer's move or a loss on time is tried again, when it could not be stored.
const RETRY: Duration = Duration::from_secs(2);
/// States that a slow listener may fall behind by. Each is whole, so missing the older ones does no harm.
const BACKLOG: usize = 8;

pub(super) struct Table {
    id: String,
    sheet: Mutex<Sheet>,
    states: broadcast::Sender<Utf8Bytes>,
    presence: std::sync::Mutex<ByColor<Presence>>,
    store: Store,
    pool: Arc<Pool>,
}

/// A change that comes about with nobody asking for it.
#[derive(Clone, Copy)]
enum Event {
    ComputerMove(Move),
    OutOfTime,
}

impl Table {
    pub(super) fn start(id: String, sheet: Sheet, store: Store, pool: Arc<Pool>) -> Arc<Self> {
        let states = broadcast::Sender::new(BACKLOG);
        let presence = ByColor::from_fn(|_| Presence::new(Instant::now())).into();
        let table = Arc::new(Self { id, sheet: Mutex::new(sheet.clone()), states, presence, store, pool });
        table.follow_up(&sheet);
        table
    }

    pub(super) async fn sheet(&self) -> Sheet {
        self.sheet.lock().await.clone()
    }

    /// Asks or changes whether a player is there.
    pub(super) fn attend<T>(&self, side: Color, action: impl FnOnce(&mut Presence, Instant) -> T) -> T {
        action(&mut lock(&self.presence)[side], Instant::now())
    }

    /// The game as it stands, and every state after it.
    pub(super) async fn listen(&self) -> (Sheet, broadcast::Receiver<Utf8Bytes>) {
        let sheet = self.sheet.lock().await;
        (sheet.clone(), self.states.subscribe())
    }

    /// Applies `edit`, which is told the time, then stores and announces the result.
    pub(super) async fn change<T: Send + 'static>(
        self: &Arc<Self>,
        edit: impl FnOnce(&mut Sheet, Millis) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        self.transact(|sheet, now| Ok((edit(sheet, now)?, None))).await
    }

    /// Offers or accepts another game, which is to be called `id`.
    pub(super) async fn rematch(self: &Arc<Self>, side: Color, id: String) -> Result<(), Refusal> {
        self.transact(move |sheet, now| Ok(((), sheet.ask_rematch(side, &id, now)?.map(|next| (id, next))))).await
    }

    /// As [`Self::change`], where the edit may also give a new game to be stored first.
    async fn transact<T: Send + 'static>(
        self: &Arc<Self>,
        edit: impl FnOnce(&mut Sheet, Millis) -> Result<(T, Option<(String, Sheet)>), Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let table = self.clone();
        // A task of its own runs to the end even if the client hangs up between the write and the announcement.
        let task = tokio::spawn(async move {
            let mut current = table.sheet.lock().await;
            let mut sheet = current.clone();
            let (outcome, new_game) = edit(&mut sheet, clock::now())?;
            if let Some((id, next)) = new_game {
                table.store.add(&id, &next).await?;
            }
            sheet.revision += 1;
            table.store.save(&table.id, &sheet).await?;
            // It is no failure if nobody is listening.
            let _ = table.states.send(view::render(&sheet).into());
            table.follow_up(&sheet);
            *current = sheet;
            Ok(outcome)
        });
        task.await?
    }

    /// Sets off whatever follows from `sheet` by itself, to be dropped if another change comes first.
    fn follow_up(self: &Arc<Self>, sheet: &Sheet) {
        let Some(side) = sheet.turn() else { return };
        if sheet.time_left(clock::now()).is_none() && sheet.level_to_move().is_none() {
            return;
        }
        let (table, sheet, mut states) = (self.clone(), sheet.clone(), self.states.subscribe());
        tokio::spawn(async move {
            let until_stored = async {
                while table.bring_about(&sheet, side).await.is_err() {
                    tokio::time::sleep(RETRY).await;
                }
            };
            tokio::select! {
                _ = states.recv() => {}
                () = until_stored => {}
            }
        });
    }

    async fn bring_about(self: &Arc<Self>, sheet: &Sheet, side: Color) -> Result<(), Refusal> {
        let (event, revision) = (self.next_event(sheet).await?, sheet.revision);
        self.change(move |sheet, now| match event {
            _ if sheet.revision != revision => Err(Refusal::Untimely("the game has moved on")),
            Event::ComputerMove(played) => sheet.play(side, played, now),
            Event::OutOfTime => sheet.forfeit(side, Termination::Time, now),
        })
        .await
    }

    async fn next_event(&self, sheet: &Sheet) -> Result<Event, Refusal> {
        if let Some(level) = sheet.level_to_move() {
            let board = sheet.game.position().board();
            let played = self
                .pool
                .run(Kind::of_level(level), move |engine, stop| advice::computer_move(engine, board, level, stop));
            return played.await.map(Event::ComputerMove);
        }
        while let Some(left @ 1..) = sheet.time_left(clock::now()) {
            tokio::time::sleep(Duration::from_millis(left.unsigned_abs())).await;
        }
        Ok(Event::OutOfTime)
    }
}
