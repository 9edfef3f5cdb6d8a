//! The routes that read, analyse and review a game or a position. They change no game.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{State, WebSocketUpgrade};
use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::watch;
use tokio::time::timeout;

use super::app::App;
use super::guard::MAX_BODY;
use super::pool::Kind;
use super::socket::{self, Closed, Socket};
use crate::analysis::review::Review;
use crate::board::{ByColor, Position, Square};
use crate::engine::Engine;
use crate::page::refusal::Refusal;
use crate::page::scene::Scene;
use crate::page::{Request, Search, search};
use crate::records::{Record, Records};
use crate::search::Stop;

/// A search that no clock limits is given up this long after the time of an analysis.
const GRACE: Duration = Duration::from_secs(120);

#[derive(Deserialize)]
struct Question {
    position: Position,
}

/// The first record of a body in any format. An empty body is the standard start.
fn read(body: &[u8]) -> Result<Record, Refusal> {
    Ok(Records::new(body).next().transpose()?.unwrap_or_default())
}

pub(super) async fn line(body: Bytes) -> Result<Json<Value>, Refusal> {
    let Record { game, details, .. } = read(&body)?;
    let names = ByColor::from_fn(|side| details.player(side).unwrap_or_default());
    Ok(Json(
        json!({ "names": names, "moves": game.squares().collect::<Vec<Square>>(), "scenes": Scene::all_of(&game) }),
    ))
}

pub(super) async fn review(State(app): State<Arc<App>>, body: Bytes) -> Result<Json<Review>, Refusal> {
    let (record, time) = (read(&body)?, app.desk.analysis_time);
    run(&app, Kind::Review, move |engine, stop| search::review(engine, &record, time, stop)).await?.map(Json)
}

pub(super) async fn page(State(app): State<Arc<App>>, body: Bytes) -> Result<Json<Value>, Refusal> {
    let upload = if body.len() > MAX_BODY { app.uploads.clone().acquire_owned().await.ok() } else { None };
    let shared = app.clone();
    // Even reading the request may take a while.
    let answer = move || match (serde_json::from_slice(&body)?, upload) {
        (Request::Question(question), _upload) => shared.desk.answer(question).map(Ok),
        (Request::Search(search), _) => Ok(Err(search)),
    };
    let search = match tokio::task::spawn_blocking(answer).await?? {
        Ok(answer) => return Ok(Json(answer)),
        Err(search) => search,
    };
    let kind = match search {
        Search::Analyse { .. } => Kind::Analysis,
        Search::Review { .. } => Kind::Review,
        Search::Grade { .. } | Search::Practise { .. } | Search::Turn { .. } => Kind::Practice,
    };
    let shared = app.clone();
    run(&app, kind, move |engine, stop| shared.desk.search(search, engine, stop, drop)).await?.map(Json)
}

async fn run<T: Send + 'static>(
    app: &App,
    kind: Kind,
    job: impl FnOnce(&mut Engine, &Stop) -> T + Send + 'static,
) -> Result<T, Refusal> {
    timeout(app.desk.analysis_time + GRACE, app.pool.run(kind, job))
        .await
        .unwrap_or(Err(Refusal::Full("searches under way")))
}

pub(super) async fn analysis(State(app): State<Arc<App>>, upgrade: WebSocketUpgrade) -> Result<Response, Refusal> {
    socket::accept(&app.clone(), upgrade, async move |mut socket| {
        let last =
            match timeout(app.idle_timeout, socket.receive::<Question>()).await.unwrap_or(Ok(Err(Refusal::TooSlow)))? {
                Ok(question) => analyse(&app, question.position, &mut socket).await?,
                Err(refusal) => refusal.to_json(),
            };
        socket.send(&last).await?;
        socket.close().await
    })
}

/// Sends each depth's scores as it is finished, and returns the last message. Hanging up stops the search.
async fn analyse(app: &App, position: Position, socket: &mut Socket) -> Result<Value, Closed> {
    let ((sender, mut progress), time) = (watch::channel(Value::Null), app.desk.analysis_time);
    let mut search = std::pin::pin!(app.pool.run(Kind::Analysis, move |engine, stop| {
        search::analyse(engine, position, time, stop, |message| drop(sender.send(message)))
    }));
    loop {
        tokio::select! {
            last = &mut search => return Ok(last.unwrap_or_else(|refusal| refusal.to_json())),
            Ok(()) = progress.changed() => {
                let latest = progress.borrow_and_update().clone();
                socket.send(&latest).await?;
            }
            extra = socket.receive::<Value>() => {
                let refusal = extra?.err().unwrap_or(Refusal::Untimely("a connection analyses one position"));
                return Ok(refusal.to_json());
            }
        }
    }
}
