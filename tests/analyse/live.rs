//! `analyse` and `solve` while they run: over a pipe that stays open, on a terminal, and interrupted.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::Value;

use crate::common::{OUTFLANK, SEVEN, STUCK};

const LONG_ENOUGH: Duration = Duration::from_secs(120);

/// A running program, which is ended if a test fails.
struct Live {
    child: Child,
    /// Standard output, in pieces that end at a line feed or a carriage return.
    output: Receiver<String>,
}

impl Live {
    fn start(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (bytes, (sender, output)) = (BufReader::new(child.stdout.take().unwrap()).bytes(), mpsc::channel());
        std::thread::spawn(move || {
            let mut piece = Vec::new();
            for byte in bytes.map_while(Result::ok) {
                piece.push(byte);
                if b"\r\n".contains(&byte) {
                    let _ = sender.send(String::from_utf8(std::mem::take(&mut piece)).unwrap());
                }
            }
        });
        Self { child, output }
    }

    fn send(&mut self, text: &str) {
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    fn next(&self) -> String {
        self.output.recv_timeout(LONG_ENOUGH).unwrap()
    }

    fn ask(&mut self, position: &str) -> Value {
        self.send(&format!("{position}\n"));
        serde_json::from_str(&self.next()).unwrap()
    }

    /// The rest of the output and the exit status, once the program has ended by itself.
    fn end(mut self) -> (String, Option<i32>) {
        let mut rest = String::new();
        loop {
            match self.output.recv_timeout(LONG_ENOUGH) {
                Ok(piece) => rest += &piece,
                Err(mpsc::RecvTimeoutError::Disconnected) => return (rest, self.child.wait().unwrap().code()),
                Err(error) => panic!("{error} after {rest:?}"),
            }
        }
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn each_position_is_answered_before_the_next_is_sent() {
    for jobs in [&[][..], &["--jobs", "2"]] {
        let mut live = Live::start(Command::new(OUTFLANK).args(["solve", "--json", "--threads", "2"]).args(jobs));
        assert_eq!(live.ask(SEVEN)["best"], "b7");
        assert!(live.ask("f5f5")["error"].is_string());
        assert_eq!(live.ask(STUCK)["line"], 3);
        live.child.stdin = None;
        assert_eq!(live.end(), (String::new(), Some(1)));
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut command = Command::new(OUTFLANK);
    command.args(["analyse", "--depth", "1"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    std::thread::spawn(move || while input.write_all(b"f5d6\n").is_ok() {});
    assert!(BufReader::new(child.stdout.take().unwrap()).lines().next().is_some());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[cfg(target_os = "linux")]
mod linux {
    use super::*;

    /// Runs the binary on a terminal of its own, through util-linux's `script`.
    fn on_terminal(settings: &str, arguments: &str) -> Live {
        let program = shlex::try_quote(OUTFLANK).unwrap();
        let line = format!("stty cols 100; exec env -u NO_COLOR TERM=xterm {settings} {program} {arguments}");
        Live::start(Command::new("script").args(["--quiet", "--return", "--command", &line, "/dev/null"]))
    }

    fn signal(live: &Live, name: &str) {
        let kill = format!("kill -s {name} {}", live.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    #[test]
    fn a_terminal_gets_a_board_in_colour_unless_it_asks_for_none() {
        let (coloured, status) = on_terminal("", "analyse f5 --depth 1").end();
        assert!(status == Some(0) && coloured.contains("\x1b[48;") && coloured.contains("White to move"), "{coloured}");
        let (plain, _) = on_terminal("NO_COLOR=1", "analyse f5 --depth 1").end();
        assert!(plain.contains("5  - - - X X X - -") && !plain.contains("\x1b[1m"), "{plain}");
    }

    #[test]
    fn a_long_solve_shows_progress_and_gives_its_best_at_ctrl_c() {
        let mut live = on_terminal("", "solve f5d6 f5f6 --json --threads 1");
        while !live.next().contains("at depth") {}
        live.send("\x03");
        let (text, status) = live.end();
        let answers: Vec<Value> =
            text.lines().filter_map(|line| serde_json::from_str(&line[line.find('{')?..]).ok()).collect();
        let [answer] = &answers[..] else { panic!("{text}") };
        assert_eq!((&answer["exact"], answer.get("outcome"), status), (&Value::Bool(false), None, Some(130)));
        assert!(format!("f5d6{}", answer["best"].as_str().unwrap()).parse::<outflank::Game>().is_ok());
    }

    #[test]
    fn an_idle_run_ends_at_ctrl_c_but_under_nohup_not_at_a_hang_up() {
        let mut live = Live::start(Command::new("nohup").args([OUTFLANK, "solve", "--json"]));
        for _ in 0..3 {
            assert_eq!(live.ask(SEVEN)["exact"], true);
            signal(&live, "HUP");
        }
        signal(&live, "INT");
        assert_eq!(live.end(), (String::new(), Some(130)));
    }

    #[test]
    fn one_shallow_search_takes_little_memory() {
        let mut live = Live::start(Command::new(OUTFLANK).args(["analyse", "--json", "--depth", "1"]));
        assert_eq!(live.ask("f5d6")["depth"], 1);
        let status = std::fs::read_to_string(format!("/proc/{}/status", live.child.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB"));
        assert!(peak.unwrap().parse::<u64>().unwrap() < 64 * 1024, "{peak:?} kB");
    }
}
