//! The browser board: a server that referees games and analyses positions for the page in `web/`.
//!
//! The page knows no rules. It draws the [`scene::Scene`]s that it is sent and asks for changes. A change is checked by
//! the game's [`sheet::Sheet`], written to the [`store::Store`], and only then announced by its [`table::Table`].

mod advice;
mod app;
mod assets;
mod clock;
mod export;
mod games;
mod guard;
mod lobby;
mod pool;
mod rate;
mod refusal;
mod scene;
mod sheet;
mod socket;
mod store;
mod study;
mod table;
mod view;

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use tokio::sync::Semaphore;

use crate::engine::{EngineError, Options};
use app::App;
use guard::Guard;
use lobby::Lobby;
use pool::Pools;
use refusal::MAX_BODY;
use store::{Store, StoreError};

/// Sockets that may be open, for each game that may be.
const SOCKETS_PER_GAME: usize = 4;

/// How to run the server.
pub(crate) struct Config {
    pub(crate) listen: SocketAddr,
    /// The folder for the database.
    pub(crate) data: PathBuf,
    /// Names by which the server may be reached, besides `localhost` and its numeric addresses.
    pub(crate) hosts: Vec<String>,
    /// Whether a client's address is the last one in `X-Forwarded-For`.
    pub(crate) behind_proxy: bool,
    pub(crate) max_games: u32,
    /// Requests a second from one address.
    pub(crate) rate: u32,
    /// The longest analysis of one position.
    pub(crate) analysis_time: Duration,
    /// The threads and the memory are shared out among the engines.
    pub(crate) engine: Options,
}

/// Why the server cannot run.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ServeError {
    #[error("cannot keep games in {}: {cause}", folder.display())]
    Store { folder: PathBuf, cause: StoreError },
    #[error("cannot listen on {address}: {cause}")]
    Listen { address: SocketAddr, cause: io::Error },
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Serves until `stop` is ready, and then closes the database. `listening` is told the address. The process may also end
/// at any moment without loss.
pub(crate) fn serve(
    config: Config,
    listening: impl FnOnce(SocketAddr) -> io::Result<()>,
    stop: impl Future<Output = ()>,
) -> Result<(), ServeError> {
    let runtime = tokio::runtime::Runtime::new()?;
    let listener = runtime.block_on(async { bind(config.listen) });
    let listener = listener.map_err(|cause| ServeError::Listen { address: config.listen, cause })?;
    let store_error = |cause| ServeError::Store { folder: config.data.clone(), cause };
    let (store, closed) = Store::open(&config.data, config.max_games).map_err(store_error)?;
    let pools = Arc::new(Pools::new(&config.engine)?);
    let app = App {
        lobby: Lobby::new(store, pools.clone()),
        pools,
        sockets: Arc::new(Semaphore::new(config.max_games as usize * SOCKETS_PER_GAME)),
        analysis_time: config.analysis_time,
    };
    let routes = routes(app, Guard::new(config.hosts, config.behind_proxy, config.rate));
    listening(listener.local_addr()?)?;
    // Without this a move could wait 40 ms for the acknowledgement of the one before.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    runtime.spawn(axum::serve(listener, routes.into_make_service_with_connect_info::<SocketAddr>()).into_future());
    runtime.block_on(stop);
    // This drops every task, which stops their searches and lets go of the store.
    drop(runtime);
    closed.join().unwrap_or(Err(StoreError::Stopped)).map_err(store_error)
}

/// A listener with room for every player to reconnect at once after a restart.
fn bind(address: SocketAddr) -> io::Result<tokio::net::TcpListener> {
    let socket = if address.is_ipv4() { tokio::net::TcpSocket::new_v4() } else { tokio::net::TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(4096)
}

fn routes(app: App, guard: Guard) -> Router {
    Router::new()
        .route("/api/games", post(games::create))
        .route("/api/games/{id}", get(games::show))
        .route("/api/games/{id}/ggf", get(games::download))
        .route("/api/games/{id}/join", post(games::join))
        .route("/api/games/{id}/socket", get(games::connect))
        .route("/api/line", post(study::line))
        .route("/api/review", post(study::review))
        .route("/api/analysis", get(study::analysis))
        .fallback(get(assets::serve))
        .layer(DefaultBodyLimit::max(MAX_BODY))
        .layer(middleware::from_fn_with_state(Arc::new(guard), guard::check))
        .with_state(Arc::new(app))
}
