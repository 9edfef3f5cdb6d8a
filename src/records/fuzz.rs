//! Entry points for the fuzz targets. Each gives its input straight to one parser, and then to the reader, which has to
//! recognise it. Nothing may panic or hang, and whatever is accepted must survive being written in every format.

use std::io::BufReader;

use super::cursor::Cursor;
use super::decode::decode;
use super::{Format, Reader, Record, RecordError, diagram, fen, ggf, oneline};
use crate::board::Game;

/// One-line boards, FEN and diagrams.
pub fn positions(bytes: &[u8]) {
    let text = decode(bytes);
    let drawn = diagram::read(&mut cursor(bytes), None);
    check(bytes, [oneline::parse(&text), fen::parse(&text).map(Record::from), drawn.map(Record::from)]);
}

/// Plain and Logistello transcripts.
pub fn transcript(bytes: &[u8]) {
    let text = decode(bytes);
    check(bytes, [super::transcript::parse(Game::new(), &text), super::transcript::parse_logistello(&text)]);
}

/// GGF and SGF.
pub fn tree(bytes: &[u8]) {
    let scanned = super::tree::Scanner::default().read(&mut cursor(bytes)).and_then(|it| super::sgf::interpret(&it));
    check(bytes, [scanned, ggf::parse(&decode(bytes))]);
}

/// PGN.
pub fn pgn(bytes: &[u8]) {
    check(bytes, [super::pgn::read(&mut cursor(bytes), super::text::starts_other_format)]);
}

/// Othello Quest's JSON.
pub fn quest(bytes: &[u8]) {
    check(bytes, [super::quest::read(&mut cursor(bytes))]);
}

/// WTHOR.
pub fn wthor(bytes: &[u8]) {
    check(bytes, super::wthor::Games::new(BufReader::new(Box::new(bytes)), None));
}

fn cursor(bytes: &[u8]) -> Cursor<'_> {
    Cursor::new(BufReader::new(Box::new(bytes)))
}

fn check(bytes: &[u8], parsed: impl IntoIterator<Item = Result<Record, RecordError>>) {
    let read: Vec<_> = Reader::new(bytes).map(|entry| entry.record).take(bytes.len() + 1).collect();
    assert!(read.len() <= bytes.len(), "the reader yields records without taking input");
    for outcome in read.into_iter().chain(parsed) {
        match outcome {
            Ok(record) => check_round_trips(&record),
            Err(error) => assert!(!error.to_string().contains(char::is_control), "unprintable: {error:?}"),
        }
    }
}

fn check_round_trips(record: &Record) {
    for format in [Format::Transcript, Format::Ggf, Format::Pgn, Format::Sgf, Format::Obf] {
        let text = format.write(record);
        let copies: Result<Vec<_>, _> = Reader::new(text.as_bytes()).map(|entry| entry.record).collect();
        let Ok([copy]) = copies.as_deref() else { panic!("{text} is read as {copies:?}") };
        match format {
            Format::Obf => assert_eq!((copy.game.position(), &copy.answers), (record.game.position(), &record.answers)),
            // A transcript cannot end in a pass.
            Format::Transcript => assert_eq!(copy.game.to_string(), record.game.to_string()),
            _ => assert_eq!(copy.game, record.game, "{text}"),
        }
    }
}
