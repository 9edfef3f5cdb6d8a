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
use super::visitor::Visitor;
use super::{lobby, socket};
use crate::board::{ByColor, Color};
use crate::page::clock::{self, ClockSetting};
use crate::page::refusal::Refusal;
use crate::page::sheet::{Seat, Sheet};
use crate::page::{export, view};
use crate::records::printable;

/// Games whose states may be asked for at once.
const MAX_STATES: usize = 200;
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
        Some(level) => Seat::computer(level)?,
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

/// The state of each of a list of games, or null for one that is unknown.
pub(super) async fn states(
    State(app): State<Arc<App>>,
    body: Result<Json<Vec<String>>, JsonRejection>,
) -> Result<Json<Vec<Value>>, Refusal> {
    let (Json(ids), mut states) = (body?, Vec::new());
    if ids.len() > MAX_STATES {
        return Err(Refusal::Malformed(format!("ask for at most {MAX_STATES} games at once")));
    }
    for id in ids {
        states.push(json!(app.lobby.stored(&id).await?.as_ref().map(view::of)));
    }
    Ok(Json(states))
}

pub(super) async fn download(State(app): State<Arc<App>>, Path(id): Path<String>) -> Result<Response, Refusal> {
    let sheet = app.lobby.table(&id).await?.sheet().await;
    let headers = [
        (header::CONTENT_TYPE, "text/plain; charset=utf-8".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"outflank-{id}.ggf\"")),
    ];
    Ok((headers, export::ggf(&sheet)).into_response())
}

pub(super) async fn connect(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Result<Response, Refusal> {
    let table = app.lobby.table(&id).await?;
    let visitor = Visitor::new(app.clone(), table);
    socket::accept(&app, upgrade, |socket| visitor.converse(socket))
}
