//! The pupil's side of a drill or a puzzle: moves typed one at a time or ahead, and a few words.

use std::collections::VecDeque;
use std::io::{self, StdinLock, Write};

use crate::board::{Color, Move, Square};
use crate::records::{Lines, printable};

pub(super) const HELP: &str = "Type a move such as f5, or several, or hint, skip or quit.";

/// How the asking of an exercise ended.
pub(super) enum Ending {
    Next,
    Quit,
}

pub(super) enum Input {
    Square(Square),
    Hint,
    End(Ending),
}

/// Standard input and output.
pub(super) struct Prompt {
    input: Lines<StdinLock<'static>>,
    out: anstream::Stdout,
    /// Moves that were typed ahead.
    typed: VecDeque<Square>,
}

impl Write for Prompt {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl Prompt {
    pub(super) fn new() -> Self {
        Self { input: Lines::new(io::stdin().lock()), out: anstream::stdout(), typed: VecDeque::new() }
    }

    pub(super) fn has_typed_ahead(&self) -> bool {
        !self.typed.is_empty()
    }

    /// Drops the moves that were typed ahead.
    pub(super) fn forget(&mut self) {
        self.typed.clear();
    }

    /// Tells of a move that was made for `side`.
    pub(super) fn announce(&mut self, side: Color, played: Move) -> io::Result<()> {
        // The pupil may have typed the whole line, the replies too.
        self.typed.pop_front_if(|square| played == Move::Place(*square));
        match played {
            Move::Pass => writeln!(self.out, "There is no move for {side}, who passes."),
            Move::Place(square) => writeln!(self.out, "The reply is {square}."),
        }
    }

    pub(super) fn read(&mut self) -> io::Result<Input> {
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

/// Moves that are run together or set apart. Passes are dropped, since those are played for the pupil.
fn squares(mut text: &str) -> Option<VecDeque<Square>> {
    let mut squares = VecDeque::new();
    while !text.is_empty() {
        let (played, rest) = Move::parse_prefix(text)?;
        squares.extend(played.square());
        text = rest.trim_start_matches(|symbol: char| symbol.is_whitespace() || matches!(symbol, ',' | '-'));
    }
    Some(squares)
}
