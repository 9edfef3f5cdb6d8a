//! Which player a name means.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::board::Color;
use crate::records::Record;
use crate::records::filter::{Filter, Name};

/// One player's games, each with the side that they had.
pub(crate) struct Subject {
    /// As the first of the games spells it.
    pub(super) name: String,
    pub(super) games: Vec<(Record, Color)>,
}

/// The players that a name might mean, those with most games first. There are none, or several.
#[derive(Debug)]
pub(crate) struct Unidentified(pub(crate) Vec<Namesake>);

#[derive(Debug, serde::Serialize)]
pub(crate) struct Namesake {
    pub(crate) name: String,
    pub(crate) games: usize,
}

impl Subject {
    /// The one player in `records` that the filter names. A whole name wins over those that it is only a part of.
    pub(crate) fn find(filter: &Filter, records: impl Iterator<Item = Record>) -> Result<Self, Unidentified> {
        let mut players: BTreeMap<Name, Self> = BTreeMap::new();
        for record in records {
            for side in filter.sides(&record.details) {
                let name = record.details.player(side).unwrap_or_default();
                let new = || Self { name: name.to_owned(), games: Vec::new() };
                players.entry(Name::new(name)).or_insert_with(new).games.push((record.clone(), side));
            }
        }
        let whole = filter.player.as_ref().and_then(|name| players.remove(name));
        whole.or_else(|| if players.len() == 1 { players.pop_first().map(|(_, it)| it) } else { None }).ok_or_else(
            || {
                let namesake = |player: Self| Namesake { name: player.name, games: player.games.len() };
                let mut namesakes: Vec<Namesake> = players.into_values().map(namesake).collect();
                namesakes.sort_by_key(|namesake| Reverse(namesake.games));
                Unidentified(namesakes)
            },
        )
    }
}
