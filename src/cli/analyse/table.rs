//! Answers as a table for people to read. Colour is written always, for `anstream` to strip where it is not wanted.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use crate::analysis::batch::assignment::Answer;
use crate::board::{Color, Position, Score};
use crate::cli::terminal::{diagram, nodes_text};
use crate::search::{Bound, Line, Outcome};

/// Moves of the expected play that fit in a row of 100 columns.
const PV_SHOWN: usize = 12;
const BOLD: Style = Style::new().bold();

pub(super) fn write_heading(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{BOLD} line  move    score  proof   depth     nodes  seconds  expected play{BOLD:#}")
}

pub(super) fn write_board(out: &mut impl Write, position: Position) -> io::Result<()> {
    let count = position.count();
    let turn = match position.side_to_move() {
        _ if position.board().is_over() => "The game is over",
        Color::Black => "Black to move",
        Color::White => "White to move",
    };
    let board = diagram(position, position.board().legal_moves());
    writeln!(out, "{board}{turn}. Black has {} discs and White {}.\n", count.black, count.white)
}

/// One row for each scored move. What belongs to the whole search is on the first.
pub(super) fn write_answer(out: &mut impl Write, number: u64, answer: &Answer) -> io::Result<()> {
    let report = &answer.report;
    let mut totals =
        Some([number.to_string(), nodes_text(report.nodes), format!("{:.3}", report.elapsed.as_secs_f64())]);
    for line in report.lines() {
        let [number, nodes, seconds] = totals.take().unwrap_or_default();
        let played = line.first().map_or("-".to_owned(), |played| played.to_string());
        let (score, proof, depth, ink) = (score_text(line), proof_text(line), depth_text(line), ink(line.score));
        write!(out, "{number:>5}  {BOLD}{played:<4}{BOLD:#}  {ink}{score:>7}{ink:#}  {proof:<5}  {depth:>6}")?;
        write!(out, "  {nodes:>8}  {seconds:>7} ")?;
        if line.pv.is_empty() {
            write!(out, " game over")?;
        }
        line.pv.iter().take(PV_SHOWN).try_for_each(|played| write!(out, " {played}"))?;
        writeln!(out)?;
    }
    Ok(())
}

fn ink(score: Score) -> Style {
    match score {
        Score::ZERO => Style::new(),
        _ if score > Score::ZERO => AnsiColor::Green.on_default(),
        _ => AnsiColor::Red.on_default(),
    }
}

fn proof_text(line: &Line) -> &'static str {
    match line.outcome() {
        _ if line.is_exact() => "exact",
        Some(Outcome::Win) => "win",
        Some(Outcome::Draw) => "draw",
        Some(Outcome::Loss) => "loss",
        None => "",
    }
}

pub(super) fn score_text(line: &Line) -> String {
    let relation = match line.bound {
        Bound::Equal => "",
        Bound::AtLeast => ">=",
        Bound::AtMost => "<=",
    };
    format!("{relation}{}", line.score)
}

/// The depth, with the confidence if the search was pruned.
pub(super) fn depth_text(line: &Line) -> String {
    if line.confidence < 100 { format!("{}@{}%", line.depth, line.confidence) } else { line.depth.to_string() }
}
