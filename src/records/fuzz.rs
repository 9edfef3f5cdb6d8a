//! Entry points for the fuzz targets. Each reads its input as the formats of one name, whatever it looks like, and then
//! as the reader recognises it. Nothing may panic or hang, and whatever is accepted must survive being written in
//! every format.

use super::decode::decode;
use super::{Format, InputFormat, Reader, Record, RecordError, fen, ggf, oneline, transcript};
use crate::board::Position;

/// Reads `bytes` as each of `formats`, which are names that `--format` takes.
pub fn read_as(formats: &[&str], bytes: &[u8]) {
    let named = formats.iter().map(|name| Some(InputFormat::named(name).expect("the name is in the table")));
    for format in named.chain([None]) {
        let read: Vec<_> = Reader::new(bytes).with_format(format).take(bytes.len() + 2).collect();
        assert!(read.len() <= bytes.len() + 1, "the reader yields records without taking input");
        read.into_iter().for_each(|entry| check(entry.record));
    }
    // The protocols and the cells of a table give these any text.
    let text = decode(bytes);
    match formats {
        ["ggf", ..] => check(ggf::parse(&text)),
        ["obf", ..] => [oneline::parse(&text), fen::parse(&text).map(Record::from)].into_iter().for_each(check),
        ["transcript", ..] => check(transcript::parse(Position::START, &text)),
        _ => {}
    }
}

fn check(outcome: Result<Record, RecordError>) {
    match outcome {
        Ok(record) => check_round_trips(&record),
        Err(error) => assert!(!error.to_string().contains(char::is_control), "unprintable: {error:?}"),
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
