//! The commands that the README, the manual and `--help` show really work.

#![cfg(unix)]

mod common;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use common::{BOOKED, OUTFLANK, outflank};
use tempfile::TempDir;

/// A new user's home, in which commands run with the binary on the path.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn shell(&self, line: &str) -> Command {
        let path = format!("{}:{}", Path::new(OUTFLANK).parent().unwrap().display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("bash");
        shell.args(["-e", "-o", "pipefail", "-c", line]).current_dir(&self.0).stdin(Stdio::null()).env_clear();
        // The node limit keeps every search short.
        shell.envs([("PATH", &*path), ("OUTFLANK_NODES", "20000")]).env("HOME", self.0.path());
        shell
    }

    fn run(&self, line: &str) {
        if line.starts_with("outflank serve") {
            return self.serve(line);
        }
        let output = self.shell(line).output().unwrap();
        // With no password it stops once its arguments have been read, before it connects to anything.
        if line.starts_with("outflank ggs") {
            return assert!(output.stderr.starts_with(b"error: put the password in"), "{line}");
        }
        assert!(output.status.success(), "{line}\n{}", String::from_utf8_lossy(&output.stderr));
    }

    /// Starts a server on a free port of the loopback, whatever address the line gives.
    fn serve(&self, line: &str) {
        if cfg!(not(feature = "web")) {
            return;
        }
        let mut words = shlex::split(line).unwrap();
        if let Some(flag) = words.iter().position(|word| word == "--listen") {
            assert!(words.drain(flag..flag + 2).next_back().unwrap().parse::<std::net::SocketAddr>().is_ok());
        }
        let mut shell = self.shell(&format!("exec {} --listen 127.0.0.1:0", words.join(" ")));
        let mut server = shell.stdout(Stdio::piped()).spawn().unwrap();
        let first = BufReader::new(server.stdout.take().unwrap()).lines().next();
        server.kill().and_then(|()| server.wait()).unwrap();
        assert!(first.is_some_and(|first| first.unwrap().contains("http://127.0.0.1:")), "{line}");
    }
}

/// The commands among these lines, each joined with its continuations.
fn commands<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let text = lines.collect::<Vec<_>>().join("\n").replace("\\\n", " ");
    text.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect()
}

fn run_shell_blocks(page: &str) {
    let blocks = page.split("```sh\n").skip(1).flat_map(|rest| rest.lines().take_while(|&line| line != "```"));
    let (home, commands) = (Home::new(), commands(blocks));
    assert!(commands.len() > 3);
    // Cargo is already running this test, and CI's packaging step does the installation.
    let steps = commands.iter().flat_map(|line| line.split(" && "));
    steps.filter(|step| !step.starts_with("cargo ")).for_each(|step| home.run(step));
}

#[test]
fn the_readme_works() {
    run_shell_blocks(include_str!("../README.md"));
}

#[test]
fn the_page_on_analysis_works() {
    run_shell_blocks(include_str!("../docs/analysis.md"));
}

#[test]
fn the_page_on_deep_solves_works() {
    run_shell_blocks(include_str!("../docs/deep-solves.md"));
}

/// The indented lines under a heading of `--help`.
fn section<'a>(help: &'a str, heading: &'a str) -> impl Iterator<Item = &'a str> {
    help.lines().skip_while(move |line| !line.starts_with(heading)).skip(1).take_while(|line| line.starts_with("  "))
}

/// Runs the examples of a command, and then those of the commands under it, which may do without.
fn run_examples(home: &Home, command: &[&str]) {
    let output = outflank().args(command).arg("--help").assert().success().get_output().stdout.clone();
    let help = String::from_utf8(output).unwrap();
    let examples = commands(section(&help, "Example"));
    assert!(!examples.is_empty() || command.len() > 1, "{command:?} has no example");
    examples.iter().for_each(|example| home.run(example));
    let names = section(&help, "Commands:").filter_map(|line| line[2..].split(' ').next());
    for name in names.filter(|name| !["", "help"].contains(name)) {
        run_examples(home, &[command, &[name]].concat());
    }
}

#[test]
fn every_command_has_examples_and_they_work() {
    let home = Home::new();
    // The files that some examples suppose the user to have.
    home.run(&format!("outflank convert 'Ann - Bob {BOOKED}' --to wthor --out WTH_2024.wtb"));
    for shard in 1..=2 {
        let engines = "--engine cmd=outflank --engine cmd=outflank --depth 1";
        home.run(&format!("outflank match {engines} --games 4 --shard {shard}/2 --out run/{shard}"));
    }
    run_examples(&home, &[]);
}

#[test]
fn completions_and_man_pages_cover_the_commands() {
    let home = Home::new();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        home.run(&format!("outflank completions {shell} | grep multipv"));
    }
    home.run("outflank completions bash | bash -n");
    home.run("outflank man | grep '^.TH outflank 1'");
    home.run("outflank man --out pages; grep multipv pages/outflank-solve.1");
}
