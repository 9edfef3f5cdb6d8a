//! Driving an engine over GTP.

use std::time::Duration;

use super::driver::{Answer, Driver, Question};
use super::link::{Fault, Link, Pending, parse_move, quoted, reads_fractions};
use crate::board::{Game, Move, Ply, Position, TimeControl};

/// The extensions with which engines set up a position, each with its words for Black and White to move. GTP's own
/// `loadsgf` is of no use: Edax accepts it and then plays on the wrong board.
const SETUPS: [(&str, [char; 2]); 2] = [("setboard", ['B', 'W']), ("grhino-setup_board", ['X', 'O'])];

/// The text of a success or of a refusal.
type Reply = Result<String, String>;

#[derive(Default)]
pub(super) struct Gtp {
    control: Option<TimeControl>,
    fractions: bool,
    /// One of [`SETUPS`], when some opening is a position.
    setup: Option<(&'static str, [char; 2])>,
}

impl Gtp {
    pub(super) fn new(control: Option<TimeControl>) -> Self {
        Self { control, ..Self::default() }
    }

    /// A time as the engine can read it, never more than it has.
    fn seconds(&self, time: Duration) -> String {
        if self.fractions { format!("{:.3}", time.as_secs_f64()) } else { time.as_secs().to_string() }
    }

    /// Tells the engine the time control. An engine that keeps no clock may refuse.
    fn send_control(&self, link: &mut Link, control: TimeControl) -> Result<(), Fault> {
        // Zero would mean no limit. `time_left` gives the true figure.
        let positive =
            |time: Duration| self.seconds(if self.fractions { time } else { time.max(Duration::from_secs(1)) });
        let settings = match control.times() {
            (Duration::ZERO, per_move) => format!("0 {} 1", positive(per_move)),
            (main, increment) => format!("{} {} 0", positive(main), self.seconds(increment)),
        };
        ask(link, &format!("time_settings {settings}")).map(drop)
    }
}

impl Driver for Gtp {
    fn greet(&mut self, link: &mut Link, needs_positions: bool) -> Result<(), Fault> {
        // Small engines leave these out, so any reply will do.
        ask(link, "protocol_version").map(drop)?;
        self.fractions = ask(link, "name")?.is_ok_and(|name| reads_fractions(&name));
        ask(link, "boardsize 8").map(drop)?;
        demand(link, "clear_board")?;
        if !needs_positions {
            return Ok(());
        }
        for setup @ (command, _) in SETUPS {
            if ask(link, &format!("known_command {command}"))?.is_ok_and(|known| known == "true") {
                self.setup = Some(setup);
                return Ok(());
            }
        }
        Err(Fault::NoSetup)
    }

    fn new_game(&mut self, link: &mut Link, opening: &Game) -> Result<(), Fault> {
        demand(link, "clear_board")?;
        let start = opening.start();
        if let Some((command, sides)) = self.setup.filter(|_| start != Position::START) {
            demand(link, &format!("{command} {} {}", &start.to_string()[..64], sides[start.side_to_move() as usize]))?;
        }
        if let Some(control) = self.control {
            self.send_control(link, control)?;
        }
        opening.plies().iter().try_for_each(|&ply| play(link, ply))
    }

    fn choose(&mut self, link: &mut Link, question: &Question) -> Result<Answer, Fault> {
        question.news(true).iter().try_for_each(|turn| play(link, turn.ply))?;
        if let Some(remaining) = question.remaining {
            let stones = u8::from(matches!(self.control, Some(TimeControl::PerMove(_))));
            ask(link, &format!("time_left {} {} {stones}", question.side, self.seconds(remaining))).map(drop)?;
        }
        let command = format!("genmove {}", question.side);
        let pending = link.request_move(&format!("{command}\n"), question.allowed);
        let text = accepted(&command, read_reply(link, pending)?)?;
        match text.split_whitespace().next().unwrap_or("") {
            word if word.eq_ignore_ascii_case("resign") => Err(Fault::Resigned),
            word => Ok(Answer { played: parse_move(word)?, score: None, time: pending.sent.elapsed() }),
        }
    }
}

fn play(link: &mut Link, Ply { before, played, .. }: Ply) -> Result<(), Fault> {
    let command = format!("play {} {played}", before.side_to_move());
    // Some engines wait to be told of a pass. Others have already made it, and refuse.
    if played == Move::Pass { ask(link, &command).map(drop) } else { demand(link, &command) }
}

/// Sends a command that the engine may refuse.
fn ask(link: &mut Link, command: &str) -> Result<Reply, Fault> {
    let pending = link.request(&format!("{command}\n"));
    read_reply(link, pending)
}

/// Sends a command without which the game cannot go on.
fn demand(link: &mut Link, command: &str) -> Result<(), Fault> {
    accepted(command, ask(link, command)?).map(drop)
}

fn accepted(command: &str, reply: Reply) -> Result<String, Fault> {
    reply.map_err(|reply| Fault::Refused { command: command.to_owned(), reply: quoted(&reply) })
}

/// Reads the first line of the next reply. Its other lines, like a banner or a board, are skipped on the way to the
/// reply after it.
fn read_reply(link: &mut Link, pending: Pending) -> Result<Reply, Fault> {
    link.reply(pending, |line| {
        let (mark, text) = line.split_at_checked(1)?;
        match mark {
            _ if text.starts_with(mark) => None,
            "=" => Some(Ok(text.trim().to_owned())),
            "?" => Some(Err(text.trim().to_owned())),
            _ => None,
        }
    })
}
