//! What was written against a release keeps working: its library, flags, variables, JSON and routes.
//!
//! Apart from the library, each is described as a set of facts, one a line. Those of each release are kept in
//! `tests/fixtures/release-VERSION`, and today's must include them. With `OUTFLANK_RECORD` set to the path of a
//! released binary, the tests write its facts there instead.

#[cfg(feature = "web")]
#[allow(dead_code)]
#[path = "../../benches/web/client.rs"]
mod client;
mod commands;
#[path = "../common/mod.rs"]
mod common;
#[cfg(feature = "web")]
mod flags;
mod library;
#[cfg(feature = "web")]
mod routes;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use serde_json::Value;

/// The ends of the paths of fields that hold one of a few fixed words, which programs match on.
const KEYWORDS: [&str; 8] =
    [".type", ".bound", ".outcome", ".check", ".ending", ".ending.reason", ".black.kind", ".white.kind"];

fn binary() -> String {
    std::env::var("OUTFLANK_RECORD").unwrap_or_else(|_| common::OUTFLANK.to_owned())
}

fn output(arguments: &[&str]) -> String {
    // A wide terminal keeps each flag's help from being wrapped.
    let done = assert_cmd::Command::new(binary()).args(arguments).env("COLUMNS", "1000").assert().success();
    String::from_utf8(done.get_output().stdout.clone()).unwrap()
}

#[derive(Default)]
struct Facts(BTreeSet<String>);

impl Facts {
    fn add(&mut self, subject: &str, fact: impl std::fmt::Display) {
        self.0.insert(format!("{subject}: {fact}"));
    }

    /// Adds the path and the type of each field. One that is null may come to have a value.
    fn add_json(&mut self, subject: &str, path: &str, value: &Value) {
        self.add(subject, format!("${path}"));
        let kind = match value {
            Value::Null => return,
            Value::Array(items) => return items.iter().for_each(|it| self.add_json(subject, &format!("{path}[]"), it)),
            Value::Object(fields) => {
                return fields.iter().for_each(|(name, it)| self.add_json(subject, &format!("{path}.{name}"), it));
            }
            Value::String(word) if KEYWORDS.iter().any(|end| path.ends_with(end)) => &format!("{word:?}"),
            Value::String(_) => "text",
            Value::Number(_) => "a number",
            Value::Bool(_) => "true or false",
        };
        self.add(subject, format!("${path} is {kind}"));
    }

    /// Compares with the file of this name from each release, or records a new one.
    fn compare(self, name: &str) {
        let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
        if binary() != common::OUTFLANK {
            let folder = fixtures.join(output(&["--version"]).trim().replace("outflank ", "release-"));
            fs::create_dir_all(&folder).unwrap();
            let mut file = File::create_new(folder.join(name)).expect("a release is recorded only once");
            return self.0.iter().for_each(|fact| writeln!(file, "{fact}").unwrap());
        }
        let folders = fs::read_dir(fixtures).unwrap().map(Result::unwrap);
        let releases = folders.filter(|folder| folder.file_name().to_string_lossy().starts_with("release-"));
        let promised: String = releases.map(|folder| fs::read_to_string(folder.path().join(name)).unwrap()).collect();
        let lost = Vec::from_iter(promised.lines().filter(|&fact| !self.0.contains(fact)));
        assert!(!promised.is_empty() && lost.is_empty(), "true of a release, but not today: {lost:#?}");
    }
}
