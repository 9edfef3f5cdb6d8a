//! The built-in openings, and the making of such a list.

use std::collections::HashSet;

use crate::board::{Board, Game, Score, Square};
use crate::engine::Engine;
use crate::search::Limits;

/// The first line of this file is the command that made it.
const BUILT_IN: &str = include_str!("openings.txt");
/// A quick search discards the candidates that are more than this many discs outside the margin.
const SCREEN: (u32, Score) = (4, Score::from_discs(3));
/// After this many known positions in a row, there are taken to be no more.
const GIVE_UP: usize = 20_000;

/// Balanced eight-move openings, in random order.
pub(crate) fn built_in() -> Vec<Game> {
    let lines = BUILT_IN.lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.parse().expect("a test reads every built-in opening")).collect()
}

/// What makes an opening fit for a list.
pub(crate) struct Recipe {
    pub(crate) moves: usize,
    /// The depth of the search that judges it.
    pub(crate) depth: u32,
    /// How far from level its score may be.
    pub(crate) margin: Score,
    pub(crate) seed: u64,
}

impl Recipe {
    /// Random balanced openings that start with f5. No two lead to one position, even turned or mirrored.
    pub(crate) fn generate(self, mut engine: Engine) -> impl Iterator<Item = Game> {
        let (mut random, mut seen) = (fastrand::Rng::with_seed(self.seed), HashSet::<Board>::new());
        let candidates = std::iter::from_fn(move || {
            let mut games = (0..GIVE_UP).filter_map(|_| random_game(self.moves, &mut random));
            games.find(|game| seen.insert(game.position().board().canonical().0))
        });
        candidates.filter(move |game| {
            engine.clear();
            let mut is_within = |depth: u32, margin: Score| {
                (-margin..=margin).contains(&engine.search(game.position().board(), &Limits::depth(depth)).score())
            };
            is_within(SCREEN.0.min(self.depth), self.margin + SCREEN.1) && is_within(self.depth, self.margin)
        })
    }
}

/// A game of random moves, unless a side is left without one.
fn random_game(moves: usize, random: &mut fastrand::Rng) -> Option<Game> {
    let (mut game, mut next) = (Game::new(), "f5".parse::<Square>().ok()?);
    for _ in 0..moves {
        game.play(next).ok()?;
        let mut legal = game.position().board().legal_moves();
        next = legal.nth(random.u32(..legal.len().max(1) as u32) as usize)?;
    }
    Some(game)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_two_thousand_different_openings_of_eight_moves() {
        let openings = built_in();
        assert!(openings.iter().all(|game| game.plies().len() == 8 && game.squares().count() == 8));
        let positions: HashSet<Board> = openings.iter().map(|game| game.position().board().canonical().0).collect();
        assert!(positions.len() == openings.len() && openings.len() >= 2000, "{}", positions.len());
    }
}
