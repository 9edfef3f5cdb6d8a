//! The flags of each stage of training, which `train run` shares.

use crate::shard::Shard;
use crate::train::selfplay;

/// The share of a label that comes from the next position's, unless a flag says otherwise.
pub(super) const HINDSIGHT: f32 = 0.5;
/// About as many games as the built-in weights were last fitted to.
pub(super) const MEMORY: u32 = 2_000_000;

#[derive(clap::Args)]
pub(super) struct SelfplayArgs {
    /// Games in all the shards together, or in each generation
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    games: u64,
    /// Plies to look ahead
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = clap::value_parser!(u32).range(1..=60))]
    depth: u32,
    /// Solve from this many empty squares
    #[arg(long, value_name = "N", default_value_t = 12)]
    exact: usize,
    /// The share of positions in which a move that is not played gets a score too
    #[arg(long, value_name = "X", default_value_t = 0.33, value_parser = parse_fraction)]
    unplayed: f32,
    /// Another seed gives other games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl SelfplayArgs {
    pub(super) fn settings(&self, shard: Shard) -> selfplay::Settings {
        let Self { games, depth, exact, unplayed, seed } = *self;
        selfplay::Settings { games, depth, exact, unplayed: unplayed.into(), seed, shard }
    }
}

pub(super) fn parse_fraction(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|number| (0.0..=1.0).contains(number)).ok_or("expected a number from 0 to 1")
}
