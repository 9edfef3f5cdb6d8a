//! The questions and answers of a drill.

use std::io::Write;

use crate::analysis::drill::{Attempt, History, Judge, Repertoire, Session, Verdict};
use crate::analysis::names;
use crate::board::{Bitboard, Game, Move};
use crate::cli::prompt::{Ending, HELP, Input, Prompt};
use crate::cli::terminal::diagram;

/// A line, with the repertoire that it belongs to.
type Exercise<'a> = (&'a Repertoire, &'a Game);

/// Asks the `count` most pressing lines.
pub(super) fn run<'a>(
    repertoires: &'a [Repertoire],
    history: History,
    judge: Judge<'a>,
    count: usize,
) -> anyhow::Result<()> {
    let lines = repertoires.iter().flat_map(|it| it.lines().iter().map(move |line| (it, line))).collect();
    let lines = history.cards.order(lines, |&(repertoire, line): &Exercise| repertoire.questions(line));
    let total = lines.len();
    let mut quiz = Quiz { session: Session::new(history, lines.into_iter().take(count)), judge, prompt: Prompt::new() };
    writeln!(quiz.prompt, "Lines to practise: {} of {total}. {HELP}", quiz.session.waiting())?;
    while let Some(exercise) = quiz.session.begin() {
        writeln!(quiz.prompt, "\nNew line, with {} more to come.", quiz.session.waiting())?;
        if let Ending::Quit = quiz.ask_line(exercise)? {
            break;
        }
        quiz.prompt.forget();
    }
    Ok(writeln!(quiz.prompt, "\nRight: {}. Wrong: {}.", quiz.session.right, quiz.session.wrong)?)
}

struct Quiz<'a> {
    session: Session<Exercise<'a>>,
    judge: Judge<'a>,
    prompt: Prompt,
}

impl<'a> Quiz<'a> {
    fn ask_line(&mut self, (repertoire, line): Exercise<'a>) -> anyhow::Result<Ending> {
        let mut attempt = Attempt::new(repertoire, line);
        while let Some(expected) = attempt.expected() {
            let side = attempt.game().position().side_to_move();
            if let Some(played) = attempt.reply() {
                self.prompt.announce(side, played)?;
            } else if let Some(ending) = self.ask_move(&mut attempt, expected)? {
                return Ok(ending);
            }
        }
        let name = names::opening(attempt.game()).map(|name| format!(" ({name})")).unwrap_or_default();
        let moves: String = attempt.game().squares().map(|square| square.to_string()).collect();
        let verdict = if self.session.finish((repertoire, line)) { "Correct" } else { "To be repeated" };
        writeln!(self.prompt, "{verdict}: {moves}{name}.")?;
        Ok(Ending::Next)
    }

    /// Asks until the move is played, or returns the reason to leave the line.
    fn ask_move(&mut self, attempt: &mut Attempt, expected: Move) -> anyhow::Result<Option<Ending>> {
        let position = attempt.game().position();
        if !self.prompt.has_typed_ahead() {
            writeln!(self.prompt, "\n{}Your move as {}?", diagram(position, Bitboard(0)), position.side_to_move())?;
        }
        loop {
            let (missed, remark) = match self.prompt.read()? {
                Input::End(ending) => return Ok(Some(ending)),
                Input::Hint => (true, format!("The move is {expected}.")),
                Input::Square(square) => match attempt.answer(square, &mut self.judge)? {
                    Verdict::Right => return Ok(self.session.mark(position, true).map(|()| None)?),
                    Verdict::Wrong => (true, format!("Wrong: the move is {expected}, not {square}.")),
                    Verdict::AsGood => (false, format!("{square} is good too, but this line goes on with {expected}.")),
                    Verdict::Illegal(cause) => (false, format!("You cannot play that: {cause}.")),
                },
            };
            if missed {
                self.session.mark(position, false)?;
            }
            self.prompt.forget();
            writeln!(self.prompt, "{remark}")?;
        }
    }
}
