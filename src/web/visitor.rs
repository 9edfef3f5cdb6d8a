//! The conversation on a game's socket.

use std::sync::Arc;

use serde_json::{Value, json};

use super::app::App;
use super::lobby;
use super::pool::Kind;
use super::presence::{Presence, Whereabouts};
use super::socket::{Closed, Socket};
use super::table::Table;
use crate::board::{ByColor, Color, Square, Termination};
use crate::page::advice::Help;
use crate::page::refusal::Refusal;
use crate::page::sheet::{Message, Sheet};
use crate::page::view;

/// Someone connected to a game, who only watches until they show a token.
pub(super) struct Visitor {
    app: Arc<App>,
    table: Arc<Table>,
    side: Option<Color>,
}

impl Visitor {
    pub(super) fn new(app: Arc<App>, table: Arc<Table>) -> Self {
        Self { app, table, side: None }
    }

    pub(super) async fn converse(mut self, mut socket: Socket) -> Result<(), Closed> {
        let (sheet, mut states) = self.table.listen().await;
        socket.send_text(view::render(&sheet)).await?;
        drop(sheet);
        loop {
            tokio::select! {
                // A change is announced before the next request is answered.
                biased;
                state = states.recv() => if let Ok(state) = state {
                    socket.send_text(state).await?;
                },
                message = socket.receive() => {
                    let reply = match message? {
                        Ok(message) => self.answer(message).await,
                        Err(refusal) => Err(refusal),
                    };
                    if let Some(reply) = reply.unwrap_or_else(|refusal| Some(refusal.to_json())) {
                        socket.send(&reply).await?;
                    }
                }
            }
        }
    }

    /// A change needs no reply: the new state, which everyone gets, acknowledges it.
    async fn answer(&mut self, message: Message) -> Result<Option<Value>, Refusal> {
        let table = self.table.clone();
        let whereabouts = |side: Color| table.attend(side, |presence, now| presence.whereabouts(now));
        match (message, self.side) {
            (Message::Sit { token }, _) => return self.sit(&token).await.map(Some),
            (Message::Ping, side) => {
                side.inspect(|&side| table.attend(side, Presence::ping));
                return Ok(Some(json!({ "type": "pong", "players": ByColor::from_fn(whereabouts) })));
            }
            (_, None) => return Err(Refusal::Forbidden("you are only watching this game")),
            (Message::Hint, Some(side)) => return self.help(side, None).await.map(Some),
            (Message::Advice { square }, Some(side)) => return self.help(side, Some(square)).await.map(Some),
            (Message::Move { square }, Some(side)) => {
                table.change(move |it, now| it.play(side, square.into(), now)).await?
            }
            (Message::Resign, Some(side)) => {
                table.change(move |it, now| it.forfeit(side, Termination::Resignation, now)).await?
            }
            (Message::Cancel, Some(side)) => {
                let is_gone = whereabouts(side.other()) == Whereabouts::Gone;
                table.change(move |it, now| it.cancel(is_gone && !it.is_against_computer(), now)).await?
            }
            (Message::Undo, Some(side)) => table.change(move |it, _| it.undo(side)).await?,
            (Message::Rematch, Some(side)) => table.rematch(side, lobby::new_id()?).await?,
            (Message::Withdraw, Some(side)) => table.change(move |it, _| it.withdraw_rematch(side)).await?,
        }
        Ok(None)
    }

    async fn sit(&mut self, token: &str) -> Result<Value, Refusal> {
        let sheet = self.table.sheet().await;
        let side = sheet.seat_of(token).ok_or(Refusal::Forbidden("that token is for neither seat"))?;
        if sheet.awaited == Some(side) {
            let arrive = move |sheet: &mut Sheet, now| {
                sheet.arrive(side, now);
                Ok(())
            };
            self.table.change(arrive).await?;
        }
        self.stand_up();
        self.table.attend(*self.side.insert(side), Presence::enter);
        Ok(json!({ "type": "seat", "color": side }))
    }

    fn stand_up(&mut self) {
        self.side.take().inspect(|&side| self.table.attend(side, Presence::leave));
    }

    async fn help(&self, side: Color, square: Option<Square>) -> Result<Value, Refusal> {
        let help = Help::new(&self.table.sheet().await, side, square)?;
        self.app.pool.run(Kind::Play, move |engine, stop| help.give(engine, stop)).await
    }
}

impl Drop for Visitor {
    fn drop(&mut self) {
        self.stand_up();
    }
}
