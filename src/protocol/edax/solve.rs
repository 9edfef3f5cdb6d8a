//! Edax's `-solve`: a row for each position of a file, and totals.

use std::io::{self, Write};
use std::time::Duration;

use super::board;
use super::manner::Manner;
use super::table::{self, HEADER, RULE};
use crate::board::Discs;
use crate::engine::session::{Event, Finding, Session};
use crate::protocol::words;
use crate::records::{Answer, Record};
use crate::sys::process;

/// The moves of a line that fit in 80 columns.
const SHOWN_MOVES: usize = 7;

pub(crate) struct Solver<W> {
    session: Session,
    verbosity: u8,
    out: W,
    nodes: u64,
    elapsed: Duration,
    /// For each position that came with answers, by how much the score was off and how much the move loses.
    errors: Vec<(Discs, Discs)>,
}

impl<W: Write> Solver<W> {
    /// Prints the heading.
    pub(crate) fn start(session: Session, manner: Manner, mut out: W) -> io::Result<Self> {
        if manner.verbosity == 1 {
            writeln!(out, " # |{HEADER}\n---+{RULE}")?;
        }
        Ok(Self { session, verbosity: manner.verbosity, out, nodes: 0, elapsed: Duration::ZERO, errors: Vec::new() })
    }

    /// Searches the record with this number, and prints what the verbosity calls for.
    pub(crate) fn solve(&mut self, number: u64, record: &Record) -> io::Result<()> {
        let position = record.game.position();
        if self.verbosity > 1 {
            writeln!(self.out, "\n*** problem # {number} ***\n\n{}\n\n{HEADER}\n{RULE}", board::problem(position))?;
        }
        self.session.new_game(position);
        let finding = self.search()?;
        (self.nodes, self.elapsed) = (self.nodes + finding.report.nodes, self.elapsed + finding.report.elapsed);
        let (row, remark) = (row(&finding), self.check(&finding, &record.answers));
        match self.verbosity {
            0 => Ok(()),
            1 => writeln!(self.out, "{number:3}|{row}{remark}"),
            _ => writeln!(self.out, "{row}\n{remark}\n{RULE}"),
        }
    }

    /// Prints the totals of the file called `name`.
    pub(crate) fn finish(mut self, name: &str) -> io::Result<()> {
        if self.verbosity == 1 {
            writeln!(self.out, "---+{RULE}")?;
        }
        let (time, cpu) = (table::time(self.elapsed), table::time(process::cpu_time().unwrap_or(self.elapsed)));
        let speed = self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6);
        writeln!(self.out, "{name}: {} nodes in {time:>9} (cpu = {cpu:>9}) ({speed:8.0} nodes/s).", self.nodes)?;
        if self.errors.iter().all(|&errors| errors == (0, 0)) {
            return Ok(());
        }
        let (scores, moves): (Vec<Discs>, Vec<Discs>) = self.errors.iter().copied().unzip();
        let mean = |errors: &[Discs]| errors.iter().map(|&error| f64::from(error)).sum::<f64>() / errors.len() as f64;
        let wrong = |errors: &[Discs]| errors.iter().filter(|&&error| error != 0).count();
        let (positions, wrong_moves, wrong_scores) = (scores.len(), wrong(&moves), wrong(&scores));
        write!(self.out, "{positions} positions; {wrong_moves} erroneous move; {wrong_scores} erroneous score; ")?;
        writeln!(
            self.out,
            "mean absolute score error = {:.3}; mean absolute move error = {:.3}",
            mean(&scores),
            mean(&moves)
        )
    }

    fn search(&mut self) -> io::Result<Finding> {
        self.session.search(self.session.position(), self.session.limits_for_hint());
        loop {
            let event = self.session.events().recv().map_err(io::Error::other)?;
            match self.session.accept(event) {
                Some(Event::Done { finding, .. }) => return Ok(finding),
                Some(Event::Progress(finding)) if self.verbosity > 1 => writeln!(self.out, "{}", row(&finding))?,
                _ => {}
            }
        }
    }

    /// Compares with the file's answers, and returns a remark if they differ.
    fn check(&mut self, finding: &Finding, answers: &[Answer]) -> String {
        let Some(best) = answers.iter().min_by_key(|answer| -answer.score) else { return String::new() };
        let ours = answers.iter().find(|answer| answer.played == Some(finding.best_move()));
        let loss = ours.map_or(0, |ours| best.score - ours.score);
        let error = (finding.report.score().round() - best.score).abs();
        self.errors.push((error, loss));
        match best.played.map(words::upper) {
            Some(expected) if loss > 0 => {
                format!(" Erroneous move: {expected} expected, with score {:+}, error = {loss:+}", best.score)
            }
            _ if error > 0 => format!(" Erroneous score: {:+} expected", best.score),
            _ => String::new(),
        }
    }
}

fn row(finding: &Finding) -> String {
    table::row(finding, finding.report.best(), SHOWN_MOVES)
}
