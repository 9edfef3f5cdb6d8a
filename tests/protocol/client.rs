//! A program on the other end of two pipes.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

/// Only a hang takes this long, however busy the machine.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    pub child: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
    /// Keeps learned games out of the user's own data folder.
    _data: tempfile::TempDir,
}

impl Client {
    /// Outflank with these arguments.
    pub fn outflank(arguments: &str) -> Self {
        Self::spawn(Command::new(env!("CARGO_BIN_EXE_outflank")).args(arguments.split_whitespace()))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let data = tempfile::tempdir().unwrap();
        command.env("OUTFLANK_DATA", data.path());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let output = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { input: child.stdin.take(), child, lines, _data: data }
    }

    /// Sends one line, or several in one write.
    pub fn send(&mut self, lines: &str) {
        self.send_bytes(format!("{lines}\n").as_bytes());
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn line(&mut self) -> String {
        self.next().expect("the engine has exited")
    }

    /// The lines up to and including the next that starts with `prefix`.
    pub fn through(&mut self, prefix: &str) -> Vec<String> {
        let mut lines = vec![self.line()];
        while !lines[lines.len() - 1].starts_with(prefix) {
            lines.push(self.line());
        }
        lines
    }

    /// The rest of the next line that starts with `prefix`.
    pub fn after(&mut self, prefix: &str) -> String {
        self.through(prefix).pop().unwrap()[prefix.len()..].to_owned()
    }

    /// Sends a GTP command and returns its whole reply.
    pub fn gtp(&mut self, command: &str) -> String {
        self.send(command);
        let lines: Vec<String> = std::iter::repeat_with(|| self.line()).take_while(|line| !line.is_empty()).collect();
        lines.join("\n").trim_end().to_owned()
    }

    /// Closes the input and returns the rest of the output, as [`Self::wait`] does.
    pub fn finish(mut self) -> Vec<String> {
        self.input = None;
        self.wait()
    }

    /// Returns the rest of the output. The engine must exit with 0 and have kept standard error quiet.
    pub fn wait(mut self) -> Vec<String> {
        let lines = std::iter::from_fn(|| self.next()).collect();
        let mut errors = String::new();
        self.child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        assert_eq!((self.child.wait().unwrap().code(), errors.as_str()), (Some(0), ""));
        lines
    }

    fn next(&mut self) -> Option<String> {
        let line = self.lines.recv_timeout(PATIENCE);
        assert_ne!(line, Err(RecvTimeoutError::Timeout), "the engine hangs");
        line.ok()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // It has usually exited already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
