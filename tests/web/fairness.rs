//! Nobody is held up by another's search, connection or absence.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use outflank::Position;
use serde_json::json;

use crate::client::move_to;
use crate::{assert_refused, change, play_out, serve};

#[tokio::test]
async fn on_one_thread_endless_analyses_all_get_scores_and_the_computer_still_moves() {
    let (_data, server) = serve(&["--threads", "1", "--analysis-time", "3000"]);
    let mut analyses = Vec::new();
    for _ in 0..4 {
        let mut socket = server.socket("/api/analysis").await.unwrap();
        assert_eq!(socket.ask(json!({ "position": Position::START })).await.unwrap()["done"], false);
        analyses.push(socket);
    }
    let ticket = server.post("/api/games", &json!({ "level": 1, "color": "black" })).json();
    let mut player = server.sit(ticket["id"].as_str().unwrap(), &ticket["token"]).await;
    player.ask(move_to("f5")).await.unwrap();
    assert_eq!(player.receive().await.unwrap()["movers"], json!(["black", "white"]));
}

#[test]
fn a_connection_that_sends_nothing_or_half_a_request_is_closed() {
    let (_data, server) = serve(&["--idle-timeout", "0.2"]);
    let head = "POST /api/line HTTP/1.1\r\nHost: localhost\r\n";
    let whole = format!("{head}Content-Length: 2\r\n\r\nf5");
    for sent in ["", head, &whole[..whole.len() - 1], &whole] {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.write_all(sent.as_bytes()).unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap_or_else(|error| panic!("{sent:?} was left open: {error}"));
        assert_eq!(reply.starts_with("HTTP/1.1 200"), sent == whole, "{reply}");
    }
}

#[tokio::test]
async fn a_game_can_be_cancelled_only_until_both_have_moved() {
    let (_data, server) = serve(&[]);
    let cancel = json!({ "type": "cancel" });
    let mut sockets = server.sit_both(&server.pair(&json!(null))).await;
    play_out(&mut sockets, "f5").await;
    assert_eq!(
        change(&mut sockets, 0, cancel.clone()).await["ending"],
        json!({ "winner": null, "reason": "cancelled" })
    );

    let mut sockets = server.sit_both(&server.pair(&json!(null))).await;
    play_out(&mut sockets, "f5d6").await;
    assert_refused(&mut sockets[0], cancel, "still there").await;
}

#[tokio::test]
async fn the_clock_of_a_rematch_waits_for_the_player_who_offered_it() {
    let (_data, server) = serve(&[]);
    let seats = server.pair(&json!({ "seconds": 3000 }));
    let mut sockets = server.sit_both(&seats).await;
    for kind in ["resign", "rematch", "withdraw", "rematch"] {
        let state = change(&mut sockets, 0, json!({ "type": kind })).await;
        assert_eq!(state["rematch"].is_null(), kind != "rematch");
    }
    let accepted = change(&mut sockets, 1, json!({ "type": "rematch" })).await;
    let id = accepted["rematch"]["started"].as_str().unwrap();
    let mut black = server.sit(id, &seats.tokens[1]).await;
    assert_eq!(black.ask(move_to("f5")).await.unwrap()["clock"]["running"], json!(null));
    server.sit(id, &seats.tokens[0]).await;
    assert_eq!(black.receive().await.unwrap()["clock"]["running"], "white");
}
