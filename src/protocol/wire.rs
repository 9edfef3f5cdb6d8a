//! The two directions of a conversation, and the log of both.

use std::fmt::{Display, Write as _};
use std::fs::File;
use std::io::{self, BufRead, Write};

use crossbeam_channel::Receiver;

use crate::records::Lines;
use crate::sys::process;
use crate::sys::transcript::Transcript;

/// A line that was passed over without being held in memory.
#[derive(Debug, thiserror::Error)]
#[error("the line is longer than 1 MB")]
pub(super) struct TooLong;

pub(super) type Line = Result<String, TooLong>;

/// Reads lines on a thread of its own. The channel closes at the end of the input, or when it cannot be read.
pub(super) fn listen(input: impl BufRead + Send + 'static) -> io::Result<Receiver<Line>> {
    let (sender, receiver) = crossbeam_channel::bounded(8);
    std::thread::Builder::new().name("input".into()).spawn(move || {
        let mut lines = Lines::new(input);
        while let Ok(Some(line)) = lines.next_line().inspect_err(|error| log::warn!("cannot read the input: {error}")) {
            if sender.send(line.map(str::to_owned).map_err(|_| TooLong)).is_err() {
                break;
            }
        }
    })?;
    Ok(receiver)
}

/// What a dialect has said and is not yet sent.
#[derive(Default)]
pub(super) struct Replies {
    text: String,
    closed: bool,
}

impl Replies {
    pub(super) fn line(&mut self, line: impl Display) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.text, "{line}");
    }

    /// Text with no line ending.
    pub(super) fn text(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Ends the conversation.
    pub(super) fn close(&mut self) {
        self.closed = true;
    }

    pub(super) fn is_closed(&self) -> bool {
        self.closed
    }
}

/// Standard output, with a log in which `>` marks a line to the engine and `<` a line from it.
pub(crate) struct Output {
    log: Transcript,
}

impl Output {
    pub(crate) fn new(log: Option<File>) -> Self {
        Self { log: Transcript::untimed(log) }
    }

    pub(super) fn send(&mut self, replies: &mut Replies) -> io::Result<()> {
        let text = std::mem::take(&mut replies.text);
        text.lines().for_each(|line| self.note('<', line));
        let mut output = io::stdout().lock();
        output.write_all(text.as_bytes())?;
        output.flush()
    }

    pub(super) fn note_received(&mut self, line: &Line) {
        match line {
            Ok(text) => self.note('>', text),
            Err(reason) => self.note('#', &reason.to_string()),
        }
    }

    /// Fails as a write would if the client has gone.
    pub(super) fn check_reader(&self) -> io::Result<()> {
        if process::output_is_closed() { Err(io::ErrorKind::BrokenPipe.into()) } else { Ok(()) }
    }

    fn note(&mut self, mark: char, line: &str) {
        log::debug!("{mark} {line}");
        self.log.note(mark, line);
    }
}
