//! Who is let in, and how much they may ask.

use serde_json::{Value, json};

use crate::client::move_to;
use crate::{assert_refused, change, serve};

#[test]
fn every_file_of_the_page_is_served_under_the_policy() {
    let (_data, server) = serve(&[]);
    let web = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("web");
    for (folder, kind) in [("js", "text/javascript"), ("js/study", "text/javascript"), ("css", "text/css")] {
        for file in web.join(folder).read_dir().unwrap().map(Result::unwrap).filter(|it| it.path().is_file()) {
            let reply = server.send(&format!("GET /{folder}/{}", file.file_name().display()), &[], "");
            assert!(reply.status == 200 && reply.head.contains(kind), "{file:?}: {}", reply.head);
        }
    }
    let page = server.send("GET /", &[], "");
    assert!(page.head.contains("content-security-policy: default-src 'none'") && page.body.starts_with("<!doctype"));
    assert_eq!(server.send("GET /../Cargo.toml", &[], "").status, 404);
    assert_eq!(server.send("GET /api/games/'--", &[], "").status, 404);
}

#[test]
fn foreign_hosts_and_origins_are_refused() {
    let (_data, server) = serve(&["--host", "board.test"]);
    let cases: [(&[&str], u16); 8] = [
        (&["Host: localhost:8080", "Origin: http://localhost:8080"], 200),
        (&["Host: Board.test", "Origin: https://board.test"], 200),
        (&["Host: [::1]:8080"], 200),
        (&["Host: other.test"], 403),
        (&["Host: localhost.other.test", "Origin: http://localhost.other.test"], 403),
        (&["Host: localhost:8080", "Origin: http://localhost:8081"], 403),
        (&["Origin: https://other.test"], 403),
        (&["Origin: null"], 403),
    ];
    for (headers, status) in cases {
        assert_eq!(server.send("POST /api/line", headers, "f5").status, status, "{headers:?}");
    }
    let upgrade = [
        "Origin: https://other.test",
        "Connection: upgrade",
        "Upgrade: websocket",
        "Sec-WebSocket-Version: 13",
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
    ];
    assert_eq!(server.send("GET /api/analysis", &upgrade, "").status, 403);
}

#[test]
fn a_game_outside_the_limits_is_not_created() {
    let (_data, server) = serve(&["--rate", "1000", "--max-games", "1"]);
    for (game, cause) in [
        (json!({ "level": 0 }), "1 to 10"),
        (json!({ "level": 11 }), "1 to 10"),
        (json!({ "level": 1, "clock": { "seconds": 60 } }), "no clock"),
        (json!({ "clock": { "seconds": 0 } }), "a clock has"),
        (json!({ "name": "x".repeat(31) }), "at most 30"),
        (json!({ "name": "two\nlines" }), "one line"),
        (json!({ "color": "green" }), "green"),
        (json!({ "levle": 1 }), "levle"),
    ] {
        let reply = server.post("/api/games", &game);
        assert!(reply.status == 400 && reply.body.contains(cause), "{game}: {}", reply.body);
    }
    assert_eq!(server.send("POST /api/line", &[], &" ".repeat((64 << 10) + 1)).status, 413);

    let name = "Zoë]PW[';--\\";
    let ticket = server.post("/api/games", &json!({ "name": name, "color": "black", "level": 1 })).json();
    let id = ticket["id"].as_str().unwrap();
    assert_eq!(server.state(id)["seats"]["black"]["name"], name);
    let ggf = server.send(&format!("GET /api/games/{id}/ggf"), &[], "").body;
    assert_eq!(server.send("POST /api/line", &[], &ggf).json()["names"]["white"], "Outflank level 1", "{ggf}");
}

#[tokio::test]
async fn open_games_and_sockets_are_limited() {
    let (_data, server) = serve(&["--max-games", "1"]);
    let seats = server.pair(&Value::Null);
    assert_eq!(server.post("/api/games", &json!({})).status, 503);
    let (mut sockets, _watchers) = (server.sit_both(&seats).await, server.sit_both(&seats).await);
    assert!(server.socket("/api/analysis").await.err().unwrap().to_string().contains("503"));
    change(&mut sockets, 0, json!({ "type": "resign" })).await;
    assert_eq!(server.post("/api/games", &json!({})).status, 201);
}

#[test]
fn each_client_has_its_own_rate_only_behind_a_proxy() {
    for (arguments, second_client) in [(&["--rate", "1"][..], 429), (&["--rate", "1", "--behind-proxy"], 201)] {
        let (_data, server) = serve(arguments);
        let create = |client: &str| {
            let forwarded = format!("X-Forwarded-For: {client}");
            server.send("POST /api/games", &["Content-Type: application/json", &forwarded], "{}").status
        };
        assert_eq!(create("192.0.2.1"), 201);
        assert_eq!(create("192.0.2.9, 192.0.2.1"), 429);
        assert_eq!(create("192.0.2.2"), second_client);
    }
}

#[tokio::test]
async fn a_flood_is_refused_and_a_long_message_ends_the_connection() {
    let (_data, server) = serve(&[]);
    let seats = server.pair(&Value::Null);
    let [mut black, mut white] = server.sit_both(&seats).await;
    let mut slowed = false;
    for _ in 0..5000 {
        slowed = slowed || white.ask(move_to("f5")).await.unwrap().to_string().contains("too many requests");
    }
    assert!(slowed);
    assert_refused(&mut black, json!({ "type": "resign", "padding": "x".repeat(1024) }), "1024 bytes").await;
    assert_eq!(black.receive().await, None);
    assert_eq!(server.state(&seats.id)["ending"], Value::Null);
}
