//! Reviews as one web page that needs no other file.
//!
//! The graph and the moves are plain markup, written game by game. A small script adds the board.

use std::io::{self, Write};

use super::{Judgement, Review};
use crate::analysis::coach::MISTAKE;
use crate::board::Score;
use crate::records::{Record, printable};

/// The plot's size in its own units, and the room on its left for the scale.
const WIDTH: f64 = 600.0;
const HEIGHT: f64 = 160.0;
const MARGIN: f64 = 34.0;

pub(crate) struct Page<W> {
    output: W,
}

impl<W: Write> Page<W> {
    pub(crate) fn new(mut output: W) -> io::Result<Self> {
        write!(output, include_str!("head.html"), style = include_str!("page.css"))?;
        Ok(Self { output })
    }

    pub(crate) fn add(&mut self, record: &Record, review: &Review) -> io::Result<()> {
        let (out, details) = (&mut self.output, &record.details);
        let name = |name: &Option<String>, color: &str| escaped(name.as_deref().unwrap_or(color));
        let (black, white) = (name(&details.black, "Black"), name(&details.white, "White"));
        writeln!(out, "<article tabindex=\"0\" data-end=\"{}\">", record.game.position())?;
        writeln!(out, "<h2><i class=\"disc X\"></i> {black} <small>vs</small> <i class=\"disc O\"></i> {white}</h2>")?;
        let occasion = [&details.event, &details.site, &details.date].into_iter().flatten();
        writeln!(out, "<p class=\"quiet\">{}</p>", occasion.map(|it| escaped(it)).collect::<Vec<_>>().join(", "))?;
        let (black_loss, white_loss) = (review.loss.black.as_f64(), review.loss.white.as_f64());
        writeln!(out, "<p>{} Discs lost: {black} {black_loss}, {white} {white_loss}.</p>", review.summary().join(" "))?;
        write_graph(out, review)?;
        writeln!(out, "<div class=\"columns\"><div class=\"viewer\"></div><div class=\"moves\"><table>")?;
        writeln!(out, "<thead><tr><th>No.<th>Move<th>Score<th>Best<th>Lost<th>Why</thead><tbody>")?;
        for judgement in &review.moves {
            write_row(out, judgement, review.decisive == Some(judgement.number))?;
        }
        writeln!(out, "</tbody></table></div></div></article>")
    }

    pub(crate) fn finish(mut self) -> io::Result<W> {
        writeln!(self.output, "<script>\n{}</script>\n</body>\n</html>", include_str!("page.js"))?;
        Ok(self.output)
    }
}

fn write_graph(out: &mut impl Write, review: &Review) -> io::Result<()> {
    let (range, step) = (review.graph_range(), WIDTH / review.moves.len().max(1) as f64);
    let point = |index: usize, score: Score| (index as f64 * step, -score.as_f64() / range * HEIGHT / 2.0);
    let points = review.graph.iter().enumerate().map(|(index, &score)| point(index, score));
    let line: String = points.map(|(x, y)| format!("{x:.1},{y:.1} ")).collect();
    let (top, label) = (HEIGHT / 2.0, "Black's score after each move");
    write!(out, "<svg role=\"img\" aria-label=\"{label}\" data-step=\"{step:.3}\" ")?;
    writeln!(out, "viewBox=\"-{MARGIN} -{} {} {}\">", top + 8.0, WIDTH + MARGIN + 8.0, HEIGHT + 16.0)?;
    for (y, score) in [(-top, range), (0.0, 0.0), (top, -range)] {
        writeln!(out, "<path class=\"rule\" d=\"M0 {y}H{WIDTH}\"/><text x=\"-6\" y=\"{y}\">{score:+}</text>")?;
    }
    writeln!(out, "<text class=\"side\" x=\"6\" y=\"-{}\">Black ahead</text>", top - 10.0)?;
    writeln!(out, "<text class=\"side\" x=\"6\" y=\"{}\">White ahead</text>", top - 10.0)?;
    writeln!(out, "<polygon points=\"0,0 {line}{WIDTH},0\"/><polyline points=\"{line}\"/>")?;
    for mistake in review.moves.iter().filter(|judgement| judgement.loss >= MISTAKE) {
        let (x, y) = point(mistake.number, review.graph[mistake.number]);
        writeln!(out, "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3\"/>")?;
    }
    writeln!(out, "<path class=\"cursor\" d=\"M0 -{top}V{top}\"/></svg>")
}

fn write_row(out: &mut impl Write, judgement: &Judgement, decisive: bool) -> io::Result<()> {
    let &Judgement { number, color, played, score, best, best_score, loss, .. } = judgement;
    let (before, disc) = (judgement.before, color.symbol());
    let class = if loss >= MISTAKE { "mistake" } else { "sound" };
    write!(out, "<tr class=\"{class}\" data-before=\"{before}\" data-move=\"{played}\" data-best=\"{best}\">")?;
    let about = if judgement.exact { "" } else { "~" };
    write!(out, "<td>{number}<td><i class=\"disc {disc}\" title=\"{color}\"></i> {played}<td>{about}{score}")?;
    if best == played {
        write!(out, "<td><td>")?;
    } else {
        write!(out, "<td>{best} {about}{best_score}<td>{}", loss.as_f64())?;
    }
    let remarks = [(decisive, "This decided the game."), (!judgement.judged, "Dealt.")];
    let book = judgement.book_score.map(|score| format!("Book {score}."));
    let remarks = remarks.into_iter().filter_map(|(applies, remark)| applies.then_some(remark)).chain(book.as_deref());
    let reasons: Vec<_> = remarks.chain(judgement.notes.iter().map(|note| note.text.as_str())).map(escaped).collect();
    writeln!(out, "<td>{}", reasons.join(" "))
}

fn escaped(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.iter().fold(printable(text).into_owned(), |text, (symbol, entity)| text.replace(*symbol, entity))
}
