//! A place in a stream of text, from which a parser takes only what belongs to its record.

use std::io::{self, BufReader, Read};
use std::path::PathBuf;

use super::Lines;
use super::clues::{starts_with_move, unquoted};
use super::typography::plain;
use super::wthor::Names;

/// Lines of prose that are held while it is unknown whether they belong to a record.
pub(super) const MAX_CAPTIONS: usize = 32;
/// Characters that are kept of each.
const CAPTION_LENGTH: usize = 400;

/// Input of any kind, already in an encoding that extends ASCII.
pub(super) type Stream<'a> = BufReader<Box<dyn Read + Send + 'a>>;

/// What a parser may know of a format that is not its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Binary,
    /// GGF or SGF, between whose games any text may stand.
    Tree,
    /// A row of a grid, which may have captions round it.
    Grid,
    /// Moves, which could go on with a game above them.
    Moves,
    /// Anything else, which could not.
    Record,
}

/// A line that no format claims.
pub(super) struct Caption {
    pub(super) line: u64,
    pub(super) text: String,
}

pub(super) struct Cursor<'a> {
    lines: Lines<Stream<'a>>,
    /// The table of formats, which the parsers cannot import.
    shape_of: fn(&str) -> Option<Shape>,
    /// The input, if it is an ordinary file, which never keeps a reader waiting.
    pub(super) file: Option<PathBuf>,
    /// The format that the user has named.
    pub(super) format: Option<&'static str>,
    pub(super) keeps_variations: bool,
    /// The names for a WTHOR input that has no files beside it.
    pub(super) names: Option<Names>,
    /// The prose since the last record. A parser removes what belongs to its own.
    pub(super) captions: Vec<Caption>,
    /// The line on which the current record starts.
    pub(super) start: u64,
    /// The start of the first record or comment of which something was not kept.
    pub(super) passed_over: Option<u64>,
    /// Where the unread part of the current piece starts, or `None` once all of it has been taken.
    offset: Option<usize>,
    /// The current piece is not the first of its line.
    continued: bool,
    /// The end was seen. A terminal would wait for more if it were asked again.
    ended: bool,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(input: Stream<'a>, shape_of: fn(&str) -> Option<Shape>) -> Self {
        Self {
            lines: Lines::new(input),
            shape_of,
            file: None,
            format: None,
            keeps_variations: false,
            names: None,
            captions: Vec::new(),
            start: 1,
            passed_over: None,
            offset: None,
            continued: false,
            ended: false,
        }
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
        self.load_content_if(true)
    }

    /// As [`Self::load_content`], but only if that needs no wait. It is for lines that may or may not follow a record:
    /// a client on a pipe could be waiting for its answer.
    pub(super) fn load_ready(&mut self) -> io::Result<bool> {
        self.load_content_if(false)
    }

    pub(super) fn load_content_if(&mut self, may_wait: bool) -> io::Result<bool> {
        while (may_wait || self.offset.is_some() || self.file.is_some() || self.lines.has_more()) && self.load()? {
            // A spreadsheet saves an empty row as its separators.
            let text = self.rest().trim_start_matches(|symbol: char| symbol.is_whitespace() || ",;".contains(symbol));
            if text.starts_with(['#', '%']) || is_code_fence(text) {
                self.passed_over.get_or_insert(self.lines.number());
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

    /// The shape of the format that claims [`Self::rest`], or `None` for prose.
    pub(super) fn shape(&self) -> Option<Shape> {
        (self.shape_of)(self.rest())
    }

    /// Whether [`Self::rest`] opens a record that cannot be more moves of a game above it.
    pub(super) fn is_at_other_record(&self) -> bool {
        let is_moves = starts_with_move(self.rest()) && !self.rest().contains('(');
        !is_moves && matches!(self.shape(), Some(Shape::Tree | Shape::Record))
    }

    /// Notes that the current record has something, such as a comment, that is not kept.
    pub(super) fn pass_over(&mut self) {
        self.passed_over.get_or_insert(self.start);
    }

    /// Takes the current line as a caption.
    pub(super) fn take_caption(&mut self) -> io::Result<()> {
        self.captions.push(Caption { line: self.line(), text: self.rest().chars().take(CAPTION_LENGTH).collect() });
        self.take_line()
    }

    /// Takes [`Self::rest`], and returns what `parse` makes of it when it is plain and unquoted.
    pub(super) fn take_with<T>(&mut self, parse: impl FnOnce(&str) -> T) -> T {
        let parsed = parse(unquoted(&plain(self.rest())));
        self.take();
        parsed
    }

    /// Reads a binary format into `bytes`, and returns how many there were.
    pub(super) fn fill(&mut self, mut bytes: &mut [u8]) -> io::Result<usize> {
        Ok(io::copy(&mut self.lines.input().take(bytes.len() as u64), &mut bytes)? as usize)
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
