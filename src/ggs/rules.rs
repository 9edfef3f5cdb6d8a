//! The terms of a match, and which of them to play under.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use crate::board::{Color, TimeControl};
use crate::records::ggf;

/// `[s]SIZE[k][a][rN][b|w]`: synchro, komi, anti, a random start with N discs, and the challenger's colour.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct MatchType {
    synchro: bool,
    size: u32,
    pub(super) komi: bool,
    anti: bool,
    /// `Some(None)` is a random start with any number of discs.
    random: Option<Option<u32>>,
    color: Option<Color>,
}

impl MatchType {
    /// Whether this is Othello as the engine knows it.
    pub(crate) fn is_playable(&self) -> bool {
        self.size == 8 && !self.anti
    }

    /// Whether `offered` is of this type. A colour or a number of discs that is left out here may be any.
    fn covers(&self, offered: &Self) -> bool {
        let random = if self.random == Some(None) { offered.random.or(self.random) } else { self.random };
        Self { random, color: self.color.or(offered.color), ..self.clone() } == *offered
    }
}

impl FromStr for MatchType {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected a match type such as 8, 8b, 8k or s8r20";
        fn number(text: &str) -> (Option<u32>, &str) {
            let rest = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
            (text[..text.len() - rest.len()].parse().ok(), rest)
        }
        let text = text.trim().to_ascii_lowercase();
        let (size, mut rest) = number(text.strip_prefix('s').unwrap_or(&text));
        let mut parsed = Self { synchro: text.starts_with('s'), size: size.ok_or(EXPECTED)?, ..Self::default() };
        while let Some((flag, tail)) = rest.split_at_checked(1) {
            let argument;
            (argument, rest) = number(tail);
            match (flag, argument) {
                ("r", discs) => parsed.random = Some(discs),
                ("k", None) => parsed.komi = true,
                ("a", None) => parsed.anti = true,
                ("b" | "w", None) => parsed.color = flag.parse().ok(),
                _ => return Err(EXPECTED),
            }
        }
        if rest.is_empty() { Ok(parsed) } else { Err(EXPECTED) }
    }
}

impl fmt::Display for MatchType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flag = |set: bool, text: &'static str| if set { text } else { "" };
        write!(f, "{}{}{}{}", flag(self.synchro, "s"), self.size, flag(self.komi, "k"), flag(self.anti, "a"))?;
        f.write_str(flag(self.random.is_some(), "r"))?;
        self.random.flatten().iter().try_for_each(|discs| write!(f, "{discs}"))?;
        f.write_str(self.color.map_or("", |color| if color == Color::Black { "b" } else { "w" }))
    }
}

/// `MAIN/INCREMENT/EXTENSION`, each `[[H:]M:]S` and perhaps a count of moves after a comma.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ClockSetting {
    text: String,
    main: Duration,
    /// Whether a time is for a number of moves, which the engine's count of its clock does not follow.
    pub(crate) counts_moves: bool,
}

impl FromStr for ClockSetting {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let fields: Vec<&str> = text.split('/').collect();
        let well_formed = text.chars().all(|symbol| symbol.is_ascii_digit() || ":/,.N".contains(symbol))
            && fields.len() <= 3
            && fields.iter().all(|field| field.is_empty() || ggf::parse_time(field).is_some());
        let control = ggf::parse_time_control(text).0.filter(|_| well_formed);
        let main = control.map(TimeControl::times).ok_or("expected MAIN/INCREMENT/EXTENSION, such as 5:00//2:00")?.0;
        let is_count = |count: &str| count.contains(|symbol: char| !matches!(symbol, '0' | ':'));
        let counts_moves = fields.iter().any(|field| field.split_once(',').is_some_and(|(_, count)| is_count(count)));
        Ok(Self { text: text.to_owned(), main, counts_moves })
    }
}

/// A match to ask for, again and again.
#[derive(Clone, Debug)]
pub(crate) struct Challenge {
    pub(crate) kind: MatchType,
    pub(crate) clock: ClockSetting,
    /// With none, anybody may take it.
    pub(crate) opponent: Option<String>,
}

impl fmt::Display for Challenge {
    /// As the server's `ask` takes it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.clock.text)?;
        self.opponent.iter().try_for_each(|name| write!(f, " {name}"))
    }
}

/// Somebody's request for a match.
#[derive(Debug)]
pub(super) struct Request {
    pub(super) id: String,
    pub(super) challenger: String,
    /// With none, anybody may take it.
    pub(super) challenged: Option<String>,
    /// The type and the challenged player's clock, unless they could not be read.
    pub(super) terms: Option<(MatchType, ClockSetting)>,
    /// Whether it resumes a stored match.
    pub(super) stored: bool,
}

/// What the user wants played.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    /// The types that are taken from anybody.
    pub(crate) accept: Vec<MatchType>,
    /// The players from whom any type is taken.
    pub(crate) accept_from: Vec<String>,
    /// The main times that are taken.
    pub(crate) clocks: RangeInclusive<Duration>,
    pub(crate) challenge: Option<Challenge>,
    /// Whether to ask for rated matches, which needs a registered login.
    pub(crate) rated: bool,
    /// The most matches at once.
    pub(crate) concurrency: usize,
    /// Matches to finish before leaving.
    pub(crate) matches: Option<u64>,
    /// Time left unused on each clock, beyond the lag that is measured.
    pub(crate) margin: Duration,
}

impl Rules {
    /// Why a request is not to be accepted, if it is not. A stored match was agreed to when it began.
    pub(super) fn objection(&self, request: &Request) -> Option<&'static str> {
        let Some((kind, clock)) = &request.terms else { return Some("its terms could not be read") };
        let wanted = self.accept_from.contains(&request.challenger) || self.accept.iter().any(|it| it.covers(kind));
        if !kind.is_playable() {
            Some("only Othello on 8 by 8 squares, won by the most discs, is played")
        } else if request.stored {
            None
        } else if !wanted {
            Some("its type is not accepted")
        } else if clock.counts_moves {
            Some("its clock counts moves")
        } else {
            (!self.clocks.contains(&clock.main)).then_some("its clock is too short or too long")
        }
    }
}
