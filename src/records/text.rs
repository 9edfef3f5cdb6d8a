//! Finds where each record of a text starts, and hands it to the parser of its format.
//!
//! Every record is recognised afresh from its first line, so formats may be mixed in one file.

use std::collections::VecDeque;

use super::cursor::{Cursor, Stream};
use super::typography::plain;
use super::{Record, RecordError, diagram, fen, ggf, oneline, pgn, quest, sgf, tag, transcript, tree};
use crate::board::{Color, Game, Position};

/// Lines of prose held back at the top of the input while it is unknown whether they head any records.
const MAX_HEADING: usize = 16;

/// A record or its fault, with the line on which it starts.
type Found = (u64, Result<Record, RecordError>);

/// What a line starts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// GGF or SGF, at this offset.
    Tree(usize),
    Pgn,
    Json,
    Fen,
    Board,
    Diagram,
    /// Column letters or a rule.
    Frame,
    Logistello,
    Transcript,
    Prose,
}

fn classify(line: &str) -> Kind {
    if let Some(offset) = tree::start(line) {
        return Kind::Tree(offset);
    }
    // Tags, JSON and diagrams are parsed as they stand.
    let (raw, line) = (transcript::unquoted(line), plain(line));
    let text = transcript::unquoted(&line);
    if tag::is_tag(raw) {
        Kind::Pgn
    } else if quest::starts(raw) {
        Kind::Json
    } else if fen::looks_like(text) {
        Kind::Fen
    } else if oneline::looks_like_whole_board(text) {
        Kind::Board
    } else if diagram::is_frame(raw) {
        Kind::Frame
    } else if diagram::is_row(raw) {
        Kind::Diagram
    } else if oneline::looks_like_board(text) {
        Kind::Board
    } else if transcript::is_logistello(text) {
        Kind::Logistello
    } else if pgn::starts_numbered(text) {
        Kind::Pgn
    } else if transcript::looks_like(text) {
        Kind::Transcript
    } else {
        Kind::Prose
    }
}

/// Whether a line opens a record that cannot be more moves of a game above it.
pub(super) fn starts_other_format(line: &str) -> bool {
    matches!(classify(line), Kind::Tree(_) | Kind::Json | Kind::Fen | Kind::Board | Kind::Logistello)
}

/// Whether a first line on standard input is a record rather than a command: a position, a game, or a transcript of two
/// moves or more.
pub(crate) fn starts_analysis(line: &str) -> bool {
    match classify(line) {
        Kind::Tree(offset) => !line[..offset].contains(char::is_alphabetic),
        Kind::Board => line.split_whitespace().next().is_some_and(|word| !word.eq_ignore_ascii_case("setboard")),
        Kind::Transcript => transcript::opens_with_two_moves(&plain(line)),
        Kind::Prose => false,
        _ => true,
    }
}

/// Whether prose after a GGF or SGF game can be dropped: it is neither the remains of a game nor a diagram's caption.
fn is_filler(line: &str) -> bool {
    !line.contains("B[") && !line.contains("W[") && diagram::mover(line).is_none()
}

/// What the record before has left behind it.
#[derive(Default)]
enum Previous {
    #[default]
    Nothing,
    /// A line past the size limit, not yet dropped.
    LongLine,
    /// GGF or SGF, between whose games any text may stand. One that was refused early is still to be passed over.
    Tree(tree::Scanner),
    /// PGN, whose result may follow its last move.
    Pgn,
    /// A transcript, which ended at this position.
    Transcript(Position),
}

pub(super) struct TextReader<'a> {
    cursor: Cursor<'a>,
    previous: Previous,
    /// Entries waiting to be yielded.
    ready: VecDeque<Found>,
    /// Whether anything but prose has been seen.
    started: bool,
}

impl<'a> TextReader<'a> {
    pub(super) fn new(input: Stream<'a>) -> Self {
        Self { cursor: Cursor::new(input), previous: Previous::Nothing, ready: VecDeque::new(), started: false }
    }

    /// Reads the record that starts at or after the cursor. `line` is set to where it starts.
    fn read(&mut self, line: &mut u64) -> Result<Option<Record>, RecordError> {
        let mut previous = std::mem::take(&mut self.previous);
        match &mut previous {
            Previous::LongLine => self.cursor.take_line()?,
            Previous::Tree(scanner) => scanner.skip_rest(&mut self.cursor)?,
            Previous::Pgn => pgn::skip_trailer(&mut self.cursor, starts_other_format)?,
            Previous::Nothing | Previous::Transcript(_) => {}
        }
        let mut frame = None;
        while self.cursor.load_content()? {
            *line = self.cursor.line();
            let kind = classify(self.cursor.rest());
            match kind {
                Kind::Tree(_) => {}
                _ if self.cursor.is_cut() && self.cursor.at_line_start() => {
                    self.previous = Previous::LongLine;
                    return Err(RecordError::TooLong);
                }
                Kind::Frame => {
                    frame = frame.or(Some(*line));
                    self.cursor.take();
                    continue;
                }
                Kind::Prose if matches!(previous, Previous::Tree(_)) && is_filler(self.cursor.rest()) => {
                    self.cursor.take();
                    continue;
                }
                Kind::Diagram => *line = frame.unwrap_or(*line),
                _ => {}
            }
            return self.read_as(kind, &previous).map(Some);
        }
        Ok(None)
    }

    fn read_as(&mut self, kind: Kind, previous: &Previous) -> Result<Record, RecordError> {
        let line = plain(self.cursor.rest());
        let text = || transcript::unquoted(&line);
        let record = match kind {
            Kind::Tree(offset) => {
                self.cursor.advance(offset);
                let mut scanner = tree::Scanner::default();
                let properties = scanner.read(&mut self.cursor);
                let interpret = if scanner.is_ggf { ggf::interpret } else { sgf::interpret };
                self.previous = Previous::Tree(scanner);
                return interpret(&properties?);
            }
            Kind::Pgn => {
                self.previous = Previous::Pgn;
                return pgn::read(&mut self.cursor, starts_other_format);
            }
            Kind::Json => return quest::read(&mut self.cursor),
            Kind::Diagram => return diagram::read(&mut self.cursor, None).map(Record::from),
            Kind::Fen => fen::parse(text()).map(Record::from),
            Kind::Board => oneline::parse(text()),
            Kind::Logistello => transcript::parse_logistello(text()),
            Kind::Transcript => match (transcript::parse(Game::new(), text()), previous) {
                (Ok(record), _) => {
                    self.previous = Previous::Transcript(record.game.position());
                    Ok(record)
                }
                (Err(_), &Previous::Transcript(end)) if transcript::parse(Game::from_position(end), text()).is_ok() => {
                    Err(RecordError::Wrapped)
                }
                (refusal, _) => refusal,
            },
            Kind::Prose | Kind::Frame => {
                let (mover, refusal) = (diagram::mover(text()), RecordError::Unrecognised(RecordError::quote(text())));
                self.cursor.take();
                return self.read_captioned_diagram(mover)?.ok_or(refusal);
            }
        };
        self.cursor.take();
        record
    }

    /// Reads the diagram, if there is one, under a line that named the side to move.
    fn read_captioned_diagram(&mut self, mover: Option<Color>) -> Result<Option<Record>, RecordError> {
        while mover.is_some() && self.cursor.load_content()? {
            match classify(self.cursor.rest()) {
                Kind::Frame => self.cursor.take(),
                Kind::Diagram => return Ok(Some(diagram::read(&mut self.cursor, mover)?.into())),
                _ => break,
            }
        }
        Ok(None)
    }
}

impl Iterator for TextReader<'_> {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        while self.ready.is_empty() || !self.started {
            let mut line = self.cursor.line().max(1);
            let Some(record) = self.read(&mut line).transpose() else { break };
            let is_prose = matches!(record, Err(RecordError::Unrecognised(_)));
            if !self.started && !is_prose {
                // The first line was a title. GGF and SGF allow any amount of text before a game.
                self.ready.pop_front();
                self.ready.retain(|_| !matches!(self.previous, Previous::Tree(_)));
            }
            self.started |= !is_prose || self.ready.len() == MAX_HEADING;
            self.ready.push_back((line, record));
        }
        self.ready.pop_front()
    }
}
