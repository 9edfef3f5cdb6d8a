//! The status and the JSON of every route of `outflank serve`, and of every message on its sockets.

use serde_json::{Value, json};

use crate::client::{Reply, Server, Socket, move_to};
use crate::common::{CLOSE, SEVEN};
use crate::{Facts, binary};

/// The shortest game. Black wins it.
const WIPE_OUT: [&str; 9] = ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"];

impl Facts {
    fn add_reply(&mut self, subject: &str, reply: Reply) -> Value {
        let kind = reply.head.lines().find_map(|line| line.strip_prefix("content-type: ")).unwrap();
        self.add(subject, format!("status {} with {kind}", reply.status));
        let value = serde_json::from_str(&reply.body).unwrap_or_default();
        self.add_json(subject, "", &value);
        value
    }

    /// Sends a message, and reads up to the reply that `is_last`.
    async fn talk(&mut self, subject: &str, socket: &mut Socket, message: Value, is_last: impl Fn(&Value) -> bool) {
        socket.send(message).await.unwrap();
        loop {
            let reply = socket.receive().await.unwrap();
            if is_last(&reply) || reply["type"] == "error" {
                return self.add_json(subject, "", &reply);
            }
        }
    }
}

async fn between_people(facts: &mut Facts, server: &Server) {
    let wanted = json!({ "name": "First", "color": "black", "clock": { "seconds": 3000, "increment": 2 } });
    let black = facts.add_reply("POST /api/games", server.post("/api/games", &wanted));
    let id = black["id"].as_str().unwrap();
    let get = |tail: &str| server.send(&format!("GET /api/games/{id}{tail}"), &[], "");
    let join = || server.post(&format!("/api/games/{id}/join"), &json!({ "name": "Second" }));
    facts.add_reply("GET /api/games/ID with an open seat", get(""));
    let white = facts.add_reply("POST /api/games/ID/join", join());
    facts.add_reply("POST /api/games/ID/join too late", join());

    let mut sockets = [server.watch(id).await, server.sit(id, &white["token"]).await];
    facts.talk("move as a watcher", &mut sockets[0], move_to("f5"), |_| true).await;
    facts.talk("sit", &mut sockets[0], json!({ "type": "sit", "token": black["token"] }), |_| true).await;
    for (ply, square) in WIPE_OUT.iter().enumerate() {
        let played = WIPE_OUT[..=ply].concat();
        facts.talk("move", &mut sockets[ply % 2], move_to(square), |state| state["moves"] == played).await;
    }
    for (socket, stage) in sockets.iter_mut().zip(["offered", "started"]) {
        facts.talk("rematch", socket, json!({ "type": "rematch" }), |state| !state["rematch"][stage].is_null()).await;
    }
    facts.add_reply("GET /api/games/ID", get(""));
    facts.add_reply("GET /api/games/ID/ggf", get("/ggf"));

    let mut sockets = server.sit_both(&server.pair(&json!({ "seconds": 1 }))).await;
    facts.talk("loss on time", &mut sockets[0], move_to("f5"), |state| !state["ending"].is_null()).await;
}

async fn against_the_computer(facts: &mut Facts, server: &Server) {
    let seat = server.post("/api/games", &json!({ "color": "black", "level": 1 })).json();
    let socket = &mut server.sit(seat["id"].as_str().unwrap(), &seat["token"]).await;
    facts.talk("hint", socket, json!({ "type": "hint" }), |_| true).await;
    facts.talk("advice", socket, json!({ "type": "advice", "move": "f5" }), |_| true).await;
    facts.talk("move against the computer", socket, move_to("f5"), |state| state["scene"]["turn"] == "black").await;
    facts.talk("undo", socket, json!({ "type": "undo" }), |_| true).await;
    facts.talk("resign", socket, json!({ "type": "resign" }), |_| true).await;
}

#[tokio::test]
async fn no_route_or_field_is_lost() {
    let (data, mut facts) = (tempfile::tempdir().unwrap(), Facts::default());
    let server = Server::of(&binary(), data.path(), &["--threads", "1", "--analysis-time", "1", "--rate", "1000"]);
    between_people(&mut facts, &server).await;
    against_the_computer(&mut facts, &server).await;
    for (request, remark, body) in [
        ("GET /", "", ""),
        ("GET /api/games/none", "", ""),
        ("POST /api/games", " without JSON", ""),
        ("POST /api/line", "", CLOSE),
        ("POST /api/line", " with a pass", "d3c3b3b2f5a3a1c1"),
        ("POST /api/line", " with a bad game", "f5f5"),
        ("POST /api/review", "", "f5f6e6f4g5g6g7"),
        ("POST /api/review", " to the end", &WIPE_OUT.concat()),
    ] {
        facts.add_reply(&format!("{request}{remark}"), server.send(request, &[], body));
    }
    let mut socket = server.socket("/api/analysis").await.unwrap();
    facts.talk("GET /api/analysis", &mut socket, json!({ "position": SEVEN }), |reply| reply["done"] == true).await;
    facts.compare("routes.txt");
}
