//! GTP 2, with the extensions of Quarry and of match runners. Every command has one reply, and none interrupts.

use std::fmt::Display;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::wire::Replies;
use super::{Dialect, NAME, Urgency, VERSION, edax, words};
use crate::board::{Color, Game, Move, Position, TimeControl};
use crate::engine::session::{Event, Session};
use crate::records::printable;

const COMMANDS: [&str; 21] = [
    "protocol_version",
    "name",
    "version",
    "known_command",
    "list_commands",
    "quit",
    "list_games",
    "set_game",
    "boardsize",
    "clear_board",
    "komi",
    "setboard",
    "loadsgf",
    "play",
    "genmove",
    "reg_genmove",
    "undo",
    "time_settings",
    "time_left",
    "showboard",
    "final_score",
];

pub(super) fn knows(command: &str) -> bool {
    COMMANDS.contains(&command)
}

pub(super) fn is_id(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

#[derive(Default)]
pub(super) struct Gtp {
    /// The id of the command being answered, which may be empty.
    id: String,
    /// A time control that the specification reads as no limit. A `time_left` proves that it runs.
    unproven: Option<TimeControl>,
}

impl Dialect for Gtp {
    fn urgency(&self, _: &str, _: bool) -> Urgency {
        Urgency::InTurn
    }

    fn command(&mut self, line: &str, session: &mut Session, out: &mut Replies) {
        let kept = line.chars().take_while(|&symbol| symbol != '#').filter(|&it| it == '\t' || !it.is_control());
        let line: String = kept.collect();
        if line.trim().is_empty() {
            return;
        }
        let (first, rest) = words::split(&line);
        let (id, line) = if is_id(first) { (first, rest) } else { ("", &*line) };
        self.id = id.to_owned();
        let (name, arguments) = words::split(line);
        match self.execute(&name.to_ascii_lowercase(), arguments, session, out) {
            Ok(_) if session.is_busy() => {}
            Ok(text) => self.reply('=', text, out),
            Err(error) => self.reply('?', error, out),
        }
    }

    fn refuse(&mut self, reason: &str, _: &mut Session, out: &mut Replies) {
        self.id.clear();
        self.reply('?', reason, out);
    }

    fn event(&mut self, event: Event, _: &mut Session, out: &mut Replies) {
        if let Event::Done { finding, .. } = event {
            self.reply('=', finding.best_move(), out);
        }
    }
}

impl Gtp {
    fn reply(&self, sign: char, text: impl Display, out: &mut Replies) {
        out.line(format_args!("{sign}{} {text}\n", self.id));
    }

    /// Returns the text of the reply, unless a search has been started to give it.
    fn execute(&mut self, name: &str, arguments: &str, session: &mut Session, out: &mut Replies) -> Result<String> {
        match name {
            "protocol_version" => return Ok("2".to_owned()),
            "name" => return Ok(NAME.to_owned()),
            "version" => return Ok(VERSION.to_owned()),
            "known_command" => return Ok(knows(arguments).to_string()),
            "list_commands" => return Ok(COMMANDS.join("\n")),
            "list_games" => return Ok("Othello".to_owned()),
            "showboard" => return Ok(format!("\n{}", edax::diagram(session.position()))),
            "final_score" => return Ok(final_score(session.position())),
            "quit" => out.close(),
            "set_game" => {
                ensure!(matches!(&*arguments.to_ascii_lowercase(), "othello" | "reversi"), "unsupported game")
            }
            "boardsize" => {
                ensure!(syntax(words::whole::<i64>(arguments))? == 8, "unacceptable size");
                session.new_game(Position::START);
            }
            "clear_board" => session.new_game(Position::START),
            "komi" => _ = syntax(words::decimal(arguments))?,
            "setboard" => session.new_game(syntax(arguments.parse::<Position>())?),
            "loadsgf" => {
                let game =
                    load(arguments).map_err(|cause| anyhow!("cannot load file: {}", printable(&cause.to_string())))?;
                session.open_game(game);
            }
            "play" => {
                let [color, played] = syntax(words::exactly(arguments))?;
                let (color, played) =
                    (syntax(color.parse::<Color>())?, played.parse::<Move>().context("illegal move")?);
                session.history.play_as(color, played).context("illegal move")?;
            }
            "genmove" => session.play_for(syntax(arguments.parse::<Color>())?)?,
            "reg_genmove" => session.choose_for(syntax(arguments.parse::<Color>())?)?,
            "undo" => ensure!(session.history.undo(1), "cannot undo"),
            "time_settings" => syntax(self.time_settings(arguments, session))?,
            "time_left" => syntax(self.time_left(arguments, session))?,
            _ => bail!("unknown command"),
        }
        Ok(String::new())
    }

    fn time_settings(&mut self, arguments: &str, session: &mut Session) -> Result<()> {
        let [main, period, moves] = words::exactly(arguments)?;
        let (main, period, moves) = (words::duration(main)?, words::duration(period)?, words::whole(moves)?);
        let (control, unproven) = match (main.is_zero(), period.is_zero(), moves) {
            (true, true, _) => (TimeControl::Untimed, None),
            (false, true, _) => (TimeControl::Game { main, increment: period }, None),
            (true, false, 0) => (TimeControl::Untimed, Some(TimeControl::PerMove(period))),
            (false, false, 0) => (TimeControl::Untimed, Some(TimeControl::Game { main, increment: period })),
            (true, false, 1) => (TimeControl::PerMove(period), None),
            (_, false, _) => (TimeControl::Overtime { main, period, moves }, None),
        };
        session.clocks.set_control(control);
        self.unproven = unproven;
        Ok(())
    }

    fn time_left(&mut self, arguments: &str, session: &mut Session) -> Result<()> {
        let [color, seconds, moves] = words::exactly(arguments)?;
        let (color, left, moves) = (color.parse()?, words::reading(words::decimal(seconds)?), words::whole(moves)?);
        if let Some(control) = self.unproven.take() {
            session.clocks.set_control(control);
        }
        session.clocks.set_rounded(color, left, (moves > 0).then_some(moves));
        Ok(())
    }
}

fn syntax<T>(parsed: Result<T, impl Display>) -> Result<T> {
    parsed.map_err(|cause| anyhow!("syntax error: {cause}"))
}

/// The official result, or the count so far.
fn final_score(position: Position) -> String {
    match position.result().unwrap_or(position.count()).difference() {
        0 => "0".to_owned(),
        lead @ 1.. => format!("B+{lead}"),
        lead => format!("W+{}", -lead),
    }
}

/// The first game of `FILE [N]`, up to but not including its Nth disc.
fn load(arguments: &str) -> Result<Game> {
    let numbered =
        arguments.rsplit_once(char::is_whitespace).and_then(|(path, n)| Some((path.trim(), n.parse().ok()?)));
    let (path, before) = numbered.unwrap_or((arguments, usize::MAX));
    let mut game = edax::load(path)?;
    while game.squares().count() >= before.max(1) {
        game.undo();
    }
    Ok(game)
}
