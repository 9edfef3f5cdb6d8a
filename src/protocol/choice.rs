//! Which dialect a client speaks, told from its first line.

use std::io::{self, BufReader, Read};

use super::{cassio, gtp, words};
use crate::board::Color;
use crate::records::{Lines, starts_analysis};

/// Input that has this many bytes of comments before anything else is left to the reader of records.
const MAX_HEAD: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Protocol {
    Nboard,
    Gtp,
    Xboard,
    Cassio,
    Edax,
}

/// What a first line begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opening {
    /// A conversation.
    Talk(Protocol),
    /// Positions or games to analyse.
    Records,
}

impl Opening {
    /// Waits for the first line, and returns what it begins with every byte that was read. `None` is an empty input.
    pub(crate) fn read(input: impl Read) -> io::Result<(Option<Self>, Vec<u8>)> {
        let mut recorder = Recorder { input, head: Vec::new() };
        let mut lines = Lines::new(BufReader::new(&mut recorder));
        let mut skipped = 0;
        let opening = loop {
            match lines.next_line()? {
                None => break None,
                Some(_) if skipped > MAX_HEAD => break Some(Self::Records),
                Some(Ok(line)) => match Self::of(line) {
                    None => skipped += line.len() + 1,
                    opening => break opening,
                },
                // A line that is too long is judged by its start, so that its own dialect can refuse it.
                Some(Err(_)) => {
                    break String::from_utf8_lossy(&recorder.head).lines().find_map(Self::of).or(Some(Self::Records));
                }
            }
        };
        Ok((opening, recorder.head))
    }

    /// What `line` begins, or `None` if it is blank or a comment.
    fn of(line: &str) -> Option<Self> {
        let line = line.trim();
        if line.is_empty() || line.starts_with(['#', '%']) {
            return None;
        }
        let fallback = || match words::split(line).0 {
            _ if starts_analysis(line) => Self::Records,
            id if gtp::is_id(id) => Self::Talk(Protocol::Gtp),
            _ => Self::Talk(Protocol::Edax),
        };
        Some(by_command(line).map_or_else(fallback, Self::Talk))
    }
}

/// A reader that keeps what has passed through it.
struct Recorder<R> {
    input: R,
    head: Vec<u8>,
}

impl<R: Read> Read for Recorder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer).inspect(|&length| self.head.extend_from_slice(&buffer[..length]))
    }
}

/// The dialect whose command starts the line. A word that several share goes to the one that sends it first.
fn by_command(line: &str) -> Option<Protocol> {
    let (first, rest) = words::split(line);
    let second = words::split(rest).0;
    Some(match &*first.to_ascii_lowercase() {
        "nboard" => Protocol::Nboard,
        "set" if matches!(second, "game" | "contempt") => Protocol::Nboard,
        "xboard" | "protover" => Protocol::Xboard,
        "play" if second.parse::<Color>().is_ok() => Protocol::Gtp,
        "play" | "version" | "undo" | "quit" | "setboard" => Protocol::Edax,
        word if gtp::knows(word) || (gtp::is_id(word) && gtp::knows(second)) => Protocol::Gtp,
        word if word.eq_ignore_ascii_case(cassio::PREFIX) => Protocol::Cassio,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Position;

    #[test]
    fn the_first_line_picks_the_dialect() {
        let dialects: [(Protocol, &[&str]); 5] = [
            (Protocol::Nboard, &["nboard 2", "nboard 1", "set game (;GM[Othello];)"]),
            (Protocol::Gtp, &["protocol_version", "name", "clear_board", "7 version", "play B f5", "boardsize 8"]),
            (Protocol::Xboard, &["xboard", "protover 2"]),
            (Protocol::Cassio, &["ENGINE-PROTOCOL get-version"]),
            (
                Protocol::Edax,
                &["f5", "play f5d6", "level 4", "version", "new", "go", "hint 2", "set level 3", "book off"],
            ),
        ];
        for (protocol, lines) in dialects {
            lines.iter().for_each(|line| assert_eq!(Opening::of(line), Some(Opening::Talk(protocol)), "{line}"));
        }
        for line in ["f5d6", "1. F5 D6", "f5f5", &Position::START.to_string(), &"-".repeat(60), "(;GM[Othello]"] {
            assert_eq!(Opening::of(line), Some(Opening::Records), "{line}");
        }
        assert_eq!([" ", "# note", "% note"].map(Opening::of), [None; 3]);
    }
}
