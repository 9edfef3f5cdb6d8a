//! Reviews as one web page that needs no other file.
//!
//! The graph and the moves are plain markup, written game by game. A small script adds the board.

use std::io::{self, Write};

use super::verdict::{Judgement, Review};
use crate::analysis::html;
use crate::board::{ByColor, Move, Position, Score};
use crate::records::{Record, escaped};

const GUIDE: &str = "Step through a game with the buttons or the arrow keys, or click the graph or a move. A move's score \
    is the lead in discs of the player who made it, and ~ marks an estimate. The graph is Black's score throughout.";
/// The plot's size in its own units, and the room on its left for the scale.
const WIDTH: f64 = 600.0;
const HEIGHT: f64 = 160.0;
const MARGIN: f64 = 34.0;

pub(crate) struct Page<W> {
    output: W,
}

impl<W: Write> Page<W> {
    pub(crate) fn new(mut output: W) -> io::Result<Self> {
        html::begin(&mut output, "Game review", include_str!("page.css"))?;
        writeln!(output, "<p class=\"quiet\">{GUIDE}</p>")?;
        Ok(Self { output })
    }

    pub(crate) fn add(&mut self, record: &Record, review: &Review) -> io::Result<()> {
        let (out, details) = (&mut self.output, &record.details);
        let name = |name: &Option<String>, color: &str| escaped(name.as_deref().unwrap_or(color));
        let names = ByColor { black: name(&details.black, "Black"), white: name(&details.white, "White") };
        let ByColor { black, white } = &names;
        writeln!(out, "<article data-end=\"{}\">", record.game.position())?;
        writeln!(out, "<h2><i class=\"disc X\"></i> {black} <small>vs</small> <i class=\"disc O\"></i> {white}</h2>")?;
        writeln!(out, "<p class=\"quiet\">{}</p>", escaped(&details.occasion().unwrap_or_default()))?;
        writeln!(out, "<p>{}</p>", review.summary(&names).join(" "))?;
        write_graph(out, review)?;
        writeln!(out, "<div class=\"columns\"><div class=\"viewer\"></div><div class=\"moves\"><table>")?;
        writeln!(out, "<thead><tr><th>No.<th>Move<th>Score<th>Best<th>Lost<th>Why</thead><tbody>")?;
        for (index, judgement) in review.moves.iter().enumerate() {
            let passes = review.moves.get(index + 1).is_some_and(|next| next.color == judgement.color);
            write_row(out, judgement, review.decisive == Some(judgement.number), passes)?;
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
    for mistake in review.moves.iter().filter(|judgement| judgement.mistake) {
        let (x, y) = point(mistake.number, review.graph[mistake.number]);
        writeln!(out, "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3\"/>")?;
    }
    writeln!(out, "<path class=\"cursor\" d=\"M0 -{top}V{top}\"/></svg>")
}

/// `passes` says that the other side has no reply.
fn write_row(out: &mut impl Write, judgement: &Judgement, decisive: bool, passes: bool) -> io::Result<()> {
    let &Judgement { number, color, played, score, best, best_score, loss, before, exact, .. } = judgement;
    let (class, disc) = (if judgement.mistake { "mistake" } else { "sound" }, color.symbol());
    write!(out, "<tr class=\"{class}\" data-before=\"{before}\" data-move=\"{played}\" data-best=\"{best}\"")?;
    if let Some((refutation, Ok(after))) = judgement.refutation.as_ref().map(|line| (line, before.play(played))) {
        write!(out, " data-refutation=\"{}\"", frames(after, refutation))?;
    }
    let about = if exact { "" } else { "~" };
    write!(out, "><td>{number}<td><i class=\"disc {disc}\" title=\"{color}\"></i> {played}<td>{about}{score}")?;
    if best == played {
        write!(out, "<td><td>")?;
    } else {
        write!(out, "<td>{best} {about}{best_score}<td>{about}{}", loss.as_f64())?;
    }
    let decided = decisive.then(|| format!("This {}decided the game.", if exact { "" } else { "probably " }));
    let dealt = (!judgement.judged).then(|| "Dealt.".to_owned());
    let book = judgement.book_score.map(|score| format!("The opening book gives it {score}."));
    let pass = passes.then(|| format!("There is no move for {}, who passes.", color.other()));
    let remarks = [decided, dealt].into_iter().flatten().chain(judgement.remarks()).chain(book).chain(pass);
    writeln!(out, "<td>{}", remarks.map(|it| format!("<span>{} </span>", escaped(&it))).collect::<String>())
}

/// Each move of a line with the position that it leads to, for the script.
fn frames(mut position: Position, line: &[Move]) -> String {
    let frame = |&played: &Move| {
        position = position.play(played).ok()?;
        Some(format!("{played}:{position}"))
    };
    line.iter().map_while(frame).collect::<Vec<String>>().join(",")
}
