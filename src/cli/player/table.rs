//! A player's report for the terminal.

use std::io::{self, Write};

use anstyle::Style;

use crate::analysis::player::{Habit, Report, Results};
use crate::board::{Bitboard, Color};
use crate::cli::terminal::{bullet, diagram};
use crate::records::printable;

const BOLD: Style = Style::new().bold();
/// The openings of each side that are listed, and the habits that get a board. The page and the JSON have all.
const OPENINGS: usize = 8;
const DIAGRAMS: usize = 3;

pub(super) fn print(report: &Report) -> io::Result<()> {
    let mut out = anstream::stdout().lock();
    writeln!(out, "{BOLD}{}{BOLD:#}\n", printable(&report.name))?;
    writeln!(out, "{BOLD}{:<22}  Games    Won  Drawn   Lost  Points{BOLD:#}", "Results")?;
    report.results().iter().try_for_each(|(label, results)| writeln!(out, "{label:<22}{}", counts(*results)))?;

    writeln!(out, "\n{BOLD}{:<22}  Discs lost  Mistakes{BOLD:#}", "Estimates for a game")?;
    for ((phase, loss), (_, mistakes)) in report.loss.named().into_iter().zip(report.mistakes.named()) {
        writeln!(out, "{phase:<22}  {loss:>10.1}  {mistakes:>8.1}")?;
    }
    writeln!(out, "\n{BOLD}{:<22}  Games{BOLD:#}", "First mistake")?;
    report.first_mistakes().iter().try_for_each(|(label, games)| writeln!(out, "{label:<22}{games:>7}"))?;

    for color in Color::BOTH.into_iter().filter(|&color| report.colors[color].games > 0) {
        let heading = format!("Openings as {color}");
        writeln!(out, "\n{BOLD}{heading:<22}  Games    Won  Drawn   Lost  Points  First mistake{BOLD:#}")?;
        let mut openings = report.openings.iter().filter(|opening| opening.color == color);
        for opening in openings.by_ref().take(OPENINGS) {
            let first = opening.first_mistake.map_or_else(|| "-".to_owned(), |number| format!("move {number}"));
            writeln!(out, "{:<22}{}  {first:>13}", opening.name.unwrap_or("Other"), counts(opening.results))?;
        }
        match openings.map(|opening| opening.results.games).sum() {
            0usize => {}
            games => writeln!(out, "{:<22}{games:>7}", "Rarer ones")?,
        }
    }

    writeln!(
        out,
        "\n{BOLD}Repeated mistakes{BOLD:#}{}",
        if report.habits.is_empty() { "\nNone was found." } else { ", with reasons as the player would hear them" }
    )?;
    (0..).zip(&report.habits).try_for_each(|(index, habit)| write_habit(&mut out, habit, index < DIAGRAMS))
}

fn counts(results: Results) -> String {
    let Results { games, wins, draws, losses, .. } = results;
    format!("{games:>7}{wins:>7}{draws:>7}{losses:>7}{:>8}", results.percent())
}

fn write_habit(out: &mut impl Write, habit: &Habit, with_board: bool) -> io::Result<()> {
    writeln!(out, "\nAfter {}\n{}", habit.moves, habit.headline())?;
    if with_board {
        write!(out, "{}", diagram(habit.position, Bitboard(0).with(habit.played)))?;
    }
    habit.remarks.iter().try_for_each(|remark| write!(out, "{}", bullet(remark)))
}
