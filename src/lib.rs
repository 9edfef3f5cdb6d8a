//! Outflank is an Othello (Reversi) engine.

mod board;

mod records;

mod eval;
mod search;

mod engine;

mod analysis;

mod arena;
mod protocol;
mod train;
#[cfg(feature = "web")]
mod web;

mod cli;
mod shard;
mod sys;

pub use board::{
    Bitboard, Board, Color, Count, Discs, Game, IllegalMove, Move, ParseError, Ply, Position, Score, Square, Symmetry,
    Tier,
};
#[doc(hidden)]
pub use cli::run as run_command_line;
pub use engine::{Engine, EngineError, Options};
pub use eval::WeightsError;
#[cfg(fuzzing)]
pub use records::fuzz;
pub use search::{Bound, Clock, Goal, Limits, Line, Outcome, Report, Stop};
