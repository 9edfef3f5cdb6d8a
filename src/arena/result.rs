//! A finished game, as it is counted, printed and saved.

use std::num::NonZeroU64;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::driver::Turn;
use super::link::Fault;
use super::spec::EngineSpec;
use crate::board::{ByColor, Color, Count, Discs, Game, Termination, TimeControl};
use crate::records::{Annotation, Details, Record, Verdict, ggf};

/// The margin of a game that was lost without being played out.
const FORFEIT_DISCS: Discs = 64;

/// A game lost before its end.
pub(super) struct Loss {
    pub(super) side: Color,
    pub(super) fault: Fault,
    pub(super) last_line: Option<String>,
}

impl Loss {
    fn ending(&self) -> Termination {
        match self.fault {
            Fault::Resigned => Termination::Resignation,
            Fault::Spawn(_) | Fault::Exited(_) | Fault::Closed | Fault::Cancelled => Termination::Crash,
            Fault::OutOfTime => Termination::Time,
            Fault::Silent(_) => Termination::Timeout,
            Fault::Flooded => Termination::Flood,
            Fault::Illegal(_) | Fault::NotAMove(_) => Termination::Illegal,
            Fault::Refused { .. } | Fault::NoSetup | Fault::NoSetboard => Termination::Refusal,
        }
    }

    fn reason(&self, name: &str) -> String {
        let Self { side, fault, last_line } = self;
        match (self.ending(), last_line) {
            (Termination::Resignation, _) => format!("{name} ({side}) {fault}"),
            (Termination::Crash | Termination::Timeout, Some(line)) => {
                format!("{name} ({side}) forfeits: it {fault}; its last output was {line:?}")
            }
            _ => format!("{name} ({side}) forfeits: it {fault}"),
        }
    }
}

/// What happened on the board.
pub(super) struct Scoresheet {
    pub(super) game: Game,
    /// The turns since the opening.
    pub(super) turns: Vec<Turn>,
    /// Black's and White's thinking time.
    pub(super) thought: [Duration; 2],
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct GameResult {
    /// Its number in the whole match, from 1.
    pub(crate) game: NonZeroU64,
    black: String,
    white: String,
    /// Black's lead.
    pub(super) discs: i8,
    pub(super) ending: Termination,
    /// Why it was not played to the end.
    pub(crate) reason: Option<String>,
    /// Black's and White's thinking time.
    pub(super) seconds: [f64; 2],
    pub(super) moves: Game,
}

impl GameResult {
    /// Black's and White's.
    pub(super) fn names(&self) -> [&str; 2] {
        [&self.black, &self.white]
    }
}

/// A line of the journal.
#[derive(Serialize, Deserialize)]
pub(super) struct Played {
    #[serde(flatten)]
    pub(super) result: GameResult,
    /// The game's line of `games.ggf`.
    pub(super) ggf: String,
}

impl Played {
    pub(super) fn new(index: u64, engines: [&EngineSpec; 2], sheet: Scoresheet, loss: Option<Loss>) -> Self {
        let discs = match loss.as_ref().map(|loss| loss.side) {
            Some(Color::Black) => -FORFEIT_DISCS,
            Some(Color::White) => FORFEIT_DISCS,
            None => sheet.game.result().map_or(0, Count::difference),
        };
        let result = GameResult {
            game: NonZeroU64::MIN.saturating_add(index),
            black: engines[0].name.clone(),
            white: engines[1].name.clone(),
            discs: discs as i8,
            ending: loss.as_ref().map_or(Termination::Finished, Loss::ending),
            reason: loss.map(|loss| loss.reason(&engines[loss.side as usize].name)),
            seconds: sheet.thought.map(|time| time.as_micros() as f64 / 1e6),
            moves: sheet.game,
        };
        // GGF cannot say that a time is for each move.
        let clock =
            |side: Color| engines[side as usize].limits.time.filter(|it| matches!(it, TimeControl::Game { .. }));
        Self { ggf: ggf::write(&record(&result, &sheet.turns, ByColor::from_fn(clock))) + "\n", result }
    }
}

fn record(result: &GameResult, turns: &[Turn], clocks: ByColor<Option<TimeControl>>) -> Record {
    let title = format!("Game {}", result.game);
    let mut details = Details {
        black: Some(result.black.clone()),
        white: Some(result.white.clone()),
        site: Some("Outflank".to_owned()),
        date: Some(jiff::Timestamp::now().strftime("%Y-%m-%d %H:%M:%S GMT").to_string()),
        comment: Some(result.reason.iter().fold(title, |title, reason| format!("{title}: {reason}"))),
        stated: Some(Verdict::from_lead(result.discs.into(), result.ending)),
        ..Details::default()
    };
    details.set_clocks(ByColor::from_fn(|side| (clocks[side], Duration::ZERO)));
    let mut annotations = vec![Annotation::default(); result.moves.plies().len() - turns.len()];
    annotations.extend(turns.iter().map(|turn| turn.notes));
    Record { details, annotations, ..result.moves.clone().into() }
}
