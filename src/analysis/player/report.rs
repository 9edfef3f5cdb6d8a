//! The counts in a player's report.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::habits::Habit;
use crate::analysis::names;
use crate::analysis::review::Review;
use crate::board::{ByColor, Color};
use crate::records::Record;

/// Each phase has this many of the game's sixty moves.
const PHASE_MOVES: usize = 20;

/// How some games ended for the player. Those with no known result are in `games` alone.
#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub(crate) struct Results {
    pub(crate) games: usize,
    pub(crate) wins: usize,
    pub(crate) draws: usize,
    pub(crate) losses: usize,
    /// The share of the points, from 0 to 1, if any game has a result.
    pub(crate) score: Option<f64>,
}

impl Results {
    fn add(&mut self, record: &Record, color: Color) {
        self.games += 1;
        match record.verdict().map(|verdict| verdict.winner) {
            Some(Some(winner)) if winner == color => self.wins += 1,
            Some(Some(_)) => self.losses += 1,
            Some(None) => self.draws += 1,
            None => return,
        }
        let decided = self.wins + self.draws + self.losses;
        self.score = Some(rounded((self.wins as f64 + self.draws as f64 / 2.0) / decided as f64));
    }

    /// The score as a percentage, or a dash.
    pub(crate) fn percent(self) -> String {
        self.score.map_or_else(|| "-".to_owned(), |score| format!("{:.0}%", 100.0 * score))
    }
}

/// A figure for each third of the game.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub(crate) struct Phases {
    opening: f64,
    midgame: f64,
    endgame: f64,
}

impl Phases {
    fn mean(totals: [f64; 3], games: usize) -> Self {
        let [opening, midgame, endgame] = totals.map(|total| rounded(total / games.max(1) as f64));
        Self { opening, midgame, endgame }
    }

    pub(crate) fn named(self) -> [(&'static str, f64); 3] {
        [("Opening, moves 1-20", self.opening), ("Midgame, 21-40", self.midgame), ("Endgame, 41-60", self.endgame)]
    }
}

#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Year {
    pub(crate) year: u16,
    #[serde(flatten)]
    pub(crate) results: Results,
}

/// The games that a player had on one side, and whose last named position was the same.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Opening {
    pub(crate) color: Color,
    /// The moves that the name stands for. There are none without a name.
    pub(crate) moves: &'static str,
    pub(crate) name: Option<&'static str>,
    #[serde(flatten)]
    pub(crate) results: Results,
    /// The median number of the player's first mistake.
    pub(crate) first_mistake: Option<usize>,
}

/// Where a player first leaves sound play.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct FirstMistakes {
    /// Over the games that have one.
    pub(crate) median: Option<usize>,
    /// The games without.
    pub(crate) none: usize,
    /// The games in which it came in moves 1 to 10, 11 to 20, and so on.
    pub(crate) by_tens: [usize; 6],
}

#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Report {
    pub(crate) name: String,
    #[serde(flatten)]
    pub(crate) results: Results,
    pub(crate) colors: ByColor<Results>,
    pub(crate) years: Vec<Year>,
    /// Discs lost, and mistakes made, in a game on average.
    pub(crate) loss: Phases,
    pub(crate) mistakes: Phases,
    pub(crate) first_mistake: FirstMistakes,
    /// Black's and then White's, the most played first.
    pub(crate) openings: Vec<Opening>,
    /// The costliest over all games first.
    pub(crate) habits: Vec<Habit>,
}

impl Report {
    /// The results in all, by side and by year, each with a label.
    pub(crate) fn results(&self) -> Vec<(String, Results)> {
        let sides = Color::BOTH.map(|color| (format!("As {color}"), self.colors[color]));
        let years = self.years.iter().map(|it| (it.year.to_string(), it.results));
        [("All".to_owned(), self.results)].into_iter().chain(sides).chain(years).collect()
    }

    /// The games by when their first mistake came, each count with a label.
    pub(crate) fn first_mistakes(&self) -> Vec<(String, usize)> {
        let tens = (0..)
            .zip(self.first_mistake.by_tens)
            .map(|(ten, games)| (format!("Moves {}-{}0", ten * 10 + 1, ten + 1), games));
        tens.chain([("No mistake".to_owned(), self.first_mistake.none)]).collect()
    }
}

/// The player's side, and the opening's name.
type OpeningKey = (Color, Option<&'static str>);

/// A report in the making.
#[derive(Default)]
pub(super) struct Tally {
    results: Results,
    colors: ByColor<Results>,
    years: BTreeMap<u16, Results>,
    loss: [f64; 3],
    mistakes: [f64; 3],
    /// With the numbers of the first mistakes.
    openings: BTreeMap<OpeningKey, (Results, Vec<usize>)>,
}

impl Tally {
    pub(super) fn add(&mut self, record: &Record, color: Color, review: &Review) {
        let (opening, firsts) = self.openings.entry((color, review.opening)).or_default();
        let year = record.details.year().map(|year| self.years.entry(year).or_default());
        [&mut self.results, &mut self.colors[color], opening]
            .into_iter()
            .chain(year)
            .for_each(|it| it.add(record, color));
        // A game from a set position is numbered as if it had come from the start.
        let own = review.moves.iter().filter(|judgement| judgement.color == color);
        let own = own.map(|it| (61usize.saturating_sub(it.before.board().empties().len()).max(1), it));
        firsts.extend(own.clone().find(|(_, judgement)| judgement.mistake).map(|(number, _)| number));
        for (number, judgement) in own {
            self.loss[(number - 1) / PHASE_MOVES] += judgement.loss.as_f64();
            self.mistakes[(number - 1) / PHASE_MOVES] += f64::from(judgement.mistake);
        }
    }

    pub(super) fn report(self, name: String, mut habits: Vec<Habit>) -> Report {
        let firsts: Vec<usize> = self.openings.values().flat_map(|(_, firsts)| firsts.iter().copied()).collect();
        let by_tens = std::array::from_fn(|ten| firsts.iter().filter(|&number| (number - 1) / 10 == ten).count());
        let opening = |((color, name), (results, firsts)): (OpeningKey, _)| Opening {
            color,
            moves: name.map_or("", names::moves),
            name,
            results,
            first_mistake: median(firsts),
        };
        let mut openings: Vec<Opening> = self.openings.into_iter().map(opening).collect();
        openings.sort_by_key(|opening| (opening.color, Reverse(opening.results.games)));
        habits.sort_by_key(|habit| Reverse(i64::from(habit.loss.0) * habit.games as i64));
        Report {
            name,
            results: self.results,
            colors: self.colors,
            years: self.years.into_iter().map(|(year, results)| Year { year, results }).collect(),
            loss: Phases::mean(self.loss, self.results.games),
            mistakes: Phases::mean(self.mistakes, self.results.games),
            first_mistake: FirstMistakes { none: self.results.games - firsts.len(), by_tens, median: median(firsts) },
            openings,
            habits,
        }
    }
}

fn median(mut numbers: Vec<usize>) -> Option<usize> {
    numbers.sort_unstable();
    numbers.get(numbers.len().checked_sub(1)? / 2).copied()
}

fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}
