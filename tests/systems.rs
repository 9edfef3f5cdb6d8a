//! What operating systems do differently: files in use, and the end of a process's children. CI runs it under Wine too.

mod common;

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use common::{OUTFLANK, json_lines};

fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(OUTFLANK);
    command.current_dir(folder).args(shlex::split(line).unwrap()).stdin(Stdio::null());
    command
}

/// It is killed when it is dropped.
struct Running(Child);

impl Running {
    fn start(mut command: Command) -> Self {
        Self(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn eventually(what: &str, condition: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !condition() {
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(50));
    }
}

/// A match between the engine and `rival`.
fn contest(folder: &Path, rival: &str, games: usize) -> Command {
    let mut command = command(folder, &format!("match --games {games} --depth 1 --concurrency 1 --out m --json"));
    command.args([
        "--engine",
        &format!("name=A,cmd='{OUTFLANK}' --threads 1"),
        "--engine",
        &format!("name=B,cmd={rival}"),
    ]);
    command
}

#[test]
fn a_running_match_can_be_read_but_not_joined_and_resumes_after_a_kill() {
    let (folder, rival) = (tempfile::tempdir().unwrap(), format!("'{OUTFLANK}' --threads 1"));
    let played = || {
        let report = command(folder.path(), "match report m --json").output().unwrap();
        json_lines(&report.stdout).pop().and_then(|summary| summary["games"].as_u64()).unwrap_or(0) as usize
    };
    let first = Running::start(contest(folder.path(), &rival, 100_000));
    eventually("two games", || played() >= 2);
    assert_eq!(contest(folder.path(), &rival, 100_000).output().unwrap().status.code(), Some(1));
    drop(first);

    let total = played().next_multiple_of(2) + 2;
    eventually("the folder to be free", || contest(folder.path(), &rival, total).output().unwrap().status.success());
    assert_eq!(played(), total);
}

#[test]
fn what_an_engine_started_ends_with_the_match() {
    let folder = tempfile::tempdir().unwrap();
    // The shell's child holds a journal for as long as it lives.
    let solve = "solve f5 --threads 1 --hash 1 --journal held";
    let (script, rival) = if cfg!(windows) { ("rival.bat", "cmd /c rival.bat") } else { ("rival.sh", "sh rival.sh") };
    fs::write(folder.path().join(script), format!("\"{OUTFLANK}\" {solve} --time 300\nexit\n")).unwrap();
    let is_free = || command(folder.path(), &format!("{solve} --nodes 1000")).output().unwrap().status.success();

    let runner = Running::start(contest(folder.path(), rival, 2));
    eventually("the journal", || fs::metadata(folder.path().join("held")).is_ok_and(|file| file.len() > 0));
    assert!(!is_free());
    drop(runner);
    eventually("the solve to be stopped", is_free);
}
