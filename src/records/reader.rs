//! Tells text from the binary formats, and numbers the records.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cursor::Cursor;
use super::decode::{narrow, utf16};
use super::dispatch::Dispatcher;
use super::formats::{self, InputFormat};
use super::{Record, RecordError, printable, wthor};

/// Bytes asked for at a time. A pipe gives what it has, so this delays nothing.
const BUFFER: usize = 1 << 16;
/// Bytes looked at to recognise the input, if that many come at once.
const HEAD: usize = 512;
/// Files that people may give by mistake.
const SIGNATURES: [(&[u8], &str); 7] = [
    (b"\x1f\x8b", "a gzip archive (unpack it first)"),
    (b"PK\x03\x04", "a zip archive (unpack it first)"),
    (b"\x89PNG", "an image"),
    (b"\xff\xd8\xff", "an image"),
    (b"%PDF-", "a PDF document"),
    (b"XADEKOOB", "an Edax opening book"),
    (b"DICUORAGE", "an Egaroucid opening book"),
];

/// Where a record came from. In JSON it is `line`, and `source` when there is a file.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub(crate) struct Origin {
    /// The `id` of a request, exactly as it was written.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) id: Option<Box<serde_json::value::RawValue>>,
    /// The line on which it starts, or its number in a binary file.
    pub(crate) line: u64,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "serialize_source")]
    pub(crate) source: Option<Arc<str>>,
    /// Its place among the records of its input, from 1.
    #[serde(skip)]
    pub(crate) number: u64,
    #[serde(skip)]
    binary: bool,
}

fn serialize_source<S: serde::Serializer>(source: &Option<Arc<str>>, serializer: S) -> Result<S::Ok, S::Error> {
    serde::Serialize::serialize(&source.as_deref(), serializer)
}

impl Origin {
    /// The start of an input that has no name.
    pub(crate) fn start() -> Self {
        Self { line: 1, number: 1, ..Self::default() }
    }

    /// Another line of the same input.
    pub(super) fn at(self, line: u64) -> Self {
        Self { line, number: line, ..self }
    }

    /// The start of a file.
    pub(crate) fn file(path: &Path) -> Self {
        Self { source: Some(path.to_string_lossy().into()), ..Self::start() }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(source) = &self.source {
            write!(f, "{}, ", printable(source))?;
        }
        match (self.binary, self.line == self.number) {
            (true, _) => write!(f, "game {}", self.number),
            (false, true) => write!(f, "line {}", self.line),
            (false, false) => write!(f, "line {} (record {})", self.line, self.number),
        }
    }
}

/// A record, or what was wrong with it.
#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) origin: Origin,
    pub(crate) record: Result<Record, RecordError>,
}

/// The records of one input, in any format. A failure to read is its last entry.
pub(crate) struct Reader<'a> {
    state: State<'a>,
    path: Option<PathBuf>,
    format: Option<InputFormat>,
    keeps_variations: bool,
    names: Option<wthor::Names>,
    origin: Origin,
}

enum State<'a> {
    Unread(Box<dyn Read + Send + 'a>),
    Reading(Box<Dispatcher<'a>>),
    Done,
}

impl<'a> Reader<'a> {
    /// Reads nothing until the first record is asked for.
    pub(crate) fn new(input: impl Read + Send + 'a) -> Self {
        let (state, origin) = (State::Unread(Box::new(input)), Origin::default());
        Self { state, path: None, format: None, keeps_variations: false, names: None, origin }
    }

    /// Reads a file. A WTHOR file takes its names from the files beside it.
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        let origin = Origin { number: 0, ..Origin::file(path) };
        Ok(Self { path: Some(path.to_owned()), origin, ..Self::new(File::open(path)?) })
    }

    /// Reads the input as `format`, if there is one, whatever it looks like.
    pub(crate) fn with_format(self, format: Option<InputFormat>) -> Self {
        Self { format, ..self }
    }

    /// Keeps the variations and comments of PGN and SGF in [`Record::tree`]. An illegal move in one is then an error.
    pub(crate) fn with_variations(self) -> Self {
        Self { keeps_variations: true, ..self }
    }

    /// Gives a WTHOR input that is not a file its names.
    pub(crate) fn with_names(self, names: wthor::Names) -> Self {
        Self { names: Some(names), ..self }
    }

    /// The one record of the input, or the standard start if it has none.
    pub(crate) fn only(mut self) -> Result<Record, (Origin, RecordError)> {
        let Some(Entry { origin, record }) = self.next() else { return Ok(Record::default()) };
        let record = record.map_err(|error| (origin, error))?;
        self.next().map_or(Ok(record), |next| Err((next.origin, next.record.err().unwrap_or(RecordError::Second))))
    }

    /// The first line so far that has something which no record holds, such as a comment or a column of scores.
    pub(super) fn passed_over(&self) -> Option<u64> {
        if let State::Reading(dispatcher) = &self.state { dispatcher.cursor.passed_over } else { None }
    }

    fn recognise(&mut self, input: impl Read + Send + 'a) -> Result<State<'a>, RecordError> {
        // A pipe is asked for no more than is needed, and a terminal for nothing after its end.
        let (mut input, mut head) = (BufReader::with_capacity(BUFFER, input), Vec::new());
        let ended = input.by_ref().take(1).read_to_end(&mut head)? == 0 || {
            let more = match head[0] {
                b'\n' | b'\r' | b'\t' => 0,
                0..b' ' => wthor::HEADER - 1,
                _ => 1,
            };
            input.by_ref().take(more as u64).read_to_end(&mut head)? < more
        };
        head.extend(input.buffer());
        let (start, rest) = (&head[..HEAD.min(head.len())], input.into_inner().take(if ended { 0 } else { u64::MAX }));
        let format = self.format.map(|format| format.0);
        let binary = formats::of_file(start, format);
        let wide = utf16(start).filter(|_| binary.is_none());
        if let Some(kind) = binary_kind(start).filter(|_| wide.is_none() && binary.is_none()) {
            return Err(RecordError::Binary(kind));
        }
        let stream = BufReader::with_capacity(BUFFER, narrow(io::Cursor::new(head).chain(rest), wide));
        let mut cursor = Cursor::new(stream, formats::shape);
        (cursor.file, cursor.format) = (self.path.take().filter(|path| path.is_file()), format);
        (cursor.keeps_variations, cursor.names) = (self.keeps_variations, self.names.take());
        let mut dispatcher = Box::new(Dispatcher::new(cursor));
        self.origin.binary = binary.map(|row| dispatcher.open_binary(row)).is_some();
        Ok(State::Reading(dispatcher))
    }
}

impl Iterator for Reader<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let (line, record) = if let State::Reading(dispatcher) = &mut self.state {
            dispatcher.next()?
        } else {
            let State::Unread(input) = std::mem::replace(&mut self.state, State::Done) else { return None };
            match self.recognise(input).map(|state| self.state = state) {
                Ok(()) => return self.next(),
                Err(error) => (1, Err(error)),
            }
        };
        if matches!(record, Err(RecordError::Io(_))) {
            self.state = State::Done;
        }
        self.origin.number += 1;
        self.origin.line = if self.origin.binary { self.origin.number } else { line };
        Some(Entry { origin: self.origin.clone(), record })
    }
}

/// What the input is, if it is not text. A few stray control characters spoil only their own lines.
fn binary_kind(head: &[u8]) -> Option<&'static str> {
    let controls = head.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count();
    let signature = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature));
    signature.map(|&(_, kind)| kind).or((controls > HEAD / 16).then_some("binary data"))
}
