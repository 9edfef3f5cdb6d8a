//! Takes records through a batch of searches to the printer.

use std::process::ExitCode;
use std::time::Duration;

use super::printer::Printer;
use super::progress::Progress;
use crate::analysis::batch::request::Request;
use crate::cli::INTERRUPTED;
use crate::records::{Entry, Origin};
use crate::search::{Report, Stop};
use crate::sys::interrupt::on_interrupt;

/// How long an interrupted run may wait for a reader to take its last answers.
const GRACE: Duration = Duration::from_secs(5);

pub(super) fn run(
    request: &Request,
    json: bool,
    entries: impl Iterator<Item = Entry> + Send + 'static,
) -> anyhow::Result<ExitCode> {
    let (stop, mut printer, progress) = (stop_at_interrupt()?, Printer::new(json), Progress::new());
    let show = |origin: &Origin, report: &Report| progress.searching(origin.line, report);
    request.run(entries, &stop, show, |(origin, answer), waiting| {
        progress.answering(printer.positions(), waiting, || match &answer {
            Ok(answer) => printer.answer(&origin, answer, waiting),
            Err(error) => printer.error(&origin, error),
        })
    })?;
    drop(progress);
    printer.summarise(request.check)?;
    Ok(ExitCode::from(if stop.is_raised() { INTERRUPTED } else { printer.any_failure().into() }))
}

fn stop_at_interrupt() -> anyhow::Result<Stop> {
    let stop = Stop::new();
    let raised = stop.clone();
    on_interrupt(move || {
        raised.raise();
        std::thread::sleep(GRACE);
        std::process::exit(INTERRUPTED.into());
    })?;
    Ok(stop)
}
