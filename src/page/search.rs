//! The searches of the study board.

use std::cmp::Reverse;
use std::time::Duration;

use serde_json::{Value, json};

use super::refusal::Refusal;
use crate::analysis::coach::MISTAKE;
use crate::analysis::review::{self, Effort, Review, Settings};
use crate::board::{Board, Position, Square, Symmetry};
use crate::engine::Engine;
use crate::records::Record;
use crate::search::{Goal, Limits, Line, Report, Stop};

/// A tenth of a second or so, and a solve from 21 empty squares.
const GRADING_DEPTH: u32 = 16;

/// Scores every move for as long as `time`, with a message for each depth. It returns the last.
pub(crate) fn analyse(
    engine: &mut Engine,
    position: Position,
    time: Duration,
    stop: &Stop,
    mut progress: impl FnMut(Value),
) -> Value {
    let (board, limits) = (position.board(), Limits::time(time).with_multipv(usize::MAX));
    let message = |report: &Report, done: bool| {
        let report = with_mirror_images_alike(board, report);
        json!({ "type": "analysis", "depth": report.best().depth, "done": done, "moves": report.moves_json() })
    };
    message(&engine.search_with(board, &limits, stop, |report| progress(message(report, false))), true)
}

/// Pruning may give different scores to moves that a symmetric board cannot tell apart. Each gets the best one's.
fn with_mirror_images_alike(board: Board, report: &Report) -> Report {
    let symmetries = || Symmetry::ALL.into_iter().filter(|&symmetry| board.transformed(symmetry) == board);
    let best_image = |line: &Line| {
        let mut images = report.lines().iter().flat_map(|other| symmetries().map(move |symmetry| (other, symmetry)));
        let found = images.find(|(other, symmetry)| other.first().map(|it| symmetry.of_move(it)) == line.first());
        let (mut image, symmetry) = found.map_or((line.clone(), Symmetry::ALL[0]), |(it, by)| (it.clone(), by));
        image.pv.iter_mut().for_each(|played| *played = symmetry.of_move(*played));
        image
    };
    let mut lines: Vec<Line> = report.lines().iter().map(best_image).collect();
    lines.sort_by_key(|line| Reverse(line.score));
    Report { lines, ..report.clone() }
}

/// A review of about half the time of an analysis. It is the same at every visit, however busy the machine is.
pub(crate) fn review(
    engine: &mut Engine,
    record: &Record,
    analysis_time: Duration,
    stop: &Stop,
) -> Result<Review, Refusal> {
    let settings = Settings { effort: Effort::Counted(analysis_time / 2), xot: record.details.xot };
    review::review(engine, &record.game, &settings, stop, |_, _| {}).ok_or(Refusal::Failed("finish the review"))
}

/// Judges another try at a position in which a mistake was made, against the review's best move.
pub(super) fn grade(
    engine: &mut Engine,
    board: Board,
    [tried, best]: [Square; 2],
    time: Duration,
    stop: &Stop,
) -> Value {
    let limits = Limits { goal: Goal::Play, time: Some(time), ..Limits::depth(GRADING_DEPTH) };
    let [tried, best] = [tried, best].map(|square| {
        engine.clear();
        engine.search_with(board.play(square).unwrap_or(board), &limits, stop, |_| {}).best().clone()
    });
    let loss = tried.score - best.score;
    json!({ "good": loss < MISTAKE, "loss": loss, "exact": tried.is_exact() && best.is_exact() })
}
