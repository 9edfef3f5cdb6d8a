//! Tells text from WTHOR and one encoding from another, and numbers the records.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cursor::Stream;
use super::text::TextReader;
use super::wthor::{self, Names};
use super::{Record, RecordError, printable};

/// Bytes asked for at a time. A pipe gives what it has, so this delays nothing.
const BUFFER: usize = 1 << 16;
/// Bytes looked at to recognise the input, if that many come at once.
const HEAD: usize = 512;
/// Files that people may give by mistake.
const SIGNATURES: [(&[u8], &str); 6] = [
    (b"\x1f\x8b", "a gzip archive (unpack it first)"),
    (b"PK\x03\x04", "a zip archive (unpack it first)"),
    (b"\x89PNG", "an image"),
    (b"\xff\xd8\xff", "an image"),
    (b"%PDF-", "a PDF document"),
    (b"XADEKOOB", "an Edax opening book"),
];

/// Where a record came from. In JSON it is `line`, and `source` when there is a file.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Origin {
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
        Self { line: 1, number: 1, source: None, binary: false }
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
    origin: Origin,
}

enum State<'a> {
    Unread(Box<dyn Read + Send + 'a>),
    Text(Box<TextReader<'a>>),
    Wthor(Box<wthor::Games<'a>>),
    Done,
}

impl<'a> Reader<'a> {
    /// Reads nothing until the first record is asked for.
    pub(crate) fn new(input: impl Read + Send + 'a) -> Self {
        Self { state: State::Unread(Box::new(input)), path: None, origin: Origin::default() }
    }

    /// Reads a file. A WTHOR file takes its names from the files beside it.
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        let origin = Origin { number: 0, ..Origin::file(path) };
        Ok(Self { path: Some(path.to_owned()), origin, ..Self::new(File::open(path)?) })
    }

    fn recognise(&self, mut input: Box<dyn Read + Send + 'a>) -> Result<State<'a>, RecordError> {
        let (head, ended) = read_head(&mut input)?;
        let encoding = utf16(&head);
        let is_wthor = wthor::starts_file(&head);
        if let Some(kind) = binary_kind(&head).filter(|_| encoding.is_none() && !is_wthor) {
            return Err(RecordError::Binary(kind));
        }
        let whole = io::Cursor::new(head).chain(input.take(if ended { 0 } else { u64::MAX }));
        let stream: Stream = if encoding.is_some() {
            let decoded = encoding_rs_io::DecodeReaderBytesBuilder::new().encoding(encoding).build(whole);
            Box::new(BufReader::with_capacity(BUFFER, decoded))
        } else {
            Box::new(BufReader::with_capacity(BUFFER, whole))
        };
        Ok(if is_wthor {
            let names = self.path.as_deref().map(Names::beside).transpose()?;
            State::Wthor(Box::new(wthor::Games::new(stream, names)))
        } else {
            State::Text(Box::new(TextReader::new(stream)))
        })
    }
}

impl Iterator for Reader<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let number = self.origin.number + 1;
        let (line, record) = match &mut self.state {
            State::Text(text) => text.next()?,
            State::Wthor(games) => (number, games.next()?),
            State::Unread(_) | State::Done => {
                let State::Unread(input) = std::mem::replace(&mut self.state, State::Done) else { return None };
                match self.recognise(input) {
                    Ok(state) => {
                        self.origin.binary = matches!(state, State::Wthor(_));
                        self.state = state;
                        return self.next();
                    }
                    Err(error) => (1, Err(error)),
                }
            }
        };
        if matches!(record, Err(RecordError::Io(_))) {
            self.state = State::Done;
        }
        (self.origin.line, self.origin.number) = (line, number);
        Some(Entry { origin: self.origin.clone(), record })
    }
}

/// The first bytes, and whether they are all. It waits for no more than are needed to recognise the input.
fn read_head(input: &mut impl Read) -> io::Result<(Vec<u8>, bool)> {
    let (mut head, mut filled) = (vec![0; HEAD], 0);
    let needed = |start: &[u8]| match start {
        [b'\n' | b'\r' | b'\t', ..] => 1,
        [0..b' ', ..] => wthor::HEADER,
        _ => 2,
    };
    let mut ended = false;
    while !ended && filled < needed(&head[..filled]) {
        match input.read(&mut head[filled..]) {
            Ok(count) => (filled, ended) = (filled + count, count == 0),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    head.truncate(filled);
    Ok((head, ended))
}

/// Recognises UTF-16 by its byte-order mark, or by the empty half of a first ASCII character.
fn utf16(head: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    match head {
        [0xff, 0xfe, ..] | [b'\t'..=b'\r' | b' '..=b'~', 0, ..] => Some(encoding_rs::UTF_16LE),
        [0xfe, 0xff, ..] | [0, b'\t'..=b'\r' | b' '..=b'~', 0, ..] => Some(encoding_rs::UTF_16BE),
        _ => None,
    }
}

/// What the input is, if it is not text. A few stray control characters spoil only their own lines.
fn binary_kind(head: &[u8]) -> Option<&'static str> {
    let controls = head.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count();
    let signature = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature));
    signature.map(|&(_, kind)| kind).or((controls > HEAD / 16).then_some("binary data"))
}
