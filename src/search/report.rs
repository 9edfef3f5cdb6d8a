//! What a search found.

use std::time::Duration;

use serde::Serialize;

use super::pvs::proof::Proof;
use super::types::{SearchDepth, Selectivity, Window, empties};
use crate::board::{Board, Discs, Move, Position, Score};

/// How a score relates to the value that the search was looking for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// It is the value.
    Equal,
    /// The value is this or more.
    AtLeast,
    /// The value is this or less.
    AtMost,
}

impl Bound {
    /// That of a fail-soft `score` from a search with this window.
    pub(super) fn of(score: i32, (floor, ceiling): Window) -> Self {
        match score {
            _ if score <= floor => Self::AtMost,
            _ if score >= ceiling => Self::AtLeast,
            _ => Self::Equal,
        }
    }

    /// The same bound for the other side.
    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Equal => Self::Equal,
            Self::AtLeast => Self::AtMost,
            Self::AtMost => Self::AtLeast,
        }
    }
}

/// The end of the game under perfect play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[doc(alias = "WLD")]
pub enum Outcome {
    /// More discs.
    Win,
    /// As many discs.
    Draw,
    /// Fewer discs.
    Loss,
}

impl Outcome {
    fn proven_by(proof: Proof) -> Option<Self> {
        match (proof.lower(), proof.upper()) {
            (1.., _) => Some(Self::Win),
            (_, ..0) => Some(Self::Loss),
            (0, 0) => Some(Self::Draw),
            _ => None,
        }
    }
}

/// One move with its score and the play expected to follow.
///
/// The fields are what the search estimated. The methods say what it proved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "PV")]
pub struct Line {
    /// The expected moves, starting with the one scored. It is empty only when the game is over.
    pub pv: Vec<Move>,
    /// Discs for the side to move.
    pub score: Score,
    /// Whether the score is a value or only a bound.
    pub bound: Bound,
    /// Plies searched.
    pub depth: u32,
    /// The confidence of each pruning decision, in percent. It is 100 when nothing was pruned.
    #[doc(alias = "selectivity")]
    pub confidence: u8,
    /// Whether the search reached the end of the game, though perhaps with pruning.
    pub to_the_end: bool,
    proof: Proof,
}

impl Line {
    /// What a search of `board` of this depth estimated.
    pub(super) fn searched(board: Board, depth: SearchDepth, pv: Vec<Move>, score: Score, bound: Bound) -> Self {
        let (confidence, to_the_end) = (depth.selectivity.confidence(), depth.plies >= empties(board));
        Self { pv, score, bound, depth: depth.plies as u32, confidence, to_the_end, proof: Proof::UNKNOWN }
    }

    /// A score that was not searched for now. Unless `proof` settles it, it counts as pruned as much as any.
    pub(crate) fn stored(pv: Vec<Move>, score: Score, depth: u32, proof: Proof) -> Self {
        let confidence = Selectivity::MAX.confidence();
        Self { pv, score, bound: Bound::Equal, depth, confidence, to_the_end: false, proof }.with_proof(proof)
    }

    /// The line with what is proven of its move. The estimate gives way where they disagree.
    pub(super) fn with_proof(self, proof: Proof) -> Self {
        let [lower, upper] = [proof.lower(), proof.upper()].map(Score::from_discs);
        let line = Self { proof, ..self };
        match line.score {
            _ if lower == upper => {
                Self { score: lower, bound: Bound::Equal, confidence: 100, to_the_end: true, ..line }
            }
            score if score < lower => Self { score: lower, bound: Bound::AtLeast, ..line },
            score if score > upper => Self { score: upper, bound: Bound::AtMost, ..line },
            _ => line,
        }
    }

    /// The best line, claiming only what holds of its move and of the `position` alike.
    pub(super) fn leading(self, position: Proof) -> Self {
        let proof = self.proof.or(position);
        let bound = if self.is_exact() && proof != self.proof { Bound::AtLeast } else { self.bound };
        Self { bound, proof, ..self }
    }

    /// The opponent's line, as the side that must pass sees it.
    pub(super) fn after_passing(mut self) -> Self {
        self.pv.insert(0, Move::Pass);
        Self { score: -self.score, bound: self.bound.reversed(), proof: -self.proof, ..self }
    }

    /// Gives an exact win or loss as a bound, as a search for the outcome alone usually finds it.
    pub(crate) fn weaken_to_outcome(&mut self) {
        match self.proof.exact() {
            Some(1..) => (self.bound, self.proof) = (Bound::AtLeast, self.proof.at_least()),
            Some(..=-1) => (self.bound, self.proof) = (Bound::AtMost, self.proof.at_most()),
            _ => {}
        }
    }

    pub(crate) fn proof(&self) -> Proof {
        self.proof
    }

    /// The move scored, or `None` when the game is over.
    pub fn first(&self) -> Option<Move> {
        self.pv.first().copied()
    }

    /// The least that the move is proven to score under perfect play: -64 when nothing is known.
    pub fn lower(&self) -> Discs {
        self.proof.lower()
    }

    /// The most that the move is proven to score under perfect play: 64 when nothing is known.
    pub fn upper(&self) -> Discs {
        self.proof.upper()
    }

    /// Whether the score, or the bound, holds for certain under perfect play.
    pub fn is_proven(&self) -> bool {
        let [lower, upper] = [self.lower(), self.upper()].map(Score::from_discs);
        (self.bound == Bound::AtMost || lower >= self.score) && (self.bound == Bound::AtLeast || upper <= self.score)
    }

    /// Whether the score is the final disc difference under perfect play.
    pub fn is_exact(&self) -> bool {
        self.is_proven() && self.bound == Bound::Equal
    }

    /// The outcome, if it is proven.
    pub fn outcome(&self) -> Option<Outcome> {
        Outcome::proven_by(self.proof)
    }

    /// The line as every command and route gives it in JSON.
    pub(crate) fn json(&self) -> LineJson<'_> {
        let bound = match self.bound {
            Bound::Equal => None,
            Bound::AtLeast => Some("lower"),
            Bound::AtMost => Some("upper"),
        };
        let Self { score, depth, confidence, .. } = *self;
        let (played, exact, outcome, pv) = (self.first(), self.is_exact(), self.outcome(), &self.pv);
        LineJson {
            played,
            score,
            exact,
            bound,
            outcome,
            lower: self.lower(),
            upper: self.upper(),
            depth,
            confidence,
            pv,
        }
    }
}

/// The fields of a line, or without `move` those of a position.
#[derive(Serialize)]
pub(crate) struct LineJson<'a> {
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    played: Option<Move>,
    score: Score,
    exact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<Outcome>,
    lower: Discs,
    upper: Discs,
    depth: u32,
    confidence: u8,
    pv: &'a [Move],
}

#[derive(Serialize)]
struct ReportJson<'a> {
    position: Position,
    best: Option<Move>,
    #[serde(flatten)]
    value: LineJson<'a>,
    nodes: u64,
    seconds: f64,
    moves: Vec<LineJson<'a>>,
}

/// The state of a search after an iteration, or at its end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// Never empty.
    pub(crate) lines: Vec<Line>,
    /// Positions visited, by all threads.
    pub nodes: u64,
    /// Time since the search began.
    pub elapsed: Duration,
}

impl Report {
    /// The scored moves, best first. A forced pass is one line, and so is a finished game.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The best line. After a search, what it proves holds of the position as well as of its move.
    pub fn best(&self) -> &Line {
        &self.lines[0]
    }

    /// The best move, which is always legal, or `None` when the game is over.
    pub fn best_move(&self) -> Option<Move> {
        self.best().first()
    }

    /// The score of the best line.
    pub fn score(&self) -> Score {
        self.best().score
    }

    /// The report on `position` with the fields of `outflank analyse --json`.
    pub fn json(&self, position: Position) -> impl Serialize {
        // Any move that is listed may have proven the position's lower bound.
        let proof = Proof::of_position(self.lines.iter().map(Line::proof));
        let (lower, outcome) = (proof.lower(), Outcome::proven_by(proof));
        ReportJson {
            position,
            best: self.best_move(),
            value: LineJson { played: None, lower, outcome, ..self.best().json() },
            nodes: self.nodes,
            seconds: self.elapsed.as_micros() as f64 / 1e6,
            moves: self.moves_json(),
        }
    }

    /// Each scored move in JSON. A finished game has none.
    pub(crate) fn moves_json(&self) -> Vec<LineJson<'_>> {
        self.lines.iter().filter(|line| !line.pv.is_empty()).map(Line::json).collect()
    }
}
