//! What a match prints: its games as they end, a live line, and the summary.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::arena::{GameResult, Summary};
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

fn live_line(summary: &Summary) -> String {
    let figures: String = summary.estimates().map(|(label, text)| format!("  {label} {text}")).collect();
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
        let per_game = engine.seconds_per_game();
        write!(out, "{:width$} {:7} {:7} {:7}", engine.name, engine.wins, engine.draws, engine.losses)?;
        writeln!(out, " {:9} {:10.1} {per_game:9.3}", engine.forfeits, engine.seconds)?;
    }
    writeln!(out, "\n{}", summary.heading())?;
    writeln!(out, "{:11} {:?} with 0 to 2 points", "Pairs", summary.pairs)?;
    summary.estimates().try_for_each(|(label, text)| writeln!(out, "{label:11} {text}"))?;
    if let Some(verdict) = summary.conclusion() {
        writeln!(out, "{:11} {verdict}", "SPRT")?;
    }
    if summary.engines.len() > 2 && !summary.ratings.is_empty() {
        writeln!(out)?;
        write_crosstable(&mut out, &summary.ratings, &summary.crosstable)?;
        write_list(&mut out, &summary.ratings)?;
    }
    Ok(())
}
