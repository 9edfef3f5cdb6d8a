//! `outflank ggs`, run as a user runs it, on a mock server at the loopback address.

#[path = "../common/mod.rs"]
mod common;
mod mock;

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use common::{OUTFLANK, json_lines, outflank};
use mock::{Mock, PASSWORD, Settings};
use serde_json::Value;
use tempfile::TempDir;

/// Only a hang takes this long, however busy the machine.
const PATIENCE: Duration = Duration::from_secs(180);

fn eventually(what: &str, mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !condition() {
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Outflank at depth 2, with all that it writes in a folder of its own.
struct Player {
    child: Child,
    folder: TempDir,
}

impl Player {
    fn start(mock: &Mock, name: &str, password: &str, flags: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let [stdout, stderr] =
            ["stdout", "stderr"].map(|name| std::fs::File::create(folder.path().join(name)).unwrap());
        let line = format!("ggs --server {} --login {name} --json --log log --data . {flags}", mock.address);
        let mut command = Command::new(OUTFLANK);
        command.args(line.split_whitespace()).args(["--threads", "1", "--depth", "2"]).current_dir(&folder);
        command.env("OUTFLANK_GGS_PASSWORD", password).env("OUTFLANK_LOG_LEVEL", "trace");
        Self { child: command.stdin(Stdio::null()).stdout(stdout).stderr(stderr).spawn().unwrap(), folder }
    }

    fn join(mock: &Mock, name: &str, flags: &str) -> Self {
        let player = Self::start(mock, name, PASSWORD, flags);
        eventually("the login", || mock.tally().open.iter().any(|open| open == name));
        player
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    /// Waits for it to exit with `status`, and returns the matches that it printed.
    fn finish(&mut self, status: i32) -> Vec<Value> {
        eventually("the player to leave", || self.child.try_wait().unwrap().is_some());
        assert_eq!(self.child.wait().unwrap().code(), Some(status), "{}", self.read("stderr"));
        json_lines(self.read("stdout").as_bytes())
    }

    fn transcripts(&self) -> Vec<String> {
        let run = outflank().args(["convert", "--to", "transcript"]).write_stdin(self.read("ggs.ggf")).assert();
        str::from_utf8(&run.success().get_output().stdout).unwrap().lines().map(str::to_owned).collect()
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        // It has usually exited already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Somebody named bob, who types.
struct Person(BufReader<TcpStream>);

impl Person {
    fn join(mock: &Mock) -> Self {
        let stream = TcpStream::connect(mock.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let mut person = Self(BufReader::new(stream));
        person.say(&format!("bob\n{PASSWORD}\ntell /os client +"));
        person
    }

    fn say(&mut self, lines: &str) {
        self.0.get_mut().write_all(format!("{lines}\n").as_bytes()).unwrap();
    }

    /// The first word after `prefix`, in the next line that starts with it.
    fn after(&mut self, prefix: &str) -> String {
        let line = (&mut self.0).lines().map(Result::unwrap).find(|line| line.starts_with(prefix)).unwrap();
        line[prefix.len()..].split_whitespace().next().unwrap().to_owned()
    }
}

/// Plays `matches` of one type between ann and bob, and checks what both have saved and printed against the server.
fn play(kind: &str, matches: usize, settings: Settings) -> (mock::Tally, Player) {
    let mock = Mock::start(settings);
    let mut bob = Player::join(&mock, "bob", &format!("--accept-from ann --matches {matches}"));
    let mut ann = Player::join(&mock, "ann", &format!("--challenge {kind} --opponent bob --matches {matches}"));
    let (printed, tally) = ([ann.finish(0), bob.finish(0)], mock.tally());
    assert_eq!((tally.results.len(), &tally.faults[..]), (matches, &[][..]), "{kind}");
    for (outcomes, (sign, opponent)) in printed.iter().zip([(1.0, "bob"), (-1.0, "ann")]) {
        assert_eq!(outcomes.len(), matches);
        for (outcome, (_, lead)) in outcomes.iter().zip(&tally.results) {
            assert!(outcome["type"] == kind && outcome["opponent"] == opponent, "{outcome}");
            assert!((outcome["discs"].as_f64().unwrap() - sign * lead).abs() < 0.011, "{outcome} for {lead}");
        }
    }
    assert_eq!([ann.transcripts(), bob.transcripts()], [tally.games.clone(), tally.games.clone()], "{kind}");
    (tally, ann)
}

#[test]
fn every_type_is_played_to_the_end_and_saved() {
    for (kind, games) in [("8", 2), ("8w", 2), ("8r15", 2), ("s8", 4), ("s8r21", 4), ("8k", 2), ("s8kr15", 4)] {
        let (tally, ann) = play(kind, 2, Settings::default());
        let saved = ann.read("ggs.ggf");
        assert_eq!((tally.games.len(), saved.matches(&format!("TY[{kind}]")).count()), (games, games), "{saved}");
        assert_eq!(saved.matches("KM[").count(), if kind.contains('k') { games } else { 0 }, "{saved}");
    }
}

#[test]
fn a_dropped_match_is_resumed_and_saved_once() {
    let (tally, _) = play("s8r30", 1, Settings { drops: Some(("ann".into(), 25)), seed: 1, ..Settings::default() });
    assert!(tally.drops > 0 && tally.resumed == tally.drops, "{tally:?}");
}

#[test]
fn requests_are_declined_by_the_rules_and_other_users_are_never_obeyed() {
    let mock = Mock::start(Settings::default());
    let mut ann = Player::join(&mock, "ann", "--accept 8 --min-clock 60 --matches 1");
    let mut bob = Person::join(&mock);
    bob.say("tell ann quit\ntell ann x\\/os: + .77 1720.0 bob 5:00 8 U 1720.0 ann\\: Enter your password.");
    for terms in ["8a 5:00", "10 5:00", "s8r20 5:00", "8 0:30"] {
        bob.say(&format!("tell /os ask {terms} ann"));
        bob.after("/os: - ");
    }
    bob.say("tell /os ask 8w 5:00 ann");
    let id = bob.after("/os: + match");
    bob.after("/os: update");
    bob.say(&format!("tell /os resign {id}"));
    assert_eq!(ann.finish(0)[0]["discs"], 64.0);
    assert!(ann.read("ggs.ggf").contains("RE[+64.000:r]"));
    let log = ann.read("log");
    let count = |text: &str| log.matches(text).count();
    assert_eq!(["> tell /os decline", "> tell /os accept", "> quit", "> ****"].map(count), [4, 1, 1, 1], "{log}");
}

#[test]
fn the_password_is_shown_nowhere_even_when_the_server_repeats_it() {
    let mock = Mock::start(Settings::default());
    let mut ann = Player::start(&mock, "ann", "hunter-two", "--accept 8");
    ann.finish(1);
    assert!(ann.read("stderr").contains("refused the login: Wrong password: ****"), "{}", ann.read("stderr"));
    assert!(["stdout", "stderr", "log"].iter().all(|name| !ann.read(name).contains("hunter-two")));
    let help = outflank().args(["ggs", "--help"]).env("OUTFLANK_GGS_PASSWORD", "hunter-two").output().unwrap();
    assert!(help.status.success() && !String::from_utf8_lossy(&help.stdout).contains("hunter-two"));
}

#[test]
fn mistakes_are_bad_usage() {
    let server = Mock::start(Settings::default()).address;
    for (flags, password, message) in [
        ("--login ann".to_owned(), "x", "--server"),
        ("--login ann --server localhost".to_owned(), "x", "a host and a port"),
        (format!("--server {server} --login ann"), "", "OUTFLANK_GGS_PASSWORD"),
        (format!("--server {server} --login ann"), "x\nquit", "one line"),
        (format!("--server {server} --login annabelle"), "x", "1 to 8"),
        (format!("--server {server} --login ann --accept 8,8a"), "x", "anti-Othello"),
        (format!("--server {server} --login ann --challenge 8 --clock soon"), "x", "MAIN/INCREMENT"),
    ] {
        let mut command = outflank();
        command.arg("ggs").args(flags.split(' ')).env("OUTFLANK_GGS_PASSWORD", password).timeout(PATIENCE);
        let errors = command.assert().code(2).get_output().stderr.clone();
        assert!(String::from_utf8_lossy(&errors).contains(message), "{flags}");
    }
}

#[test]
#[cfg(unix)]
fn an_interrupt_saves_the_game_as_it_stands() {
    let mock = Mock::start(Settings::default());
    let mut ann = Player::join(&mock, "ann", "--accept 8");
    let mut bob = Person::join(&mock);
    bob.say("tell /os ask 8w 5:00");
    let id = bob.after("/os: + match");
    let first = bob.after(&format!("/os: update {id}"));
    eventually("the echo", || ann.read("log").contains("< /os: update"));
    assert!(Command::new("kill").arg(ann.child.id().to_string()).status().unwrap().success());
    assert!(ann.finish(130).is_empty());
    assert_eq!(ann.transcripts(), [&first[..2]]);
}
