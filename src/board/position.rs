//! A board with its colours.

use super::{Bitboard, Board, Color, Discs, IllegalMove, Move, Square, Symmetry};

/// The discs and the side to move.
///
/// As text it is 64 of `X` (Black), `O` (White) and `-`, from a1 to h8 by rows, a space and the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    side: Color,
}

/// A number of discs for each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub struct Count {
    /// Black's discs.
    pub black: u8,
    /// White's discs.
    pub white: u8,
}

impl Count {
    /// Black's discs less White's.
    pub fn difference(self) -> Discs {
        Discs::from(self.black) - Discs::from(self.white)
    }

    /// The side with more discs, if there is one.
    pub fn winner(self) -> Option<Color> {
        (self.black != self.white).then_some(if self.black > self.white { Color::Black } else { Color::White })
    }
}

impl Position {
    /// The standard start.
    pub const START: Self = Self::new(Board::START, Color::Black);

    /// The position in which `side` is the mover of `board`.
    pub const fn new(board: Board, side: Color) -> Self {
        Self { board, side }
    }

    /// The position with these discs, or `None` if a square is in both sets.
    pub fn from_discs(black: Bitboard, white: Bitboard, side: Color) -> Option<Self> {
        Board::new(black, white).map(|board| Self::new(Self::new(board, Color::Black).seen_by(side), side))
    }

    /// The discs as the side to move sees them.
    pub const fn board(self) -> Board {
        self.board
    }

    /// The side to move.
    pub const fn side_to_move(self) -> Color {
        self.side
    }

    /// The discs as `color` sees them, whoever is to move.
    pub(crate) fn seen_by(self, color: Color) -> Board {
        if color == self.side { self.board } else { self.board.swapped() }
    }

    /// The discs of one side.
    pub fn discs(self, color: Color) -> Bitboard {
        self.seen_by(color).mover()
    }

    /// The colour of the disc on a square.
    pub fn disc(self, square: Square) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| self.discs(color).contains(square))
    }

    /// The position after a move.
    ///
    /// # Errors
    /// Fails if the rules do not allow the move. A pass is legal only when it is forced.
    pub fn play(self, played: impl Into<Move>) -> Result<Self, IllegalMove> {
        Ok(Self::new(self.board.play(played)?, self.side.other()))
    }

    /// The position after the pass that must be made, if one must.
    pub(crate) fn past_any_pass(self) -> Self {
        self.play(Move::Pass).unwrap_or(self)
    }

    pub(crate) fn transformed(self, symmetry: Symmetry) -> Self {
        Self::new(self.board.transformed(symmetry), self.side)
    }

    /// The discs on the board.
    pub fn count(self) -> Count {
        Count { black: self.discs(Color::Black).len() as u8, white: self.discs(Color::White).len() as u8 }
    }

    /// The official result, once the game is over: empty squares go to the winner and are split in a draw.
    pub fn result(self) -> Option<Count> {
        let lead = self.seen_by(Color::Black).final_score();
        self.board.is_over().then_some(Count { black: (32 + lead / 2) as u8, white: (32 - lead / 2) as u8 })
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::START
    }
}
