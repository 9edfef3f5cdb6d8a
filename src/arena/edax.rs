//! Driving an engine over the Edax console.
//!
//! The console confirms nothing, but its prompt ends up on a line of its own for each command that it has read.

use super::driver::{Answer, Driver, Question};
use super::link::{Fault, Link, parse_move, quoted};
use super::spec::PlayLimits;
use crate::board::{Game, Move, Score, TimeControl};

pub(super) struct Console {
    pub(super) limits: PlayLimits,
}

impl Driver for Console {
    fn greet(&mut self, link: &mut Link, _: bool) -> Result<(), Fault> {
        // Only with its boards does the console give the score of its move. A level must come before a time.
        let mut lines = "mode 3\nverbose 1\n".to_owned();
        lines.extend(self.limits.depth.map(|depth| format!("level {depth}\n")));
        lines.extend(self.limits.time.map(|control| match control {
            TimeControl::PerMove(time) => format!("move-time {}\n", time.as_secs_f64()),
            _ => format!("game-time {}\n", control.times().0.as_secs_f64()),
        }));
        carry_out(link, &lines)
    }

    fn new_game(&mut self, link: &mut Link, opening: &Game) -> Result<(), Fault> {
        let moves: String = opening.plies().iter().map(|ply| line(ply.played)).collect();
        carry_out(link, &format!("setboard {}\n{moves}", opening.start()))
    }

    fn choose(&mut self, link: &mut Link, question: &Question) -> Result<Answer, Fault> {
        let news: String = question.news(true).iter().map(|turn| line(turn.ply.played)).collect();
        let (pending, mut score) = (link.request_move(&(news + "go\n"), question.allowed), None);
        let played = link.reply(pending, |line| match *line.split_whitespace().take(4).collect::<Vec<_>>() {
            [_, "plays", played] => Some(parse_move(played)),
            ["WARNING:", ..] | ["***", "Game", "Over", ..] => {
                Some(Err(Fault::Refused { command: "go".to_owned(), reply: quoted(line) }))
            }
            [depth, value, time, ..] if depth == "book" || time.contains(':') => {
                score = value.trim_start_matches(['<', '>', '?']).parse().ok().map(|it: i8| it.into()).or(score);
                None
            }
            _ => None,
        })??;
        Ok(Answer { played, score: score.map(Score::from_discs), time: pending.sent.elapsed() })
    }
}

fn line(played: Move) -> String {
    played.square().map_or_else(|| "pa\n".to_owned(), |square| format!("{square}\n"))
}

/// Sends commands, and waits until each has been read.
fn carry_out(link: &mut Link, lines: &str) -> Result<(), Fault> {
    let pending = link.request(lines);
    lines.lines().try_for_each(|_| link.reply(pending, |line| line.starts_with('>').then_some(())))
}
