//! The Generic Game Format of GGS and NBoard, which gives each move a score and a time.

use std::time::Duration;

use super::tree::{Property, Scanner};
use super::{Annotation, Details, Record, RecordError, Verdict, printable};
use crate::board::{Color, Discs, Game, Move, Position, Score, Termination, TimeControl};

const TEXTS: [&str; 8] = ["EV", "PC", "DT", "PB", "PW", "RB", "RW", "CO"];
/// The properties that NBoard or NTest would refuse or misread, each with its label at the start of the comment.
const IN_COMMENT: [(&str, &str); 5] =
    [("EV", "Event: "), ("RB", "Black rating: "), ("RW", "White rating: "), ("VA", "Variant: "), ("TI", "Clock: ")];
/// The result that Edax gives an unfinished game.
const NO_RESULT: f64 = 127.0;

/// Reads the first game in `text`.
pub(crate) fn parse(text: &str) -> Result<Record, RecordError> {
    interpret(&Scanner::scan_ggf(text)?)
}

pub(super) fn interpret(properties: &[Property]) -> Result<Record, RecordError> {
    let mut record = Record::default();
    properties.iter().try_for_each(|(name, value)| apply(&mut record, name, value.trim()))?;
    Ok(record)
}

fn apply(record: &mut Record, name: &str, mut value: &str) -> Result<(), RecordError> {
    let details = &mut record.details;
    match name {
        "B" | "W" => {
            let (played, annotation) = parse_move(value)?;
            record.play(name.parse()?, played, annotation)?;
        }
        "GM" if !["othello", "reversi"].iter().any(|game| game.eq_ignore_ascii_case(value)) => {
            return Err(RecordError::invalid("game: only Othello is read", value));
        }
        "TY" => check_type(value)?,
        "BO" if record.game.plies().is_empty() => record.game = Game::from_position(parse_board(value)?),
        "BO" => return Err(RecordError::LateSetup),
        "VA" => details.xot = value.eq_ignore_ascii_case("xot"),
        "TI" => (details.time_control, details.grace) = parse_time_control(value),
        "RE" => details.stated = parse_result(value),
        "CO" => {
            for (name, label) in IN_COMMENT {
                if let Some(rest) = value.strip_prefix(label) {
                    let (own, others) = rest.split_once(" | ").unwrap_or((rest, ""));
                    apply(record, name, own)?;
                    value = others;
                }
            }
            record.details.set_text(TEXTS, name, value);
        }
        _ => _ = details.set_text(TEXTS, name, value),
    }
    Ok(())
}

/// Checks a type such as `s8r20`: flags round the board size, and after `r` the discs of a random start.
fn check_type(value: &str) -> Result<(), RecordError> {
    let size = value.split(['r', 'R']).next().unwrap_or(value).trim_matches(|symbol: char| !symbol.is_ascii_digit());
    if !size.is_empty() {
        RecordError::check_size(size)?;
    }
    if value.contains(['a', 'A']) {
        return Err(RecordError::Skipped("a game of anti-Othello, in which the fewer discs win".into()));
    }
    Ok(())
}

fn parse_board(value: &str) -> Result<Position, RecordError> {
    let (size, board) = value.split_at(value.find(|symbol: char| !symbol.is_ascii_digit()).unwrap_or(value.len()));
    RecordError::check_size(size)?;
    Ok(board.parse()?)
}

/// Reads `MOVE/SCORE/SECONDS`, of which the last two may be empty or absent.
pub(crate) fn parse_move(text: &str) -> Result<(Move, Annotation), RecordError> {
    let mut fields = text.split('/').map(str::trim);
    let played = fields.next().unwrap_or("").parse()?;
    let score = fields.next().and_then(parse_number).map(Score::from_f64);
    Ok((played, Annotation { score, time: fields.next().and_then(parse_time) }))
}

fn parse_number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// Reads `[[HOURS:]MINUTES:]SECONDS`. GGS may add a count of moves after a comma.
pub(super) fn parse_time(text: &str) -> Option<Duration> {
    let mut parts = text.split(',').next()?.split(':');
    let seconds = parts.try_fold(0.0, |total, part| Some(total * 60.0 + parse_number(part)?))?;
    // Bounded, so that adding up the times of a game cannot overflow.
    Duration::try_from_secs_f64(seconds).ok().filter(|time| time.as_secs() <= u32::MAX.into())
}

/// Reads `MAIN/INCREMENT/GRACE`, of which the last two may be empty or absent.
fn parse_time_control(value: &str) -> (Option<TimeControl>, Duration) {
    let time = |field: usize| value.split('/').nth(field).and_then(parse_time);
    (time(0).map(|main| TimeControl::new(main, time(1).unwrap_or_default())), time(2).unwrap_or_default())
}

fn parse_result(value: &str) -> Option<Verdict> {
    let (lead, ending) = match value.split_once(':') {
        Some((lead, "r" | "R")) => (lead, Termination::Resignation),
        Some((lead, "t" | "T")) => (lead, Termination::Time),
        other => (other.map_or(value, |(lead, _)| lead), Termination::Finished),
    };
    Some(Verdict::from_lead(parse_number(lead).filter(|lead| lead.abs() < NO_RESULT)?.round() as Discs, ending))
}

/// The game on one line, with no line ending, in the tags and whole seconds that every reader of GGF knows.
pub(crate) fn write(record: &Record) -> String {
    let mut tags = heading(record);
    let mut notes = Vec::new();
    for (name, label) in IN_COMMENT {
        let Some(index) = tags.iter().position(|tag| tag.0 == name) else { continue };
        let value = &tags[index].1;
        // In a time, a dot sets off the days.
        let is_readable = if name == "TI" { !value.contains('.') } else { name.starts_with('R') && is_decimal(value) };
        if !is_readable {
            notes.push(format!("{label}{}", tags.remove(index).1.replace('|', "/")));
            tags.extend((name == "TI").then(|| (name, write_whole_time_control(&record.details))));
        }
    }
    notes.extend(tags.extract_if(.., |tag| tag.0 == "CO").map(|(_, comment)| comment));
    tags.extend((!notes.is_empty()).then(|| ("CO", notes.join(" | "))));
    write_with(&tags, record)
}

/// The same for an engine that reads every tag, and times in fractions of a second.
pub(crate) fn write_exactly(record: &Record) -> String {
    write_with(&heading(record), record)
}

fn is_decimal(text: &str) -> bool {
    parse_number(text).is_some() && !text.contains(['e', 'E', '+'])
}

fn heading(record: &Record) -> Vec<(&'static str, String)> {
    let mut details = record.details.clone();
    let tags = [
        ("VA", details.xot.then(|| "xot".to_owned())),
        ("TI", details.time_control.map(|control| write_time_control(control.times(), details.grace))),
    ];
    let tags = TEXTS.into_iter().zip(details.texts().map(Option::take)).chain(tags);
    tags.filter_map(|(name, value)| Some((name, value?))).collect()
}

fn write_with(heading: &[(&str, String)], record: &Record) -> String {
    let mut text = String::from("(;GM[Othello]");
    text.extend(heading.iter().map(|(name, value)| format!("{name}[{}]", defused(value))));
    let board = record.game.start().to_string().replace('X', "*");
    text += &format!("TY[8]RE[{}]BO[8 {board}]", record.verdict().and_then(write_result).as_deref().unwrap_or("?"));
    for (index, ply) in record.game.plies().iter().enumerate() {
        text += if ply.before.side_to_move() == Color::Black { "B[" } else { "W[" };
        text += &write_move(ply.played, record.annotations.get(index).copied().unwrap_or_default());
        text += "]";
    }
    text + ";)"
}

fn write_move(played: Move, Annotation { score, time }: Annotation) -> String {
    let played = played.square().map_or_else(|| "PA".to_owned(), |square| square.to_string());
    let score = score.map_or_else(String::new, |score| format!("{:.2}", score.as_f64()));
    match time {
        Some(time) => format!("{played}/{score}/{}", seconds(time)),
        None if score.is_empty() => played,
        None => format!("{played}/{score}"),
    }
}

/// Seconds, to the millisecond.
pub(super) fn seconds(time: Duration) -> f64 {
    (time.as_secs_f64() * 1000.0).round() / 1000.0
}

/// An increment is rounded down, unless it is all the time there is, and the other times up.
fn write_whole_time_control(details: &Details) -> String {
    let up = |time: Duration| Duration::from_secs(time.as_secs() + u64::from(time.subsec_nanos() > 0));
    let (main, increment) = details.time_control.unwrap_or_default().times();
    let increment = if main.is_zero() { up(increment) } else { Duration::from_secs(increment.as_secs()) };
    write_time_control((up(main), increment), up(details.grace))
}

fn write_time_control((main, increment): (Duration, Duration), grace: Duration) -> String {
    let clock = |time: Duration| match (time.as_secs(), time.subsec_nanos()) {
        (whole, 0) => format!("{:02}:{:02}", whole / 60, whole % 60),
        _ => seconds(time).to_string(),
    };
    let optional = |time: Duration| if time.is_zero() { String::new() } else { clock(time) };
    format!("{}/{}/{}", clock(main), optional(increment), optional(grace)).trim_end_matches('/').to_owned()
}

fn write_result(verdict: Verdict) -> Option<String> {
    let suffix = match verdict.ending {
        Termination::Finished => return verdict.lead().map(|lead| format!("{lead:+}.000")),
        Termination::Time | Termination::Timeout => 't',
        _ => 'r',
    };
    let lead = Verdict { margin: verdict.margin.or(Some(64)), ..verdict }.lead()?;
    Some(format!("{lead:+}.000:{suffix}"))
}

/// GGF has no escapes, so what would end a value or a game is replaced.
fn defused(value: &str) -> String {
    printable(value).replace('[', "{").replace(']', "}").replace('\\', "/").replace("(;", "( ;").replace(";)", "; )")
}
