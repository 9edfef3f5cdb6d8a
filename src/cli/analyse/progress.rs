//! A line on the terminal that shows how a long run is going.

use std::fmt::{self, Write};
use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressState};

use super::table::{depth_text, score_text};
use crate::board::Board;
use crate::cli::terminal::{nodes_text, spinner};
use crate::search::{Headway, Journal, Report};
use crate::sys::sync::lock;

/// Work that is over sooner than this shows nothing.
const QUIET: Duration = Duration::from_millis(100);

pub(super) struct Progress {
    start: Instant,
    /// Whether standard error is a terminal. Otherwise nothing is shown.
    visible: bool,
    /// Whether answers go to a terminal too, and so need the line out of their way.
    shares_screen: bool,
    bar: Mutex<Option<ProgressBar>>,
    /// It tells how a solve is going between one report and the next.
    journal: Option<Arc<Journal>>,
    latest: Arc<Mutex<Option<(Board, Report)>>>,
}

impl Progress {
    pub(super) fn new(journal: Option<Arc<Journal>>) -> Self {
        let (visible, shares_screen) = (io::stderr().is_terminal(), io::stdout().is_terminal());
        Self { start: Instant::now(), visible, shares_screen, bar: Mutex::new(None), journal, latest: Arc::default() }
    }

    /// Shows the state of the search of the record at `line`.
    pub(super) fn searching(&self, line: u64, board: Board, report: &Report) {
        // A solve that resumes is back in its long pass at once.
        if self.visible
            && (report.elapsed >= QUIET || self.journal.is_some())
            && let Some(best) = report.best_move()
        {
            let (score, depth) = (score_text(report.best()), depth_text(report.best()));
            let text = format!("line {line}: {best} {score} at depth {depth}, {} nodes", nodes_text(report.nodes));
            *lock(&self.latest) = Some((board, report.clone()));
            self.with_bar(|bar| self.show(bar, text));
        }
    }

    /// Keeps the line off the screen while `print` gives an answer, with `count` before it and `waiting` after.
    pub(super) fn answering<T>(&self, count: u64, waiting: usize, print: impl FnOnce() -> T) -> T {
        if !self.visible {
            return print();
        }
        *lock(&self.latest) = None;
        self.with_bar(|bar| {
            if self.shares_screen || waiting == 0 {
                *bar = None;
            } else if self.start.elapsed() >= QUIET {
                self.show(bar, format!("{count} answered"));
            }
            print()
        })
    }

    fn with_bar<T>(&self, body: impl FnOnce(&mut Option<ProgressBar>) -> T) -> T {
        body(&mut lock(&self.bar))
    }

    fn show(&self, bar: &mut Option<ProgressBar>, text: String) {
        let start = || {
            let (journal, latest) = (self.journal.clone(), Arc::clone(&self.latest));
            let headway = move |_: &ProgressState, out: &mut dyn Write| {
                if let Some((journal, (board, report))) = journal.as_ref().zip(lock(&latest).as_ref()) {
                    // The bar collects this in a string.
                    let _ = write_headway(out, journal, &Headway::of(journal, *board, report));
                }
            };
            let bar = spinner(if self.journal.is_some() { "\n  {headway}" } else { "" });
            bar.set_style(bar.style().with_key("headway", headway));
            bar.with_elapsed(self.start.elapsed())
        };
        bar.get_or_insert_with(start).set_message(text);
    }
}

fn write_headway(out: &mut dyn Write, journal: &Journal, headway: &Headway) -> fmt::Result {
    let Headway { proof, settled, moves, share } = headway;
    write!(out, "proven {:+} to {:+}, {settled} of {moves} moves settled", proof.lower(), proof.upper())?;
    share.map_or(Ok(()), |share| write!(out, ", about {:.0}% of the next pass done", 100.0 * share))?;
    if journal.has_failed() { write!(out, "; THE JOURNAL CANNOT BE WRITTEN") } else { Ok(()) }
}
