//! A match as one web page that needs no other file.
//!
//! The tables and charts are plain markup. Each game's row carries its moves with the discs that they flip, and a small
//! script shows the chosen game on a board.

mod chart;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::num::NonZeroU64;

use super::result::Played;
use super::sprt::Sprt;
use super::summary::Summary;
use super::tally::Tally;
use crate::analysis::html;
use crate::analysis::rating::Rating;
use crate::board::{Color, Ply};
use crate::records::escaped;
use crate::records::{Annotation, ggf};
use chart::Chart;

/// The course of the SPRT is drawn through about this many points.
const COURSE_POINTS: usize = 300;

/// The games of a match, each once and in their order.
#[derive(Default)]
pub(crate) struct Report {
    games: BTreeMap<NonZeroU64, Played>,
}

impl Report {
    pub(super) fn add(&mut self, played: Played) {
        self.games.entry(played.result.game).or_insert(played);
    }

    pub(crate) fn write(&self, out: &mut impl Write, summary: &Summary) -> io::Result<()> {
        html::begin(out, "Match report", include_str!("report/page.css"))?;
        write_table(out, summary)?;
        write_ratings(out, summary)?;
        if let Some((sprt, verdict)) = summary.sprt.zip(summary.conclusion()) {
            writeln!(out, "<h2>SPRT</h2><p>{verdict}. The dashed lines are the bounds.</p>")?;
            self.course(summary, sprt).write(out)?;
        }
        writeln!(out, "<h2>Time used</h2>")?;
        self.time_used(summary).write(out)?;
        write!(out, "{}", include_str!("report/games.html"))?;
        self.games.values().try_for_each(|played| write_game(out, played))?;
        writeln!(out, "</tbody></table></div>")?;
        writeln!(out, "<script>\n{}</script>\n</body>\n</html>", include_str!("report/page.js"))
    }

    /// The log-likelihood ratio as the pairs are counted in their order.
    fn course(&self, summary: &Summary, sprt: Sprt) -> Chart {
        let mut tally = Tally::new(summary.engines.iter().map(|engine| &*engine.name), Some(sprt));
        let (step, mut points) = (2 * self.games.len().div_ceil(2 * COURSE_POINTS), vec![(0.0, 0.0)]);
        for (played, count) in self.games.values().zip(1_usize..) {
            tally.add(&played.result);
            if count.is_multiple_of(step) || count == self.games.len() {
                points.extend(tally.llr().map(|llr| (count as f64, llr)));
            }
        }
        let bounds = vec![-Sprt::bound(), Sprt::bound()];
        Chart { title: "Log-likelihood ratio, by games played", lines: vec![("LLR".to_owned(), points)], bounds }
    }

    fn time_used(&self, summary: &Summary) -> Chart {
        let mut sums: BTreeMap<(&str, usize), (f64, f64)> = BTreeMap::new();
        for played in self.games.values() {
            for (ply, notes) in annotated(played) {
                let Some(time) = notes.time else { continue };
                let name = played.result.names()[ply.before.side_to_move() as usize];
                let (seconds, moves) = sums.entry((name, move_number(ply))).or_default();
                (*seconds, *moves) = (*seconds + time.as_secs_f64(), *moves + 1.0);
            }
        }
        let line = |name: &str| {
            let means = sums.range((name, 0)..=(name, usize::MAX)).map(|(key, sum)| (key.1 as f64, sum.0 / sum.1));
            (name.to_owned(), means.collect())
        };
        let lines = summary.engines.iter().map(|engine| line(&engine.name)).collect();
        Chart { title: "Mean seconds for a move, by its number", lines, bounds: Vec::new() }
    }
}

/// Counted from the standard start, so that games from different openings line up.
fn move_number(ply: Ply) -> usize {
    61_usize.saturating_sub(ply.before.board().empties().len())
}

/// Each ply with its score and time, which only the game's GGF has.
fn annotated(played: &Played) -> impl Iterator<Item = (Ply, Annotation)> {
    let notes = ggf::parse(&played.ggf).map(|record| record.annotations).unwrap_or_default();
    played.result.moves.plies().iter().copied().zip(notes.into_iter().chain(std::iter::repeat(Annotation::default())))
}

fn write_table(out: &mut impl Write, summary: &Summary) -> io::Result<()> {
    writeln!(
        out,
        "<div class=\"wide\"><table><tr><th>Engine<th>Wins<th>Draws<th>Losses<th>Forfeits<th>Seconds<th>Per game"
    )?;
    for engine in &summary.engines {
        write!(out, "<tr><th>{}<td>{}<td>{}<td>{}", escaped(&engine.name), engine.wins, engine.draws, engine.losses)?;
        writeln!(out, "<td>{}<td>{:.1}<td>{:.3}", engine.forfeits, engine.seconds, engine.seconds_per_game())?;
    }
    writeln!(out, "</table></div><p>{}</p><dl>", escaped(&summary.heading()))?;
    writeln!(out, "<div><dt>Pairs with 0 to 2 points<dd>{:?}</div>", summary.pairs)?;
    summary.estimates().try_for_each(|(label, text)| writeln!(out, "<div><dt>{label}<dd>{text}</div>"))?;
    writeln!(out, "</dl>")
}

/// The rating list, with the crosstable beside it.
fn write_ratings(out: &mut impl Write, Summary { ratings, crosstable, .. }: &Summary) -> io::Result<()> {
    write!(out, "<h2>Ratings</h2><div class=\"wide\"><table><tr><th>Engine<th>Elo<th>±95%<th>Score")?;
    ratings.iter().try_for_each(|rating| write!(out, "<th>vs {}", escaped(&rating.name)))?;
    for Rating { name, elo, elo_error, score, provisional, .. } in ratings {
        let (elo, mark) = (elo.round() as i64, if *provisional { "?" } else { "" });
        write!(out, "\n<tr><th>{}<td>{elo:+}{mark}<td>{elo_error:.0}<td>{:.1}%", escaped(name), score * 100.0)?;
        for opponent in ratings {
            let cell = crosstable.iter().find(|cell| cell.name == *name && cell.opponent == opponent.name);
            write!(out, "<td>{}", cell.map(ToString::to_string).unwrap_or_default())?;
        }
    }
    let remark = if ratings.iter().any(|rating| rating.provisional) { Rating::PROVISIONAL } else { "" };
    writeln!(out, "</table></div><p class=\"quiet\">{remark}</p>")
}

fn write_game(out: &mut impl Write, played: &Played) -> io::Result<()> {
    let describe = |(ply, notes): (Ply, Annotation)| {
        let (side, square) = (ply.before.side_to_move(), ply.played.square()?);
        let flipped = ply.before.play(square).ok()?.discs(side) & ply.before.discs(side.other());
        let squares: Vec<usize> = [square].into_iter().chain(flipped).map(|square| square.index()).collect();
        let (score, time) = (notes.score.map(|score| side.signed(score)), notes.time.map(|time| time.as_secs_f64()));
        Some((u8::from(side == Color::White), squares, score, time))
    };
    let result = &played.result;
    let moves = serde_json::to_string(&Vec::from_iter(annotated(played).filter_map(describe)))?;
    write!(out, "<tr data-start=\"{}\" data-moves=\"{moves}\">", result.moves.start())?;
    let ([black, white], reason) = (result.names().map(escaped), escaped(result.reason.as_deref().unwrap_or_default()));
    write!(out, "<td><button>{}</button><td>{black}<td>{white}<td>{:+}", result.game, result.discs)?;
    writeln!(out, "<td>{:.2} / {:.2}<td>{reason}", result.seconds[0], result.seconds[1])
}
