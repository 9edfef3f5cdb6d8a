//! Answers as JSON, one object a line.

use serde::Serialize;

use crate::analysis::batch::request::Answer;
use crate::board::{Discs, Move, Position};
use crate::records::Origin;
use crate::search::LineJson;

#[derive(Serialize)]
struct Searched<'a> {
    #[serde(flatten)]
    origin: &'a Origin,
    position: Position,
    best: Option<Move>,
    #[serde(flatten)]
    value: LineJson<'a>,
    nodes: u64,
    seconds: f64,
    moves: Vec<LineJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    check: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    difference: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    loss: Option<Discs>,
}

pub(super) fn object<'a>(origin: &'a Origin, answer: &'a Answer) -> impl Serialize {
    let Answer { position, report, comparison } = answer;
    Searched {
        origin,
        position: *position,
        best: report.best_move(),
        value: report.json(),
        nodes: report.nodes,
        seconds: report.elapsed.as_micros() as f64 / 1e6,
        moves: report.moves_json(),
        check: comparison.as_ref().map(|it| if it.difference.is_none() { "passed" } else { "failed" }),
        difference: answer.difference().map(ToString::to_string),
        loss: comparison.as_ref().and_then(|it| it.loss),
    }
}
