//! Outflank is an Othello (Reversi) engine and endgame solver, with its evaluation built in.
//!
//! The library has the rules, the engine, [`Records`] in the formats of other programs, the [`OpeningBook`] and the
//! [review](Engine::review) of a game. The protocols, matches and the rest belong to the `outflank` command; depend on
//! the crate with `default-features = false` to leave its web server out.
//!
//! # Play by the rules
//!
//! A [`Game`] is a list of legal moves, a [`Position`] is the discs and the side to move, and a [`Board`] is the discs
//! as that side sees them. Games, positions, moves and squares are read with `parse` and written with `to_string`.
//!
//! ```
//! use outflank::{Color, Game, Move};
//!
//! let mut game: Game = "f5".parse()?;
//! assert_eq!(game.position().side_to_move(), Color::White);
//! let replies: Vec<String> = game.position().board().legal_moves().map(|square| square.to_string()).collect();
//! assert_eq!(replies, ["f4", "d6", "f6"]);
//!
//! game.play("d6".parse::<Move>()?)?;
//! assert!(game.play(Move::Pass).is_err());
//! assert_eq!(game.to_string(), "f5d6");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Search and solve
//!
//! An [`Engine`] takes a board and [`Limits`], and gives a [`Report`]. A [`Score`] is in discs for the side to move,
//! with the empty squares going to the winner.
//!
//! ```
//! use outflank::{Engine, Limits, Options, Position, Score};
//!
//! let mut options = Options::default();
//! options.threads = 1;
//! let mut engine = Engine::new(options)?;
//!
//! let position: Position = "OXXXXXXXOOXXOOX-OOOXXXO-OXOXXXOOOXXXXXOOOXXXXXOOO--XXXXOO--XXX-X O".parse()?;
//! let report = engine.search(position.board(), &Limits::solve().with_multipv(2));
//! assert_eq!(report.best_move(), Some("b7".parse()?));
//! assert!(report.best().is_exact());
//! assert_eq!([report.score(), report.lines()[1].score], [Score::ZERO, Score::from_discs(-2)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Watch a search, and stop it
//!
//! A [`Stop`] may be raised from any thread. However a search ends, its best move is legal.
//!
//! ```
//! use outflank::{Board, Engine, Limits, Options, Stop};
//!
//! let (mut engine, stop) = (Engine::new(Options::default())?, Stop::new());
//! let report = engine.search_with(Board::START, &Limits::default(), &stop, |so_far| {
//!     println!("{} at depth {}", so_far.score(), so_far.best().depth);
//!     if so_far.best().depth >= 6 {
//!         stop.raise();
//!     }
//! });
//! assert!(report.best_move().is_some_and(|best| Board::START.play(best).is_ok()));
//! # Ok::<(), outflank::EngineError>(())
//! ```

// Much of the core is there for the front ends, which WebAssembly has no use for.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod board;

mod records;

mod eval;
mod search;

mod book;

mod engine;

mod analysis;

#[cfg_attr(not(feature = "web"), expect(dead_code, unused_imports, reason = "only the server seats two people"))]
mod page;

#[cfg(not(target_family = "wasm"))]
mod arena;
#[cfg(not(target_family = "wasm"))]
mod ggs;
#[cfg(not(target_family = "wasm"))]
mod protocol;
#[cfg(not(target_family = "wasm"))]
mod train;
#[cfg(feature = "web")]
mod web;

#[cfg(not(target_family = "wasm"))]
mod cli;
mod shard;
mod sys;

pub use analysis::review::{Judgement, Review};
pub use board::{
    Bitboard, Board, Color, Count, Discs, Game, IllegalMove, Move, ParseError, Ply, Position, Score, Square, Symmetry,
    Tier,
};
#[cfg(fuzzing)]
pub use book::egaroucid::fuzz as fuzz_egaroucid_book;
pub use book::{BookMove, OpeningBook};
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use cli::run as run_command_line;
#[cfg(feature = "instruments")]
#[doc(hidden)]
pub use engine::instruments;
pub use engine::{Engine, EngineError, Options};
pub use eval::WeightsError;
#[doc(hidden)]
pub use page::Page;
#[cfg(fuzzing)]
pub use records::fuzz;
pub use records::{Details, Format, ReadError, Record, Records};
pub use search::{Bound, Clock, Goal, Limits, Line, Outcome, Report, RequestError, Stop};
