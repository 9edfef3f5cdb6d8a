//! What a match has shown so far.

use serde::Serialize;

use super::sprt::{Sprt, Verdict};
use crate::analysis::rating::pairs::Pentanomial;
use crate::analysis::rating::{Encounter, Rating};

/// One engine's totals against all its opponents.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Totals {
    pub(crate) name: String,
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
    pub(crate) forfeits: u64,
    pub(crate) seconds: f64,
}

impl Totals {
    pub(crate) fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub(crate) fn seconds_per_game(&self) -> f64 {
        self.seconds / self.games().max(1) as f64
    }
}

/// The first engine against the rest. Estimates use whole pairs only, and errors are half of a 95% interval.
#[derive(Debug, Serialize)]
pub(crate) struct Summary {
    pub(crate) games: u64,
    pub(crate) score: Option<f64>,
    pub(crate) elo: Option<f64>,
    pub(crate) elo_error: Option<f64>,
    pub(crate) los: Option<f64>,
    pub(crate) mean_discs: Option<f64>,
    pub(crate) mean_discs_error: Option<f64>,
    pub(crate) pairs: Pentanomial,
    pub(crate) sprt: Option<Sprt>,
    pub(crate) llr: Option<f64>,
    pub(crate) verdict: Option<Verdict>,
    /// Games of all engines, and those of them that repeat an earlier one move for move.
    pub(crate) total_games: u64,
    pub(crate) duplicates: u64,
    pub(crate) engines: Vec<Totals>,
    /// Of every engine that has played, from all the games.
    pub(crate) ratings: Vec<Rating>,
    pub(crate) crosstable: Vec<Encounter>,
}

impl Summary {
    /// Who the estimates are about.
    pub(crate) fn heading(&self) -> String {
        let name = |place: usize| self.engines.get(place).map_or("", |engine| &engine.name);
        let opponent = if self.engines.len() == 2 { name(1) } else { "the rest" };
        format!("{} against {opponent}, {} games, with 95% intervals", name(0), self.games)
    }

    /// The estimates that have a value, each with its label.
    pub(crate) fn estimates(&self) -> impl Iterator<Item = (&'static str, String)> {
        let percent = |share: f64| format!("{:.1}%", share * 100.0);
        let interval = |(value, error): (f64, f64)| format!("{value:+.1} ± {error:.1}");
        let discs = |(value, error): (f64, f64)| format!("{value:+.2} ± {error:.2}");
        [
            ("Score", self.score.map(percent)),
            ("Elo", self.elo.zip(self.elo_error).map(interval)),
            ("LOS", self.los.map(percent)),
            ("Discs", self.mean_discs.zip(self.mean_discs_error).map(discs)),
            ("LLR", self.llr.map(|llr| format!("{llr:+.2} (±{:.2})", Sprt::bound()))),
            ("Duplicates", Some(self.duplicates.to_string())),
        ]
        .into_iter()
        .filter_map(|(label, text)| Some((label, text?)))
    }

    /// What the SPRT has found, if there is one.
    pub(crate) fn conclusion(&self) -> Option<String> {
        let Sprt { elo0, elo1 } = self.sprt?;
        let verdict = match self.verdict {
            Some(Verdict::H0) => format!("H0 accepted: {elo0} rather than {elo1}"),
            Some(Verdict::H1) => format!("H1 accepted: {elo1} rather than {elo0}"),
            None => format!("undecided between {elo0} and {elo1}"),
        };
        Some(verdict + " normalised Elo")
    }
}
