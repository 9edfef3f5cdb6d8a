//! A judge set: self-play positions with a score for every move, from a solve or a deep search.
//!
//! The file is JSON, one object a line: `{"version":1}`, and then a [`Case`] for each position.

use std::collections::BTreeMap;
use std::io;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::board::{Board, Color, Move, Position};
use crate::eval::Weights;
use crate::search::{Limits, Stop};
use crate::sys::stored::check_version;
use crate::train::dataset::Dataset;
use crate::train::{TrainError, in_file, save, searcher};

const VERSION: u32 = 1;
/// A position that self-play scored beyond this many discs is left out, since any move wins or loses it.
const MOST_DISCS: f64 = 20.0;
/// Positions for each thread between saves.
const BATCH: usize = 16;

#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Case {
    /// Self-play knows no colours, so the side to move is shown as Black.
    pub(super) position: Position,
    /// Plies searched. The scores are exact if these reach the end of the game.
    depth: u32,
    /// Every legal move, with its score in discs.
    pub(super) moves: BTreeMap<Move, f64>,
}

pub(crate) struct Settings {
    pub(crate) positions: usize,
    pub(crate) empties: RangeInclusive<usize>,
    /// `None` solves each move.
    pub(crate) depth: Option<u32>,
}

pub(super) fn read(path: &Path) -> Result<Vec<Case>, TrainError> {
    std::fs::read_to_string(path).and_then(|text| parse(&text)).map_err(in_file(path))
}

fn parse(text: &str) -> io::Result<Vec<Case>> {
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let header: Option<Header> = lines.next().and_then(|(_, line)| serde_json::from_str(line).ok());
    check_version(header.ok_or(io::Error::other("this is not an Outflank judge set"))?.version.into(), VERSION)?;
    let case = |(number, line): (usize, &str)| {
        let case: Case = serde_json::from_str(line).map_err(|cause| format!("line {number}: {cause}"))?;
        let legal = case.position.board().legal_moves().map(Move::Place);
        match !case.moves.is_empty() && legal.eq(case.moves.keys().copied()) {
            true => Ok(case),
            false => Err(format!("line {number}: the moves listed are not the position's legal moves")),
        }
    };
    lines.map(|line| case(line).map_err(io::Error::other)).collect()
}

/// Adds to the set at `path` until it is large enough. `progress` gets the number of positions saved and wanted.
pub(crate) fn make(
    dataset: &Dataset,
    weights: &Arc<Weights>,
    settings: &Settings,
    path: &Path,
    progress: impl Fn(u64, u64),
) -> Result<(), TrainError> {
    let mut cases = if path.exists() { read(path)? } else { Vec::new() };
    let mut boards = choose(dataset, &settings.empties);
    boards.retain(|&board| cases.iter().all(|case| case.position.board() != board));
    let wanted = boards.get(..settings.positions.saturating_sub(cases.len()));
    let limits = settings.depth.map_or_else(Limits::solve, Limits::depth).with_multipv(usize::MAX);
    let score = |&board: &Board| {
        let report = searcher(weights)?.search(board, &limits, &Stop::new(), &mut |_| {});
        let moves = report.lines().iter().map(|line| (line.pv[0], (100.0 * line.score.as_f64()).round() / 100.0));
        Ok(Case { position: Position::new(board, Color::Black), depth: report.best().depth, moves: moves.collect() })
    };
    let wanted = wanted.ok_or(TrainError::TooFewGames("each position needs a held-out game of its own"))?;
    for batch in wanted.chunks(BATCH * rayon::current_num_threads()) {
        progress(cases.len() as u64, settings.positions as u64);
        cases.extend(batch.par_iter().map(score).collect::<Result<Vec<Case>, TrainError>>()?);
        let lines = [serde_json::json!(Header { version: VERSION })]
            .into_iter()
            .chain(cases.iter().map(|it| serde_json::json!(it)));
        save(path, lines.map(|line| format!("{line}\n")).collect::<String>().as_bytes())?;
    }
    Ok(())
}

/// At most one position of each held-out game, so that they are independent.
fn choose(dataset: &Dataset, empties: &RangeInclusive<usize>) -> Vec<Board> {
    let boards = dataset.held_out.iter().filter_map(|game| {
        let wanted = fastrand::Rng::with_seed(game.checksum().into()).usize(empties.clone());
        let (board, turn, _) = game.played().find(|(board, ..)| board.empties().len() == wanted)?;
        (turn.is_scored() && turn.score.as_f64().abs() <= MOST_DISCS && board.legal_moves().len() > 1).then_some(board)
    });
    boards.collect()
}
