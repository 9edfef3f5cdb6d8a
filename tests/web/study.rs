//! Reading, analysing and reviewing.

use serde_json::{Value, json};

use crate::client::{Server, Socket};
use crate::common::{SEVEN, STUCK};
use crate::{assert_refused, play_out, serve};

async fn analyse(server: &Server, position: &str) -> Socket {
    let mut socket = server.socket("/api/analysis").await.unwrap();
    socket.send(json!({ "position": position })).await.unwrap();
    socket
}

async fn last_message(mut socket: Socket) -> Value {
    let mut last = Value::Null;
    while let Some(message) = socket.receive().await {
        last = message;
    }
    last
}

#[test]
fn a_pasted_position_is_moved_past_its_pass_and_a_bad_game_is_explained() {
    let (_data, server) = serve(&[]);
    let scene = &server.send("POST /api/line", &[], &format!("\u{feff}{STUCK}\r\n")).json()["scenes"][0];
    assert_eq!((&scene["skipped"], &scene["legal"]), (&json!("black"), &json!(["g5", "h6"])));
    let bad = server.send("POST /api/line", &[], "\nf5d6a1");
    assert!(bad.status == 400 && bad.body.contains("line 2") && bad.body.contains("a1 flips no disc"), "{}", bad.body);
}

#[tokio::test]
async fn analysis_ends_with_every_moves_exact_score() {
    let (_data, server) = serve(&["--analysis-time", "1000"]);
    let last = last_message(analyse(&server, SEVEN).await).await;
    let moves = last["moves"].as_array().unwrap();
    assert!(last["done"] == true && moves.iter().all(|it| it["exact"] == true), "{last}");
    assert_eq!(moves.iter().map(|it| it["score"].as_i64().unwrap()).collect::<Vec<_>>(), [0, -2, -2, -4, -22]);
    assert_refused(&mut server.socket("/api/analysis").await.unwrap(), json!({ "position": "XO" }), "64 squares").await;
}

#[tokio::test]
async fn an_analysis_ends_at_the_servers_time_limit() {
    let (_data, server) = serve(&["--analysis-time", "0.05"]);
    let last = last_message(analyse(&server, &outflank::Position::START.to_string()).await).await;
    assert_eq!((&last["done"], &last["moves"][0]["exact"]), (&json!(true), &json!(false)));
}

#[tokio::test]
async fn a_full_queue_of_analyses_holds_up_no_game_and_empties_when_they_hang_up() {
    let (_data, server) = serve(&["--analysis-time", "1000", "--threads", "1"]);
    let mut waiting = Vec::new();
    for _ in 0..10 {
        waiting.push(analyse(&server, &outflank::Position::START.to_string()).await);
    }
    let refusals = waiting.iter_mut().map(|socket| {
        Box::pin(async { while !socket.receive().await.unwrap().to_string().contains("too many searches") {} })
    });
    futures_util::future::select_all(refusals).await;

    assert_eq!(play_out(&mut server.sit_both(&server.pair(&Value::Null)).await, "f5d6").await["moves"], "f5d6");
    let ticket = server.post("/api/games", &json!({ "color": "black", "level": 1 })).json();
    let mut player = server.sit(ticket["id"].as_str().unwrap(), &ticket["token"]).await;
    assert_eq!(player.ask(json!({ "type": "hint" })).await.unwrap()["type"], "hint");

    drop(waiting);
    while last_message(analyse(&server, SEVEN).await).await["done"] != true {}
}

#[test]
fn a_review_gives_what_each_move_lost() {
    let (_data, server) = serve(&[]);
    let review = server.send("POST /api/review", &[], &format!("{SEVEN};c7")).json();
    assert_eq!((&review["moves"][0]["best"], &review["moves"][0]["loss"]), (&json!("b7"), &json!(22)), "{review}");
}
