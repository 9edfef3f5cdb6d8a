//! Games outlive the server, and a folder that cannot be used is left alone.

use std::path::Path;

use serde_json::{Value, json};

use crate::client::{Server, move_to};
use crate::common::outflank;
use crate::{assert_refused, change, play_out, serve};

fn failure_to_start(data: &Path) -> String {
    let mut command = outflank();
    command.args(["serve", "--listen", "127.0.0.1:0", "--data"]).arg(data).timeout(std::time::Duration::from_secs(60));
    String::from_utf8(command.assert().code(1).get_output().stderr.clone()).unwrap()
}

#[tokio::test]
async fn a_game_killed_just_after_a_pass_resumes_with_its_seats_and_clock() {
    let (data, server) = serve(&[]);
    let seats = server.pair(&json!({ "seconds": 3000, "increment": 5 }));
    let before = play_out(&mut server.sit_both(&seats).await, "d3c3b3b2f5a3a1c1").await;
    assert_eq!(before["scene"]["skipped"], "black");
    drop(server);

    let server = Server::start(data.path(), &[]);
    let after = server.state(&seats.id);
    assert_eq!(after["scene"], before["scene"]);
    assert_eq!(after["clock"]["left"]["black"], before["clock"]["left"]["black"]);
    assert_eq!(after["clock"]["running"], "white");
    assert_eq!(change(&mut server.sit_both(&seats).await, 1, move_to("e3")).await["scene"]["last"], "e3");
}

#[tokio::test]
async fn a_move_that_cannot_be_stored_is_not_made() {
    let (data, server) = serve(&[]);
    let seats = server.pair(&json!(null));
    let mut sockets = server.sit_both(&seats).await;
    let database = rusqlite::Connection::open(data.path().join("games.sqlite")).unwrap();
    database
        .execute_batch("CREATE TRIGGER broken BEFORE UPDATE ON games BEGIN SELECT RAISE(ABORT, 'no'); END")
        .unwrap();
    assert_refused(&mut sockets[0], move_to("f5"), "nothing has changed").await;
    database.execute_batch("DROP TRIGGER broken").unwrap();
    assert_eq!(change(&mut sockets, 0, move_to("d3")).await["moves"], "d3");
}

#[test]
fn a_folder_in_use_a_newer_database_and_a_foreign_file_are_refused() {
    let (data, server) = serve(&[]);
    assert!(failure_to_start(data.path()).contains("another server"));
    drop(server);

    let path = data.path().join("games.sqlite");
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 3).unwrap();
    assert!(failure_to_start(data.path()).contains("schema version 3"));

    let letter = "This is a letter, and not a database.";
    std::fs::write(&path, letter).unwrap();
    assert!(failure_to_start(data.path()).contains("not a database"));
    assert_eq!(std::fs::read_to_string(path).unwrap(), letter);
}

/// The moves of a game, as a server finds them in a folder that has nothing but this copy of the database.
fn restored(copy: &Path, id: &str) -> Value {
    let data = tempfile::tempdir().unwrap();
    std::fs::copy(copy, data.path().join("games.sqlite")).unwrap();
    Server::start(data.path(), &[]).state(id)["moves"].take()
}

#[cfg(unix)]
#[tokio::test]
async fn a_signal_ends_the_server_with_every_game_in_the_one_file() {
    for (signal, has_reader) in [("-TERM", false), ("-INT", true)] {
        // Sockets are open, a clock is running and an analysis would take ten minutes.
        let (data, mut server) = serve(&["--analysis-time", "600"]);
        let (path, seats) = (data.path().join("games.sqlite"), server.pair(&json!({ "seconds": 3000 })));
        let mut sockets = server.sit_both(&seats).await;
        let state = play_out(&mut sockets, "f5d6c3").await;
        let mut analysis = server.socket("/api/analysis").await.unwrap();
        assert_eq!(analysis.ask(json!({ "position": state["scene"]["position"] })).await.unwrap()["done"], false);
        let reader = has_reader.then(|| rusqlite::Connection::open(&path).unwrap());
        reader.iter().for_each(|reader| reader.query_row("SELECT id FROM games", [], |_| Ok(())).unwrap());

        assert_cmd::Command::new("kill").args([signal, &server.process.id().to_string()]).assert().success();
        let status = server.process.wait().unwrap();
        assert_eq!(restored(&path, &seats.id), "f5d6c3", "{signal}");
        assert!(status.success(), "{status}");
        assert_eq!(data.path().join("games.sqlite-wal").exists(), has_reader);
    }
}

#[tokio::test]
async fn a_running_server_can_be_backed_up_as_the_manual_says() {
    let (data, server) = serve(&[]);
    let (seats, backup) = (server.pair(&json!(null)), data.path().join("backup.sqlite"));
    let mut sockets = server.sit_both(&seats).await;
    play_out(&mut sockets, "f5d6").await;
    let database = rusqlite::Connection::open(data.path().join("games.sqlite")).unwrap();
    database.execute("VACUUM INTO ?", [backup.to_str()]).unwrap();
    assert_eq!(change(&mut sockets, 0, move_to("c3")).await["moves"], "f5d6c3");
    assert_eq!(restored(&backup, &seats.id), "f5d6");
}
