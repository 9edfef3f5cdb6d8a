//! The server of the browser board: it referees games, and carries the page's requests to the core.
//!
//! A change to a game is checked by its sheet, written to the [`store::Store`], and only then announced by its
//! [`table::Table`]. Searches share the cores by [`turns`].

mod app;
mod assets;
mod games;
mod guard;
mod listener;
mod lobby;
mod pool;
mod presence;
mod rate;
mod reply;
mod socket;
mod store;
mod study;
mod table;
mod turns;
mod visitor;

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::{Router, middleware};
use tokio::sync::Semaphore;

use crate::analysis::collection::Collection;
use crate::engine::{EngineError, Options};
use crate::page::Desk;
use app::App;
use guard::Guard;
use lobby::Lobby;
use pool::Pool;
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
    /// How long a connection may take to send a request.
    pub(crate) idle_timeout: Duration,
    /// For the explorer.
    pub(crate) games: Collection,
    /// Its threads are the searches that run at once.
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
    let pool = Arc::new(Pool::new(&config.engine)?);
    let runtime =
        tokio::runtime::Builder::new_multi_thread().enable_all().max_blocking_threads(pool.most_threads()).build()?;
    let listener = runtime.block_on(async { listener::bind(config.listen) });
    let listener = listener.map_err(|cause| ServeError::Listen { address: config.listen, cause })?;
    let store_error = |cause| ServeError::Store { folder: config.data.clone(), cause };
    let (store, closed) = Store::open(&config.data, config.max_games).map_err(store_error)?;
    let app = App {
        lobby: Lobby::new(store, pool.clone()),
        desk: Desk::new(pool.book(), config.games, config.analysis_time),
        pool,
        sockets: Arc::new(Semaphore::new(config.max_games as usize * SOCKETS_PER_GAME)),
        uploads: Arc::new(Semaphore::new(1)),
        idle_timeout: config.idle_timeout,
    };
    let routes = routes(app, Guard::new(config.hosts, config.behind_proxy, config.rate, config.idle_timeout));
    listening(listener.local_addr()?)?;
    runtime.spawn(listener::serve(listener, routes, config.idle_timeout));
    runtime.block_on(stop);
    // This drops every task, which stops their searches and lets go of the store.
    drop(runtime);
    closed.join().unwrap_or(Err(StoreError::Stopped)).map_err(store_error)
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
        .route(guard::PAGE_ROUTE, post(study::page))
        .route("/api/page/games", post(games::states))
        .fallback(get(assets::serve))
        // The guard has read the body, within the limit for its route.
        .layer(DefaultBodyLimit::disable())
        .layer(middleware::from_fn_with_state(Arc::new(guard), guard::check))
        .with_state(Arc::new(app))
}
