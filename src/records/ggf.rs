//! The Generic Game Format of GGS and NBoard, which gives each move a score and a time.

use std::time::Duration;

use super::record::Komi;
use super::tree::{Property, Scanner};
use super::{Annotation, Record, RecordError, Verdict, printable};
use crate::board::{ByColor, Color, Discs, Game, Move, Position, Score, Termination, TimeControl};

const TEXTS: [&str; 8] = ["EV", "PC", "DT", "PB", "PW", "RB", "RW", "CO"];
/// The properties that NBoard or NTest would refuse or misread, each with its label at the start of the comment.
const IN_COMMENT: [(&str, &str); 7] = [
    ("EV", "Event: "),
    ("RB", "Black rating: "),
    ("RW", "White rating: "),
    ("VA", "Variant: "),
    ("TI", "Clock: "),
    ("TB", "Black clock: "),
    ("TW", "White clock: "),
];
/// The result that Edax gives an unfinished game.
const NO_RESULT: f64 = 127.0;

/// Reads the first game in `text`.
pub(crate) fn parse(text: &str) -> Result<Record, RecordError> {
    interpret(&Scanner::scan_ggf(text)?)
}

pub(super) fn interpret(properties: &[Property]) -> Result<Record, RecordError> {
    let mut record = Record::default();
    properties.iter().try_for_each(|(name, value)| apply(&mut record, name, value.trim()))?;
    // The result depends on the komi, which may follow it.
    let (komi, result) = (record.details.komi.discs.unwrap_or_default(), properties.iter().rfind(|it| it.0 == "RE"));
    record.details.stated = result.and_then(|(_, value)| parse_result(value.trim(), komi));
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
        "TY" => details.match_type = parse_type(value)?,
        "BO" if record.game.plies().is_empty() => record.game = Game::from_position(parse_board(value)?),
        "BO" => return Err(RecordError::LateSetup),
        "VA" => details.xot = value.eq_ignore_ascii_case("xot"),
        "TI" | "TB" | "TW" => {
            let is_named = |side: Color| name == "TI" || name[1..].parse() == Ok(side);
            let clock = |side: Color| if is_named(side) { parse_time_control(value) } else { details.clock(side) };
            details.set_clocks(ByColor::from_fn(clock));
        }
        "KB" | "KW" => details.komi.bids[name[1..].parse()?] = parse_move(value).ok(),
        "KM" => details.komi.discs = parse_number(value),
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

/// Reads a type such as `s8r20`: flags round the board size, and after `r` the discs of a random start.
fn parse_type(value: &str) -> Result<Option<String>, RecordError> {
    let size = value.split(['r', 'R']).next().unwrap_or(value).trim_matches(|symbol: char| !symbol.is_ascii_digit());
    if !size.is_empty() {
        RecordError::check_size(size)?;
    }
    if value.contains(['a', 'A']) {
        return Err(RecordError::Skipped("a game of anti-Othello, in which the fewer discs win".into()));
    }
    let is_well_formed =
        !size.is_empty() && value.chars().all(|symbol| symbol.is_ascii_digit() || "skrbw".contains(symbol));
    Ok((is_well_formed && value != "8").then(|| value.to_owned()))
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
pub(crate) fn parse_time(text: &str) -> Option<Duration> {
    let mut parts = text.split(',').next()?.split(':');
    let seconds = parts.try_fold(0.0, |total, part| Some(total * 60.0 + parse_number(part)?))?;
    // Bounded, so that adding up the times of a game cannot overflow.
    Duration::try_from_secs_f64(seconds).ok().filter(|time| time.as_secs() <= u32::MAX.into())
}

/// Reads `MAIN/INCREMENT/GRACE`, of which the last two may be empty or absent.
pub(crate) fn parse_time_control(value: &str) -> (Option<TimeControl>, Duration) {
    let time = |field: usize| value.split('/').nth(field).and_then(parse_time);
    (time(0).map(|main| TimeControl::new(main, time(1).unwrap_or_default())), time(2).unwrap_or_default())
}

/// The lead that GGF states is net of komi, and a verdict's is in discs.
fn parse_result(value: &str, komi: f64) -> Option<Verdict> {
    let (lead, ending) = match value.split_once(':') {
        Some((lead, "r" | "R")) => (lead, Termination::Resignation),
        Some((lead, "t" | "T")) => (lead, Termination::Time),
        other => (other.map_or(value, |(lead, _)| lead), Termination::Finished),
    };
    Some(Verdict::from_lead(
        (parse_number(lead).filter(|lead| lead.abs() < NO_RESULT)? + komi).round() as Discs,
        ending,
    ))
}

/// The game on one line, with no line ending, in the tags and whole seconds that every reader of GGF knows.
pub(crate) fn write(record: &Record) -> String {
    let mut tags = heading(record);
    let mut notes = Vec::new();
    for (name, label) in IN_COMMENT {
        let Some(index) = tags.iter().position(|tag| tag.0 == name) else { continue };
        let value = &tags[index].1;
        // In a time, a dot sets off the days.
        let is_clock = name.starts_with('T');
        let is_readable = if is_clock { !value.contains('.') } else { name.starts_with('R') && is_decimal(value) };
        if !is_readable {
            notes.push(format!("{label}{}", tags.remove(index).1.replace('|', "/")));
            let side = if name == "TW" { Color::White } else { Color::Black };
            tags.extend(is_clock.then(|| (name, write_whole_time_control(record.details.clock(side)))));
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
    let own_clock =
        |side: Color| details.unequal_clocks.and_then(|it| Some(write_time_control(it[side].0?.times(), it[side].1)));
    let tags = [
        ("VA", details.xot.then(|| "xot".to_owned())),
        ("TI", details.time_control.map(|control| write_time_control(control.times(), details.grace))),
        ("TB", own_clock(Color::Black)),
        ("TW", own_clock(Color::White)),
    ];
    let tags = TEXTS.into_iter().zip(details.texts().map(Option::take)).chain(tags);
    tags.filter_map(|(name, value)| Some((name, value?))).collect()
}

fn write_with(heading: &[(&str, String)], record: &Record) -> String {
    let mut text = String::from("(;GM[Othello]");
    text.extend(heading.iter().map(|(name, value)| format!("{name}[{}]", defused(value))));
    let board = record.game.start().to_string().replace('X', "*");
    let Komi { discs, bids } = record.details.komi;
    text += &format!("TY[{}]", record.details.match_type.as_deref().unwrap_or("8"));
    for (name, bid) in [("KB", bids.black), ("KW", bids.white)] {
        text.extend(bid.map(|(played, notes)| format!("{name}[{}]", write_move(played, notes))));
    }
    text.extend(discs.map(|discs| format!("KM[{discs:.3}]")));
    let result = record.verdict().and_then(|verdict| write_result(verdict, discs.unwrap_or_default()));
    text += &format!("RE[{}]BO[8 {board}]", result.as_deref().unwrap_or("?"));
    for (index, ply) in record.game.plies().iter().enumerate() {
        text += if ply.before.side_to_move() == Color::Black { "B[" } else { "W[" };
        text += &write_move(ply.played, record.annotations.get(index).copied().unwrap_or_default());
        text += "]";
    }
    text + ";)"
}

pub(crate) fn write_move(played: Move, Annotation { score, time }: Annotation) -> String {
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
fn write_whole_time_control((control, grace): (Option<TimeControl>, Duration)) -> String {
    let up = |time: Duration| Duration::from_secs(time.as_secs() + u64::from(time.subsec_nanos() > 0));
    let (main, increment) = control.unwrap_or_default().times();
    let increment = if main.is_zero() { up(increment) } else { Duration::from_secs(increment.as_secs()) };
    write_time_control((up(main), increment), up(grace))
}

fn write_time_control((main, increment): (Duration, Duration), grace: Duration) -> String {
    let clock = |time: Duration| match (time.as_secs(), time.subsec_nanos()) {
        (whole, 0) => format!("{:02}:{:02}", whole / 60, whole % 60),
        _ => seconds(time).to_string(),
    };
    let optional = |time: Duration| if time.is_zero() { String::new() } else { clock(time) };
    format!("{}/{}/{}", clock(main), optional(increment), optional(grace)).trim_end_matches('/').to_owned()
}

fn write_result(verdict: Verdict, komi: f64) -> Option<String> {
    let suffix = match verdict.ending {
        Termination::Finished => return verdict.lead().map(|lead| format!("{:+.3}", f64::from(lead) - komi)),
        Termination::Time | Termination::Timeout => 't',
        _ => 'r',
    };
    let lead = Verdict { margin: verdict.margin.or(Some(64)), ..verdict }.lead()?;
    Some(format!("{:+.3}:{suffix}", f64::from(lead) - komi))
}

/// GGF has no escapes, so what would end a value or a game is replaced.
fn defused(value: &str) -> String {
    printable(value).replace('[', "{").replace(']', "}").replace('\\', "/").replace("(;", "( ;").replace(";)", "; )")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unequal_clocks_the_type_and_komi_are_kept() {
        let tags = "TB[00:02]TW[15:00//02:00]TY[8k]KB[d3/61.00/1]KW[f5/64.00/7]KM[64.500]RE[-0.500]";
        let moves = "B[d3]W[c3]B[b3]W[d2]B[e1]W[d6]B[d7]W[e3]B[f4]";
        let text = format!("(;GM[Othello]{tags}BO[8 {}]{moves};)", Position::START.to_string().replace('X', "*"));
        let record = parse(&text).unwrap();
        assert_eq!(write(&record), text);
        assert_eq!(record.details.clock(Color::White).1, Duration::from_secs(120));
        let brief = parse(&text.replace("TB[00:02]", "TB[1.5/0.1]")).unwrap();
        assert!(write(&brief).contains("TB[00:02]") && parse(&write(&brief)).unwrap() == brief);
        // Black has every disc, and loses by the komi.
        assert_eq!((record.verdict().unwrap().lead(), record.outcome()), (Some(64), Some(std::cmp::Ordering::Less)));
    }
}
