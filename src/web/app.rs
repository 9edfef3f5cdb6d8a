//! What every route can reach.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;

use super::lobby::Lobby;
use super::pool::Pools;

pub(super) struct App {
    pub(super) lobby: Lobby,
    pub(super) pools: Arc<Pools>,
    /// A permit for each socket that may be open.
    pub(super) sockets: Arc<Semaphore>,
    pub(super) analysis_time: Duration,
}
