//! `outflank match`, run as a user runs it, against the real engine and against engines that misbehave.

#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;
mod faults;
mod folders;
mod play;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use common::{OUTFLANK, json_lines};
use serde_json::Value;

/// The real engine at depth 1.
fn engine(name: &str, protocol: &str) -> String {
    format!("name={name},protocol={protocol},cmd='{OUTFLANK}' --threads 1 --depth 1")
}

/// The same behind `mock.sh`, named Mock.
fn mock(protocol: &str, fault: &str) -> String {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/matches/mock.sh");
    engine("Mock", protocol).replace("cmd=", &format!("cmd=sh '{script}' {fault} "))
}

fn eventually(what: &str, condition: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !condition() {
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// The games and the summary of a run that succeeded.
fn results(output: &Output) -> (Vec<Value>, Value) {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut lines = json_lines(&output.stdout);
    let summary = lines.pop().unwrap();
    lines.sort_by_key(|game| game["game"].as_u64());
    (lines, summary)
}

/// The message of a run that failed with `status`.
fn failure(output: &Output, status: i32) -> String {
    let message = String::from_utf8_lossy(&output.stderr).into_owned();
    assert_eq!(output.status.code(), Some(status), "{message}");
    message
}

/// A scratch folder, and the engines that play in it.
struct Arena {
    folder: tempfile::TempDir,
    engines: Vec<String>,
}

impl Arena {
    fn new(engines: &[String]) -> Self {
        Self { folder: tempfile::tempdir().unwrap(), engines: engines.to_vec() }
    }

    fn against_real(first: String) -> Self {
        Self::new(&[first, engine("Real", "nboard")])
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    fn outflank(&self, arguments: &str) -> Command {
        let mut command = Command::new(OUTFLANK);
        command.current_dir(self.folder.path()).args(arguments.split_whitespace());
        command
    }

    fn command(&self, flags: &str) -> Command {
        let mut command = self.outflank(&format!("match --json {flags}"));
        command.args(self.engines.iter().flat_map(|engine| ["--engine", engine]));
        command
    }

    fn run(&self, flags: &str) -> Output {
        self.command(flags).output().unwrap()
    }

    fn play(&self, flags: &str) -> (Vec<Value>, Value) {
        results(&self.run(flags))
    }

    /// Waits until every process that a mock recorded has ended.
    fn assert_no_survivors(&self) {
        assert!(!self.read("pids").is_empty());
        for pid in self.read("pids").lines() {
            eventually(&format!("process {pid} to end"), || {
                let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
                matches!(state.trim_ascii(), [] | [b'Z', ..])
            });
        }
    }
}
