//! Games outlive the server, and a folder that cannot be used is left alone.

use std::path::Path;

use serde_json::json;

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
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 2).unwrap();
    assert!(failure_to_start(data.path()).contains("schema version 2"));

    let letter = "This is a letter, and not a database.";
    std::fs::write(&path, letter).unwrap();
    assert!(failure_to_start(data.path()).contains("not a database"));
    assert_eq!(std::fs::read_to_string(path).unwrap(), letter);
}
