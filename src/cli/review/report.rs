//! A review for the terminal: the moves, then the graph and the verdict, which stay on the screen.

use std::fmt;

use anstyle::{AnsiColor, Style};

use crate::analysis::difficulty::grade;
use crate::analysis::review::{Judgement, Review};
use crate::board::{Bitboard, ByColor, Color, Score};
use crate::cli::terminal::{bullet, diagram};
use crate::records::{Origin, Record, printable};

/// Rows of the graph on each side of its axis. Each is drawn in halves.
const ROWS: usize = 4;
const BOLD: Style = Style::new().bold();
const BAD: Style = AnsiColor::Red.on_default();

pub(super) struct Report<'a> {
    pub(super) origin: &'a Origin,
    pub(super) record: &'a Record,
    pub(super) review: &'a Review,
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { origin, record, review } = *self;
        let names = ByColor::from_fn(|color| self.player(color));
        let ByColor { black, white } = &names;
        writeln!(f, "{BOLD}{black} vs {white}{BOLD:#}, {origin}\n")?;
        if !review.moves.is_empty() {
            writeln!(f, "Scores are for the side moving, ~ is an estimate, and ? a mistake.")?;
            writeln!(f, "No.  Side   Move    Score  Best    Score    Lost    Book  To find")?;
            review.moves.iter().try_for_each(|judgement| write_move(f, judgement))?;
            writeln!(f)?;
            write_graph(f, review)?;
        }
        if let Some(decisive) = review.deciding_move() {
            writeln!(f, "Before move {}, with the better move marked:", decisive.number)?;
            writeln!(f, "{}", diagram(decisive.before, Bitboard(0).with(decisive.best)))?;
        } else if review.moves.is_empty() {
            writeln!(f, "{}", diagram(record.game.position(), Bitboard(0)))?;
        }
        review.summary(&names).iter().try_for_each(|sentence| writeln!(f, "{sentence}"))
    }
}

impl Report<'_> {
    fn player(&self, color: Color) -> String {
        let side = if color == Color::Black { "Black" } else { "White" };
        self.record
            .details
            .player(color)
            .map_or_else(|| side.to_owned(), |name| format!("{} ({color})", printable(name)))
    }
}

fn write_move(f: &mut fmt::Formatter<'_>, judgement: &Judgement) -> fmt::Result {
    let &Judgement { number, color, played, score, best, best_score, loss, .. } = judgement;
    let shown = |score: Score| if judgement.exact { score.to_string() } else { format!("~{score:.2}") };
    let style = if judgement.mistake { BAD } else { Style::new() };
    let verdict = match judgement.judged {
        false => "dealt".to_owned(),
        true if best == played => String::new(),
        true => format!("{best:<4}  {:>7}  {:>6}", shown(best_score), loss.as_f64()),
    };
    let book = judgement.book_score.map(|score| format!("{score:.2}")).unwrap_or_default();
    let (mark, grade) = if judgement.mistake { ("?", grade(judgement.difficulty)) } else { ("", "") };
    let row =
        format!("{number:>3}  {color}  {played}{mark:<2}  {:>7}  {verdict:<21}  {book:>6}  {grade}", shown(score));
    writeln!(f, "{style}{}{style:#}", row.trim_end())?;
    judgement.remarks().iter().try_for_each(|remark| f.write_str(&bullet(remark)))
}

/// A column for each move, rising from the axis when Black is ahead and hanging from it when White is.
fn write_graph(f: &mut fmt::Formatter<'_>, review: &Review) -> fmt::Result {
    let (range, scores) = (review.graph_range(), &review.graph[1..]);
    let mut rows = Vec::new();
    for (sign, half_block) in [(1.0, '▄'), (-1.0, '▀')] {
        for row in 0..ROWS {
            let cell = |score: &Score| match (sign * score.as_f64() / range * ROWS as f64 - row as f64) * 2.0 {
                halves if halves >= 1.5 => '█',
                halves if halves >= 0.5 => half_block,
                _ => ' ',
            };
            let label = if row % 2 == 1 {
                format!("{:+}", sign * range * (row + 1) as f64 / ROWS as f64)
            } else {
                String::new()
            };
            rows.push(format!("{label:>4} │{}", scores.iter().map(cell).collect::<String>()));
        }
    }
    rows[..ROWS].reverse();
    let tick = |number: usize| if Some(number) == review.decisive { '!' } else { '─' };
    rows.insert(ROWS, format!("   0 ┼{}", (1..=scores.len()).map(tick).collect::<String>()));
    writeln!(f, "Black's score after each move:")?;
    rows.iter().try_for_each(|row| writeln!(f, "{}", row.trim_end()))?;
    writeln!(f, "      {}\n", (10..=scores.len()).step_by(10).map(|it| format!("{it:>10}")).collect::<String>())
}
