//! Takes records through a batch of searches to the printer.

use std::process::ExitCode;

use super::printer::Printer;
use super::progress::Progress;
use crate::analysis::batch::assignment::Assignment;
use crate::board::Board;
use crate::cli::input::interrupt::stop_to_print;
use crate::cli::status::INTERRUPTED;
use crate::records::{Entry, Origin};
use crate::search::Report;

pub(super) fn run(
    assignment: &Assignment,
    json: bool,
    entries: impl Iterator<Item = Entry> + Send + 'static,
) -> anyhow::Result<ExitCode> {
    let (stop, mut printer, progress) =
        (stop_to_print()?, Printer::new(json), Progress::new(assignment.options.journal.clone()));
    let show = |origin: &Origin, board: Board, report: &Report| progress.searching(origin.line, board, report);
    assignment.run(entries, &stop, show, |(origin, answer), waiting| {
        progress.answering(printer.positions(), waiting, || match &answer {
            Ok(answer) => printer.answer(&origin, answer, waiting),
            Err(error) => printer.error(&origin, error),
        })
    })?;
    drop(progress);
    printer.summarise(assignment.check)?;
    Ok(ExitCode::from(if stop.is_raised() { INTERRUPTED } else { printer.any_failure().into() }))
}
