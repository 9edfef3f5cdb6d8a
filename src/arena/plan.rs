//! What a match is, and which game is played where.
//!
//! A round is one opening, played twice by every two engines that meet. Games are numbered through the rounds, so a
//! game's index alone gives its engines, colours and opening, on any machine.

use serde::{Deserialize, Serialize};

use super::spec::{EngineSpec, PlayLimits};
use crate::board::Game;
use crate::shard::Shard;

/// Everything that two runs must share for their games to be counted together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Identity {
    pub(super) engines: Vec<EngineSpec>,
    gauntlet: bool,
    seed: Option<u64>,
    /// A checksum of the openings, in the order of play.
    openings: u32,
}

impl Identity {
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.engines.iter().map(|engine| &*engine.name)
    }

    /// The first thing in which two matches differ.
    pub(super) fn difference(&self, other: &Self) -> Option<&'static str> {
        let limits = |identity: &Self| identity.engines.iter().map(|engine| engine.limits).collect::<Vec<_>>();
        [
            (self.engines.len() == other.engines.len() && limits(self) != limits(other), "other limits"),
            (self.engines != other.engines, "other engines"),
            (self.gauntlet != other.gauntlet, "other pairings"),
            (self.seed != other.seed, "another seed"),
            (self.openings != other.openings, "other openings"),
        ]
        .into_iter()
        .find_map(|(differs, what)| differs.then_some(what))
    }
}

/// One game to be played.
pub(super) struct Fixture<'a> {
    /// Black's and White's places in the list of engines.
    pub(super) engines: [usize; 2],
    pub(super) opening: &'a Game,
}

/// The games of a match, or of one shard of it.
pub(crate) struct Plan {
    pub(super) identity: Identity,
    pub(super) shard: Shard,
    openings: Vec<Game>,
    pairings: Vec<[usize; 2]>,
    rounds: u64,
}

/// Who meets whom, how often and in what order.
pub(crate) struct Format {
    /// Whether only the first engine meets the others.
    pub(crate) gauntlet: bool,
    pub(crate) rounds: u64,
    /// Shuffles the openings.
    pub(crate) seed: Option<u64>,
    pub(crate) shard: Shard,
}

impl Plan {
    /// Needs two engines and one opening at least. Engines with one name are told apart by a number.
    pub(crate) fn new(
        mut engines: Vec<EngineSpec>,
        limits: PlayLimits,
        mut openings: Vec<Game>,
        Format { gauntlet, rounds, seed, shard }: Format,
    ) -> Self {
        for place in 0..engines.len() {
            engines[place].inherit(limits);
            while engines[..place].iter().any(|earlier| earlier.name == engines[place].name) {
                engines[place].name += &format!("-{}", place + 1);
            }
        }
        if let Some(mut random) = seed.map(fastrand::Rng::with_seed) {
            random.shuffle(&mut openings);
        }
        let mut checksum = crc32fast::Hasher::new();
        openings.iter().for_each(|opening| checksum.update(format!("{opening}\n").as_bytes()));
        let count = engines.len();
        let firsts = 0..if gauntlet { 1 } else { count };
        let pairings = firsts.flat_map(|first| (first + 1..count).map(move |second| [first, second])).collect();
        let identity = Identity { engines, gauntlet: gauntlet && count > 2, seed, openings: checksum.finalize() };
        Self { identity, shard, openings, pairings, rounds }
    }

    pub(super) fn openings(&self) -> &[Game] {
        &self.openings
    }

    /// The number of games in this shard.
    pub(crate) fn games(&self) -> u64 {
        (self.rounds + (self.shard.count - self.shard.number)) / self.shard.count * self.pairings.len() as u64 * 2
    }

    /// The indexes of the two games of each of this shard's pairs, in the order of play.
    pub(super) fn pairs(&self) -> impl Iterator<Item = [u64; 2]> + use<> {
        let (per_round, shard) = (self.pairings.len() as u64, self.shard);
        let rounds = (0..self.rounds).filter(move |&round| shard.takes(round));
        rounds.flat_map(move |round| round * per_round..(round + 1) * per_round).map(|pair| [2 * pair, 2 * pair + 1])
    }

    pub(super) fn fixture(&self, index: u64) -> Fixture<'_> {
        let (pair, per_round) = (index / 2, self.pairings.len() as u64);
        let mut engines = self.pairings[(pair % per_round) as usize];
        engines.rotate_left((index % 2) as usize);
        Fixture { engines, opening: &self.openings[(pair / per_round % self.openings.len() as u64) as usize] }
    }
}
