//! A child process that talks in lines and is never trusted.
//!
//! Every wait has a deadline, output is read into bounded memory, and the process ends, with all that it started, when
//! its handle is dropped or this process dies.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{self, ChildStdin, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};

use super::guard::Guard;
use super::sync::lock;

/// A longer line is delivered in pieces.
const MAX_LINE: u64 = 16 << 10;
/// Lines read ahead of the caller, after which the child blocks.
const READ_AHEAD: usize = 64;
/// Bytes that may follow one request on standard output and on standard error: far beyond any engine's search log.
const FLOOD_BYTES: [usize; 2] = [4 << 20, 32 << 20];
/// Lines kept for error messages, and the characters kept of each.
const TAIL: (usize, usize) = (5, 200);
/// How often a wait looks for a cancellation, and for an exit that left the pipe open in a grandchild.
const TICK: Duration = Duration::from_millis(50);
/// Time for a process to exit by itself once its input or output has closed.
const GRACE: Duration = Duration::from_millis(500);

/// Why no line came.
#[derive(Debug)]
pub(crate) enum Silence {
    /// The process is gone or has closed its output, with its exit status if it has one.
    Ended(Option<process::ExitStatus>),
    TimedOut,
    Flooded,
    Cancelled,
}

/// What the threads that read the child's output share with its handle.
#[derive(Default)]
struct Output {
    /// Bytes since the last request, on standard output and on standard error.
    bytes: [AtomicUsize; 2],
    tail: Mutex<VecDeque<String>>,
}

impl Output {
    fn tail(&self) -> MutexGuard<'_, VecDeque<String>> {
        lock(&self.tail)
    }

    /// Reads one stream to its end, and passes its lines to `sink` if there is one.
    fn pump(&self, stream: usize, pipe: impl Read, sink: Option<Sender<(Instant, String)>>) {
        let (mut pipe, mut bytes) = (BufReader::new(pipe), Vec::new());
        while let Ok(length @ 1..) = pipe.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes) {
            self.bytes[stream].fetch_add(length, Ordering::Relaxed);
            let line = String::from_utf8_lossy(&bytes).trim().to_owned();
            bytes.clear();
            if line.is_empty() {
                continue;
            }
            let mut tail = self.tail();
            if tail.len() == TAIL.0 {
                tail.pop_front();
            }
            tail.push_back(line.chars().take(TAIL.1).collect());
            drop(tail);
            if sink.as_ref().is_some_and(|sink| sink.send((Instant::now(), line)).is_err()) {
                return;
            }
        }
    }

    fn is_flood(&self) -> bool {
        self.bytes.iter().zip(FLOOD_BYTES).any(|(bytes, limit)| bytes.load(Ordering::Relaxed) > limit)
    }
}

/// A running program.
pub(crate) struct Child {
    process: process::Child,
    input: Option<ChildStdin>,
    /// Each with the time at which it was read, so that a caller who wakes late does not miss one that came in time.
    lines: Receiver<(Instant, String)>,
    output: Arc<Output>,
    _guard: Option<Guard>,
}

impl Child {
    /// Starts `program`, with no shell. A relative path to it is taken from `directory`, where it also runs.
    pub(crate) fn spawn(program: &str, arguments: &[String], directory: Option<&Path>) -> io::Result<Self> {
        let mut command = match directory {
            Some(directory) if program.contains(std::path::is_separator) => {
                Command::new(std::path::absolute(directory.join(program))?)
            }
            _ => Command::new(program),
        };
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(directory) = directory {
            command.current_dir(directory);
        }
        let (mut process, guard) = Guard::spawn(&mut command)?;
        let (stdout, stderr) = process.stdout.take().zip(process.stderr.take()).expect("both were piped");
        let (sink, lines) = crossbeam_channel::bounded(READ_AHEAD);
        let child = Self { input: process.stdin.take(), process, lines, output: Arc::default(), _guard: guard };
        let [first, second] = [child.output.clone(), child.output.clone()];
        thread::Builder::new().spawn(move || first.pump(0, stdout, Some(sink)))?;
        thread::Builder::new().spawn(move || second.pump(1, stderr, None))?;
        Ok(child)
    }

    /// Sends one or more whole lines. If the process has gone, the next [`Self::receive`] says so.
    pub(crate) fn send(&mut self, lines: &str) {
        log::debug!("{} > {}", self.process.id(), lines.trim_end());
        self.output.bytes.iter().for_each(|bytes| bytes.store(0, Ordering::Relaxed));
        if let Some(input) = &mut self.input {
            let _ = input.write_all(lines.as_bytes());
        }
    }

    /// The next line of standard output that is not blank, trimmed.
    pub(crate) fn receive(&mut self, deadline: Instant, cancelled: impl Fn() -> bool) -> Result<String, Silence> {
        let mut exit = None;
        loop {
            if cancelled() {
                return Err(Silence::Cancelled);
            }
            if self.output.is_flood() {
                return Err(Silence::Flooded);
            }
            let wait = deadline.saturating_duration_since(Instant::now());
            match self.lines.recv_timeout(wait.min(TICK)) {
                Ok((read, line)) => {
                    log::debug!("{} < {line}", self.process.id());
                    return if read <= deadline { Ok(line) } else { Err(Silence::TimedOut) };
                }
                Err(RecvTimeoutError::Timeout) if wait.is_zero() => return Err(Silence::TimedOut),
                // One more tick after the exit lets the last lines through.
                Err(RecvTimeoutError::Timeout) if exit.is_none() => exit = self.process.try_wait().ok().flatten(),
                Err(_) => {
                    let status = self.await_exit();
                    // Lets the last of standard error arrive, and a signal that was sent to the whole job reach us.
                    thread::sleep(TICK);
                    return Err(if cancelled() { Silence::Cancelled } else { Silence::Ended(status) });
                }
            }
        }
    }

    /// The last few lines of both output streams.
    pub(crate) fn last_output(&self) -> Vec<String> {
        self.output.tail().iter().cloned().collect()
    }

    /// Sends `farewell`, closes the input and gives the process a moment to exit by itself.
    pub(crate) fn close(mut self, farewell: &str) {
        self.send(farewell);
        self.input = None;
        self.await_exit();
    }

    fn await_exit(&mut self) -> Option<process::ExitStatus> {
        let deadline = Instant::now() + GRACE;
        loop {
            match self.process.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(2)),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        // Both fail only if the process is already gone.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
