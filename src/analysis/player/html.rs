//! A player's report as one web page. Its charts are bars in tables, so they fit any screen and need no script.

use std::io::{self, Write};

use super::habits::Habit;
use super::report::{Report, Results};
use crate::analysis::html;
use crate::board::{Bitboard, Color};
use crate::records::escaped;

pub(crate) fn write(out: &mut impl Write, report: &Report) -> io::Result<()> {
    html::begin(out, &report.name, include_str!("page.css"))?;
    writeln!(
        out,
        "<p class=\"quiet\">Results are from this player's side. Losses of discs are the engine's estimates,"
    )?;
    writeln!(out, "and a mistake is a move that loses two or more.</p>")?;

    writeln!(out, "<h2>Results</h2>\n{LEGEND}<table><tr><th><th>Games<th>Points<th>")?;
    for (label, results) in report.results() {
        let (games, bar) = (results.games, results_bar(results, results.games));
        writeln!(out, "<tr><th>{label}<td>{games}<td>{}{bar}", results.percent())?;
    }

    writeln!(out, "</table>\n<h2>Discs lost in a game</h2>\n<table><tr><th><th>Discs<th>Mistakes<th>")?;
    let most = report.loss.named().iter().fold(0.0, |most, &(_, loss)| f64::max(most, loss));
    for ((phase, loss), (_, mistakes)) in report.loss.named().into_iter().zip(report.mistakes.named()) {
        writeln!(out, "<tr><th>{phase}<td>{loss:.1}<td>{mistakes:.1}<td class=\"bar\">{}", bar("lost", loss, most))?;
    }

    writeln!(out, "</table>\n<h2>The first mistake</h2>\n<table><tr><th><th>Games<th>")?;
    let most = report.first_mistakes().iter().map(|&(_, games)| games).max().unwrap_or(0) as f64;
    for (label, games) in report.first_mistakes() {
        writeln!(out, "<tr><th>{label}<td>{games}<td class=\"bar\">{}", bar("count", games as f64, most))?;
    }
    writeln!(out, "</table>")?;

    let most = report.openings.iter().map(|opening| opening.results.games).max().unwrap_or(0);
    for color in Color::BOTH.into_iter().filter(|&color| report.colors[color].games > 0) {
        writeln!(out, "<h2>Openings as {color}</h2>\n{LEGEND}<table><tr><th><th>Games<th>Points<th>First mistake<th>")?;
        for opening in report.openings.iter().filter(|opening| opening.color == color) {
            let (name, results) = (escaped(opening.name.unwrap_or("Other")), opening.results);
            let first = opening.first_mistake.map_or_else(|| "-".to_owned(), |number| number.to_string());
            write!(out, "<tr><th>{name} <small>{}</small><td>{}", opening.moves, results.games)?;
            writeln!(out, "<td>{}<td>{first}{}", results.percent(), results_bar(results, most))?;
        }
        writeln!(out, "</table>")?;
    }

    writeln!(out, "<h2>Repeated mistakes</h2>")?;
    let guide = if report.habits.is_empty() {
        "None was found."
    } else {
        "A dot marks the move, a frame the better one. \"You\" is this player."
    };
    writeln!(out, "<p class=\"quiet\">{guide}</p>")?;
    report.habits.iter().try_for_each(|habit| write_habit(out, habit))?;
    writeln!(out, "</body>\n</html>")
}

const LEGEND: &str =
    "<p class=\"quiet\"><b class=\"won\"></b> won <b class=\"drawn\"></b> drawn <b class=\"lost\"></b> lost</p>\n";

fn bar(class: &str, value: f64, full: f64) -> String {
    format!("<b class=\"{class}\" style=\"width:{:.1}%\"></b>", if full > 0.0 { 99.8 * value / full } else { 0.0 })
}

/// A cell in which `full` games would fill the width.
fn results_bar(Results { wins, draws, losses, .. }: Results, full: usize) -> String {
    let parts =
        [("won", wins), ("drawn", draws), ("lost", losses)].map(|(class, it)| bar(class, it as f64, full as f64));
    format!("<td class=\"bar\" title=\"{wins} won, {draws} drawn, {losses} lost\">{}", parts.concat())
}

fn write_habit(out: &mut impl Write, habit: &Habit) -> io::Result<()> {
    write!(out, "<section><div class=\"board\" role=\"img\" aria-label=\"The position\">")?;
    for square in Bitboard(!0) {
        let mark = [(habit.played, "played"), (habit.best, "best")].into_iter().find(|&(it, _)| it == square);
        let disc = habit.position.disc(square).map(|color| format!("<i class=\"disc {}\"></i>", color.symbol()));
        let (class, disc) = (mark.map_or("", |(_, class)| class), disc.unwrap_or_default());
        write!(out, "<div class=\"{class}\" data-name=\"{square}\">{disc}</div>")?;
    }
    writeln!(out, "</div><div><h3>{}</h3>\n<p><code>{}</code></p>", escaped(&habit.headline()), habit.moves)?;
    habit.remarks.iter().try_for_each(|remark| writeln!(out, "<p>{}</p>", escaped(remark)))?;
    writeln!(out, "</div></section>")
}
