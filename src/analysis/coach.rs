//! Says in plain words why a move was worse than the best one.
//!
//! Each rule measures both moves, and speaks only if the played move does worse by that measure: [`choice`] on the board
//! just after them, and [`refutation`] along the lines that follow. Rules of thumb are often wrong, so they are consulted
//! only when a search has found that the move lost discs.

mod choice;
mod measures;
mod note;
mod refutation;
mod swindle;
pub(crate) mod warnings;

pub(crate) use note::{MISTAKE, Note};
pub(crate) use refutation::complete;
pub(crate) use swindle::{SWINDLE_SOLVED, Swindle, is_lost, swindle};

use crate::board::{Board, Move, Score};
use choice::{Candidate, Choice};
use note::Kind;
use refutation::Courses;

/// More reasons than this from the lines would bury the first.
const MOST_FROM_LINES: usize = 2;

/// A mistake and the best move, each with the line that starts with it and its score.
pub(crate) struct Lesson<'a> {
    pub(crate) board: Board,
    pub(crate) played: &'a [Move],
    pub(crate) score: Score,
    pub(crate) best: &'a [Move],
    pub(crate) best_score: Score,
}

/// The reasons against a mistake. There may be none: some mistakes are only a matter of calculation.
pub(crate) fn explain(lesson: &Lesson) -> Vec<Note> {
    let candidate = |line: &[Move]| Candidate::new(lesson.board, line.first()?.square()?);
    let (Some(played), Some(best)) = (candidate(lesson.played), candidate(lesson.best)) else { return Vec::new() };
    let mut notes = Choice { board: lesson.board, played, best }.reasons(lesson.score, lesson.best_score);
    let courses = Courses::new(lesson.board, lesson.played, lesson.best);
    let has_corner = notes.iter().any(|note| matches!(note.kind, Kind::CornerGiven | Kind::CornerMissed));
    let gains = courses.gains().into_iter().filter(|note| !(has_corner && note.kind == Kind::CornerLost));
    notes.extend(gains.take(MOST_FROM_LINES));
    if notes.iter().all(|note| note.kind == Kind::FalseLead) {
        notes.extend(courses.tactics().into_iter().take(1));
    }
    notes
}
