//! `solve --window`, `solve --journal` and `proof`, through the real binary.

#[path = "../common/mod.rs"]
mod common;
mod journal;
mod proof;
mod window;

use std::path::PathBuf;

use assert_cmd::assert::Assert;
use serde_json::Value;

/// A folder in which commands run on one thread.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn run(&self, line: &str) -> Assert {
        let mut command = common::outflank();
        command.current_dir(&self.0).env("OUTFLANK_THREADS", "1").args(shlex::split(line).unwrap()).assert()
    }

    fn objects(&self, line: &str) -> Vec<Value> {
        common::json_lines(&self.run(&format!("{line} --json")).success().get_output().stdout)
    }

    fn object(&self, line: &str) -> Value {
        let [object] = self.objects(line).try_into().unwrap();
        object
    }

    /// What a command that ends with this status writes to standard error.
    fn errors(&self, line: &str, status: i32) -> String {
        String::from_utf8(self.run(line).code(status).get_output().stderr.clone()).unwrap()
    }
}

/// The start of a game, up to this many empty squares.
fn until(game: &str, empties: usize) -> &str {
    &game[..2 * (60 - empties)]
}

fn number(value: &Value) -> i64 {
    value.as_i64().unwrap_or_else(|| panic!("{value}"))
}
