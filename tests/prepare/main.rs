//! Preparing for a tournament: picking games, a player's report, and puzzles.

#[path = "../common/mod.rs"]
mod common;
mod filters;
mod player;
mod puzzles;

use assert_cmd::assert::Assert;
use serde_json::Value;
use tempfile::TempDir;

/// A folder in which commands run, and which is their data folder too.
struct Desk(TempDir);

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn run(&self, line: &str, input: &str) -> Assert {
        let mut command = common::outflank();
        command.current_dir(&self.0).env("OUTFLANK_DATA", self.0.path()).args(shlex::split(line).unwrap());
        command.write_stdin(input).assert()
    }

    fn text(&self, line: &str, input: &str) -> String {
        String::from_utf8(self.run(line, input).success().get_output().stdout.clone()).unwrap()
    }

    fn json(&self, line: &str) -> Vec<Value> {
        common::json_lines(self.text(&format!("{line} --json"), "").as_bytes())
    }
}

/// A game in PGN, from `Black|White|year|event|result|moves`.
fn pgn(fields: &str) -> String {
    let [black, white, year, event, result, moves] = fields.split('|').collect::<Vec<_>>()[..] else {
        panic!("{fields}")
    };
    format!(
        "[Event \"{event}\"]\n[Date \"{year}.01.01\"]\n[Black \"{black}\"]\n[White \"{white}\"]\n[Result \"{result}\"]\n\n\
         {moves} {result}\n\n"
    )
}
