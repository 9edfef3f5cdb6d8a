//! The server as referee.

use serde_json::{Value, json};

use crate::client::move_to;
use crate::common::CLOSE;
use crate::{assert_refused, change, play_out, serve};

#[tokio::test]
async fn a_whole_game_is_counted_and_downloads_as_a_record_that_reads_back() {
    let (_data, server) = serve(&[]);
    let seats = server.pair(&Value::Null);
    let state = play_out(&mut server.sit_both(&seats).await, CLOSE).await;
    assert_eq!(state["scene"]["result"], json!({ "black": 33, "white": 31 }));
    assert_eq!(state["ending"], json!({ "winner": "black", "reason": "count" }));

    let ggf = server.send(&format!("GET /api/games/{}/ggf", seats.id), &[], "").body;
    assert_eq!(ggf.to_uppercase().matches("[PA").count(), 1, "{ggf}");
    let line = server.send("POST /api/line", &[], &ggf).json();
    assert_eq!(line["names"], json!({ "black": "First", "white": "Second" }));
    assert_eq!(line["scenes"][60]["position"], state["scene"]["position"]);
}

#[tokio::test]
async fn a_bad_message_gets_an_error_and_changes_nothing() {
    let (_data, server) = serve(&[]);
    let seats = server.pair(&Value::Null);
    let mut sockets = server.sit_both(&seats).await;
    let before = play_out(&mut sockets, "f5d6").await;
    assert_refused(&mut sockets[1], move_to("c3"), "not your turn").await;
    for (message, cause) in [
        (move_to("a1"), "a1 flips no disc"),
        (move_to("d4"), "already taken"),
        (move_to("pass"), "malformed"),
        (move_to("z9"), "malformed"),
        (json!({ "type": "move" }), "malformed"),
        (json!("resign"), "malformed"),
        (json!({ "type": "win" }), "malformed"),
        (json!({ "type": "rematch" }), "not over"),
        (json!({ "type": "undo" }), "two people"),
        (json!({ "type": "hint" }), "two people"),
        (json!({ "type": "advice", "move": "c3" }), "two people"),
    ] {
        assert_refused(&mut sockets[0], message, cause).await;
    }
    assert_eq!(server.state(&seats.id), before);
    assert_eq!(before["scene"]["coach"], Value::Null);
    assert_eq!(change(&mut sockets, 0, move_to("c3")).await["moves"], "f5d6c3");
}

#[tokio::test]
async fn without_a_seats_token_a_visitor_only_watches() {
    let (_data, server) = serve(&[]);
    let (seats, elsewhere) = (server.pair(&Value::Null), server.pair(&Value::Null));
    assert_eq!(server.post(&format!("/api/games/{}/join", seats.id), &json!({})).status, 409);
    let mut watcher = server.watch(&seats.id).await;
    for token in [&json!(""), &elsewhere.tokens[0]] {
        assert_refused(&mut watcher, json!({ "type": "sit", "token": token }), "neither seat").await;
    }
    for message in [move_to("f5"), json!({ "type": "resign" })] {
        assert_refused(&mut watcher, message, "only watching").await;
    }
    play_out(&mut server.sit_both(&seats).await, "f5").await;
    let seen = watcher.receive().await.unwrap();
    assert_eq!(seen["moves"], "f5");
    assert!(seats.tokens.iter().all(|token| !seen.to_string().contains(token.as_str().unwrap())));
}

#[tokio::test]
async fn play_waits_for_the_second_seat() {
    let (_data, server) = serve(&[]);
    let ticket = server.post("/api/games", &json!({ "color": "black" })).json();
    let mut socket = server.sit(ticket["id"].as_str().unwrap(), &ticket["token"]).await;
    assert_refused(&mut socket, move_to("f5"), "not joined").await;
}

#[tokio::test]
async fn a_rematch_needs_both_players_and_changes_their_colours() {
    let (_data, server) = serve(&[]);
    let seats = server.pair(&json!({ "seconds": 3000 }));
    let mut sockets = server.sit_both(&seats).await;
    let resigned = change(&mut sockets, 1, json!({ "type": "resign" })).await;
    assert_eq!(resigned["ending"], json!({ "winner": "black", "reason": "resignation" }));
    assert_refused(&mut sockets[0], move_to("f5"), "over").await;
    let rematch = json!({ "type": "rematch" });
    for _ in 0..2 {
        assert_eq!(change(&mut sockets, 1, rematch.clone()).await["rematch"], json!({ "offered": "white" }));
    }
    let agreed = change(&mut sockets, 0, rematch.clone()).await;
    assert_refused(&mut sockets[0], rematch, "already").await;
    let mut was_white = server.sit(agreed["rematch"]["started"].as_str().unwrap(), &seats.tokens[1]).await;
    let next = was_white.ask(move_to("f5")).await.unwrap();
    assert_eq!(next["seats"]["black"]["name"], "Second");
    assert_eq!(next["clock"]["left"]["black"], 3_000_000);
}

#[tokio::test]
async fn a_player_whose_time_runs_out_loses() {
    let (_data, server) = serve(&[]);
    let mut sockets = server.sit_both(&server.pair(&json!({ "seconds": 1 }))).await;
    assert_eq!(play_out(&mut sockets, "f5").await["clock"]["running"], "white");
    let state = sockets[1].receive().await.unwrap();
    assert_eq!(state["ending"], json!({ "winner": "black", "reason": "time" }));
    assert_eq!(state["clock"], json!({ "left": { "black": 1000, "white": 0 }, "running": null }));
}

#[tokio::test]
async fn the_computer_replies_and_allows_a_hint_and_an_undo() {
    let (_data, server) = serve(&[]);
    let ticket = server.post("/api/games", &json!({ "color": "black", "level": 2 })).json();
    let mut socket = server.sit(ticket["id"].as_str().unwrap(), &ticket["token"]).await;
    assert_refused(&mut socket, json!({ "type": "undo" }), "no move to take back").await;
    assert_refused(&mut socket, json!({ "type": "advice", "move": "a1" }), "flips no disc").await;
    let hint = socket.ask(json!({ "type": "hint" })).await.unwrap();
    let own = socket.ask(json!({ "type": "move", "move": hint["move"] })).await.unwrap();
    assert_eq!(own["moves"], hint["move"]);
    assert_eq!(socket.receive().await.unwrap()["movers"], json!(["black", "white"]));
    let undone = socket.ask(json!({ "type": "undo" })).await.unwrap();
    assert_eq!(undone["moves"], "");
    assert_eq!(undone["scene"]["coach"], json!({ "moves": { "black": 4, "white": 4 }, "stable": [] }));
}
