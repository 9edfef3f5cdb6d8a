//! A place in a stream of text, from which a parser takes only what belongs to its record.

use std::io::{self, BufReader, Read};

use super::Lines;

/// Input of any kind, already in an encoding that extends ASCII.
pub(super) type Stream<'a> = BufReader<Box<dyn Read + Send + 'a>>;

pub(super) struct Cursor<'a> {
    lines: Lines<Stream<'a>>,
    /// Where the unread part of the current piece starts, or `None` once all of it has been taken.
    offset: Option<usize>,
    /// The current piece is not the first of its line.
    continued: bool,
    /// The end was seen. A terminal would wait for more if it were asked again.
    ended: bool,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(input: Stream<'a>) -> Self {
        Self { lines: Lines::new(input), offset: None, continued: false, ended: false }
    }

    /// Reads on if the current line has been taken, and says whether there is anything left.
    pub(super) fn load(&mut self) -> io::Result<bool> {
        if self.offset.is_none() && !self.ended {
            self.continued = self.lines.is_cut();
            // A failure to read is the end too.
            self.ended = true;
            self.ended = !self.lines.next_piece()?;
            self.offset = (!self.ended).then_some(0);
        }
        Ok(self.offset.is_some())
    }

    /// As [`Self::load`], passing over empty lines, comments and Markdown's fences.
    pub(super) fn load_content(&mut self) -> io::Result<bool> {
        while self.load()? {
            // A spreadsheet saves an empty row as its separators.
            let text = self.rest().trim_start_matches(|symbol: char| symbol.is_whitespace() || ",;".contains(symbol));
            if text.starts_with(['#', '%']) || is_code_fence(text) {
                self.take_line()?;
            } else if text.is_empty() {
                self.take();
            } else {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// What is left of the current line, up to the size limit.
    pub(super) fn rest(&self) -> &str {
        self.offset.map_or("", |offset| &self.lines.piece()[offset..])
    }

    pub(super) fn line(&self) -> u64 {
        self.lines.number()
    }

    pub(super) fn at_line_start(&self) -> bool {
        self.offset == Some(0) && !self.continued
    }

    /// Whether the line goes on after [`Self::rest`].
    pub(super) fn is_cut(&self) -> bool {
        self.lines.is_cut()
    }

    /// Takes the first `bytes` of [`Self::rest`].
    pub(super) fn advance(&mut self, bytes: usize) {
        self.offset = self.offset.map(|offset| offset + bytes);
    }

    /// Takes all of [`Self::rest`].
    pub(super) fn take(&mut self) {
        self.offset = None;
    }

    /// Takes the current line, however long it is.
    pub(super) fn take_line(&mut self) -> io::Result<()> {
        self.take();
        while self.is_cut() && self.load()? {
            self.take();
        }
        Ok(())
    }
}

fn is_code_fence(line: &str) -> bool {
    line.strip_prefix("```").is_some_and(|language| language.trim_end().chars().all(char::is_alphabetic))
}
