//! Bad input costs only itself, and is told apart by line and cause.

use std::collections::BTreeSet;
use std::io::{self, Read};
use std::path::Path;

use super::*;
use crate::records::{InputFormat, MAX_NESTING, MAX_RECORD, RecordError, fuzz};

#[test]
fn a_damaged_record_names_its_cause_and_the_next_is_read() {
    let squares = &SEVEN[..64];
    let rows = |change: fn(&str) -> String| diagram(|n, row| if n == 4 { change(row) } else { row.to_owned() });
    let cases = [
        ("f5d6a1".to_owned(), "move 3 (a1) is illegal"),
        ("f5d6z9".into(), "\"z9\" is not a move"),
        ("z9d6c3".into(), "is not a move"),
        ("f5 pass".into(), "may not pass"),
        ("+f5+d6".into(), "it is white's turn"),
        (squares.into(), "this has 64"),
        (SEVEN[1..].into(), "this has 64"),
        (format!("X{SEVEN}"), "this has 66"),
        (format!("X{SEVEN}; B7:+0;"), "this has 66"),
        (format!("{}; B7:+0;", &SEVEN[1..]), "this has 64"),
        (SEVEN.replacen('X', "Z", 1), "square b1 of the board is 'Z'"),
        (SEVEN.replace('O', "0"), "ambiguous"),
        (format!("{squares} Q"), "not a side to move"),
        (format!("{SEVEN}; B7:+x;"), "not a valid answer"),
        (format!("{SEVEN}; B7:+99;"), "not a valid answer"),
        ("8/8/8/3pP3/3Pp4/8/8/8 b".into(), "FEN row"),
        ("8/8/8/3pP3/3Pp3/8/8/8".into(), "no side to move"),
        ("`XOOOOOO?`".into(), "1 of its 8 rows"),
        (rows(str::to_owned), "who is to move"),
        (rows(|row| row[1..].into()) + "X", "row 4"),
        (rows(|row| row.replacen('X', "Z", 1)) + "X", "square b4"),
        (rows(str::to_owned)[9..].to_owned() + "X", "7 of its 8 rows"),
        ("(;GM[Othello]B[f5]W[d6".into(), "cut short"),
        ("(;GM[Othello]B[f5]W[a1];)".into(), "move 2 (a1)"),
        ("(;GM[Othello]TY[10]BO[10 ---];)".into(), "skipped a game on a board of size 10"),
        ("(;GM[Othello]TY[8a];)".into(), "anti-Othello"),
        ("(;GM[2]SZ[6];B[bc])".into(), "skipped a game on a board of size 6"),
        ("(;GM[1]SZ[19];B[pd])".into(), "Othello is 2"),
        ("(;GM[2];B[f5];AW[a1])".into(), "middle of the game"),
        ("[Black \"a\"]\n1. f5 a1\n2. c3 d3 *".into(), "move 2 (a1)"),
        ("[Black \"a]\n[White \"b\"]\n1. f5 *".into(), "PGN tag"),
        ("1. f5 d6\n2. c3 a1\n3. c4 f4".into(), "move 4 (a1)"),
        (r#"{"position":{"moves":7}}"#.into(), "Othello Quest"),
        (format!("(;GM[2]{}{})", "(;".repeat(MAX_NESTING), ")".repeat(MAX_NESTING)), "nested deeper"),
        (
            format!("[Black \"a\"]\nf5 {}{} *", "(".repeat(MAX_NESTING + 1), ")".repeat(MAX_NESTING + 1)),
            "nested deeper",
        ),
        (format!("(;GM[2]C[{}])", "long\n".repeat(MAX_RECORD / 4)), "longer than the limit"),
        (format!("[Black \"a\"]\n{{{}}} *", "long\n".repeat(MAX_RECORD / 3)), "longer than the limit"),
        ("f5".repeat(MAX_RECORD), "longer than the limit"),
    ];
    for (text, cause) in cases {
        let found = outline(format!("{text}\n(;GM[Othello]B[e6];)"));
        assert!(found[0].starts_with("1 ") && found[0].contains(cause), "{cause}: {found:?}");
        assert_eq!(found[1..], [format!("{} e6", text.matches('\n').count() + 2)], "{cause}");
    }
}

#[test]
fn prose_is_a_title_only_at_the_top_and_above_records() {
    let unknown = |line: u32| format!("{line} \"Hello\" is not a position or a game in any known format");
    assert_eq!(outline("Hello"), [unknown(1)]);
    assert_eq!(outline("Hello\nHello"), [unknown(1), unknown(2)]);
    assert_eq!(outline("Hello\nHello\nf5\nHello"), [unknown(2), "3 f5".into(), unknown(4)]);
    assert_eq!(outline("Hello\nHello\n(;GM[Othello]B[f5];)\nHello"), ["3 f5"]);
}

#[test]
fn a_wrapped_transcript_whose_second_line_comes_late_is_explained() {
    let input = b"f5d6c3d3\n".chain(&b"c4f4f6g5\n"[..]);
    let read: Vec<_> = Reader::new(input).map(|entry| entry.record).collect();
    assert!(matches!(read[..], [Ok(_), Err(RecordError::Wrapped)]), "{read:?}");
}

#[test]
fn an_endless_record_is_refused_without_reading_on() {
    for (start, filler) in [("", b'f'), ("(;GM[2]C[", b'x'), ("", b'('), ("[Black \"", b'x'), ("{\"a\":", b'[')] {
        let mut input = start.as_bytes().chain(io::repeat(filler)).take(100 * MAX_RECORD as u64);
        let record = Reader::new(&mut input).next().unwrap().record;
        assert!(matches!(record, Err(RecordError::TooLong | RecordError::TooDeep)), "{start}: {record:?}");
        assert!(input.limit() > 96 * MAX_RECORD as u64, "{start}");
    }
}

#[test]
fn games_on_one_line_are_each_held_to_the_limit_alone() {
    let game = format!("(;GM[Othello]PB[{}]B[f5];)", "é".repeat(5000));
    let read = records(game.repeat(250));
    assert_eq!(read.len(), 250);
    assert!(read.iter().all(|record| record == &read[0]));
}

#[test]
fn a_wthor_file_is_read_as_far_as_it_is_sound() {
    let header = |games: u8, size: u8| vec![20, 24, 1, 1, games, 0, 0, 0, 0, 0, 232, 7, size, 0, 0, 0];
    let game = |code: u8| [&[0; 8][..], &[56, code], &[0; 58]].concat();
    let found = outline([header(4, 8), game(99), game(11), game(64), game(66)[..30].to_vec()].concat());
    for (found, expected) in
        found.iter().zip(["1 \"99\" is not", "2 move 2 (a1)", "3 f5d6", "4 the record is cut short"])
    {
        assert!(found.starts_with(expected), "{found}");
    }
    assert_eq!(found.len(), 4);
    assert!(outline([header(2, 8), game(64)].concat())[1].contains("1 of its 2 games"));
    assert!(outline([header(1, 10), game(64)].concat())[0].contains("skipped"));
    assert_eq!(outline([header(1, 0), game(64), header(1, 8), game(66)].concat()), ["1 f5d6", "2 f5f6"]);
}

#[test]
fn a_binary_file_is_one_error() {
    assert_eq!(outline([0; 5000]), ["1 this is binary data, not a position or a game"]);
    assert!(outline(b"\x1f\x8b\x08\n\n\nf5")[0].contains("gzip"));
}

#[test]
fn mutations_of_the_fuzz_seeds_never_panic() {
    let (mut random, mut fuzzed) = (fastrand::Rng::with_seed(7), BTreeSet::new());
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz");
    let targets = std::fs::read_dir(root.join("targets")).unwrap().map(|file| file.unwrap().path());
    for target in targets.collect::<BTreeSet<_>>() {
        let source = std::fs::read_to_string(&target).unwrap();
        let formats: Vec<&str> = source.split('"').skip(1).step_by(2).collect();
        if formats.is_empty() {
            continue;
        }
        fuzzed.extend(formats.iter().map(|&name| name.to_owned()));
        let folder = std::fs::read_dir(root.join("seeds").join(target.file_stem().unwrap())).unwrap();
        let mut seeds: Vec<_> = folder.map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
        seeds.sort();
        for mut bytes in seeds.into_iter().cycle().take(250) {
            for _ in 0..random.usize(1..4) {
                let (at, copied) = (random.usize(..bytes.len()), bytes[random.usize(..bytes.len())]);
                match random.u8(..3) {
                    0 => bytes[at] = random.u8(..),
                    1 => bytes.insert(at, copied),
                    _ => _ = bytes.remove(at),
                }
            }
            fuzz::read_as(&formats, &bytes);
        }
    }
    assert_eq!(Vec::from_iter(fuzzed), Vec::from_iter(InputFormat::names()), "each format has a fuzz target");
}
