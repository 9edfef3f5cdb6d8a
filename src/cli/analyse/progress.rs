//! A line on the terminal that shows how a long run is going.

use std::io::{self, IsTerminal};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::table::{depth_text, nodes_text, score_text};
use crate::search::Report;
use crate::sys::sync::lock;

/// Work that is over sooner than this shows nothing.
const QUIET: Duration = Duration::from_millis(100);
const TICK: Duration = Duration::from_millis(200);

pub(super) struct Progress {
    start: Instant,
    /// Whether standard error is a terminal. Otherwise nothing is shown.
    visible: bool,
    /// Whether answers go to a terminal too, and so need the line out of their way.
    shares_screen: bool,
    bar: Mutex<Option<ProgressBar>>,
}

impl Progress {
    pub(super) fn new() -> Self {
        let (visible, shares_screen) = (io::stderr().is_terminal(), io::stdout().is_terminal());
        Self { start: Instant::now(), visible, shares_screen, bar: Mutex::new(None) }
    }

    /// Shows the state of the search of the record at `line`.
    pub(super) fn searching(&self, line: u64, report: &Report) {
        if self.visible
            && report.elapsed >= QUIET
            && let Some(best) = report.best_move()
        {
            let (score, depth) = (score_text(report.best()), depth_text(report.best()));
            let text = format!("line {line}: {best} {score} at depth {depth}, {} nodes", nodes_text(report.nodes));
            self.with_bar(|bar| self.show(bar, text));
        }
    }

    /// Keeps the line off the screen while `print` gives an answer, with `count` before it and `waiting` after.
    pub(super) fn answering<T>(&self, count: u64, waiting: usize, print: impl FnOnce() -> T) -> T {
        if !self.visible {
            return print();
        }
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
            let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}").expect("the template is valid");
            let bar = ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
            bar.enable_steady_tick(TICK);
            bar.with_elapsed(self.start.elapsed())
        };
        bar.get_or_insert_with(start).set_message(text);
    }
}
