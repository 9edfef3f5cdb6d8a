//! What a match prints: its games as they end, a live line, and the summary.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::arena::{GameResult, Sprt, Summary, Verdict};
use crate::cli::rate::{write_crosstable, write_list};

/// The live line on standard error. It is cleared when dropped.
pub(super) struct Progress {
    bar: ProgressBar,
    json: bool,
}

impl Progress {
    pub(super) fn new(played: u64, planned: Option<u64>, json: bool) -> Self {
        let count = if planned.is_some() { "{pos}/{len} games, {eta} left" } else { "{pos} games" };
        let style = ProgressStyle::with_template(&format!("{count}{{msg}}")).expect("the template is well formed");
        let bar = ProgressBar::with_draw_target(planned, ProgressDrawTarget::stderr_with_hz(4));
        let bar = bar.with_style(style).with_position(played).with_finish(ProgressFinish::AndClear);
        bar.reset_eta();
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_secs(1));
        }
        Self { bar, json }
    }

    /// Reports a game: every one as JSON, and otherwise only those that were not played to the end.
    pub(super) fn game(&self, game: &GameResult, summary: impl FnOnce() -> Summary) -> io::Result<()> {
        if !self.bar.is_hidden() {
            self.bar.set_message(live_line(&summary()));
            self.bar.inc(1);
        }
        let line = match &game.reason {
            _ if self.json => serde_json::to_string(game)?,
            Some(reason) => format!("Game {}: {reason}", game.game),
            None => return Ok(()),
        };
        self.bar.suspend(|| writeln!(io::stdout(), "{line}"))
    }
}

/// The estimates that have a value, each with its label.
fn estimates(summary: &Summary) -> impl Iterator<Item = (&'static str, String)> {
    let percent = |share: f64| format!("{:.1}%", share * 100.0);
    let interval = |(value, error): (f64, f64)| format!("{value:+.1} ± {error:.1}");
    let discs = |(value, error): (f64, f64)| format!("{value:+.2} ± {error:.2}");
    [
        ("Score", summary.score.map(percent)),
        ("Elo", summary.elo.zip(summary.elo_error).map(interval)),
        ("LOS", summary.los.map(percent)),
        ("Discs", summary.mean_discs.zip(summary.mean_discs_error).map(discs)),
        ("LLR", summary.llr.map(|llr| format!("{llr:+.2} (±{:.2})", Sprt::bound()))),
        ("Duplicates", Some(summary.duplicates.to_string())),
    ]
    .into_iter()
    .filter_map(|(label, text)| Some((label, text?)))
}

fn live_line(summary: &Summary) -> String {
    let figures: String = estimates(summary).map(|(label, text)| format!("  {label} {text}")).collect();
    let times: Vec<String> = summary.engines.iter().map(|engine| format!("{:.0}s", engine.seconds)).collect();
    format!("{figures}  Time {}", times.join("/"))
}

pub(super) fn summary(summary: &Summary, json: bool) -> io::Result<()> {
    let mut out = io::stdout().lock();
    if json {
        return writeln!(out, "{}", serde_json::to_string(summary)?);
    }
    let width = summary.engines.iter().map(|engine| engine.name.chars().count()).fold("Engine".len(), usize::max);
    writeln!(out, "{:width$}    Wins   Draws  Losses  Forfeits    Seconds  Per game", "Engine")?;
    for engine in &summary.engines {
        let per_game = engine.seconds / engine.games().max(1) as f64;
        write!(out, "{:width$} {:7} {:7} {:7}", engine.name, engine.wins, engine.draws, engine.losses)?;
        writeln!(out, " {:9} {:10.1} {per_game:9.3}", engine.forfeits, engine.seconds)?;
    }
    let [first, rest @ ..] = &summary.engines[..] else { return Ok(()) };
    let opponent = if let [only] = rest { &only.name } else { "the rest" };
    writeln!(out, "\n{} against {opponent}, {} games, with 95% intervals", first.name, summary.games)?;
    writeln!(out, "{:11} {:?} with 0 to 2 points", "Pairs", summary.pairs)?;
    estimates(summary).try_for_each(|(label, text)| writeln!(out, "{label:11} {text}"))?;
    if let Some(verdict) = verdict(summary) {
        writeln!(out, "{:11} {verdict}", "SPRT")?;
    }
    if rest.len() > 1 && !summary.ratings.is_empty() {
        writeln!(out)?;
        write_crosstable(&mut out, &summary.ratings, &summary.crosstable)?;
        write_list(&mut out, &summary.ratings)?;
    }
    Ok(())
}

fn verdict(summary: &Summary) -> Option<String> {
    let Sprt { elo0, elo1 } = summary.sprt?;
    let verdict = match summary.verdict {
        Some(Verdict::H0) => format!("H0 accepted: {elo0} rather than {elo1}"),
        Some(Verdict::H1) => format!("H1 accepted: {elo1} rather than {elo0}"),
        None => format!("undecided between {elo0} and {elo1}"),
    };
    Some(verdict + " normalised Elo")
}
