//! Searches, one at a time and in batches.

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use outflank::{Bitboard, Board, Limits, Move, Options, Square, Stop};
use pyo3::prelude::*;
use serde_json::json;

use crate::games::{Game, Position};
use crate::invalid;

/// How often a search lets Python look for Ctrl-C.
const POLL: Duration = Duration::from_millis(20);
const STACK_BYTES: usize = 16 << 20;
/// What stands for a pass in an array of moves, and for no move in a finished game.
const PASS: i8 = 64;
const NO_MOVE: i8 = -1;

#[pyclass(frozen)]
pub struct Engine(Mutex<outflank::Engine>);

impl Engine {
    /// Does `work` on a thread of its own, without the GIL. An exception from a signal's handler stops it.
    fn run<T: Send>(&self, py: Python, work: impl FnOnce(&mut outflank::Engine, &Stop) -> T + Send) -> PyResult<T> {
        let (stop, (alive, ended)) = (Stop::new(), mpsc::channel::<()>());
        let search = || {
            let (_alive, mut engine) = (alive, self.0.lock().unwrap_or_else(PoisonError::into_inner));
            work(&mut engine, &stop)
        };
        let stop = &stop;
        py.detach(move || {
            thread::scope(|scope| {
                let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, search)?;
                while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                    Python::attach(|py| py.check_signals()).inspect_err(|_| stop.raise())?;
                }
                Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        })
    }
}

#[pymethods]
impl Engine {
    #[new]
    fn new(threads: Option<i64>, hash: Option<i64>, weights: Option<PathBuf>) -> PyResult<Self> {
        let count = |given: Option<i64>, usual: usize, name: &str| match given {
            None => Ok(usual),
            Some(count @ 1..) => Ok(count as usize),
            Some(count) => Err(invalid(format!("{name} cannot be {count}: expected a whole number from 1 up"))),
        };
        let mut options = Options::default();
        options.threads = count(threads, options.threads, "threads")?;
        options.hash_mb = count(hash, options.hash_mb, "hash")?;
        options.weights = weights;
        outflank::Engine::new(options).map(|engine| Self(Mutex::new(engine))).map_err(invalid)
    }

    fn search(&self, py: Python, position: &Position, solves: bool, request: &str) -> PyResult<String> {
        let limits = limits(solves, request)?;
        self.run(py, |engine, stop| {
            engine.clear();
            json!(engine.search_with(position.0.board(), &limits, stop, |_| {}).json(position.0)).to_string()
        })
    }

    /// The scores as `f32`, and the best moves as `i8`.
    fn search_many(
        &self,
        py: Python,
        movers: &[u8],
        opponents: &[u8],
        solves: bool,
        request: &str,
    ) -> PyResult<(Vec<u8>, Vec<u8>)> {
        let (boards, limits, (mut scores, mut moves)) =
            (boards(movers, opponents)?, limits(solves, request)?, (vec![], vec![]));
        let outcome = self.run(py, |engine, stop| {
            engine.search_many(boards, &limits, stop, |report| {
                let code = |played: Move| played.square().map_or(PASS, |square| square.index() as i8);
                scores.extend((report.score().as_f64() as f32).to_ne_bytes());
                moves.extend(report.best_move().map_or(NO_MOVE, code).to_ne_bytes());
            })
        });
        outcome?.map(|()| (scores, moves)).map_err(invalid)
    }

    fn review(&self, py: Python, game: &Game, xot: bool, request: &str) -> PyResult<String> {
        let (mut record, limits) = (game.0.clone(), Limits::default().with_request(request).map_err(invalid)?);
        record.details.xot |= xot;
        self.run(py, |engine, stop| json!(engine.review(&record, &limits, stop)).to_string())
    }
}

fn limits(solves: bool, request: &str) -> PyResult<Limits> {
    let usual = if solves { Limits::solve() } else { Limits::time(Duration::from_secs(1)) };
    usual.with_request(request).map_err(invalid)
}

fn boards(movers: &[u8], opponents: &[u8]) -> PyResult<Vec<Board>> {
    let pairs = movers.as_chunks().0.iter().zip(opponents.as_chunks().0).enumerate();
    let board = |(index, (&mover, &opponent))| {
        let [mover, opponent] = [mover, opponent].map(u64::from_ne_bytes).map(Bitboard);
        Board::new(mover, opponent)
            .ok_or_else(|| invalid(format!("board {index} has a disc of each side on one square")))
    };
    pairs.map(board).collect()
}

#[pyfunction]
pub fn legal_moves_many(movers: &[u8], opponents: &[u8]) -> PyResult<Vec<u8>> {
    Ok(boards(movers, opponents)?.into_iter().flat_map(|board| board.legal_moves().0.to_ne_bytes()).collect())
}

#[pyfunction]
pub fn play_many(movers: &[u8], opponents: &[u8], moves: Vec<i64>) -> PyResult<(Vec<u8>, Vec<u8>)> {
    let (mut next_movers, mut next_opponents) = (Vec::new(), Vec::new());
    for (index, (board, code)) in boards(movers, opponents)?.into_iter().zip(moves).enumerate() {
        let square = usize::try_from(code).ok().and_then(Square::from_index);
        let played = square.map(Move::from).or((code == i64::from(PASS)).then_some(Move::Pass));
        let played = played.ok_or_else(|| invalid(format!("board {index}: {code} is not a square or a pass")))?;
        let after = board.play(played).map_err(|cause| invalid(format!("board {index}: {cause}")))?;
        next_movers.extend(after.mover().0.to_ne_bytes());
        next_opponents.extend(after.opponent().0.to_ne_bytes());
    }
    Ok((next_movers, next_opponents))
}
