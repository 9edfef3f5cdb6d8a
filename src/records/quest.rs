//! The JSON in which Othello Quest's server gives a game.

use super::clues::squares_in;
use super::record::{known, play_next};
use super::{Record, RecordError, Verdict};
use crate::board::{Move, Termination};

/// The moves that XOT deals.
const DEALT: usize = 8;

#[derive(serde::Deserialize)]
pub(super) struct QuestGame {
    #[serde(default)]
    players: Vec<Player>,
    position: Moves,
    #[serde(default)]
    created: serde_json::Value,
}

#[derive(serde::Deserialize)]
struct Player {
    name: Option<String>,
}

#[derive(serde::Deserialize)]
struct Moves {
    /// Moves that were dealt before the others.
    #[serde(rename = "startPos")]
    dealt: Option<String>,
    moves: Vec<Turn>,
}

#[derive(serde::Deserialize)]
struct Turn {
    /// Absent when the game was cut short.
    m: Option<String>,
    /// How it then ended for the side to move, as `LOSE:RESIGN`.
    #[serde(default)]
    s: serde_json::Value,
}

impl QuestGame {
    pub(super) fn into_record(self) -> Result<Record, RecordError> {
        let mut record = Record::default();
        let mut names = self.players.iter().map(|player| known(player.name.as_ref()?));
        (record.details.black, record.details.white) = (names.next().flatten(), names.next().flatten());
        record.details.date = self.created.as_str().and_then(|time| known(time.split(['T', ' ']).next()?));
        let dealt = self.position.dealt.unwrap_or_default();
        squares_in(&dealt).try_for_each(|square| play_next(&mut record.game, square.into()))?;
        if record.game.plies().is_empty() && dealt.contains(char::is_alphanumeric) {
            return Err(RecordError::invalid("startPos, which holds moves", &dealt));
        }
        record.details.xot = record.game.plies().len() == DEALT;
        for Turn { m: played, s: status } in &self.position.moves {
            match played.as_deref() {
                Some("-") => play_next(&mut record.game, Move::Pass)?,
                Some(square) => play_next(&mut record.game, square.parse()?)?,
                None => {
                    record.details.stated = verdict(&record, &status.as_str().unwrap_or("LOSE").to_ascii_uppercase());
                    break;
                }
            }
        }
        Ok(record)
    }
}

fn verdict(record: &Record, status: &str) -> Option<Verdict> {
    let side = record.game.position().side_to_move();
    let winner = match status.split(':').next()? {
        _ if record.game.is_over() => return None,
        "WIN" => side,
        "LOSE" | "RESIGN" | "TIMEUP" | "DISCONNECT" => side.other(),
        "DRAW" => return Some(Verdict::from_lead(0, Termination::Finished)),
        _ => return None,
    };
    let ending = if status.ends_with("TIMEUP") { Termination::Time } else { Termination::Resignation };
    Some(Verdict { winner: Some(winner), margin: None, ending })
}
