//! What every route can reach.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;

use super::lobby::Lobby;
use super::pool::Pool;
use crate::page::Desk;

pub(super) struct App {
    pub(super) lobby: Lobby,
    pub(super) desk: Desk,
    pub(super) pool: Arc<Pool>,
    /// A permit for each socket that may be open.
    pub(super) sockets: Arc<Semaphore>,
    /// A permit for each large request that may be worked on. Reading a file of games takes a core for a second.
    pub(super) uploads: Arc<Semaphore>,
    pub(super) idle_timeout: Duration,
}
