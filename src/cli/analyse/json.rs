//! Answers as JSON, one object a line.

use serde::Serialize;

use crate::analysis::batch::assignment::Answer;
use crate::board::Discs;
use crate::records::Origin;

#[derive(Serialize)]
struct Searched<'a, R> {
    #[serde(flatten)]
    origin: &'a Origin,
    #[serde(flatten)]
    report: R,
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
        report: report.json(*position),
        check: comparison.as_ref().map(|it| if it.difference.is_none() { "passed" } else { "failed" }),
        difference: answer.difference().map(ToString::to_string),
        loss: comparison.as_ref().and_then(|it| it.loss),
    }
}
