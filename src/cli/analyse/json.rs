//! Answers as JSON, one object a line.

use serde::Serialize;

use super::run::Answer;
use crate::board::{Move, Position, Score};
use crate::records::Origin;
use crate::search::{Bound, Line, Outcome};

/// What the position as a whole and each of its moves have in common.
#[derive(Serialize)]
struct Value<'a> {
    score: Score,
    exact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<Outcome>,
    depth: u32,
    confidence: u8,
    pv: &'a [Move],
}

impl<'a> From<&'a Line> for Value<'a> {
    fn from(line: &'a Line) -> Self {
        let bound = match line.bound {
            Bound::Equal => None,
            Bound::AtLeast => Some("lower"),
            Bound::AtMost => Some("upper"),
        };
        let Line { score, depth, confidence, .. } = *line;
        Self { score, exact: line.is_exact(), bound, outcome: line.outcome(), depth, confidence, pv: &line.pv }
    }
}

#[derive(Serialize)]
struct ScoredMove<'a> {
    r#move: Move,
    #[serde(flatten)]
    value: Value<'a>,
}

#[derive(Serialize)]
struct Searched<'a> {
    #[serde(flatten)]
    origin: &'a Origin,
    position: Position,
    best: Option<Move>,
    #[serde(flatten)]
    value: Value<'a>,
    nodes: u64,
    seconds: f64,
    moves: Vec<ScoredMove<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    check: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    difference: Option<String>,
}

pub(super) fn object<'a>(origin: &'a Origin, answer: &'a Answer) -> impl Serialize {
    let Answer { position, report, comparison } = answer;
    let scored = |line| Some(ScoredMove { r#move: Line::first(line)?, value: line.into() });
    Searched {
        origin,
        position: *position,
        best: report.best_move(),
        value: report.best().into(),
        nodes: report.nodes,
        seconds: report.elapsed.as_micros() as f64 / 1e6,
        moves: report.lines().iter().filter_map(scored).collect(),
        check: comparison.as_ref().map(|it| if it.difference.is_none() { "passed" } else { "failed" }),
        difference: answer.difference().map(ToString::to_string),
    }
}
