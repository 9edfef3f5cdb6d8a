//! A WebSocket of JSON messages, with the limits that every connection is held to.

use std::time::{Duration, Instant};

use axum::extract::ws::{Message, Utf8Bytes, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::time::{Interval, MissedTickBehavior, interval_at, timeout};

use super::app::App;
use super::rate::Bucket;
use crate::page::refusal::Refusal;

/// The most bytes in a client's message. A longer one ends the connection.
const MAX_MESSAGE: usize = 1024;
/// Ten messages a second.
const MESSAGE_COST: Duration = Duration::from_millis(100);
/// A ping this often keeps proxies from closing a quiet connection.
const HEARTBEAT: Duration = Duration::from_secs(25);
/// A client that answers no ping, or takes nothing that is sent, for this long has gone.
const PATIENCE: Duration = Duration::from_secs(60);

/// The connection has ended.
pub(super) struct Closed;

pub(super) struct Socket {
    socket: WebSocket,
    allowance: Bucket,
    heartbeat: Interval,
    heard: Instant,
}

/// Accepts a connection, if there is room, and holds `conversation` on it.
pub(super) fn accept<F: Future<Output = Result<(), Closed>> + Send>(
    app: &App,
    upgrade: WebSocketUpgrade,
    conversation: impl FnOnce(Socket) -> F + Send + 'static,
) -> Result<Response, Refusal> {
    let place = app.sockets.clone().try_acquire_owned().map_err(|_| Refusal::Full("connections"))?;
    // The default buffers would take 256 KB for each connection.
    let upgrade = upgrade.read_buffer_size(MAX_MESSAGE).write_buffer_size(0);
    Ok(upgrade.max_message_size(MAX_MESSAGE).max_frame_size(MAX_MESSAGE).on_upgrade(|socket| async move {
        let now = Instant::now();
        let mut heartbeat = interval_at((now + HEARTBEAT).into(), HEARTBEAT);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let _ = conversation(Socket { socket, allowance: Bucket::new(now), heartbeat, heard: now }).await;
        drop(place);
    }))
}

impl Socket {
    /// The next message, or why it is not one. No message is lost if the future is dropped.
    pub(super) async fn receive<T: DeserializeOwned>(&mut self) -> Result<Result<T, Refusal>, Closed> {
        loop {
            let message = tokio::select! {
                message = self.socket.recv() => message.ok_or(Closed)?,
                _ = self.heartbeat.tick() => {
                    self.ping().await?;
                    continue;
                }
            };
            self.heard = Instant::now();
            let Ok(message) = message else {
                // Nothing more can be read, and the next call will say so.
                return Ok(Err(Refusal::Malformed(format!("a message is text of at most {MAX_MESSAGE} bytes"))));
            };
            let allowed = self.allowance.spend(MESSAGE_COST, self.heard);
            return Ok(match message {
                Message::Close(_) => return Err(Closed),
                Message::Ping(_) | Message::Pong(_) if allowed.is_ok() => continue,
                Message::Text(text) => allowed.and_then(|()| Ok(serde_json::from_str(&text)?)),
                _ => allowed.and(Err(Refusal::Malformed("a message is JSON text".to_owned()))),
            });
        }
    }

    pub(super) async fn send_text(&mut self, text: impl Into<Utf8Bytes>) -> Result<(), Closed> {
        self.transmit(Message::Text(text.into())).await
    }

    pub(super) async fn send(&mut self, message: &Value) -> Result<(), Closed> {
        self.send_text(message.to_string()).await
    }

    pub(super) async fn close(mut self) -> Result<(), Closed> {
        self.transmit(Message::Close(None)).await
    }

    async fn ping(&mut self) -> Result<(), Closed> {
        if self.heard.elapsed() > PATIENCE {
            Err(Closed)
        } else {
            self.transmit(Message::Ping(Default::default())).await
        }
    }

    async fn transmit(&mut self, message: Message) -> Result<(), Closed> {
        timeout(PATIENCE, self.socket.send(message)).await.map_err(|_| Closed)?.map_err(|_| Closed)
    }
}
