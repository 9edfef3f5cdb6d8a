//! Finds where each record starts, hands it to the parser of its format, and decides what becomes of the prose between.
//!
//! Every record of a text is recognised afresh from its first line, so formats may be mixed in one file.

use std::collections::VecDeque;

use super::clues::unquoted;
use super::cursor::{Caption, Cursor, MAX_CAPTIONS, Shape};
use super::formats::{self, Row};
use super::parser::Parser;
use super::typography::plain;
use super::{Record, RecordError, caption, grid, label, link};
use crate::board::Bitboard;

/// A record or its fault, with the line on which it starts.
type Found = (u64, Result<Record, RecordError>);

pub(super) struct Dispatcher<'a> {
    pub(super) cursor: Cursor<'a>,
    /// The parser of the last record, until it has passed over what trails that.
    parser: Option<Box<dyn Parser>>,
    /// The shape of the last record.
    previous: Option<Shape>,
    /// Entries waiting to be yielded.
    ready: VecDeque<Found>,
    /// Whether it is too late for a title.
    started: bool,
    /// A line past the size limit was refused, and is still to be dropped.
    in_long_line: bool,
    ended: bool,
}

impl<'a> Dispatcher<'a> {
    pub(super) fn new(cursor: Cursor<'a>) -> Self {
        let ready = VecDeque::new();
        Self { cursor, parser: None, previous: None, ready, started: false, in_long_line: false, ended: false }
    }

    /// Gives the whole input to a binary format.
    pub(super) fn open_binary(&mut self, row: &Row) {
        (self.parser, self.previous) = (Some(self.open(row)), Some(Shape::Binary));
    }

    fn open(&mut self, row: &Row) -> Box<dyn Parser> {
        if !row.is_lossless {
            self.cursor.pass_over();
        }
        (row.open)()
    }

    /// Reads one record or one line of prose.
    fn step(&mut self) -> Result<Option<Record>, RecordError> {
        if let Some(parser) = &mut self.parser
            && parser.resume(&mut self.cursor)?
        {
            self.cursor.start = self.cursor.line();
            return parser.read(&mut self.cursor);
        }
        if std::mem::take(&mut self.in_long_line) {
            self.cursor.take_line()?;
        }
        self.ended = self.parser.take().is_some_and(|_| self.previous == Some(Shape::Binary));
        if self.ended || !self.cursor.load_content()? {
            self.ended = true;
            self.settle_captions(None);
            return Ok(None);
        }
        self.cursor.start = self.cursor.line();
        let row = formats::of_line(self.cursor.rest(), self.cursor.format);
        let outcome = match (row, self.cursor.format) {
            _ if self.cursor.is_cut()
                && self.cursor.at_line_start()
                && row.is_none_or(|it| it.shape != Shape::Tree) =>
            {
                self.in_long_line = true;
                Err(RecordError::TooLong)
            }
            (Some(row), _) => {
                let parser = self.open(row);
                self.parser.insert(parser).read(&mut self.cursor)
            }
            (None, Some(named)) if self.cursor.shape().is_some() => {
                self.cursor.take_with(|text| Err(RecordError::OtherFormat { named, found: RecordError::quote(text) }))
            }
            (None, _) => return self.hold_prose().map(|()| None),
        };
        let shape = Some(row.map_or(Shape::Record, |row| row.shape));
        self.settle_captions(shape);
        (self.previous, self.started) = (shape, true);
        outcome
    }

    /// Keeps a line until it is known whether the next record wants it. On a pipe, one that none is likely to want is
    /// refused at once.
    fn hold_prose(&mut self) -> Result<(), RecordError> {
        let line = self.cursor.rest();
        let is_wanted = !self.started
            || self.allows_prose()
            || grid::is_frame(line)
            || caption::mover(line, Bitboard(0)).is_some()
            || label::players(&plain(line)).is_some();
        self.cursor.take_caption()?;
        if self.cursor.captions.len() >= MAX_CAPTIONS || !is_wanted && !self.cursor.load_ready()? {
            self.settle_captions(None);
        }
        Ok(())
    }

    fn allows_prose(&self) -> bool {
        matches!(self.previous, Some(Shape::Tree | Shape::Grid))
    }

    /// Refuses the prose that the record below it, if any, has left. A title is dropped, and so is the text that some
    /// formats allow.
    fn settle_captions(&mut self, below: Option<Shape>) {
        let is_allowed = self.allows_prose() || !self.started && below == Some(Shape::Tree);
        let end = if below.is_some() { self.cursor.start } else { u64::MAX };
        let above = self.cursor.captions.extract_if(.., |caption| caption.line < end);
        for Caption { line, text } in above.filter(|caption| !grid::is_frame(&caption.text)) {
            let is_title = !std::mem::replace(&mut self.started, true) && below.is_some();
            // Tags of moves are the remains of a game.
            if is_title || is_allowed && !(self.previous.is_some() && (text.contains("B[") || text.contains("W["))) {
                self.cursor.passed_over.get_or_insert(line);
            } else {
                let unknown = || RecordError::Unrecognised(RecordError::quote(unquoted(&plain(&text))));
                self.ready.push_back((line, Err(link::refusal(&text).unwrap_or_else(unknown))));
            }
        }
    }
}

impl Iterator for Dispatcher<'_> {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        while self.ready.is_empty() && !self.ended {
            match self.step().transpose() {
                Some(outcome) if self.ready.is_empty() => return Some((self.cursor.start, outcome)),
                outcome => self.ready.extend(outcome.map(|outcome| (self.cursor.start, outcome))),
            }
        }
        self.ready.pop_front()
    }
}
