//! The positions in which a player makes the same mistake again.

use std::collections::BTreeMap;

use crate::analysis::coach::{MISTAKE, Note};
use crate::analysis::names;
use crate::analysis::review::{Effort, Review, Settings, review};
use crate::board::{Board, Color, Game, Move, ParseError, Position, Score, Square};
use crate::engine::Engine;
use crate::search::Stop;

/// A repeated move gets a search of its own if any game's review had it lose this much.
const SUSPICIOUS: Score = Score::from_discs(1);
/// The plies of a refutation or a best line that a drill asks for: two moves of the pupil's.
const DRILLED_PLIES: usize = 3;

#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Habit {
    pub(crate) position: Position,
    pub(crate) color: Color,
    /// The way to the position in the first of the games.
    pub(crate) moves: String,
    pub(crate) opening: Option<&'static str>,
    #[serde(rename = "move")]
    pub(crate) played: Square,
    pub(crate) best: Square,
    pub(crate) loss: Score,
    pub(crate) exact: bool,
    /// The games with this mistake, and all those in which the player had the position.
    pub(crate) games: usize,
    pub(crate) reached: usize,
    pub(crate) refutation: Vec<Move>,
    pub(crate) best_line: Vec<Move>,
    pub(crate) notes: Vec<Note>,
    /// The reasons and the lines, in words.
    #[serde(skip)]
    pub(crate) remarks: Vec<String>,
}

impl Habit {
    pub(crate) fn headline(&self) -> String {
        let Self { color, played, best, games, reached, .. } = self;
        let (about, loss) = (if self.exact { "" } else { "about " }, self.loss.as_f64());
        let opening = self.opening.map(|name| format!(" in the {name}")).unwrap_or_default();
        format!("As {color}{opening}: {played} in {games} of {reached} games, {about}{loss} discs worse than {best}.")
    }
}

/// A move that a player has made in a position.
pub(super) struct Repeat {
    /// The first game with it, up to the position.
    way: Game,
    played: Square,
    games: usize,
    reached: usize,
    worst_loss: Score,
}

/// A player's moves, by the canonical boards before and after.
#[derive(Default)]
pub(super) struct Repeats(BTreeMap<(Color, Board), BTreeMap<Board, Repeat>>);

impl Repeats {
    pub(super) fn add(&mut self, game: &Game, color: Color, review: &Review) {
        for judgement in review.moves.iter().filter(|it| it.color == color && it.judged) {
            let (board, played) = (judgement.before.board(), judgement.played);
            let Ok(after) = board.play(played) else { continue };
            let moves = self.0.entry((color, board.canonical().0)).or_default();
            let repeat = moves.entry(after.canonical().0).or_insert_with(|| {
                let mut way = game.clone();
                while way.position() != judgement.before && way.undo().is_some() {}
                Repeat { way, played, games: 0, reached: 0, worst_loss: Score::ZERO }
            });
            repeat.games += 1;
            repeat.worst_loss = repeat.worst_loss.max(judgement.loss);
        }
    }

    pub(super) fn suspects(self) -> Vec<Repeat> {
        let all = self.0.into_values().flat_map(|moves| {
            let reached = moves.values().map(|repeat| repeat.games).sum();
            moves.into_values().map(move |repeat| Repeat { reached, ..repeat })
        });
        all.filter(|repeat| repeat.games > 1 && repeat.worst_loss >= SUSPICIOUS).collect()
    }
}

impl Repeat {
    /// The habit, if a review of this move alone finds it a mistake.
    pub(super) fn confirm(self, engine: &mut Engine, effort: &Effort, stop: &Stop) -> Option<Habit> {
        let (position, &Self { played, games, reached, .. }) = (self.way.position(), &self);
        let mut game = Game::from_position(position);
        game.play(played).ok()?;
        let settings = Settings { effort: effort.clone(), xot: false };
        let verdict = review(engine, &game, &settings, stop, |_, _| {})?.moves.pop().filter(|it| it.mistake)?;
        // The book's searches are deeper, so what it holds to be sound is no habit.
        let book_best = engine.consult(|book| book.moves(position.board())).first().map(|best| best.score);
        if book_best.zip(verdict.book_score).is_some_and(|(best, score)| best - score < MISTAKE) {
            return None;
        }
        Some(Habit {
            position,
            color: position.side_to_move(),
            moves: self.way.to_string(),
            opening: names::opening(&self.way),
            played,
            best: verdict.best,
            loss: verdict.loss,
            exact: verdict.exact,
            games,
            reached,
            remarks: verdict.remarks(),
            refutation: verdict.refutation?,
            best_line: verdict.best_line?,
            notes: verdict.notes,
        })
    }
}

/// As much of a report's JSON as a drill needs.
#[derive(serde::Deserialize)]
pub(crate) struct SavedHabits {
    habits: Vec<SavedHabit>,
}

#[derive(serde::Deserialize)]
struct SavedHabit {
    moves: String,
    #[serde(rename = "move")]
    played: String,
    refutation: Vec<String>,
    best_line: Vec<String>,
}

impl SavedHabits {
    /// A line for each habit, with the side that is to learn it. For the player's opponent it leads to the mistake and
    /// punishes it, and for the player (`own`) it goes on with the best move.
    pub(crate) fn lines(&self, own: bool) -> Result<Vec<(Color, Game)>, ParseError> {
        let line = |SavedHabit { moves, played, refutation, best_line }: &SavedHabit| {
            let mut line: Game = moves.parse()?;
            line.pass_if_forced();
            let player = line.position().side_to_move();
            let (pupil, mistake, sequel) =
                if own { (player, None, best_line) } else { (player.other(), Some(played), refutation) };
            mistake.into_iter().chain(sequel.iter().take(DRILLED_PLIES)).try_for_each(|it| line.play_transcript(it))?;
            Ok((pupil, line))
        };
        self.habits.iter().map(line).collect()
    }
}
