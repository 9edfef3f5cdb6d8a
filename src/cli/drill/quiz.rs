//! The questions and answers of a drill.

use std::collections::VecDeque;
use std::io::{self, StdinLock, Write};

use crate::analysis::drill::{Attempt, History, Repertoire, Session, Verdict};
use crate::analysis::names;
use crate::board::{Bitboard, Game, Move, Square};
use crate::cli::terminal::diagram;
use crate::records::{Lines, printable};

const HELP: &str = "Type a move such as f5, or several, or hint, skip or quit.";

/// How the asking of a line ended.
enum Ending {
    Next,
    Quit,
}

enum Input {
    Square(Square),
    Hint,
    End(Ending),
}

/// Asks the `count` most pressing lines.
pub(super) fn run(repertoire: &Repertoire, history: History, count: usize) -> anyhow::Result<()> {
    let lines = history.order(repertoire).into_iter().take(count);
    let (input, out) = (Lines::new(io::stdin().lock()), anstream::stdout());
    let mut quiz = Quiz { session: Session::new(history, lines), input, out, typed: VecDeque::new() };
    writeln!(quiz.out, "Lines to practise: {} of {}. {HELP}", quiz.session.waiting(), repertoire.lines().len())?;
    while let Some(line) = quiz.session.begin() {
        writeln!(quiz.out, "\nNew line, with {} more to come.", quiz.session.waiting())?;
        if let Ending::Quit = quiz.ask_line(repertoire, line)? {
            break;
        }
        quiz.typed.clear();
    }
    Ok(writeln!(quiz.out, "\nRight: {}. Wrong: {}.", quiz.session.right, quiz.session.wrong)?)
}

struct Quiz<'a> {
    session: Session<&'a Game>,
    input: Lines<StdinLock<'static>>,
    out: anstream::Stdout,
    /// Moves that were typed ahead.
    typed: VecDeque<Square>,
}

impl<'a> Quiz<'a> {
    fn ask_line(&mut self, repertoire: &Repertoire, line: &'a Game) -> anyhow::Result<Ending> {
        let mut attempt = Attempt::new(repertoire, line);
        while let Some(expected) = attempt.expected() {
            let side = attempt.game().position().side_to_move();
            match attempt.reply() {
                Some(Move::Pass) => writeln!(self.out, "There is no move for {side}, who passes.")?,
                Some(played) => {
                    // The player may have typed the whole line, the replies too.
                    self.typed.pop_front_if(|square| played == Move::Place(*square));
                    writeln!(self.out, "The reply is {played}.")?;
                }
                None => {
                    if let Some(ending) = self.ask_move(&mut attempt, expected)? {
                        return Ok(ending);
                    }
                }
            }
        }
        let name = names::opening(attempt.game()).map(|name| format!(" ({name})")).unwrap_or_default();
        let moves: String = attempt.game().squares().map(|square| square.to_string()).collect();
        let verdict = if self.session.finish(line) { "Correct" } else { "To be repeated" };
        writeln!(self.out, "{verdict}: {moves}{name}.")?;
        Ok(Ending::Next)
    }

    /// Asks until the move is played, or returns the reason to leave the line.
    fn ask_move(&mut self, attempt: &mut Attempt, expected: Move) -> anyhow::Result<Option<Ending>> {
        let position = attempt.game().position();
        if self.typed.is_empty() {
            writeln!(self.out, "\n{}Your move as {}?", diagram(position, Bitboard(0)), position.side_to_move())?;
        }
        loop {
            let (verdict, remark) = match self.read()? {
                Input::End(ending) => return Ok(Some(ending)),
                Input::Hint => (Verdict::Wrong, format!("The move is {expected}.")),
                Input::Square(square) => match attempt.answer(square) {
                    Ok(Verdict::Right) => return Ok(self.session.mark(position, true).map(|()| None)?),
                    Ok(Verdict::Wrong) => (Verdict::Wrong, format!("Wrong: the move is {expected}, not {square}.")),
                    Ok(other) => (other, format!("{square} is good too, but this line goes on with {expected}.")),
                    Err(illegal) => (Verdict::Elsewhere, format!("You cannot play that: {illegal}.")),
                },
            };
            if verdict == Verdict::Wrong {
                self.session.mark(position, false)?;
            }
            self.typed.clear();
            writeln!(self.out, "{remark}")?;
        }
    }

    fn read(&mut self) -> io::Result<Input> {
        loop {
            if let Some(square) = self.typed.pop_front() {
                return Ok(Input::Square(square));
            }
            write!(self.out, "> ")?;
            self.out.flush()?;
            let Some(line) = self.input.next_line()? else { return Ok(Input::End(Ending::Quit)) };
            match line.map(|line| line.trim().to_lowercase()).as_deref() {
                Ok("quit" | "q" | "exit") => return Ok(Input::End(Ending::Quit)),
                Ok("skip") => return Ok(Input::End(Ending::Next)),
                Ok("hint") => return Ok(Input::Hint),
                Ok("help" | "?") => writeln!(self.out, "{HELP}")?,
                Ok(text) => match squares(text) {
                    Some(squares) => self.typed = squares,
                    None => {
                        let start: String = text.chars().take(40).collect();
                        writeln!(self.out, "\"{}\" is not a move. {HELP}", printable(&start))?;
                    }
                },
                Err(error) => writeln!(self.out, "{error}. {HELP}")?,
            }
        }
    }
}

/// Moves that are run together or set apart. Passes are dropped, since the drill plays those itself.
fn squares(mut text: &str) -> Option<VecDeque<Square>> {
    let mut squares = VecDeque::new();
    while !text.is_empty() {
        let (played, rest) = Move::parse_prefix(text)?;
        squares.extend(played.square());
        text = rest.trim_start_matches(|symbol: char| symbol.is_whitespace() || matches!(symbol, ',' | '-'));
    }
    Some(squares)
}
