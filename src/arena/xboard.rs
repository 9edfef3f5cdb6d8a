//! Driving an engine over XBoard, version 2.
//!
//! The engine is kept in force mode, and is let out of it for one move at a time.

use std::time::Duration;

use super::driver::{Answer, Driver, Question};
use super::link::{Fault, Link, parse_move, quoted, reads_fractions};
use super::spec::PlayLimits;
use crate::board::{Game, Move, Score, TimeControl};
use crate::records::fen;

#[derive(Default)]
pub(super) struct XBoard {
    limits: PlayLimits,
    /// The words of its `feature` lines.
    features: Vec<String>,
    pings: u64,
}

impl XBoard {
    pub(super) fn new(limits: PlayLimits) -> Self {
        Self { limits, ..Self::default() }
    }

    fn feature(&self, name: &str) -> &str {
        let value = self.features.iter().rev().find_map(|word| word.strip_prefix(name)?.strip_prefix('='));
        value.unwrap_or_default().trim_matches('"')
    }

    fn announce(&self, played: Move) -> String {
        let prefix = if self.feature("usermove") == "1" { "usermove " } else { "" };
        played.square().map_or_else(|| format!("{prefix}@@@@\n"), |square| format!("{prefix}P@{square}\n"))
    }

    fn control(&self, control: TimeControl) -> String {
        let (name, (main, increment)) = (self.feature("myname"), control.times());
        let fractions = reads_fractions(name);
        let seconds = |time: Duration| if fractions { time.as_secs_f64() } else { time.as_secs() as f64 };
        if main.is_zero() {
            return format!("st {}\n", if fractions { seconds(increment) } else { seconds(increment).max(1.0) });
        }
        // Edax divides by zero when it is given an increment. `time` gives the true figure before each move.
        let increment = if name.starts_with("Edax") { 0.0 } else { seconds(increment) };
        let whole = main.as_secs().max(1);
        format!("level 0 {}:{:02} {increment}\n", whole / 60, whole % 60)
    }
}

impl Driver for XBoard {
    fn greet(&mut self, link: &mut Link, _: bool) -> Result<(), Fault> {
        let pending = link.request("xboard\nprotover 2\n");
        link.reply(pending, |line| {
            self.features.extend(line.strip_prefix("feature ")?.split_whitespace().map(str::to_owned));
            (self.feature("done") == "1").then_some(())
        })?;
        // After `new` the colours are swapped, so even the standard start has to be set up.
        if self.feature("setboard") == "1" { Ok(()) } else { Err(Fault::NoSetboard) }
    }

    fn new_game(&mut self, link: &mut Link, opening: &Game) -> Result<(), Fault> {
        self.pings += 1;
        let mut lines = "new\nvariant reversi\nforce\neasy\npost\n".to_owned();
        lines.extend(self.limits.time.map(|control| self.control(control)));
        lines.extend(self.limits.depth.map(|depth| format!("sd {depth}\n")));
        lines += &format!("setboard {}\n", fen::write(opening.start()));
        lines.extend(opening.plies().iter().map(|ply| self.announce(ply.played)));
        if self.feature("ping") != "1" {
            link.request(&lines);
            return Ok(());
        }
        let pending = link.request(&format!("{lines}ping {}\n", self.pings));
        link.reply(pending, |line| {
            let is_pong = line.strip_prefix("pong").is_some_and(|number| number.trim().parse() == Ok(self.pings));
            is_pong.then_some(Ok(())).or_else(|| refusal(line).map(Err))
        })?
    }

    fn choose(&mut self, link: &mut Link, question: &Question) -> Result<Answer, Fault> {
        let mut lines = "force\n".to_owned();
        lines.extend(question.news(true).iter().map(|turn| self.announce(turn.ply.played)));
        let on_clock = matches!(self.limits.time, Some(TimeControl::Game { .. })) && self.feature("time") != "0";
        if let Some(own) = question.remaining.filter(|_| on_clock) {
            let [own, other] = [own, question.opponent_remaining.unwrap_or(own)].map(|time| time.as_millis() / 10);
            lines += &format!("time {own}\notim {other}\n");
        }
        let (pending, mut score) = (link.request_move(&(lines + "go\n"), question.allowed), None);
        let played = link.reply(pending, |line| match *line.split_whitespace().take(5).collect::<Vec<_>>() {
            ["move", played, ..] => Some(parse_move(played.strip_prefix("P@").unwrap_or(played))),
            ["resign"] => Some(Err(Fault::Resigned)),
            [depth, hundredths, _, _, ..] if depth.parse::<u32>().is_ok() => {
                score = hundredths.parse().ok().map(|it: i32| Score::from_f64(f64::from(it) / 100.0));
                None
            }
            _ => refusal(line).map(Err),
        })??;
        Ok(Answer { played, score, time: pending.sent.elapsed() })
    }
}

fn refusal(line: &str) -> Option<Fault> {
    line.starts_with("Illegal move").then(|| Fault::Refused { command: "a move".to_owned(), reply: quoted(line) })
}
