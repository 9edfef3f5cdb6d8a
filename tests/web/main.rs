//! `outflank serve`, through its routes and sockets.

#![cfg(feature = "web")]

#[path = "../../benches/web/client.rs"]
mod client;
#[path = "../common/mod.rs"]
mod common;
mod fairness;
mod games;
mod limits;
mod storage;
mod study;

use client::{Server, Socket};
use serde_json::Value;
use tempfile::TempDir;

/// A server with a new data folder, which must outlive it.
fn serve(arguments: &[&str]) -> (TempDir, Server) {
    let data = tempfile::tempdir().unwrap();
    let server = Server::start(data.path(), arguments);
    (data, server)
}

/// Sends a message that must be refused for `cause`.
async fn assert_refused(socket: &mut Socket, message: Value, cause: &str) {
    let reply = socket.ask(message.clone()).await.unwrap();
    assert!(reply["error"].as_str().is_some_and(|error| error.contains(cause)), "{message} got {reply}");
}

/// Sends a message from one seat, and returns the state that both are then told.
async fn change(sockets: &mut [Socket; 2], seat: usize, message: Value) -> Value {
    let state = sockets[seat].ask(message).await.unwrap();
    assert_eq!(state["type"], "state", "{state}");
    assert_eq!(sockets[1 - seat].receive().await.unwrap(), state);
    state
}

/// Plays a transcript from the start, and returns the last state.
async fn play_out(sockets: &mut [Socket; 2], transcript: &str) -> Value {
    let mut state = Value::Null;
    for square in transcript.parse::<outflank::Game>().unwrap().squares() {
        state = change(sockets, usize::from(state["scene"]["turn"] == "white"), client::move_to(square)).await;
    }
    state
}
