//! Positions, games and the book.

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Mutex;

use outflank::{Bitboard, Board, Format, Move, OpeningBook, Record, Records};
use pyo3::prelude::*;
use serde_json::json;

use crate::invalid;

/// The discs and the side to move. It is made from a board, or from a game in any format, and never changes.
#[pyclass(module = "outflank", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Position(pub outflank::Position);

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (text = ""))]
    fn new(text: &str) -> PyResult<Self> {
        Ok(Game::new(text, None, None)?.position())
    }

    /// The position in which the side to move has the discs `mover`. Bit 0 is a1, and bit 1 is b1.
    #[staticmethod]
    #[pyo3(signature = (mover, opponent, side_to_move = "black"))]
    fn from_bitboards(mover: &Bound<PyAny>, opponent: &Bound<PyAny>, side_to_move: &str) -> PyResult<Self> {
        let bits = |number: &Bound<PyAny>| {
            number.extract().map(Bitboard).map_err(|_| invalid("a bitboard is from 0 to 2**64 - 1"))
        };
        let board =
            Board::new(bits(mover)?, bits(opponent)?).ok_or_else(|| invalid("a square has a disc of each side"))?;
        Ok(Self(outflank::Position::new(board, side_to_move.parse().map_err(invalid)?)))
    }

    #[getter]
    fn side_to_move(&self) -> String {
        self.0.side_to_move().to_string()
    }

    #[getter]
    fn mover(&self) -> u64 {
        self.0.board().mover().0
    }

    #[getter]
    fn opponent(&self) -> u64 {
        self.0.board().opponent().0
    }

    #[getter]
    fn empties(&self) -> usize {
        self.0.board().empties().len()
    }

    /// Black's discs and White's.
    #[getter]
    fn count(&self) -> (u8, u8) {
        (self.0.count().black, self.0.count().white)
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.0.board().is_over()
    }

    /// The squares that may be played, `["pass"]` if there is none, or nothing once the game is over.
    fn legal_moves(&self) -> Vec<String> {
        let board = self.0.board();
        let moves = board.legal_moves().map(Move::from).chain(board.must_pass().then_some(Move::Pass));
        let mut names: Vec<String> = moves.map(|played| played.to_string()).collect();
        names.sort();
        names
    }

    /// The position after a move, which may be `"pass"`.
    #[pyo3(signature = (played, /))]
    fn play(&self, played: &str) -> PyResult<Self> {
        self.0.play(played.trim().parse::<Move>().map_err(invalid)?).map(Self).map_err(invalid)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Position('{}')", self.0)
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.__str__(),)
    }

    fn _repr_svg_(&self) -> String {
        Format::Svg.write(&self.0.into())
    }
}

/// A game with what its file says about it. It is made from text in any format, and never changes.
#[pyclass(module = "outflank", frozen, eq)]
#[derive(PartialEq)]
pub struct Game(pub Record);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (text = "", black = None, white = None))]
    fn new(text: &str, black: Option<String>, white: Option<String>) -> PyResult<Self> {
        let mut record: Record = text.parse().map_err(invalid)?;
        let details = &mut record.details;
        (details.black, details.white) = (black.or(details.black.take()), white.or(details.white.take()));
        Ok(Self(record))
    }

    /// The moves without passes, after the start if that is not the standard one.
    #[getter]
    fn transcript(&self) -> String {
        self.0.game.to_string()
    }

    /// The moves with their passes.
    #[getter]
    fn moves(&self) -> Vec<String> {
        self.0.game.plies().iter().map(|ply| ply.played.to_string()).collect()
    }

    /// The position before each of `moves`, and the last.
    #[getter]
    fn positions(&self) -> Vec<Position> {
        self.0.game.plies().iter().map(|ply| Position(ply.before)).chain([self.position()]).collect()
    }

    /// The last position.
    #[getter]
    fn position(&self) -> Position {
        Position(self.0.game.position())
    }

    #[getter]
    fn black(&self) -> Option<&str> {
        self.0.details.black.as_deref()
    }

    #[getter]
    fn white(&self) -> Option<&str> {
        self.0.details.white.as_deref()
    }

    #[getter]
    fn event(&self) -> Option<&str> {
        self.0.details.event.as_deref()
    }

    #[getter]
    fn date(&self) -> Option<&str> {
        self.0.details.date.as_deref()
    }

    /// Black's discs and White's in the official count, if it is known.
    #[getter]
    fn result(&self) -> Option<(u8, u8)> {
        self.0.result().map(|count| (count.black, count.white))
    }

    #[getter]
    fn winner(&self) -> Option<String> {
        self.0.winner().map(|side| side.to_string())
    }

    /// The game as `transcript`, `ggf`, `pgn`, `sgf`, `obf` or `svg`.
    fn write(&self, format: &str) -> PyResult<String> {
        Ok(serde_json::from_value::<Format>(format.to_lowercase().into()).map_err(invalid)?.write(&self.0))
    }

    fn __str__(&self) -> String {
        self.transcript()
    }

    fn __repr__(&self) -> String {
        format!("Game('{}')", self.0.game)
    }

    fn __getnewargs__(&self) -> (String,) {
        (Format::Ggf.write(&self.0),)
    }

    fn _repr_svg_(&self) -> String {
        Format::Svg.write(&self.0)
    }
}

/// Yields each game, or the text of its fault with whether that is only a skip.
#[pyclass(frozen)]
pub struct Games(Mutex<Records<'static>>);

#[derive(FromPyObject)]
enum Source<'py> {
    Bytes(Bound<'py, pyo3::types::PyBytes>),
    File(PathBuf),
}

#[derive(IntoPyObject)]
#[expect(clippy::large_enum_variant, reason = "it becomes a Python object at once")]
enum Entry {
    Game(Game),
    Fault(String, bool),
}

#[pymethods]
impl Games {
    #[new]
    fn new(source: Source, format: Option<&str>) -> PyResult<Self> {
        let mut records = match source {
            Source::Bytes(bytes) => Records::new(Cursor::new(bytes.as_bytes().to_vec())),
            Source::File(path) => Records::open(path)?,
        };
        if let Some(name) = format {
            records =
                records.with_format(name).ok_or_else(|| invalid(format!("there is no format called {name:?}")))?;
        }
        Ok(Self(Mutex::new(records)))
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self) -> Option<Entry> {
        let record = self.0.lock().ok()?.next()?;
        Some(record.map_or_else(|fault| Entry::Fault(fault.to_string(), fault.is_skip()), |it| Entry::Game(Game(it))))
    }
}

#[pyclass(frozen)]
pub struct Book(OpeningBook);

#[pymethods]
impl Book {
    #[new]
    fn new(path: Option<PathBuf>) -> PyResult<Self> {
        path.map_or_else(|| Ok(OpeningBook::built_in()), OpeningBook::open).map(Self).map_err(crate::unusable)
    }

    fn positions(&self) -> u64 {
        self.0.positions()
    }

    fn moves(&self, position: &Position) -> PyResult<String> {
        Ok(json!(self.0.moves(position.0.board()).map_err(crate::unusable)?).to_string())
    }
}
