//! How to start one engine, and the limits that it plays under.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::board::TimeControl;
use crate::records::printable;
use crate::search::MAX_SECONDS;

/// A mistake in the description of an engine or a clock.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SpecError {
    #[error("{0:?} is not KEY=VALUE; put quotes round a word of cmd that has a comma")]
    NoKey(String),
    #[error("{0:?} is not a key: use name, cmd, dir, protocol, clock, time or depth")]
    UnknownKey(String),
    #[error("{0}= is given twice")]
    Repeated(String),
    #[error("{key} must be {expected}, not {value:?}")]
    Value { key: &'static str, expected: &'static str, value: String },
    #[error("cmd= is missing or empty; an engine is written as 'name=New,cmd=outflank --threads 1,protocol=nboard'")]
    NoCommand,
    #[error("cmd has a quote that is never closed")]
    OpenQuote,
    #[error("give clock= or time=, not both")]
    TwoClocks,
    #[error("GTP cannot set a depth: put the engine's own depth or level flag in cmd")]
    GtpDepth,
}

fn bad(key: &'static str, expected: &'static str, value: &str) -> SpecError {
    SpecError::Value { key, expected, value: value.to_owned() }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Protocol {
    #[default]
    NBoard,
    Gtp,
    Edax,
    XBoard,
}

/// Reads `SECONDS[+INCREMENT]`.
pub(crate) fn parse_clock(text: &str) -> Result<TimeControl, SpecError> {
    let (main, increment) = text.split_once('+').unwrap_or((text, "0"));
    match (seconds(main), seconds(increment)) {
        (Some(main), Some(increment)) if !main.is_zero() => Ok(TimeControl::Game { main, increment }),
        _ => Err(bad("clock", "SECONDS or SECONDS+INCREMENT, such as 10+0.1", text)),
    }
}

/// Reads the seconds for each move.
pub(crate) fn parse_per_move(text: &str) -> Result<TimeControl, SpecError> {
    let time = seconds(text).filter(|time| !time.is_zero());
    time.map(TimeControl::PerMove).ok_or_else(|| bad("time", "a positive number of seconds", text))
}

fn seconds(text: &str) -> Option<Duration> {
    let seconds = text.trim().parse().ok().filter(|&seconds: &f64| seconds <= MAX_SECONDS)?;
    Duration::try_from_secs_f64(seconds).ok()
}

/// What the runner tells an engine to keep to. With neither, it plays as its command says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PlayLimits {
    pub(crate) time: Option<TimeControl>,
    pub(crate) depth: Option<u32>,
}

/// One engine of a match. As text it is `KEY=VALUE` pairs with commas between them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct EngineSpec {
    pub(crate) name: String,
    /// The program and its arguments. Never empty.
    pub(super) command: Vec<String>,
    pub(super) directory: Option<PathBuf>,
    pub(super) protocol: Protocol,
    pub(super) limits: PlayLimits,
}

impl EngineSpec {
    /// Takes on the match's limits, unless the engine has any of its own.
    pub(super) fn inherit(&mut self, limits: PlayLimits) {
        if self.limits == PlayLimits::default() {
            self.limits = PlayLimits { depth: limits.depth.filter(|_| self.protocol != Protocol::Gtp), ..limits };
        }
    }

    /// The command and its directory, for messages.
    pub(super) fn command_line(&self) -> String {
        let line = shlex::try_join(self.command.iter().map(String::as_str)).unwrap_or_else(|_| self.command.join(" "));
        self.directory.iter().fold(line, |line, directory| format!("{line} (in {})", directory.display()))
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), SpecError> {
        match key {
            "name" => self.name = printable(value).into_owned(),
            "cmd" => self.command = split_words(value).ok_or(SpecError::OpenQuote)?,
            "dir" => self.directory = (!value.is_empty()).then(|| value.into()),
            "protocol" => {
                self.protocol = match &*value.to_ascii_lowercase() {
                    "nboard" => Protocol::NBoard,
                    "gtp" => Protocol::Gtp,
                    "edax" => Protocol::Edax,
                    "xboard" => Protocol::XBoard,
                    _ => return Err(bad("protocol", "nboard, gtp, edax or xboard", value)),
                }
            }
            "clock" | "time" if self.limits.time.is_some() => return Err(SpecError::TwoClocks),
            "clock" => self.limits.time = Some(parse_clock(value)?),
            "time" => self.limits.time = Some(parse_per_move(value)?),
            "depth" => {
                let depth = value.parse().ok().filter(|&depth| depth > 0);
                self.limits.depth = Some(depth.ok_or_else(|| bad("depth", "a whole number from 1", value))?);
            }
            _ => return Err(SpecError::UnknownKey(key.to_owned())),
        }
        Ok(())
    }
}

/// Splits a command as a shell would, but expands nothing. On Windows a backslash belongs to a path.
fn split_words(command: &str) -> Option<Vec<String>> {
    if cfg!(windows) { shlex::split(&command.replace('\\', "/")) } else { shlex::split(command) }
}

impl FromStr for EngineSpec {
    type Err = SpecError;

    fn from_str(mut text: &str) -> Result<Self, SpecError> {
        let (mut spec, mut seen) = (Self::default(), Vec::new());
        while !text.trim().is_empty() {
            let field = text.split(',').next().unwrap_or(text);
            let (key, _) = field.split_once('=').ok_or_else(|| SpecError::NoKey(field.to_owned()))?;
            let (key, rest) = (key.trim(), &text[key.len() + 1..]);
            // A comma inside the quotes of a command does not end it.
            let is_end = |&at: &usize| key != "cmd" || split_words(&rest[..at]).is_some();
            let end = rest.match_indices(',').map(|(at, _)| at).find(is_end).unwrap_or(rest.len());
            if seen.contains(&key) {
                return Err(SpecError::Repeated(key.to_owned()));
            }
            seen.push(key);
            spec.set(key, rest[..end].trim())?;
            text = rest.get(end + 1..).unwrap_or("");
        }
        let program = spec.command.first().ok_or(SpecError::NoCommand)?;
        if spec.name.is_empty() {
            spec.name = Path::new(program).file_name().map_or(program.clone(), |name| name.display().to_string());
        }
        if spec.protocol == Protocol::Gtp && spec.limits.depth.is_some() {
            return Err(SpecError::GtpDepth);
        }
        Ok(spec)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spec(text: &str) -> EngineSpec {
        text.parse().unwrap()
    }

    #[test]
    fn a_command_is_split_into_words_and_nothing_is_expanded() {
        let parsed = spec("name=Bob's, cmd='./my engine' --set=\"a,b\" $HOME; x, dir=../old, protocol=GTP");
        assert_eq!(parsed.command, ["./my engine", "--set=a,b", "$HOME;", "x"]);
        assert_eq!((parsed.name.as_str(), parsed.protocol), ("Bob's", Protocol::Gtp));
        assert_eq!(spec("cmd=bin/edax -q").name, "edax");
    }

    #[test]
    fn an_engines_own_limits_replace_all_of_the_matchs() {
        let shared = PlayLimits { time: parse_clock("10+0.1").ok(), depth: Some(4) };
        let limits = |text: &str| {
            let mut parsed = spec(text);
            parsed.inherit(shared);
            parsed.limits
        };
        assert_eq!(limits("cmd=a"), shared);
        assert_eq!(limits("cmd=a,depth=9"), PlayLimits { time: None, depth: Some(9) });
        assert_eq!(limits("cmd=a,protocol=gtp"), PlayLimits { depth: None, ..shared });
    }

    #[test]
    fn mistakes_are_named() {
        for (text, message) in [
            ("name=a", "cmd= is missing"),
            ("cmd=a,b", "\"b\" is not KEY=VALUE"),
            ("cmd=a,level=3", "\"level\" is not a key"),
            ("cmd=a,cmd=b", "cmd= is given twice"),
            ("cmd='a,name=b", "never closed"),
            ("cmd=a,depth=0", "depth must be"),
            ("cmd=a,clock=1+nan", "clock must be"),
            ("cmd=a,time=-1", "time must be"),
            ("cmd=a,time=1,clock=1", "not both"),
            ("cmd=a,depth=2,protocol=gtp", "GTP cannot set a depth"),
        ] {
            let error = text.parse::<EngineSpec>().unwrap_err().to_string();
            assert!(error.contains(message), "{text}: {error}");
        }
    }
}
