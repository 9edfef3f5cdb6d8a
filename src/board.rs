//! The rules of Othello.
//!
//! A [`Board`] is two bitboards, the mover's discs and the opponent's, and knows no colours. It is copied rather than
//! undone. A [`Position`] adds whose turn it is, and a [`Game`] adds the history.

mod bitboard;
mod clock;
mod discs;
mod game;
pub(crate) mod isa;
mod notation;
mod perft;
mod position;
#[cfg(test)]
pub(crate) mod reference;
mod rules;
mod score;
mod square;
pub(crate) mod stability;
mod termination;
mod tree;

pub use bitboard::{Bitboard, Symmetry};
pub(crate) use bitboard::{edges, exchange};
pub(crate) use clock::{GameClock, TimeControl};
pub use discs::Board;
pub use game::{Game, Ply};
pub use isa::Tier;
pub use notation::ParseError;
pub(crate) use perft::perft;
pub use position::{Count, Position};
pub use rules::IllegalMove;
pub use score::{Discs, Score};
pub(crate) use square::ByColor;
pub use square::{Color, Move, Square};
pub(crate) use termination::Termination;
pub(crate) use tree::{Node, Tree, TreeError};
