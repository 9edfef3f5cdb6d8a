//! Endgame puzzles and the opening drill, one move at a time.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::refusal::Refusal;
use super::scene::Scene;
use super::study::Study;
use crate::analysis::drill::cards::{self, Cards};
use crate::analysis::drill::{Attempt, Judge, Repertoire, Verdict};
use crate::analysis::names;
use crate::analysis::puzzles::{self, Playout};
use crate::analysis::variations::BookLines;
use crate::board::{Color, Game, Move, Position, Score, Square};
use crate::engine::Engine;
use crate::search::{Outcome, Stop};
use crate::sys::stored::check_version;

/// Puzzles of these sizes are found and answered without a wait.
const EMPTIES: RangeInclusive<usize> = 4..=16;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Course {
    Puzzles {
        empties: RangeInclusive<usize>,
    },
    /// The lines of a study, or else of the book.
    Drill {
        color: Color,
        study: Option<String>,
    },
}

/// What is being asked, and how far it has got.
#[derive(Deserialize, Serialize)]
struct Exercise {
    /// A drill's line, or a puzzle's position.
    line: Game,
    played: Game,
    /// Whether the position on the board has been missed. Only the first try counts.
    missed: bool,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Action {
    /// Sets another exercise.
    Next,
    Move {
        #[serde(rename = "move")]
        square: Square,
    },
    /// Gives up and asks for the move.
    Show,
}

#[derive(Deserialize)]
pub(crate) struct Practice {
    cards: Option<Cards>,
    exercise: Option<Exercise>,
    action: Action,
}

/// What came of an action.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Mark {
    Set,
    Right,
    /// As good as the line's move, which is named.
    Good {
        expected: Move,
    },
    /// In a puzzle, with the proven score and the line that refutes it.
    Wrong {
        score: Option<Score>,
        refutation: Vec<Move>,
    },
    Shown {
        moves: Vec<Square>,
    },
}

/// A course, ready to set and mark exercises.
trait Teacher {
    /// The most pressing line, other than what has just been played.
    fn set(&mut self, cards: &Cards, last: Option<&Exercise>) -> Result<Game, Refusal>;
    /// Plays the move if it is right.
    fn mark(&mut self, exercise: &mut Exercise, square: Option<Square>) -> Result<Mark, Refusal>;
    /// Plays on until the player is to move, and says whether the exercise is over.
    fn reply(&mut self, exercise: &mut Exercise) -> bool;
    /// What the player can force.
    fn goal(&mut self, _: &Exercise) -> Option<Outcome> {
        None
    }
}

impl Practice {
    pub(super) fn answer(self, course: Course, engine: &mut Engine, stop: &Stop) -> Result<Value, Refusal> {
        match course {
            Course::Puzzles { empties } => {
                let mut positions = self.exercise.iter().flat_map(|it| [it.line.start(), it.played.position()]);
                let is_too_deep = positions.any(|position| position.board().empties().len() > *EMPTIES.end());
                if is_too_deep
                    || empties.is_empty()
                    || ![empties.start(), empties.end()].iter().all(|it| EMPTIES.contains(it))
                {
                    let (least, most) = EMPTIES.into_inner();
                    return Err(Refusal::Malformed(format!("a puzzle here has {least} to {most} empty squares")));
                }
                self.with(Puzzles { engine, empties, stop })
            }
            Course::Drill { color, study } => self.with(Drill::new(engine, color, study)?),
        }
    }

    fn with(self, mut teacher: impl Teacher) -> Result<Value, Refusal> {
        let mut cards = self.cards.unwrap_or_default();
        check_version(cards.version.into(), cards::VERSION)
            .map_err(|cause| Refusal::Malformed(format!("your progress cannot be read: {cause}")))?;
        let (mut exercise, square) = match (self.action, self.exercise) {
            (Action::Move { square }, Some(exercise)) => (exercise, Some(Some(square))),
            (Action::Show, Some(exercise)) => (exercise, Some(None)),
            (_, last) => {
                let line = teacher.set(&cards, last.as_ref())?;
                (Exercise { played: Game::from_position(line.start()), line, missed: false }, None)
            }
        };
        exercise.played.pass_if_forced();
        let (asked, shown) = (exercise.played.position(), exercise.played.squares().count());
        let mark = square.map_or(Ok(Mark::Set), |square| teacher.mark(&mut exercise, square))?;
        if !matches!(mark, Mark::Set | Mark::Good { .. }) {
            let is_right = matches!(mark, Mark::Right);
            if !std::mem::replace(&mut exercise.missed, !is_right) {
                cards.record(asked, is_right);
            }
        }
        let done = teacher.reply(&mut exercise);
        Ok(json!({
            "scenes": Scene::all_of(&exercise.played)[shown..],
            "goal": if done { None } else { teacher.goal(&exercise) },
            "opening": names::opening(&exercise.played),
            "progress": cards.progress(),
            "mark": mark,
            "done": done,
            "exercise": exercise,
            "cards": cards,
        }))
    }
}

struct Puzzles<'a> {
    engine: &'a mut Engine,
    empties: RangeInclusive<usize>,
    stop: &'a Stop,
}

impl Teacher for Puzzles<'_> {
    fn set(&mut self, cards: &Cards, last: Option<&Exercise>) -> Result<Game, Refusal> {
        let shape = |position: Position| position.board().canonical().0;
        let recent = |it: &Exercise| it.played.positions().map(shape).collect();
        let recent: Vec<_> = last.map_or_else(Vec::new, recent);
        let suits = |&it: &Position| it.board().empties().len() <= *EMPTIES.end() && !recent.contains(&shape(it));
        let mut position = cards.misses().into_iter().find(suits);
        while position.is_none() && !self.stop.is_raised() {
            let random = self.engine.random();
            position = puzzles::invent(self.engine, &self.empties, random).map(|puzzle| puzzle.position);
        }
        position.map(Game::from_position).ok_or(Refusal::Failed("find a puzzle"))
    }

    fn mark(&mut self, exercise: &mut Exercise, square: Option<Square>) -> Result<Mark, Refusal> {
        let mut playout = Playout::new(self.engine, exercise.played.position());
        let Some(square) = square else { return Ok(Mark::Shown { moves: playout.solutions() }) };
        Ok(match playout.answer(square)? {
            Some(line) => {
                Mark::Wrong { score: Some(line.score), refutation: line.pv.iter().skip(1).copied().collect() }
            }
            None => exercise.played.play(square).map(|()| Mark::Right)?,
        })
    }

    fn reply(&mut self, exercise: &mut Exercise) -> bool {
        let mut playout = Playout::resume(self.engine, exercise.played.clone());
        while playout.reply().is_some() {}
        exercise.played = playout.game().clone();
        exercise.played.is_over()
    }

    fn goal(&mut self, exercise: &Exercise) -> Option<Outcome> {
        Playout::new(self.engine, exercise.played.position()).outcome()
    }
}

struct Drill<'a> {
    engine: &'a mut Engine,
    repertoire: Repertoire,
}

impl<'a> Drill<'a> {
    fn new(engine: &'a mut Engine, color: Color, study: Option<String>) -> Result<Self, Refusal> {
        let mut repertoire = Repertoire::new(Some(color));
        match study {
            Some(text) => Study::read(&text, None)?.tree().lines().into_iter().for_each(|line| repertoire.add(line)),
            None => repertoire.add_book(engine.book(), Position::START, BookLines::usual(Some(color)))?,
        }
        Ok(Self { engine, repertoire })
    }
}

impl Teacher for Drill<'_> {
    fn set(&mut self, cards: &Cards, last: Option<&Exercise>) -> Result<Game, Refusal> {
        let lines = cards.order(self.repertoire.lines().iter().collect(), |line| self.repertoire.questions(line));
        let is_fresh = |line: &&&Game| last.is_none_or(|last| last.line != ***line);
        let line = lines.iter().find(is_fresh).or(lines.first());
        line.map(|&line| line.clone()).ok_or(Refusal::Untimely("no line has a move for you to practise"))
    }

    fn mark(&mut self, exercise: &mut Exercise, square: Option<Square>) -> Result<Mark, Refusal> {
        let mut attempt = Attempt::resume(&self.repertoire, &exercise.line, exercise.played.clone());
        let expected = attempt.expected().ok_or(Refusal::Untimely("this line is over"))?;
        let Some(square) = square else { return Ok(Mark::Shown { moves: expected.square().into_iter().collect() }) };
        let (book, margin) = (self.engine.book().clone(), self.engine.options().book_margin);
        let mark = match attempt.answer(square, &mut Judge { engine: self.engine, book: &book, margin })? {
            Verdict::Right => Mark::Right,
            Verdict::AsGood => Mark::Good { expected },
            Verdict::Wrong => Mark::Wrong { score: None, refutation: Vec::new() },
            Verdict::Illegal(cause) => return Err(cause.into()),
        };
        exercise.played = attempt.game().clone();
        Ok(mark)
    }

    fn reply(&mut self, exercise: &mut Exercise) -> bool {
        let mut attempt = Attempt::resume(&self.repertoire, &exercise.line, exercise.played.clone());
        while attempt.reply().is_some() {}
        let is_over = attempt.expected().is_none();
        exercise.played = attempt.game().clone();
        is_over
    }
}
