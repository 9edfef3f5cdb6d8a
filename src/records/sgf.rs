//! The Smart Game Format, as Edax, Cassio, OthelloTk and Quarry write it for Othello.

use super::tree::Property;
use super::variations::Builder;
use super::{Annotation, Record, RecordError, Verdict, ggf, printable};
use crate::board::{Bitboard, Color, Discs, Move, Node, ParseError, Position, Square};
use crate::board::{Termination, TimeControl, Tree};

const TEXTS: [&str; 8] = ["EV", "PC", "DT", "PB", "PW", "BR", "WR", "GC"];

pub(super) fn interpret(properties: &[Property]) -> Result<Record, RecordError> {
    let value_of = |wanted: &str| properties.iter().find(|(name, _)| name == wanted).map(|(_, value)| value.trim());
    if let Some(game) = value_of("GM").filter(|&game| game != "2") {
        return Err(RecordError::invalid("SGF game number: Othello is 2", game));
    }
    value_of("SZ").map_or(Ok(()), RecordError::check_size)?;
    if properties.iter().all(|(name, _)| name == ";") {
        return Err(RecordError::CutShort("there is nothing between the parentheses".into()));
    }
    let first_move = properties.iter().position(|(name, _)| name == "B" || name == "W").unwrap_or(properties.len());
    let mut record = Record::from(parse_start(&properties[..first_move], properties.get(first_move))?);
    for (index, (name, value)) in properties.iter().enumerate() {
        let (details, value) = (&mut record.details, value.trim());
        match name.as_str() {
            "RU" => details.xot = value.eq_ignore_ascii_case("xot"),
            "TM" => details.time_control = ggf::parse_time(value).map(|main| TimeControl::new(main, <_>::default())),
            "RE" => details.stated = parse_result(value),
            "AB" | "AW" | "AE" if index > first_move => return Err(RecordError::LateSetup),
            "B" | "W" => record.play(name.parse()?, parse_move(value)?, Annotation::default())?,
            _ => _ = details.set_text(TEXTS, name, value),
        }
    }
    Ok(record)
}

/// The tree of a game whose properties have their brackets and semicolons among them.
pub(super) fn variations(start: Position, properties: &[Property]) -> Result<Option<Box<Tree>>, RecordError> {
    let mut tree = Builder::new(start);
    for node in properties.split_inclusive(|(name, _)| matches!(&**name, "(" | ")" | ";")) {
        let values = |names: &'static [&str]| node.iter().filter(|(name, _)| names.contains(&&**name)).map(|it| &it.1);
        values(&["B", "W"]).try_for_each(|value| tree.play(parse_move(value.trim())?))?;
        values(&["C"]).try_for_each(|value| tree.comment(value))?;
        match node.last().map(|(name, _)| &**name) {
            Some("(") => tree.branch(),
            Some(")") => tree.close()?,
            _ => {}
        }
    }
    Ok(tree.finish())
}

/// The standard start, unless the properties before the first move place discs.
fn parse_start(setup: &[Property], first_move: Option<&Property>) -> Result<Position, RecordError> {
    let custom = setup.iter().any(|(name, _)| name == "AB" || name == "AW");
    let initial = |color| if custom { Bitboard(0) } else { Position::START.discs(color) };
    let (mut black, mut white) = (initial(Color::Black), initial(Color::White));
    let mut side = first_move.filter(|_| custom).map_or(Ok(Color::Black), |(name, _)| name.parse())?;
    for (name, value) in setup {
        match name.as_str() {
            "PL" => side = value.trim().parse()?,
            "AB" | "AW" | "AE" => {
                let block = parse_block(value.trim())?;
                black = if name == "AB" { black | block } else { black & !block };
                white = if name == "AW" { white | block } else { white & !block };
            }
            _ => {}
        }
    }
    Ok(Position::from_discs(black, white, side).expect("placing a disc removes any other"))
}

/// Reads a square, or a rectangle between two such as `aa:cc`.
fn parse_block(value: &str) -> Result<Bitboard, RecordError> {
    let (from, to) = value.split_once(':').unwrap_or((value, value));
    let (from, to) = parse_square(from).zip(parse_square(to)).ok_or_else(|| RecordError::invalid("square", value))?;
    let (columns, rows) = (from.column()..=to.column(), from.row()..=to.row());
    Ok(Bitboard(!0).filter(|square| columns.contains(&square.column()) && rows.contains(&square.row())).collect())
}

/// Reads `f5`, or the same square as `fe`.
fn parse_square(text: &str) -> Option<Square> {
    let index = |letter: u8| usize::from(letter.to_ascii_lowercase().wrapping_sub(b'a'));
    match *text.as_bytes() {
        [column, row] if row.is_ascii_alphabetic() => Square::new(index(column), index(row)),
        _ => text.parse().ok(),
    }
}

fn parse_move(value: &str) -> Result<Move, ParseError> {
    match parse_square(value) {
        Some(square) => Ok(square.into()),
        None if value.is_empty() || value.eq_ignore_ascii_case("tt") => Ok(Move::Pass),
        None => value.parse(),
    }
}

fn parse_result(value: &str) -> Option<Verdict> {
    if value == "0" || value.eq_ignore_ascii_case("draw") {
        return Some(Verdict::from_lead(0, Termination::Finished));
    }
    let (winner, margin) = value.split_once('+')?;
    let ending = match margin.chars().next() {
        Some('R' | 'r' | 'F' | 'f') => Termination::Resignation,
        Some('T' | 't') => Termination::Time,
        _ => Termination::Finished,
    };
    let margin = margin.parse::<f64>().ok().map(|margin| (margin.round() as Discs).clamp(0, 64));
    Some(Verdict { winner: Some(winner.parse().ok()?), margin, ending })
}

fn letter(color: Color) -> char {
    if color == Color::Black { 'B' } else { 'W' }
}

/// The game with no line ending, and on one line unless a comment has several.
pub(super) fn write(record: &Record) -> String {
    let mut details = record.details.clone();
    let mut text = String::from("(;GM[2]FF[4]CA[UTF-8]SZ[8]");
    let tags = [
        ("RU", details.xot.then(|| "xot".to_owned())),
        ("TM", details.time_control.map(|control| ggf::seconds(control.times().0).to_string())),
        ("RE", record.verdict().map(write_result)),
    ];
    let tags = TEXTS.into_iter().zip(details.texts().map(Option::take)).chain(tags);
    text.extend(tags.filter_map(|(name, value)| Some(format!("{name}[{}]", escaped(&printable(&value?))))));
    text += &write_start(record.game.start());
    match &record.tree {
        Some(tree) => write_node(&mut text, tree.root(), tree.start()),
        None => text.extend(record.game.plies().iter().map(|ply| write_move(ply.before, ply.played))),
    }
    text + ")"
}

/// A line of a comment must not look like the start of another game.
fn escaped(value: &str) -> String {
    value.replace('\\', "\\\\").replace(']', "\\]").replace("(;", "(\\;")
}

fn write_start(start: Position) -> String {
    let mut text = String::new();
    for color in [Color::Black, Color::White].into_iter().filter(|&color| !start.discs(color).is_empty()) {
        text.extend(['A', letter(color)]);
        text.extend(start.discs(color).map(|square| format!("[{square}]")));
    }
    if text.is_empty() {
        text += "AE[d4:e5]";
    }
    text + &format!("PL[{}]", letter(start.side_to_move()))
}

fn write_move(before: Position, played: Move) -> String {
    match (letter(before.side_to_move()), played) {
        (color, Move::Place(square)) => format!(";{color}[{square}]"),
        (color, Move::Pass) => format!(";{color}[PA]"),
    }
}

/// Adds a node's comment, and all that follows it.
fn write_node(text: &mut String, node: &Node, mut position: Position) {
    if !node.comment.is_empty() {
        *text += &format!("C[{}]", escaped(&node.comment));
    }
    if !node.children.is_empty() && position.board().must_pass() {
        *text += &write_move(position, Move::Pass);
        position = position.past_any_pass();
    }
    let (open, close) = if node.children.len() > 1 { ("(", ")") } else { ("", "") };
    for (square, child) in &node.children {
        text.extend([open, &write_move(position, (*square).into())]);
        write_node(text, child, position.play(*square).expect("a tree's moves are legal"));
        *text += close;
    }
}

fn write_result(verdict: Verdict) -> String {
    let Some(winner) = verdict.winner.map(letter) else { return "0".to_owned() };
    match (verdict.ending, verdict.margin) {
        (Termination::Time | Termination::Timeout, _) => format!("{winner}+T"),
        (Termination::Finished, Some(margin)) => format!("{winner}+{margin}"),
        (Termination::Finished, None) => format!("{winner}+"),
        _ => format!("{winner}+R"),
    }
}
