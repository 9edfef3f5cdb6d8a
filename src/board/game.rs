//! A game: a start, and the legal moves played since.

use super::{Color, Count, IllegalMove, Move, Position, Square};

/// One turn of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Ply {
    /// The position in which the move was made.
    pub before: Position,
    /// The move.
    pub played: Move,
}

/// A game with its history. Every move in it is legal, and a pass is a ply like any other.
///
/// As text it is a transcript without passes, such as `f5d6c3`. A game from another start has `POSITION;` in front.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Game {
    plies: Vec<Ply>,
    position: Position,
}

impl Game {
    /// A game at the standard start.
    pub fn new() -> Self {
        Self::default()
    }

    /// A game that starts at `position`.
    pub fn from_position(position: Position) -> Self {
        Self { plies: Vec::new(), position }
    }

    /// Where the game started.
    pub fn start(&self) -> Position {
        self.plies.first().map_or(self.position, |ply| ply.before)
    }

    /// The position now.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The turns so far, passes included.
    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    /// The position before each turn, and then the present one.
    pub(crate) fn positions(&self) -> impl DoubleEndedIterator<Item = Position> {
        self.plies.iter().map(|ply| ply.before).chain([self.position()])
    }

    /// The squares played so far, without the passes.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.plies.iter().filter_map(|ply| ply.played.square())
    }

    /// Plays one move for the side to move.
    ///
    /// # Errors
    /// Fails, and changes nothing, if the rules do not allow the move.
    pub fn play(&mut self, played: impl Into<Move>) -> Result<(), IllegalMove> {
        let (before, played) = (self.position, played.into());
        self.position = before.play(played)?;
        self.plies.push(Ply { before, played });
        Ok(())
    }

    /// Plays a move as records write them: a forced pass before it may be left out, and a pass after the end of the
    /// game is ignored.
    ///
    /// # Errors
    /// Fails, and changes nothing, if the move is illegal even so.
    pub fn record(&mut self, played: impl Into<Move>) -> Result<(), IllegalMove> {
        let played = played.into();
        match self.play(played) {
            Err(IllegalMove::GameOver) if played == Move::Pass => Ok(()),
            Err(_) if self.position.board().must_pass() => {
                self.position.board().swapped().play(played)?;
                self.play(Move::Pass)?;
                self.play(played)
            }
            outcome => outcome,
        }
    }

    /// Passes if the side to move must, and says whether it did.
    pub fn pass_if_forced(&mut self) -> bool {
        self.play(Move::Pass).is_ok()
    }

    /// Takes back the last ply, which may be a pass, and returns its move.
    pub fn undo(&mut self) -> Option<Move> {
        let ply = self.plies.pop()?;
        self.position = ply.before;
        Some(ply.played)
    }

    /// Takes back the last disc that `side` placed and everything since, and says whether there was one.
    pub(crate) fn take_back(&mut self, side: Color) -> bool {
        let placed = |ply: &Ply| ply.before.side_to_move() == side && ply.played != Move::Pass;
        let Some(index) = self.plies.iter().rposition(placed) else { return false };
        self.position = self.plies[index].before;
        self.plies.truncate(index);
        true
    }

    /// Whether neither side has a move.
    pub fn is_over(&self) -> bool {
        self.position.board().is_over()
    }

    /// The official result, once the game is over.
    pub fn result(&self) -> Option<Count> {
        self.position.result()
    }
}
