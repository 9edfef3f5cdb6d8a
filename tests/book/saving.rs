//! Saves that fail, are killed or race with each other.

use std::fs;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::{Desk, FIXTURE, edax};

fn spawn(desk: &Desk, arguments: &str) -> Child {
    desk.command(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

/// Windows replaces no file that is mapped, as a book of over 2 MB is.
#[test]
fn a_large_book_is_saved_over_itself() {
    let desk = Desk::new();
    desk.run("book import - --out large.book", edax::large(100_000)).success();
    assert!(desk.read("large.book").len() > 2 << 20);
    let learn = "book learn f5d6c3d3c4f4f6f3e6e7d7g6 --book large.book --depth 1";
    for change in ["book merge large.book v1.book --out large.book", learn] {
        let before = desk.read("large.book");
        desk.json(change);
        assert!(desk.read("large.book") != before, "{change}");
    }
}

#[test]
fn a_kill_in_mid_save_leaves_the_old_book_whole() {
    let desk = Desk::new();
    desk.run("book import - --out large.book", edax::large(60_000)).success();
    let size = desk.read("large.book").len() as u64;
    let written = || fs::metadata(desk.path("v1.book.saving")).map_or(0, |metadata| metadata.len());
    // On a busy machine the save may be over before the kill, and is then tried again.
    let caught = (0..50).any(|_| {
        desk.write("v1.book", FIXTURE);
        let mut child = spawn(&desk, "book merge v1.book large.book --out v1.book");
        while written() == 0 && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(1));
        }
        child.kill().unwrap();
        child.wait().unwrap();
        (1..size).contains(&written())
    });
    assert!(caught);
    assert_eq!(desk.read("v1.book"), FIXTURE);
    desk.json("book learn f5f4 --book v1.book --depth 1");
    assert_eq!((desk.checked_size("v1.book"), written()), (10, 0));
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_files_whole() {
    let desk = Desk::new();
    desk.write("in.dat", &edax::large(2000));
    desk.json("book import in.dat --out large.book");
    for command in ["import in.dat", "merge large.book", "export --book large.book"] {
        // A limit on the size of files makes writes fail as a full disk does.
        let script = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" book {command} --out v1.book");
        let mut shell = assert_cmd::Command::new("sh");
        let failure = shell.current_dir(&desk.0).args(["-c", &script, crate::common::OUTFLANK]).assert().code(1);
        assert!(String::from_utf8_lossy(&failure.get_output().stderr).contains("cannot write v1.book"));
        assert_eq!((&desk.read("v1.book")[..], desk.0.path().read_dir().unwrap().count()), (FIXTURE, 3));
    }
}

#[test]
fn processes_that_share_a_book_keep_each_other_s_work() {
    let desk = Desk::new();
    let games = ["f5d6c3", "f5d6c4", "f5d6c5", "f5d6c6", "f5d6c7", "f5f6e6", "f5f6d3", "f5f4e3"];
    let children = games.map(|game| spawn(&desk, &format!("book learn {game} --book shared.book --depth 4")));
    assert!(children.into_iter().all(|mut child| child.wait().unwrap().success()));
    assert_eq!(desk.checked_size("shared.book"), 1 + 1 + 3 + 8);
}

#[cfg(unix)]
#[test]
fn a_save_follows_a_link_and_respects_a_read_only_book() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let desk = Desk::new();
    let set_mode = |mode| fs::set_permissions(desk.path("v1.book"), fs::Permissions::from_mode(mode)).unwrap();
    symlink("v1.book", desk.path("link.book")).unwrap();
    set_mode(0o444);
    desk.assert_refused("book learn f5f4 --book link.book --depth 1", "read-only");
    set_mode(0o640);
    desk.json("book learn f5f4 --book link.book --depth 1");
    let mode = fs::metadata(desk.path("v1.book")).unwrap().permissions().mode() & 0o777;
    assert_eq!((desk.checked_size("v1.book"), mode), (10, 0o640));
    desk.assert_refused("book merge v1.book --out .", "not an ordinary file");
}
