//! Driving an engine over the NBoard protocol.
//!
//! The protocol has no clock command. An engine works its clock out from the game's time control and the time of each
//! move, so those times are written to make its sum come out as the referee's.

use std::time::Duration;

use super::driver::{Answer, Driver, Question};
use super::link::{Fault, Link, parse_move, quoted, reads_fractions};
use super::spec::PlayLimits;
use crate::board::{Game, GameClock, Move, Score, TimeControl};
use crate::records::{Annotation, Record, ggf};

pub(super) struct NBoard {
    limits: PlayLimits,
    fractions: bool,
    pings: u64,
}

impl NBoard {
    pub(super) fn new(limits: PlayLimits) -> Self {
        Self { limits, fractions: false, pings: 0 }
    }

    /// Sends `lines` and waits until the engine has dealt with them.
    fn synchronise(&mut self, link: &mut Link, lines: &str) -> Result<(), Fault> {
        self.pings += 1;
        let pending = link.request(&format!("{lines}ping {}\n", self.pings));
        link.reply(pending, |line| {
            self.fractions |= line.strip_prefix("set myname ").is_some_and(reads_fractions);
            (line.strip_prefix("pong")?.trim().parse() == Ok(self.pings)).then_some(())
        })
    }

    /// The main time and increment as the engine can read them. NTest aborts on a fraction.
    fn stated(&self, control: TimeControl) -> (Duration, Duration) {
        let (main, increment) = (GameClock::new(control).remaining, control.times().1);
        let whole = Duration::from_secs(main.as_secs() + u64::from(main.subsec_nanos() > 0));
        match control {
            _ if self.fractions => (main, increment),
            TimeControl::PerMove(_) => (whole, whole),
            _ => (whole, Duration::from_secs(increment.as_secs())),
        }
    }

    fn set_game(&self, opening: &Game) -> String {
        let mut record = Record::from(opening.clone());
        if let Some(control) = self.limits.time {
            let (main, increment) = self.stated(control);
            // Each dealt move gives its increment back, and each side's first also what rounding added to the clock.
            let excess = main - GameClock::new(control).remaining;
            let time = |ply: usize| increment + if ply < 2 { excess } else { Duration::ZERO };
            record.annotations =
                (0..opening.plies().len()).map(|ply| Annotation { score: None, time: Some(time(ply)) }).collect();
            record.details.time_control = Some(TimeControl::Game { main, increment });
        }
        format!("set game {}\n", ggf::write_exactly(&record))
    }

    fn announce(&self, played: Move, time: Option<Duration>) -> String {
        let name = played.square().map_or_else(|| "PA".to_owned(), |square| square.to_string().to_ascii_uppercase());
        let charged = self.limits.time.and_then(|control| match control {
            // A time for each move is a clock from which each move takes what it adds.
            TimeControl::PerMove(_) => Some(self.stated(control).1),
            _ => time,
        });
        charged.map_or_else(|| format!("move {name}\n"), |time| format!("move {name}//{:.4}\n", time.as_secs_f64()))
    }
}

impl Driver for NBoard {
    fn greet(&mut self, link: &mut Link, _: bool) -> Result<(), Fault> {
        let depth = self.limits.depth.map_or_else(String::new, |depth| format!("set depth {depth}\n"));
        let lines = format!("nboard 2\n{depth}");
        self.synchronise(link, &lines)
    }

    fn new_game(&mut self, link: &mut Link, opening: &Game) -> Result<(), Fault> {
        self.synchronise(link, &self.set_game(opening))
    }

    fn choose(&mut self, link: &mut Link, question: &Question) -> Result<Answer, Fault> {
        let news = question.news(false).iter().map(|turn| self.announce(turn.ply.played, turn.notes.time));
        // Nothing may follow `go`: any input cuts NTest's search short.
        let pending = link.request_move(&(news.collect::<String>() + "go\n"), question.allowed);
        let reply = link.reply(pending, |line| match line.strip_prefix("===") {
            Some(rest) => (!rest.contains("==")).then(|| Ok(rest.trim().to_owned())),
            // This is all that NTest will ever say without a depth.
            None => line.starts_with("warning Must pick a depth").then(|| Err(quoted(line))),
        })?;
        let reply = reply.map_err(|reply| Fault::Refused { command: "go".to_owned(), reply })?;
        let time = pending.sent.elapsed();
        // Edax puts spaces where the protocol has slashes.
        let separator = if reply.contains('/') { '/' } else { ' ' };
        let mut fields = reply.split(separator).map(str::trim);
        let played = parse_move(fields.next().unwrap_or(""))?;
        let score = fields.next().and_then(|score| score.parse().ok()).filter(|score: &f64| score.is_finite());
        Ok(Answer { played, score: score.map(Score::from_f64), time })
    }
}
