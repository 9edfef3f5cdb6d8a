//! Rating lists: the Elo ratings under which a set of results is most likely.
//!
//! The model is Bradley-Terry, with a draw as half a win. Only differences count, so each group of players who are
//! joined by games is rated by itself and has a mean of zero. [`fit`] rates one group, and [`pairs`] has the
//! estimates of a match between two sides.

mod fit;
mod laplacian;
pub(crate) mod pairs;
#[cfg(test)]
mod tests;

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, HashMap};
use std::f64::consts::LN_10;
use std::fmt;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use serde::Serialize;

use crate::records::Record;
use fit::Pairing;
use pairs::Z_95;

/// Elo to a unit of log-odds.
const ELO: f64 = 400.0 / LN_10;

/// Games from one player's side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Outcomes {
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
}

impl Outcomes {
    pub(crate) fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub(crate) fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    fn score(self) -> f64 {
        self.points() / self.games() as f64
    }

    /// Counts a game, given as the player's discs against the opponent's.
    pub(crate) fn add(&mut self, outcome: Ordering) {
        *match outcome {
            Ordering::Greater => &mut self.wins,
            Ordering::Equal => &mut self.draws,
            Ordering::Less => &mut self.losses,
        } += 1;
    }
}

/// A line of a rating list.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Rating {
    pub(crate) name: String,
    pub(crate) games: u64,
    pub(crate) score: f64,
    pub(crate) elo: f64,
    /// Half of the 95% interval.
    pub(crate) elo_error: f64,
    #[serde(flatten)]
    pub(crate) outcomes: Outcomes,
    /// From 1, the largest first. Ratings of different groups cannot be compared.
    pub(crate) group: usize,
    /// Whether a perfect score, for or against, leaves the rating resting on an assumed draw.
    pub(crate) provisional: bool,
}

impl Rating {
    /// The footnote to a list with such a rating.
    pub(crate) const PROVISIONAL: &str = "? rests on a perfect score, to which one draw was added";
}

/// A cell of a crosstable: one player's games against another.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Encounter {
    pub(crate) name: String,
    pub(crate) opponent: String,
    pub(crate) games: u64,
    pub(crate) score: f64,
    #[serde(flatten)]
    pub(crate) outcomes: Outcomes,
}

/// The points, out of how many.
impl fmt::Display for Encounter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.outcomes.points(), self.games)
    }
}

/// Who has met whom, with what results.
#[derive(Default)]
pub(crate) struct Crosstable {
    names: Vec<String>,
    numbers: HashMap<String, u32>,
    totals: Vec<Outcomes>,
    /// By player and opponent, so each pairing is here twice.
    cells: BTreeMap<(u32, u32), Outcomes>,
}

impl Crosstable {
    /// Counts a game, unless a player met itself, and says whether it did. `outcome` is the first player's.
    pub(crate) fn add(&mut self, names: [&str; 2], outcome: Ordering) -> bool {
        if names[0] == names[1] {
            return false;
        }
        let [first, second] = names.map(|name| self.number(name));
        for (player, opponent, outcome) in [(first, second, outcome), (second, first, outcome.reverse())] {
            self.cells.entry((player, opponent)).or_default().add(outcome);
            self.totals[player as usize].add(outcome);
        }
        true
    }

    /// Counts a game if it has two different named players and a result, and says whether it had.
    pub(crate) fn add_record(&mut self, record: &Record) -> bool {
        match (&record.details.black, &record.details.white, record.outcome()) {
            (Some(black), Some(white), Some(outcome)) => self.add([black, white], outcome),
            _ => false,
        }
    }

    fn number(&mut self, name: &str) -> u32 {
        self.numbers.get(name).copied().unwrap_or_else(|| {
            let number = self.names.len() as u32;
            self.numbers.insert(name.to_owned(), number);
            self.names.push(name.to_owned());
            self.totals.push(Outcomes::default());
            number
        })
    }

    fn opponents(&self, player: u32) -> impl Iterator<Item = (u32, Outcomes)> {
        self.cells.range((player, 0)..=(player, u32::MAX)).map(|(&(_, opponent), &outcomes)| (opponent, outcomes))
    }

    /// The cells between the players of `list` who met, row by row in its order.
    pub(crate) fn encounters(&self, list: &[Rating]) -> Vec<Encounter> {
        let cell = |player: &Rating, opponent: &Rating| {
            let outcomes = *self.cells.get(&(self.numbers[&player.name], self.numbers[&opponent.name]))?;
            let (name, opponent) = (player.name.clone(), opponent.name.clone());
            Some(Encounter { name, opponent, games: outcomes.games(), score: outcomes.score(), outcomes })
        };
        list.iter().flat_map(|player| list.iter().filter_map(move |opponent| cell(player, opponent))).collect()
    }

    /// Every player's rating, best first.
    pub(crate) fn ratings(&self) -> Vec<Rating> {
        let components = Components::new(self);
        let groups = self.groups();
        let rated = groups.iter().zip(1..).flat_map(|(players, group)| self.rate(players, group, &components));
        let mut list: Vec<Rating> = rated.collect();
        list.sort_by(|a, b| b.elo.total_cmp(&a.elo).then_with(|| a.name.cmp(&b.name)));
        list
    }

    /// The players who are joined by games, the largest group first. Each is in reverse breadth-first order, which
    /// suits the solver.
    fn groups(&self) -> Vec<Vec<u32>> {
        let (mut groups, mut placed) = (Vec::new(), vec![false; self.names.len()]);
        for first in 0..self.names.len() {
            if std::mem::replace(&mut placed[first], true) {
                continue;
            }
            let (mut group, mut visited) = (vec![first as u32], 0);
            while let Some(&player) = group.get(visited) {
                let opponents = self.opponents(player).map(|(opponent, _)| opponent);
                group.extend(opponents.filter(|&opponent| !std::mem::replace(&mut placed[opponent as usize], true)));
                visited += 1;
            }
            group.reverse();
            groups.push(group);
        }
        groups.sort_by_cached_key(|group| {
            (Reverse(group.len()), group.iter().map(|&player| &self.names[player as usize]).min())
        });
        groups
    }

    fn rate(&self, players: &[u32], group: usize, components: &Components) -> Vec<Rating> {
        let places: HashMap<u32, usize> = players.iter().copied().zip(0..).collect();
        let mut pairings = Vec::new();
        for (place, &player) in players.iter().enumerate() {
            for (opponent, outcomes) in self.opponents(player).filter(|(opponent, _)| place < places[opponent]) {
                let assumed = components.assumed_draws(player, opponent) * outcomes.games() as f64;
                pairings.push(Pairing {
                    players: [place, places[&opponent]],
                    games: outcomes.games() as f64 + assumed,
                    points: outcomes.points() + assumed / 2.0,
                    draws: outcomes.draws as f64,
                });
            }
        }
        let main = components.largest(players);
        // Two decimals are far inside any interval, and equal players come out equal. Adding zero drops a minus sign.
        let rounded = |elo: f64| (elo * 100.0).round() / 100.0 + 0.0;
        let rating = |(&player, (strength, deviation)): (&u32, (f64, f64))| {
            let outcomes = self.totals[player as usize];
            Rating {
                name: self.names[player as usize].clone(),
                games: outcomes.games(),
                score: outcomes.score(),
                elo: rounded(strength * ELO),
                elo_error: rounded(deviation * ELO * Z_95),
                outcomes,
                group,
                provisional: main != Some(components.of[player as usize]),
            }
        };
        players.iter().zip(fit::estimate(players.len(), &pairings)).map(rating).collect()
    }
}

/// The strongly connected components of "took points from".
///
/// Between two of them every game went one way, so the likelihood grows for ever as they move apart. One assumed draw
/// for each keeps them at a finite distance. Results with a true maximum have one component, and are left as they are.
struct Components {
    of: Vec<usize>,
    sizes: Vec<usize>,
    /// Each component's games against the others.
    outside_games: Vec<u64>,
}

impl Components {
    fn new(table: &Crosstable) -> Self {
        let scored = table.cells.iter().filter(|(_, outcomes)| outcomes.points() > 0.0).map(|(&players, _)| players);
        let members: Vec<Vec<NodeIndex>> = kosaraju_scc(&DiGraph::<(), ()>::from_edges(scored));
        let (mut of, mut outside_games) = (vec![0; table.names.len()], vec![0; members.len()]);
        for (component, players) in members.iter().enumerate() {
            players.iter().for_each(|player| of[player.index()] = component);
        }
        for (&(player, opponent), outcomes) in &table.cells {
            if of[player as usize] != of[opponent as usize] {
                outside_games[of[player as usize]] += outcomes.games();
            }
        }
        Self { of, sizes: members.iter().map(Vec::len).collect(), outside_games }
    }

    /// The part of a draw that goes with each game between two players.
    fn assumed_draws(&self, player: u32, opponent: u32) -> f64 {
        let [own, other] = [player, opponent].map(|player| self.of[player as usize]);
        if own == other { 0.0 } else { 1.0 / self.outside_games[own].min(self.outside_games[other]) as f64 }
    }

    /// The component that holds most of these players, unless that is only one of them.
    fn largest(&self, players: &[u32]) -> Option<usize> {
        let components = players.iter().map(|&player| self.of[player as usize]);
        components.max_by_key(|&component| self.sizes[component]).filter(|&component| self.sizes[component] > 1)
    }
}
