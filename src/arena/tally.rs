//! Running totals of a match, in memory that does not grow with its length, and the summary made from them.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::result::GameResult;
use super::sprt::{Sprt, Verdict};
use super::summary::{Summary, Totals};
use crate::analysis::rating::Crosstable;
use crate::analysis::rating::pairs::{Pentanomial, Sample, elo_estimate, likelihood_of_superiority};
use crate::board::Discs;

/// A game is compared with at least this many of the different games before it, and at most twice as many.
const REMEMBERED_GAMES: usize = 14_000;

#[derive(Default)]
pub(super) struct Tally {
    engines: Vec<Totals>,
    crosstable: Crosstable,
    sprt: Option<Sprt>,
    /// The games counted, as runs of indexes from a key up to its value. Games end nearly in order, so runs are few.
    counted: BTreeMap<u64, u64>,
    games: u64,
    /// The first engine's lead in each game whose partner has not been counted, by pair.
    half_pairs: BTreeMap<u64, Discs>,
    pairs: Pentanomial,
    discs: Sample,
    /// Hashes of the latest games, and of the batch before them.
    recent: [HashSet<u64>; 2],
    duplicates: u64,
}

impl Tally {
    pub(super) fn new<'a>(names: impl Iterator<Item = &'a str>, sprt: Option<Sprt>) -> Self {
        let engines = names.map(|name| Totals { name: name.to_owned(), ..Totals::default() }).collect();
        let recent = [(); 2].map(|()| HashSet::with_capacity(REMEMBERED_GAMES));
        Self { engines, sprt, recent, ..Self::default() }
    }

    /// Whether the game at `index` has been counted.
    pub(super) fn has(&self, index: u64) -> bool {
        self.counted.range(..=index).next_back().is_some_and(|(_, &end)| index < end)
    }

    /// Counts a game, unless it has been counted before.
    pub(super) fn add(&mut self, result: &GameResult) {
        let index = result.game.get() - 1;
        if self.has(index) {
            return;
        }
        self.mark(index);
        self.crosstable.add(result.names(), result.discs.cmp(&0));
        for (side, lead) in [1, -1].map(|sign| sign * Discs::from(result.discs)).into_iter().enumerate() {
            let Some(place) = self.engines.iter().position(|engine| engine.name == result.names()[side]) else {
                continue;
            };
            let totals = &mut self.engines[place];
            totals.wins += u64::from(lead > 0);
            totals.draws += u64::from(lead == 0);
            totals.losses += u64::from(lead < 0);
            totals.forfeits += u64::from(lead < 0 && result.ending.is_forfeit());
            totals.seconds += result.seconds[side];
            if place == 0 {
                self.add_to_pair(index / 2, lead);
            }
        }
        if result.moves.is_over() {
            self.note_moves(result);
        }
    }

    fn mark(&mut self, index: u64) {
        let end = self.counted.remove(&(index + 1)).unwrap_or(index + 1);
        let start = self.counted.range(..index).next_back().filter(|&(_, &end)| end == index);
        self.counted.insert(start.map_or(index, |(&start, _)| start), end);
        self.games += 1;
    }

    fn add_to_pair(&mut self, pair: u64, lead: Discs) {
        if let Some(other) = self.half_pairs.remove(&pair) {
            self.pairs[(2 + lead.signum() + other.signum()) as usize] += 1;
            self.discs.add(f64::from(lead + other) / 2.0, 1.0);
        } else {
            self.half_pairs.insert(pair, lead);
        }
    }

    fn note_moves(&mut self, result: &GameResult) {
        let mut hasher = DefaultHasher::new();
        result.moves.hash(&mut hasher);
        let hash = hasher.finish();
        self.duplicates += u64::from(!self.recent[0].insert(hash) || self.recent[1].contains(&hash));
        if self.recent[0].len() == REMEMBERED_GAMES {
            self.recent.swap(0, 1);
            self.recent[0].clear();
        }
    }

    pub(super) fn llr(&self) -> Option<f64> {
        self.sprt.map(|sprt| sprt.llr(self.pairs))
    }

    pub(super) fn verdict(&self) -> Option<Verdict> {
        self.llr().and_then(Sprt::verdict)
    }

    pub(super) fn summary(&self) -> Summary {
        let score = Sample::of_pairs(self.pairs.map(|count| count as f64)).estimate();
        let (elo, elo_error) = score.and_then(elo_estimate).unzip();
        let (mean_discs, mean_discs_error) = self.discs.estimate().unzip();
        let (llr, ratings) = (self.llr(), self.crosstable.ratings());
        let rounded = |totals: &Totals| Totals { seconds: (totals.seconds * 1e6).round() / 1e6, ..totals.clone() };
        Summary {
            games: self.engines.first().map_or(0, Totals::games),
            score: score.map(|(mean, _)| mean),
            elo,
            elo_error,
            los: score.map(likelihood_of_superiority),
            mean_discs,
            mean_discs_error,
            pairs: self.pairs,
            sprt: self.sprt,
            llr,
            verdict: llr.and_then(Sprt::verdict),
            total_games: self.games,
            duplicates: self.duplicates,
            engines: self.engines.iter().map(rounded).collect(),
            crosstable: self.crosstable.encounters(&ratings),
            ratings,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_counted_in_any_order_merge_into_one_run() {
        let mut order: Vec<u64> = (0..200).collect();
        fastrand::Rng::with_seed(3).shuffle(&mut order);
        let mut tally = Tally::default();
        for (marked, &index) in order.iter().enumerate() {
            tally.mark(index);
            assert!((0..=200).all(|index| tally.has(index) == order[..=marked].contains(&index)));
        }
        assert_eq!(tally.counted, BTreeMap::from([(0, 200)]));
    }
}
