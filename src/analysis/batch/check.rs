//! Compares a search with the published answers to its position.

use std::fmt;

use crate::board::{Board, Discs, Move, Score};
use crate::engine::Engine;
use crate::records::Answer;
use crate::search::{Bound, Goal, Limits, Line, Report, Stop};

/// A position with no more empty squares than this is solved in about a second, whatever the limits of the search.
const QUICK_EMPTIES: usize = 22;

/// How a search compares with the known scores.
#[derive(Debug, PartialEq)]
pub(crate) struct Comparison {
    /// The first thing that contradicts them.
    pub(crate) difference: Option<Difference>,
    /// Discs that the chosen move gives away, if it is listed or can be solved.
    pub(crate) loss: Option<Discs>,
    /// The distance in discs from the score to the right one.
    pub(crate) error: f64,
}

/// A way in which a search and the known scores disagree.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Difference {
    #[error("the solve ended before the score was proven")]
    Unproven,
    #[error("the score is {found}, but {expected:+} was expected")]
    Score { found: Finding, expected: Discs },
    #[error("{played} scores {found}, but {expected:+} was expected")]
    MoveScore { played: Move, found: Finding, expected: Discs },
    #[error("{0} was chosen, but is listed as worse than the best")]
    Choice(Move),
    #[error("{played} was chosen, but {expected} was expected")]
    Unlisted { played: Move, expected: Move },
    #[error("{0} is listed, but is not a legal move")]
    Illegal(Move),
}

/// A proven score or bound.
#[derive(Debug, PartialEq)]
pub(crate) struct Finding(Score, Bound);

impl Finding {
    /// What `line` proves, if that rules `expected` out.
    fn against(line: &Line, expected: Discs) -> Option<Self> {
        let (score, bound) = match (line.lower(), line.upper()) {
            (lower, upper) if (lower..=upper).contains(&expected) => return None,
            (lower, upper) if lower == upper => (lower, Bound::Equal),
            (lower, _) if expected < lower => (lower, Bound::AtLeast),
            (_, upper) => (upper, Bound::AtMost),
        };
        Some(Self(Score::from_discs(score), bound))
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self(score, Bound::Equal) => write!(f, "{score}"),
            Self(score, Bound::AtLeast) => write!(f, "{score} or more"),
            Self(score, Bound::AtMost) => write!(f, "{score} or less"),
        }
    }
}

/// A position, how it was searched, and what is known of it.
pub(crate) struct Check<'a> {
    pub(crate) board: Board,
    pub(crate) limits: &'a Limits,
    /// The list may be partial, but has the best score.
    pub(crate) known: &'a [Answer],
}

impl Check<'_> {
    /// Judges `report`, or returns `None` if no score is known. An estimate is judged by its move alone.
    pub(crate) fn compare(&self, report: &Report, engine: &mut Engine, stop: &Stop) -> Option<Comparison> {
        let best = self.known.iter().map(|answer| answer.score).max()?;
        let chosen = self.score_of(report.best()).or_else(|| self.solve_choice(report.best(), engine, stop));
        let loss = chosen.map(|score| (best - score).max(0));
        let difference = self.illegal_move().or_else(|| self.wrong_score(report, best));
        let difference = difference.or_else(|| self.wrong_choice(report, best, engine, stop));
        Some(Comparison { difference, loss, error: (report.score().as_f64() - f64::from(best)).abs() })
    }

    fn score_of(&self, line: &Line) -> Option<Discs> {
        let played = line.first()?;
        self.known.iter().find(|answer| answer.played == Some(played)).map(|answer| answer.score)
    }

    /// The exact score of a move that the list lacks.
    fn solve_choice(&self, line: &Line, engine: &mut Engine, stop: &Stop) -> Option<Discs> {
        line.proof().exact().or_else(|| {
            let after = self.board.play(line.first()?).ok().filter(|it| it.empties().len() <= QUICK_EMPTIES)?;
            (-engine.search_with(after, &Limits::solve(), stop, |_| {}).best().proof()).exact()
        })
    }

    /// The scores beyond either end of the window are all alike.
    fn within_window(&self, discs: Discs) -> Score {
        let (low, high) = self.limits.window.unwrap_or((Score::MIN, Score::MAX));
        Score::from_discs(discs).clamp(low, high)
    }

    fn illegal_move(&self) -> Option<Difference> {
        // Files write the score of a finished game beside a pass.
        let is_legal = |played| self.board.play(played).is_ok() || (played == Move::Pass && self.board.is_over());
        self.known.iter().filter_map(|answer| answer.played).find(|&played| !is_legal(played)).map(Difference::Illegal)
    }

    fn wrong_score(&self, report: &Report, best: Discs) -> Option<Difference> {
        let is_settled = |line: &Line| match self.limits.goal {
            Goal::Solve => self.within_window(line.lower()) == self.within_window(line.upper()),
            Goal::Outcome => line.outcome().is_some(),
            Goal::Analyse | Goal::Play => true,
        };
        if !report.lines().iter().all(is_settled) {
            return Some(Difference::Unproven);
        }
        if let Some(found) = Finding::against(report.best(), best) {
            return Some(Difference::Score { found, expected: best });
        }
        report.lines().iter().find_map(|line| {
            let (played, expected) = (line.first()?, self.score_of(line)?);
            Some(Difference::MoveScore { played, found: Finding::against(line, expected)?, expected })
        })
    }

    fn wrong_choice(&self, report: &Report, best: Discs, engine: &mut Engine, stop: &Stop) -> Option<Difference> {
        let played = report.best_move()?;
        if let Some(score) = self.score_of(report.best()) {
            // Any move that keeps the outcome will do for a proof of the outcome, and likewise for a window.
            let is_worse = if self.limits.goal == Goal::Outcome {
                score.signum() < best.signum()
            } else {
                self.within_window(score) < self.within_window(best)
            };
            return is_worse.then_some(Difference::Choice(played));
        }
        let expected = self.known.iter().find_map(|answer| answer.played.filter(|_| answer.score == best))?;
        if !report.best().is_proven() {
            return Some(Difference::Unlisted { played, expected });
        }
        // Best moves can tie, and the list may name only one of them. Then that one has to be as good as it says.
        let limits = self.limits.clone().with_multipv(1);
        let reply = engine.search_with(self.board.play(expected).ok()?, &limits, stop, |_| {});
        let Finding(score, bound) = Finding::against(reply.best(), -best)?;
        Some(Difference::MoveScore { played: expected, found: Finding(-score, bound.reversed()), expected: best })
    }
}
