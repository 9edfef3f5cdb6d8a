//! Finds what each move of a game lost, and why.
//!
//! [`schedule`] searches the positions within an [`effort`], [`backup`] turns the searches into losses, and the coach
//! explains the mistakes.

mod backup;
mod effort;
pub(crate) mod html;
mod schedule;
mod verdict;

pub(crate) use effort::Effort;
pub use verdict::{Judgement, Review};

use super::coach::{self, Lesson, MISTAKE};
use super::{difficulty, names};
use crate::board::{ByColor, Game, Move, Score, Square};
use crate::engine::Engine;
use crate::records::Record;
use crate::search::{Goal, Limits, Stop};
use backup::{Step, Worth};

/// The moves that are dealt in an XOT game.
const XOT_MOVES: usize = 8;

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub(crate) effort: Effort,
    /// Leave the first eight moves unjudged.
    pub(crate) xot: bool,
}

impl Engine {
    /// Finds what each move of a game lost, and why. `limits` are for the first search of each position; with none, a
    /// game takes about four seconds. It gives `None` if it was stopped.
    ///
    /// ```
    /// use outflank::{Engine, Limits, Options, Record, Stop};
    ///
    /// let record: Record = "f5f6e6f4g7".parse()?;
    /// let review = Engine::new(Options::default())?.review(&record, &Limits::depth(4), &Stop::new()).unwrap();
    /// let last = &review.moves[4];
    /// assert!(last.mistake && last.best != last.played && !last.remarks().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(&mut self, record: &Record, limits: &Limits, stop: &Stop) -> Option<Review> {
        let limits = Limits { goal: Goal::Analyse, window: None, ..limits.clone() };
        review(self, &record.game, &Settings { effort: Effort::new(limits), xot: record.details.xot }, stop, |_, _| {})
    }
}

/// Reviews a game, calling `progress` with the searches done and the number expected. It returns `None` if it was
/// stopped.
pub(crate) fn review(
    engine: &mut Engine,
    game: &Game,
    settings: &Settings,
    stop: &Stop,
    progress: impl FnMut(usize, usize),
) -> Option<Review> {
    let mut review = score(engine, game, settings, stop, progress)?;
    for judgement in review.moves.iter_mut().filter(|judgement| judgement.judged) {
        explain(engine, judgement);
        if stop.is_raised() {
            return None;
        }
    }
    Some(review)
}

/// A review's scores and mistakes, without the coach's part.
pub(super) fn score(
    engine: &mut Engine,
    game: &Game,
    settings: &Settings,
    stop: &Stop,
    progress: impl FnMut(usize, usize),
) -> Option<Review> {
    // A game's review does not depend on the games before it.
    engine.clear();
    let turns = game.plies().iter().filter_map(|ply| Some((ply.before, Some(ply.played.square()?))));
    let step = |(position, played)| Step { position, played, lines: Vec::new(), round: 0 };
    let mut steps: Vec<Step> = turns.chain([(game.position(), None)]).map(step).collect();
    let dealt = if settings.xot { XOT_MOVES.min(steps.len() - 1) } else { 0 };
    let worths = schedule::search(engine, &mut steps, dealt, &settings.effort, stop, progress)?;

    let judge = |(index, played): (usize, Square)| {
        let (before, &Worth { score, best_score, exact, ref line, .. }) = (steps[index].position, &worths[index]);
        let (loss, mistake) = (best_score - score, best_score - score >= MISTAKE);
        Judgement {
            number: index + 1,
            color: before.side_to_move(),
            played,
            score,
            best: line.first().copied().and_then(Move::square).unwrap_or(played),
            best_score,
            loss,
            exact,
            mistake,
            judged: index >= dealt,
            book_score: engine.consult(|book| book.score(before.board(), played.into())),
            notes: Vec::new(),
            refutation: mistake.then(|| backup::sequel(&steps[index], &steps[index + 1], &worths[index + 1])),
            best_line: mistake.then(|| line.clone()),
            difficulty: 0.0,
            swindle: None,
            before,
        }
    };
    let moves: Vec<Judgement> = game.squares().enumerate().map(judge).collect();
    let total = |color| moves.iter().filter(|it| it.color == color).fold(Score::ZERO, |sum, it| sum + it.loss);
    let black = |(step, worth): (&Step, &Worth)| step.position.side_to_move().signed(worth.best_score);
    Some(Review {
        result: game.result(),
        opening: names::opening(game),
        loss: ByColor::from_fn(total),
        decisive: schedule::decisive(&steps, &worths).map(|index| index + 1),
        graph: steps.iter().zip(&worths).map(black).collect(),
        ends_exact: worths[moves.len()].exact,
        moves,
    })
}

fn explain(engine: &mut Engine, judgement: &mut Judgement) {
    let Judgement { played, score, best, best_score, exact, mistake, .. } = *judgement;
    let board = judgement.before.board();
    if let Some((refutation, best_line)) = judgement.refutation.as_mut().zip(judgement.best_line.as_mut()) {
        refutation.insert(0, played.into());
        for line in [&mut *refutation, &mut *best_line] {
            coach::complete(engine, board, line, exact);
        }
        judgement.notes = coach::explain(&Lesson { board, played: refutation, score, best: best_line, best_score });
        refutation.remove(0);
    }
    judgement.difficulty = difficulty::of_finding(engine, board, &[best]);
    if coach::is_lost(best_score, exact) && (mistake || board.empties().len() <= coach::SWINDLE_SOLVED) {
        judgement.swindle = coach::swindle(engine, board, exact);
    }
}
