//! Sends each answer to standard output at once, and each complaint to standard error.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::time::Instant;

use anstream::AutoStream;

use super::{json, table};
use crate::analysis::batch::assignment::Answer;
use crate::analysis::batch::tally::Tally;
use crate::cli::input::{Problems, print_json};
use crate::cli::terminal::nodes_text;
use crate::records::{Origin, RecordError, printable};

/// With more positions than this to follow, a terminal gets one table rather than a board for each.
const FEW: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Json,
    Table,
    Boards,
}

pub(super) struct Printer {
    layout: Layout,
    out: AutoStream<io::Stdout>,
    /// One answer, gathered so that its colours are stripped and it is written in one go.
    buffer: Vec<u8>,
    /// The source of the table under way, if there is one.
    table: Option<Option<Arc<str>>>,
    start: Instant,
    tally: Tally,
    problems: Problems,
}

impl Printer {
    pub(super) fn new(json: bool) -> Self {
        let layout = match json {
            true => Layout::Json,
            false if io::stdout().is_terminal() => Layout::Boards,
            false => Layout::Table,
        };
        Self {
            layout,
            out: AutoStream::auto(io::stdout()),
            buffer: Vec::new(),
            table: None,
            start: Instant::now(),
            tally: Tally::default(),
            problems: Problems::new(json),
        }
    }

    /// Prints an answer, with `waiting` more known to follow.
    pub(super) fn answer(&mut self, origin: &Origin, answer: &Answer, waiting: usize) -> anyhow::Result<()> {
        self.tally.add(answer);
        if self.layout == Layout::Json {
            print_json(&json::object(origin, answer))?;
        } else {
            if waiting > FEW {
                self.layout = Layout::Table;
            }
            self.introduce(origin, answer)?;
            table::write_answer(&mut self.buffer, origin.line, answer)?;
            self.flush()?;
        }
        if let Some(difference) = answer.difference() {
            let loss = answer.comparison.as_ref().and_then(|it| it.loss).filter(|&loss| loss > 0);
            let loss = loss.map(|loss| format!("; the move chosen loses {loss} discs")).unwrap_or_default();
            complain(format_args!("check failed: {origin}: {difference}{loss}"));
        }
        Ok(())
    }

    /// Reports a record that could not be read.
    pub(super) fn error(&mut self, origin: &Origin, error: &RecordError) -> anyhow::Result<()> {
        self.problems.report(origin, error)
    }

    /// The number of positions answered.
    pub(super) fn positions(&self) -> u64 {
        self.tally.positions
    }

    /// Whether a record was bad or a check failed.
    pub(super) fn any_failure(&self) -> bool {
        self.problems.any() || self.tally.any_failure()
    }

    /// Prints the totals, and the result of the check if one was asked for.
    pub(super) fn summarise(&mut self, checked: bool) -> io::Result<()> {
        let Tally { positions, nodes, check, .. } = &self.tally;
        if self.layout != Layout::Json && *positions > 1 {
            let (nodes, seconds) = (nodes_text(*nodes), self.start.elapsed().as_secs_f64());
            writeln!(self.buffer, "\n{positions} positions, {nodes} nodes, {seconds:.3} s.")?;
        }
        match self.layout {
            _ if !checked => {}
            Layout::Json => complain(format_args!("{check}")),
            Layout::Table | Layout::Boards => writeln!(self.buffer, "{check}")?,
        }
        self.flush()
    }

    /// Starts a new table for each source, and under each board.
    fn introduce(&mut self, origin: &Origin, answer: &Answer) -> io::Result<()> {
        let is_new_source = self.table.as_ref() != Some(&origin.source);
        if !is_new_source && self.layout == Layout::Table {
            return Ok(());
        }
        if self.table.replace(origin.source.clone()).is_some() {
            writeln!(self.buffer)?;
        }
        if let Some(source) = origin.source.as_deref().filter(|_| is_new_source) {
            writeln!(self.buffer, "{}", printable(source))?;
        }
        if self.layout == Layout::Boards {
            table::write_board(&mut self.buffer, answer.position)?;
        }
        table::write_heading(&mut self.buffer)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.write_all(&self.buffer)?;
        self.buffer.clear();
        self.out.flush()
    }
}

fn complain(message: std::fmt::Arguments<'_>) {
    // The answers matter more than a complaint that cannot be written.
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}
