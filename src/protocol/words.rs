//! The words and numbers of a command, and the spelling of moves in replies.

use std::str::FromStr;
use std::time::Duration;

use anyhow::{Result, anyhow};

use crate::board::{Color, Move};
use crate::records::printable;
use crate::search::MAX_SECONDS;

/// Characters of a client's text that an error repeats.
const QUOTED: usize = 60;

/// The first word and the rest, both trimmed.
pub(super) fn split(line: &str) -> (&str, &str) {
    let line = line.trim();
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

/// Exactly `N` words.
pub(super) fn exactly<const N: usize>(text: &str) -> Result<[&str; N]> {
    let words: Vec<&str> = text.split_whitespace().take(N + 1).collect();
    words.try_into().map_err(|_| anyhow!("expected {N} arguments"))
}

/// The start of a client's text, fit to repeat on one line.
pub(super) fn excerpt(text: &str) -> String {
    printable(&text.trim().chars().take(QUOTED).collect::<String>()).into_owned()
}

pub(super) fn whole<T: FromStr>(text: &str) -> Result<T> {
    text.parse().map_err(|_| anyhow!("\"{}\" is not a whole number in range", excerpt(text)))
}

pub(super) fn positive(text: &str) -> Result<usize> {
    whole::<std::num::NonZeroUsize>(text).map(usize::from)
}

pub(super) fn decimal(text: &str) -> Result<f64> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| anyhow!("\"{}\" is not a number", excerpt(text)))
}

/// A clock reading in seconds. A flag that has fallen reads as zero.
pub(super) fn reading(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds.clamp(0.0, MAX_SECONDS))
}

/// Seconds, `M:SS` or `H:MM:SS`.
pub(super) fn duration(text: &str) -> Result<Duration> {
    let part = |part: &str| decimal(part).ok().filter(|&number| number >= 0.0);
    let seconds = text.splitn(3, ':').try_fold(0.0, |sum, next| Some(sum * 60.0 + part(next)?));
    seconds.map(reading).ok_or_else(|| anyhow!("\"{}\" is not a time: write seconds or M:SS", excerpt(text)))
}

/// `F5` or `PA`.
pub(super) fn upper(played: Move) -> String {
    played.square().map_or("PA".to_owned(), |square| square.to_string().to_ascii_uppercase())
}

/// Each move of a line that `mover` starts, with the moves of `capitals` in upper case and the others in lower.
pub(super) fn alternating(line: &[Move], mover: Color, capitals: Color) -> Vec<String> {
    let spell = |(ply, &played): (usize, &Move)| {
        if ply.is_multiple_of(2) == (mover == capitals) { upper(played) } else { upper(played).to_ascii_lowercase() }
    };
    line.iter().enumerate().map(spell).collect()
}
