//! The routes that read, analyse and review a game or a position. They change nothing.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{State, WebSocketUpgrade};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::watch;

use super::app::App;
use super::refusal::Refusal;
use super::scene::Scene;
use super::socket::{self, Closed, Socket};
use crate::analysis::review::{self, Effort, Review, Settings};
use crate::board::{ByColor, Game, Move, Position, Square};
use crate::records::{Reader, Record};
use crate::search::{Limits, Report};

/// A review is given up this long after its time, which is room for its wait and for solving its endgame.
const REVIEW_GRACE: Duration = Duration::from_secs(60);

/// A game with a scene for its start and one after each disc placed.
#[derive(Serialize)]
pub(super) struct Replay {
    names: ByColor<String>,
    moves: Vec<Square>,
    scenes: Vec<Scene>,
}

#[derive(Deserialize)]
struct Question {
    position: Position,
}

/// The first record of a body in any format. An empty body is the standard start.
fn read(body: Result<Bytes, BytesRejection>) -> Result<Record, Refusal> {
    let body = body?;
    let Some(entry) = Reader::new(&body[..]).next() else { return Ok(Game::new().into()) };
    entry.record.map_err(|cause| Refusal::Malformed(format!("{}: {cause}", entry.origin)))
}

pub(super) async fn line(body: Result<Bytes, BytesRejection>) -> Result<Json<Replay>, Refusal> {
    let Record { mut game, details, .. } = read(body)?;
    game.pass_if_forced();
    let plies = game.plies();
    let before_discs = plies.iter().enumerate().filter(|(_, ply)| ply.played != Move::Pass);
    let stops = before_discs.map(|(index, ply)| (index, ply.before)).chain([(plies.len(), game.position())]);
    Ok(Json(Replay {
        names: ByColor { black: details.black.unwrap_or_default(), white: details.white.unwrap_or_default() },
        moves: game.squares().collect(),
        scenes: stops.map(|(index, position)| Scene::new(&plies[..index], position, true)).collect(),
    }))
}

pub(super) async fn review(
    State(app): State<Arc<App>>,
    body: Result<Bytes, BytesRejection>,
) -> Result<Json<Review>, Refusal> {
    let Record { game, details, .. } = read(body)?;
    let settings = Settings { effort: Effort::Total(app.analysis_time / 2), xot: details.xot };
    let job = app.pools.review.run(move |engine, stop| review::review(engine, &game, &settings, stop, |_, _| {}));
    let finished = tokio::time::timeout(app.analysis_time + REVIEW_GRACE, job).await.unwrap_or(Ok(None))?;
    finished.map(Json).ok_or(Refusal::Full("reviews to do"))
}

pub(super) async fn analysis(State(app): State<Arc<App>>, upgrade: WebSocketUpgrade) -> Result<Response, Refusal> {
    socket::accept(&app.clone(), upgrade, async move |mut socket| {
        let last = match socket.receive::<Question>().await? {
            Ok(question) => analyse(&app, question.position, &mut socket).await?,
            Err(refusal) => refusal.to_json(),
        };
        socket.send(&last).await?;
        socket.close().await
    })
}

/// Sends each depth's scores as it is finished, and returns the last message. Hanging up stops the search.
async fn analyse(app: &App, position: Position, socket: &mut Socket) -> Result<Value, Closed> {
    let limits = Limits::time(app.analysis_time).with_multipv(usize::MAX);
    let (sender, mut progress) = watch::channel(Value::Null);
    let mut search = std::pin::pin!(app.pools.analysis.run(move |engine, stop| {
        engine.search_with(position.board(), &limits, stop, |report| drop(sender.send(scores(report, false))))
    }));
    loop {
        tokio::select! {
            report = &mut search => return Ok(report.map_or_else(|refusal| refusal.to_json(), |it| scores(&it, true))),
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

fn scores(report: &Report, done: bool) -> Value {
    json!({ "type": "analysis", "depth": report.best().depth, "done": done, "moves": report.moves_json() })
}
