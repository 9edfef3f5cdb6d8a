//! Egaroucid's saved game: JSON with each position under its number of discs. Its squares run from h8 down to a1.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::record::{known, play_next};
use super::{Record, RecordError, Verdict};
use crate::board::{Bitboard, Board, Color, Position, Square, Termination};

#[derive(Deserialize)]
struct Stored {
    board_player: u64,
    board_opponent: u64,
    /// 0 is Black.
    player: usize,
    /// The move that led here. Passes are not stored.
    #[serde(default)]
    policy: i64,
}

impl Stored {
    fn position(&self) -> Option<Position> {
        let [mover, opponent] = [self.board_player, self.board_opponent].map(|bits| Bitboard(bits.reverse_bits()));
        Some(Position::new(Board::new(mover, opponent)?, *Color::BOTH.get(self.player)?))
    }
}

/// The positions with their keys, in the order of play. There are at most 65.
fn positions(fields: &Map<String, Value>) -> impl Iterator<Item = (String, &Value)> {
    (0..=64).map(|discs: u8| discs.to_string()).filter_map(|key| fields.get(&key).map(|value| (key, value)))
}

pub(super) fn is_game(fields: &Map<String, Value>) -> bool {
    fields.values().any(|value| value.get("board_player").is_some())
}

pub(super) fn read(fields: &Map<String, Value>) -> Result<Record, RecordError> {
    let mut record: Option<Record> = None;
    for (key, value) in positions(fields) {
        let stored = Stored::deserialize(value).map_err(RecordError::Json)?;
        let invalid = || RecordError::invalid("entry of an Egaroucid game, whose move must lead to its board", &key);
        let position = stored.position().ok_or_else(invalid)?;
        let Some(Record { game, .. }) = &mut record else {
            record = Some(position.into());
            continue;
        };
        let square = usize::try_from(63i64.saturating_sub(stored.policy)).ok().and_then(Square::from_index);
        play_next(game, square.ok_or_else(invalid)?.into())?;
        if Color::BOTH.map(|side| game.position().discs(side)) != Color::BOTH.map(|side| position.discs(side)) {
            return Err(invalid());
        }
    }
    let mut record = record.ok_or_else(|| RecordError::CutShort("the game has no position".into()))?;
    let details = &mut record.details;
    let text = |name: &str| known(fields.get(name)?.as_str()?);
    [details.black, details.white, details.date, details.comment] =
        ["black_player", "white_player", "date", "memo"].map(text);
    // An unfinished game has -1.
    let discs = |name: &str| fields.get(name)?.as_u64().filter(|&discs| discs <= 64).map(|discs| discs as i32);
    let counts = discs("black_discs").zip(discs("white_discs"));
    details.stated = counts.map(|(black, white)| Verdict::from_lead(black - white, Termination::Finished));
    Ok(record)
}
