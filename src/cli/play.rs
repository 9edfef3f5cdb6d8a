//! `outflank play`: a game against the engine in the terminal.

use std::cmp::Ordering;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use super::options::{EngineArgs, LimitArgs};
use super::terminal::diagram;
use crate::board::{Color, Count, Game, Move};
use crate::engine::Engine;
use crate::records::Lines;
use crate::search::{Limits, Stop};

const HELP: &str = "Type a square such as d3, or hint, undo, new, help or quit.";
const RULES: &str = "Place a disc so that it traps a straight line of the other colour between itself and another of \
                     yours:\nthose discs flip. The dots show where you can. Whoever has more discs at the end wins.";

/// Play a game in the terminal
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  outflank play --skill 3\n  outflank play --color white --skill 1")]
pub(super) struct Args {
    /// Your colour: black, which moves first, or white
    #[arg(long, visible_alias = "colour", value_name = "SIDE", default_value = "black")]
    color: Color,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let limits = Some(args.limits.limits()).filter(Limits::is_bounded).unwrap_or(Limits::time(Duration::from_secs(1)));
    let engine = Engine::new(args.engine.options())?;
    let mut table = Table { game: Game::new(), player: args.color, engine, limits, out: anstream::stdout() };
    writeln!(table.out, "You are {} against level {}. {HELP}", named(args.color), args.engine.skill)?;
    table.advance()?;
    let mut lines = Lines::new(io::stdin().lock());
    loop {
        write!(table.out, "> ")?;
        table.out.flush()?;
        let Some(line) = lines.next_line()? else { break };
        match line.map(|line| line.trim().to_lowercase()).as_deref() {
            Ok("quit" | "q" | "exit") => break,
            Ok(command) => table.obey(command)?,
            Err(error) => writeln!(table.out, "{error}. {HELP}")?,
        }
    }
    if !table.game.plies().is_empty() {
        writeln!(table.out, "\nTo go over the game: outflank review {}", table.game)?;
    }
    Ok(ExitCode::SUCCESS)
}

struct Table<W> {
    game: Game,
    player: Color,
    engine: Engine,
    limits: Limits,
    out: W,
}

impl<W: Write> Table<W> {
    fn obey(&mut self, command: &str) -> io::Result<()> {
        match command {
            "" => Ok(()),
            "help" | "?" => writeln!(self.out, "{RULES}\n{HELP}"),
            "hint" => self.hint(),
            "undo" => self.undo(),
            "new" => {
                self.game = Game::new();
                self.advance()
            }
            _ => match command.parse::<Move>().map(|played| self.game.play(played)) {
                Ok(Ok(())) => self.advance(),
                Ok(Err(illegal)) => writeln!(self.out, "You cannot play that: {illegal}."),
                Err(unknown) => writeln!(self.out, "{unknown}. {HELP}"),
            },
        }
    }

    fn hint(&mut self) -> io::Result<()> {
        let report = self.engine.search(self.game.position().board(), &self.limits);
        match report.best_move() {
            Some(best) => writeln!(self.out, "Try {best} ({:.0}).", report.score()),
            None => writeln!(self.out, "The game is over."),
        }
    }

    fn undo(&mut self) -> io::Result<()> {
        if !self.game.take_back(self.player) {
            return writeln!(self.out, "You have no move to take back.");
        }
        self.show()
    }

    /// Plays the engine's moves and any forced passes, until it is the player's turn or the game is over.
    fn advance(&mut self) -> io::Result<()> {
        while !self.game.is_over() {
            let position = self.game.position();
            let side = position.side_to_move();
            if self.game.pass_if_forced() {
                writeln!(self.out, "{} has no legal move, so by the rules that turn is skipped.", named(side))?;
            } else if side == self.player {
                break;
            } else {
                let report = self.engine.choose(position.board(), &self.limits, &Stop::new(), |_| {});
                let played = report.best_move().unwrap_or(Move::Pass);
                self.game.play(played).map_err(io::Error::other)?;
                writeln!(self.out, "{} plays {played}.", named(side))?;
            }
        }
        self.show()
    }

    fn show(&mut self) -> io::Result<()> {
        let position = self.game.position();
        let legal = position.board().legal_moves();
        let Count { black, white } = position.result().unwrap_or(position.count());
        write!(self.out, "\n{}\nBlack {black}, White {white}. ", diagram(position, legal))?;
        if !self.game.is_over() {
            let squares: Vec<String> = legal.map(|square| square.to_string()).collect();
            return writeln!(self.out, "Your move: {}", squares.join(" "));
        }
        let lead = if self.player == Color::Black { black.cmp(&white) } else { white.cmp(&black) };
        let verdict = match lead {
            Ordering::Greater => "You win!",
            Ordering::Equal => "It is a draw.",
            Ordering::Less => "The computer wins.",
        };
        writeln!(self.out, "{verdict} Type new, undo or quit.")
    }
}

fn named(color: Color) -> &'static str {
    if color == Color::Black { "Black" } else { "White" }
}
