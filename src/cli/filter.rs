//! The flags that pick games.

use std::ops::RangeInclusive;

use clap::ArgGroup;

use crate::board::{Color, Position};
use crate::records::filter::{Filter, Name, Winner, parse_years};
use crate::records::{Entry, Reader};

const HEADING: &str = "Game filters";

#[derive(clap::Args, Clone, Debug, Default)]
pub(super) struct FilterArgs {
    #[command(flatten)]
    pub(super) games: GameArgs,
    /// Only games in which that player had this side: black or white
    #[arg(long, visible_alias = "colour", value_name = "SIDE", requires = "who", help_heading = HEADING)]
    pub(super) color: Option<Color>,
}

/// All but `--color`, which has another meaning in `drill`.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(group = ArgGroup::new("who").multiple(true))]
pub(super) struct GameArgs {
    /// Only games of this player: a whole name, or words of it in any order
    #[arg(long, value_name = "NAME", group = "who", help_heading = HEADING)]
    pub(super) player: Option<String>,
    /// Only games against this player
    #[arg(long, value_name = "NAME", group = "who", help_heading = HEADING)]
    opponent: Option<String>,
    /// Only games of this year, or of a span such as 2020-2024
    #[arg(long, value_name = "YEAR", value_parser = parse_years, help_heading = HEADING)]
    year: Option<RangeInclusive<u16>>,
    /// Only games of an event that has this text in its name
    #[arg(long, value_name = "TEXT", help_heading = HEADING)]
    event: Option<String>,
    /// Only games with this result
    #[arg(long, value_name = "SIDE", ignore_case = true, help_heading = HEADING)]
    winner: Option<Winner>,
    /// Only games that reach this position, in any orientation and by any order of moves
    #[arg(long, value_name = "MOVES", value_parser = parse_position, help_heading = HEADING)]
    through: Option<Position>,
    /// Drop each game that repeats the moves of an earlier one
    #[arg(long, help_heading = HEADING)]
    unique: bool,
}

impl FilterArgs {
    pub(super) fn filter(&self) -> Filter {
        let GameArgs { player, opponent, year, event, winner, through, unique } = &self.games;
        Filter {
            player: player.as_deref().map(Name::new),
            opponent: opponent.as_deref().map(Name::new),
            color: self.color,
            years: year.clone(),
            event: event.as_ref().map(|event| event.trim().to_lowercase()),
            winner: winner.map(Winner::side),
            through: *through,
            unique: *unique,
        }
    }

    /// The games that pass, and every bad record, since it might have.
    pub(super) fn apply<I: Iterator<Item = Entry> + Send>(
        &self,
        entries: I,
    ) -> impl Iterator<Item = Entry> + Send + use<I> {
        let mut passes = self.filter().sieve();
        entries.filter(move |entry| entry.record.as_ref().map_or(true, &mut passes))
    }
}

fn parse_position(text: &str) -> Result<Position, String> {
    let entry = Reader::new(text.as_bytes()).next().ok_or("expected moves such as f5d6c3, or a position")?;
    entry.record.map(|record| record.game.position()).map_err(|error| error.to_string())
}
