//! The routes that start, join and play games.

use std::sync::Arc;

use axum::Json;
use axum::extract::rejection::JsonRejection;
use axum::extract::{Path, State, WebSocketUpgrade};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use serde_json::{Value, json};

use super::app::App;
use super::clock::{self, ClockSetting};
use super::refusal::Refusal;
use super::sheet::{Seat, Sheet};
use super::socket::{self, Closed, Socket};
use super::table::Table;
use super::{advice, export, lobby, view};
use crate::board::{ByColor, Color, Square, Termination};
use crate::engine::Options;
use crate::records::{ggf, printable};

/// Characters in a player's name.
const MAX_NAME: usize = 30;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NewGame {
    #[serde(default)]
    name: String,
    /// The creator's side, drawn by lot if it is not given.
    color: Option<Color>,
    /// The computer's level. Without one the other seat waits for a person.
    level: Option<u8>,
    clock: Option<ClockSetting>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Joining {
    #[serde(default)]
    name: String,
}

/// What a client says on a game's socket.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Request {
    /// Takes up a seat. The token travels here rather than in the address, which proxies log.
    Sit {
        token: String,
    },
    Move {
        #[serde(rename = "move")]
        square: Square,
    },
    Resign,
    Rematch,
    Undo,
    Hint,
    /// Asks the coach about a move, without playing it.
    Advice {
        #[serde(rename = "move")]
        square: Square,
    },
}

/// A seat for a person, and its token.
fn person(name: &str) -> Result<(Seat, String), Refusal> {
    let name = name.trim();
    if name.chars().count() > MAX_NAME || printable(name) != name {
        return Err(Refusal::Malformed(format!("a name is one line of at most {MAX_NAME} characters")));
    }
    let token = lobby::new_token()?;
    Ok((Seat::Person { name: name.to_owned(), token: token.clone() }, token))
}

pub(super) async fn create(
    State(app): State<Arc<App>>,
    body: Result<Json<NewGame>, JsonRejection>,
) -> Result<(StatusCode, Json<Value>), Refusal> {
    let Json(wanted) = body?;
    let opponent = match wanted.level {
        None => Seat::Open,
        Some(_) if wanted.clock.is_some() => {
            return Err(Refusal::Malformed("a game against the computer has no clock".to_owned()));
        }
        Some(level @ 1..=Options::FULL_SKILL) => Seat::Computer { level },
        Some(_) => return Err(Refusal::Malformed(format!("the levels are 1 to {}", Options::FULL_SKILL))),
    };
    let color = wanted.color.unwrap_or_else(|| if fastrand::bool() { Color::Black } else { Color::White });
    let (creator, token) = person(&wanted.name)?;
    let seats = ByColor::from_fn(|side| if side == color { creator.clone() } else { opponent.clone() });
    let id = app.lobby.create(&Sheet::new(seats, wanted.clock, clock::now())?).await?;
    Ok((StatusCode::CREATED, Json(json!({ "id": id, "color": color, "token": token }))))
}

pub(super) async fn join(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    body: Result<Json<Joining>, JsonRejection>,
) -> Result<Json<Value>, Refusal> {
    let (seat, token) = person(&body?.name)?;
    let color = app.lobby.table(&id).await?.change(|sheet, _| sheet.join(seat)).await?;
    Ok(Json(json!({ "id": id, "color": color, "token": token })))
}

pub(super) async fn show(State(app): State<Arc<App>>, Path(id): Path<String>) -> Result<Response, Refusal> {
    let sheet = app.lobby.table(&id).await?.sheet().await;
    Ok(([(header::CONTENT_TYPE, "application/json")], view::render(&sheet)).into_response())
}

pub(super) async fn download(State(app): State<Arc<App>>, Path(id): Path<String>) -> Result<Response, Refusal> {
    let sheet = app.lobby.table(&id).await?.sheet().await;
    let headers = [
        (header::CONTENT_TYPE, "text/plain; charset=utf-8".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"outflank-{id}.ggf\"")),
    ];
    Ok((headers, format!("{}\n", ggf::write(&export::record(&sheet)).trim_end())).into_response())
}

pub(super) async fn connect(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Result<Response, Refusal> {
    let table = app.lobby.table(&id).await?;
    let visitor = Visitor { app: app.clone(), table, side: None };
    socket::accept(&app, upgrade, |socket| visitor.converse(socket))
}

/// Someone connected to a game, who only watches until they show a token.
struct Visitor {
    app: Arc<App>,
    table: Arc<Table>,
    side: Option<Color>,
}

impl Visitor {
    async fn converse(mut self, mut socket: Socket) -> Result<(), Closed> {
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
                request = socket.receive() => {
                    let reply = match request? {
                        Ok(request) => self.answer(request).await,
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
    async fn answer(&mut self, request: Request) -> Result<Option<Value>, Refusal> {
        let table = &self.table;
        match (request, self.side) {
            (Request::Sit { token }, _) => {
                let side = table.sheet().await.seat_of(&token);
                self.side = Some(side.ok_or(Refusal::Forbidden("that token is for neither seat"))?);
                return Ok(Some(json!({ "type": "seat", "color": side })));
            }
            (_, None) => return Err(Refusal::Forbidden("you are only watching this game")),
            (Request::Hint, Some(side)) => {
                let sheet = table.sheet().await;
                let best = advice::hint(&self.app.pools.play, &sheet, side).await?;
                return Ok(Some(json!({ "type": "hint", "move": best, "revision": sheet.revision })));
            }
            (Request::Advice { square }, Some(side)) => {
                let sheet = table.sheet().await;
                let notes = advice::warnings(&self.app.pools.play, &sheet, side, square).await?;
                return Ok(Some(
                    json!({ "type": "advice", "move": square, "notes": notes, "revision": sheet.revision }),
                ));
            }
            (Request::Move { square }, Some(side)) => {
                table.change(move |it, now| it.play(side, square.into(), now)).await?
            }
            (Request::Resign, Some(side)) => {
                table.change(move |it, now| it.forfeit(side, Termination::Resignation, now)).await?
            }
            (Request::Undo, Some(side)) => table.change(move |it, _| it.undo(side)).await?,
            (Request::Rematch, Some(side)) => table.rematch(side, lobby::new_id()?).await?,
        }
        Ok(None)
    }
}
