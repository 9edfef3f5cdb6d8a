//! The lines to be learned, and the moves that count as right.

use std::collections::HashSet;

use crate::analysis::variations::BookLines;
use crate::board::{Board, Color, Game, IllegalMove, Move, Position};
use crate::book::{BookError, Library};

/// More lines than anyone can learn. A large book has millions.
const MAX_BOOK_LINES: usize = 10_000;

pub(crate) struct Repertoire {
    /// The side that the player has, or `None` for both.
    color: Option<Color>,
    lines: Vec<Game>,
    /// The canonical boards of each line.
    shapes: HashSet<Vec<Board>>,
    /// The canonical boards before and after each move of the lines.
    allowed: HashSet<(Board, Board)>,
}

impl Repertoire {
    pub(crate) fn new(color: Option<Color>) -> Self {
        Self { color, lines: Vec::new(), shapes: HashSet::new(), allowed: HashSet::new() }
    }

    pub(crate) fn lines(&self) -> &[Game] {
        &self.lines
    }

    /// Adds a line, unless a mirror image of it is there or it asks nothing of the player.
    pub(crate) fn add(&mut self, line: Game) {
        let positions = line.positions();
        let boards: Vec<Board> = positions.map(|position| position.board().canonical().0).collect();
        self.allowed.extend(boards.array_windows().map(|&[before, after]| (before, after)));
        if self.questions(&line).next().is_some() && self.shapes.insert(boards) {
            self.lines.push(line);
        }
    }

    /// Adds the book's lines from `start`, the best first: the player's best move against each sound one of the opponent.
    pub(crate) fn add_book(&mut self, book: &Library, start: Position, choice: BookLines) -> Result<(), BookError> {
        let (mut pending, mut seen) = (vec![(Game::from_position(start), choice.spread)], HashSet::new());
        let mut asked = HashSet::new();
        while self.lines.len() < MAX_BOOK_LINES
            && let Some((mut line, spread)) = pending.pop()
        {
            let position = line.position();
            // Past a transposition, the moves are those of an earlier line.
            let goes_on = line.squares().count() < choice.plies && seen.insert(position.board().canonical().0);
            let moves = if goes_on { choice.moves(book, position, spread)? } else { Vec::new() };
            if moves.is_empty() {
                while line.plies().last().is_some_and(|ply| !self.asks(ply.before)) {
                    line.undo();
                }
                let known = asked.len();
                asked.extend(self.questions(&line).map(|position| position.board().canonical().0));
                if asked.len() > known {
                    self.add(line);
                }
                continue;
            }
            for (entry, spread) in moves.into_iter().rev() {
                let mut longer = line.clone();
                pending.extend(longer.play(entry.played).ok().map(|()| (longer, spread)));
            }
        }
        Ok(())
    }

    /// The positions of a line in which the player is asked for the move.
    pub(crate) fn questions(&self, line: &Game) -> impl Iterator<Item = Position> {
        line.plies().iter().map(|ply| ply.before).filter(|&position| self.asks(position))
    }

    pub(super) fn asks(&self, position: Position) -> bool {
        self.color.is_none_or(|color| color == position.side_to_move()) && !position.board().must_pass()
    }

    /// Whether some line goes from `board` to the canonical board `reached`.
    pub(super) fn allows(&self, board: Board, reached: Board) -> bool {
        self.allowed.contains(&(board.canonical().0, reached))
    }
}

/// The canonical board after a move.
pub(super) fn outcome(position: Position, played: Move) -> Result<Board, IllegalMove> {
    Ok(position.board().play(played)?.canonical().0)
}
