//! Takes records through a batch of searches to the printer.

use std::process::ExitCode;
use std::time::Duration;

use super::printer::Printer;
use super::progress::Progress;
use crate::analysis::batch::check::{Check, Comparison, Difference};
use crate::analysis::batch::{Batch, Size};
use crate::board::Position;
use crate::cli::INTERRUPTED;
use crate::engine::{Engine, Options};
use crate::records::{self, Entry, Origin, RecordError};
use crate::search::{Goal, Limits, Line, Report, Stop};
use crate::shard::Shard;
use crate::sys::interrupt::on_interrupt;

/// How long an interrupted run may wait for a reader to take its last answers.
const GRACE: Duration = Duration::from_secs(5);

/// What to do with each record.
pub(super) struct Request {
    pub(super) options: Options,
    pub(super) limits: Limits,
    pub(super) json: bool,
    pub(super) jobs: Option<usize>,
    pub(super) check: bool,
    pub(super) shard: Shard,
}

/// As much of a record as a search needs, since thousands may be waiting.
struct Question {
    position: Position,
    known: Vec<records::Answer>,
}

/// What was found for one position.
pub(super) struct Answer {
    pub(super) position: Position,
    pub(super) report: Report,
    /// Present when a check was asked for and the record had scores.
    pub(super) comparison: Option<Comparison>,
}

impl Answer {
    pub(super) fn difference(&self) -> Option<&Difference> {
        self.comparison.as_ref()?.difference.as_ref()
    }
}

/// A record on its way through the batch. A bad one travels too, to be reported in its turn.
type Placed<T> = (Origin, Result<T, RecordError>);

impl Request {
    pub(super) fn run(&self, entries: impl Iterator<Item = Entry> + Send + 'static) -> anyhow::Result<ExitCode> {
        let batch = Batch { options: self.options.clone(), jobs: self.jobs, stop: stop_at_interrupt()? };
        let (mut printer, progress) = (Printer::new(self.json), Progress::new());
        let work = |engine: &mut Engine, (origin, question): Placed<Question>| {
            let show = |report: &Report| progress.searching(origin.line, report);
            let answer = question.map(|question| self.answer(engine, &question, &batch.stop, show));
            (origin, answer)
        };
        let deliver = |(origin, answer): Placed<Answer>, waiting| {
            progress.answering(printer.positions(), waiting, || match &answer {
                Ok(answer) => printer.answer(&origin, answer, waiting),
                Err(error) => printer.error(&origin, error),
            })
        };
        batch.run(self.questions(entries), work, deliver)?;
        drop(progress);
        printer.summarise(self.check)?;
        Ok(ExitCode::from(if batch.stop.is_raised() { INTERRUPTED } else { printer.any_failure().into() }))
    }

    /// This shard's records, each with the size of its search.
    fn questions<E: Iterator<Item = Entry>>(
        &self,
        entries: E,
    ) -> impl Iterator<Item = (Size, Placed<Question>)> + use<E> {
        let (shard, limits) = (self.shard, self.limits.clone());
        // Every shard lacks something when a whole input cannot be read.
        let concerns_all =
            |entry: &Entry| matches!(entry.record, Err(RecordError::Io(_) | RecordError::NoSuchInput(_)));
        let ours = (0..).zip(entries).filter(move |(index, entry)| shard.takes(*index) || concerns_all(entry));
        ours.map(move |(_, Entry { origin, record })| {
            let question = record.map(|record| Question { position: record.game.position(), known: record.answers });
            let size = question.as_ref().map_or(Size::Tiny, |question| Size::of(question.position.board(), &limits));
            (size, (origin, question))
        })
    }

    fn answer(&self, engine: &mut Engine, question: &Question, stop: &Stop, show: impl FnMut(&Report)) -> Answer {
        let (board, limits) = (question.position.board(), &self.limits);
        let mut report = engine.search_with(board, limits, stop, show);
        let check = Check { board, limits, known: &question.known };
        let comparison = if self.check { check.compare(&report, engine, stop) } else { None };
        if limits.goal == Goal::Outcome {
            // A proof of the outcome may chance on the exact score, but all answers should read alike.
            report.lines.iter_mut().for_each(Line::weaken_to_outcome);
        }
        Answer { position: question.position, report, comparison }
    }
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
