//! A reason against a move.

use crate::board::Score;

/// The smallest loss that is a mistake. It is the least that an exact score can lose, and about the noise in an estimate.
pub(crate) const MISTAKE: Score = Score::from_discs(2);

/// One reason.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Note {
    pub(crate) kind: Kind,
    pub(crate) text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    CornerMissed,
    CornerGiven,
    XSquare,
    CSquare,
    Greedy,
    FewMoves,
    OpponentMoves,
    FalseLead,
    StableEdge,
    Parity,
    Frontier,
    CornerLost,
    EdgeLost,
    LastSafeMove,
    Tempo,
    LastMove,
    KeySquare,
    ReplyOpened,
    Mobility,
    LoudMove,
    LastingDiscs,
}

pub(super) fn notes(reasons: impl IntoIterator<Item = (Kind, Option<String>)>) -> Vec<Note> {
    reasons.into_iter().filter_map(|(kind, text)| Some(Note { kind, text: text? })).collect()
}
