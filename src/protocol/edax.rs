//! The Edax console, for people at a terminal and for scripts written around Edax.
//!
//! Scripts count lines and match words, so on a pipe the prompt, the empty lines and `Edax plays` are all kept.

mod board;
mod files;
mod manner;
mod setting;
mod solve;
mod table;

use std::time::Duration;

use anyhow::{Result, bail, ensure};

pub(super) use board::diagram;
pub(super) use files::load;
pub(crate) use manner::Manner;
pub(crate) use setting::Setting;
pub(crate) use solve::Solver;

use super::wire::Replies;
use super::{Dialect, Ending, NAME, Urgency, VERSION, words};
use crate::board::{Move, Position};
use crate::engine::session::{Event, Finding, Session, Task};
use manner::Sequel;

/// The moves of a line that fit in 80 columns.
const SHOWN_MOVES: usize = 9;
/// A person is not shown iterations that end sooner than this.
const NOTICEABLE: Duration = Duration::from_millis(100);
const GAME_OVER: &str = "\n*** Game Over ***";
const HELP: &str = "\
f5, pass              play a move
play f5d6c3           play several
go                    let the engine play one move
hint N                score the best N moves
undo, redo            take a move back, or replay it
mode N                the engine plays White (0), Black (1), both (2) or neither (3)
init, new             back to the standard start, or to the last board that was set
setboard BOARD SIDE   64 of X, O and -, then the side to move
load FILE, save FILE  read a game, or write it as .txt, .ggf, .pgn or .sgf
level N               search N moves ahead
move-time T           time for each move, in seconds or M:SS
game-time T           time for the whole game
book on|off           play and hint from the opening book
ponder on|off         think in your time
n-tasks N             search with N threads
verbose N             0 leaves the board out, 2 shows each iteration
stop, quit            end the search, or the program

`outflank --help` lists the other commands, such as play, analyse and review.";

pub(super) struct Console {
    manner: Manner,
    /// Whether the table of the search under way has its header.
    headed: bool,
}

impl Dialect for Console {
    fn greet(&mut self, session: &mut Session, out: &mut Replies) {
        if self.manner.terminal {
            out.line(format_args!("{NAME} {VERSION}. Type a move such as f5, go, hint 3, help or quit."));
        }
        self.carry_on(session, out);
    }

    fn urgency(&self, line: &str, _: bool) -> Urgency {
        match &*words::split(line).0.to_ascii_lowercase() {
            "stop" => Urgency::Ends(Ending::Flush),
            "quit" | "q" | "exit" => Urgency::EndsSoon(Ending::Flush),
            _ => Urgency::InTurn,
        }
    }

    fn command(&mut self, line: &str, session: &mut Session, out: &mut Replies) {
        self.end_prompt(out);
        if let Err(error) = self.execute(line, session, out) {
            out.line(format_args!("WARNING: Unknown command/Illegal move: \"{}\": {error}", words::excerpt(line)));
        }
        if !session.is_busy() && !out.is_closed() {
            self.carry_on(session, out);
        }
    }

    fn refuse(&mut self, reason: &str, session: &mut Session, out: &mut Replies) {
        self.end_prompt(out);
        out.line(format_args!("WARNING: {reason}"));
        self.carry_on(session, out);
    }

    fn event(&mut self, event: Event, session: &mut Session, out: &mut Replies) {
        match event {
            Event::Progress(finding) if self.shows_progress(&finding) => self.rows(&finding, 1, out),
            Event::Done { finding, stopped } => {
                self.conclude(&finding, out);
                if stopped {
                    self.manner.mode = 3;
                }
                self.carry_on(session, out);
            }
            _ => {}
        }
    }

    fn part(&mut self, out: &mut Replies) {
        out.line("");
    }
}

impl Console {
    pub(super) fn new(manner: Manner) -> Self {
        Self { manner, headed: false }
    }

    fn execute(&mut self, line: &str, session: &mut Session, out: &mut Replies) -> Result<()> {
        let (name, arguments) = words::split(line);
        // With the engine playing one side, its reply is taken back too.
        let turn = if self.manner.mode < 2 { 2 } else { 1 };
        match &*name.to_ascii_lowercase() {
            "" => {}
            comment if comment.starts_with(['#', '%']) => {}
            "help" | "?" => out.line(HELP),
            "version" | "v" => out.line(format_args!("{NAME} version {VERSION}")),
            "init" | "i" => session.new_game(Position::START),
            "new" | "n" if arguments.is_empty() => session.new_game(session.history.game().start()),
            "setboard" => session.new_game(board::parse(arguments)?),
            "load" | "open" | "o" => session.open_game(files::load(arguments)?),
            "save" | "s" => files::save(session.history.game(), arguments)?,
            "b" => self.execute(&format!("book {arguments}"), session, out)?,
            "play" => session.history.play_transcript(arguments)?,
            "undo" | "u" => _ = session.history.undo(turn) || session.history.undo(1),
            "redo" | "r" => (0..turn).for_each(|_| _ = session.history.redo()),
            "go" if session.history.game().is_over() && self.manner.verbosity == 0 => out.line(GAME_OVER),
            "go" | "hint" if session.history.game().is_over() => {}
            // Scripts take a table with no rows for a pass.
            "hint" if session.position().board().must_pass() && !self.manner.terminal => {
                if self.manner.verbosity > 0 {
                    out.line(format_args!("{}\n{rule}-\n{rule}-", table::HEADER, rule = table::RULE));
                }
            }
            "go" => session.play(),
            "hint" => session.hint(if arguments.is_empty() { 1 } else { words::positive(arguments)? }),
            "stop" => {
                self.manner.mode = 3;
                session.abandon();
            }
            "quit" | "q" | "exit" => out.close(),
            _ => match (Setting::parse_line(line), name.parse::<Move>()) {
                (Some(setting), _) => setting?.apply(session, &mut self.manner)?,
                (None, Ok(played)) => {
                    ensure!(arguments.is_empty(), "several moves need play in front");
                    session.history.play(played)?;
                    out.line(format_args!("\nYou play {}", words::upper(played)));
                }
                (None, Err(_)) => bail!("help lists the commands"),
            },
        }
        Ok(())
    }

    /// Shows the board, and then moves if that is the engine's job, or prompts.
    fn carry_on(&mut self, session: &mut Session, out: &mut Replies) {
        let over = session.history.game().is_over();
        if self.manner.verbosity > 0 {
            out.line(format_args!("\n{}", board::panel(session)));
            out.line(if over { format!("{GAME_OVER}\n") } else { String::new() });
        }
        if !over && self.manner.plays(session.position().side_to_move()) {
            out.line("");
            return session.play();
        }
        let start = session.history.game().start();
        match (over && !start.board().is_over()).then(|| self.manner.after_game()).flatten() {
            Some(Sequel::NewGame) => {
                session.new_game(start);
                self.carry_on(session, out);
            }
            Some(Sequel::Quit) => out.close(),
            None => out.text(">"),
        }
    }

    /// A terminal has echoed the newline already.
    fn end_prompt(&self, out: &mut Replies) {
        if !self.manner.terminal {
            out.line("");
        }
    }

    fn shows_progress(&self, finding: &Finding) -> bool {
        let Manner { verbosity, terminal, .. } = self.manner;
        verbosity > 1 || (verbosity == 1 && terminal && finding.report.elapsed >= NOTICEABLE)
    }

    fn rows(&mut self, finding: &Finding, lines: usize, out: &mut Replies) {
        if self.manner.verbosity > 0 && !self.headed {
            out.line(format_args!("{}\n{}-", table::HEADER, table::RULE));
            self.headed = true;
        }
        finding.report.lines().iter().take(lines).for_each(|line| out.line(table::row(finding, line, SHOWN_MOVES)));
    }

    fn conclude(&mut self, finding: &Finding, out: &mut Replies) {
        if self.headed {
            out.line(format_args!("{}-", table::RULE));
        }
        if finding.task == Task::Hint || self.manner.verbosity > 0 {
            self.rows(finding, if finding.task == Task::Hint { usize::MAX } else { 1 }, out);
        }
        if std::mem::take(&mut self.headed) {
            out.line(format_args!("{}-", table::RULE));
        }
        if finding.task == Task::Play {
            let name = if self.manner.terminal { NAME } else { "Edax" };
            out.line(format_args!("\n{name} plays {}", words::upper(finding.best_move())));
        }
    }
}
