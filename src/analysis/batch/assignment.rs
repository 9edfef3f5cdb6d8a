//! Records in, answers out: the work of `analyse` and `solve`.

use super::check::{Check, Comparison, Difference};
use super::{Batch, BatchError, Size};
use crate::board::{Board, Position};
use crate::engine::{Engine, Options};
use crate::records::{self, Entry, Origin, Reader, Record, RecordError};
use crate::search::{Goal, Limits, Line, Report, Stop};
use crate::shard::Shard;

/// What to do with each record.
pub(crate) struct Assignment {
    pub(crate) options: Options,
    pub(crate) limits: Limits,
    pub(crate) jobs: Option<usize>,
    /// Whether to compare with the scores that a record gives.
    pub(crate) check: bool,
    pub(crate) shard: Shard,
}

/// As much of a record as a search needs, since thousands may be waiting.
struct Question {
    position: Position,
    known: Vec<records::Answer>,
    /// Those of a line of JSON, in place of the batch's.
    limits: Option<Box<Limits>>,
}

impl Question {
    fn new(Entry { mut origin, record }: Entry, usual: &Limits) -> Placed<Self> {
        let question = match record {
            Err(RecordError::Request(request)) => {
                origin.id = request.id;
                let limits = usual.with_fields(&request.limits).map_err(|it| RecordError::BadRequest(it.to_string()));
                let record = Reader::new(request.position.as_bytes()).only().map_err(|(_, cause)| cause);
                record.and_then(|record| Ok(Self::of(record, Some(Box::new(limits?)))))
            }
            record => record.map(|record| Self::of(record, None)),
        };
        (origin, question)
    }

    fn of(record: Record, limits: Option<Box<Limits>>) -> Self {
        Self { position: record.game.position(), known: record.answers, limits }
    }

    fn limits<'a>(&'a self, usual: &'a Limits) -> &'a Limits {
        self.limits.as_deref().unwrap_or(usual)
    }
}

/// What was found for one position.
pub(crate) struct Answer {
    pub(crate) position: Position,
    pub(crate) report: Report,
    /// Present when a check was asked for and the record had scores.
    pub(crate) comparison: Option<Comparison>,
}

impl Answer {
    pub(crate) fn difference(&self) -> Option<&Difference> {
        self.comparison.as_ref()?.difference.as_ref()
    }
}

/// A record on its way through the batch. A bad one travels too, to be reported in its turn.
type Placed<T> = (Origin, Result<T, RecordError>);

impl Assignment {
    /// Searches the last position of each of this shard's records, and delivers the answers as [`Batch::run`] does.
    pub(crate) fn run<E: From<BatchError> + Send>(
        &self,
        entries: impl Iterator<Item = Entry> + Send + 'static,
        stop: &Stop,
        progress: impl Fn(&Origin, Board, &Report) + Sync,
        deliver: impl FnMut(Placed<Answer>, usize) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let (shard, limits) = (self.shard, self.limits.clone());
        // Every shard lacks something when a whole input cannot be read.
        let concerns_all = |entry: &Entry| entry.record.as_ref().is_err_and(RecordError::is_unreadable);
        let ours = (0..).zip(entries).filter(move |(index, entry)| shard.takes(*index) || concerns_all(entry));
        let questions = ours.map(move |(_, entry)| {
            let (origin, question) = Question::new(entry, &limits);
            let size = question.as_ref().map_or(Size::Tiny, |it| Size::of(it.position.board(), it.limits(&limits)));
            (size, (origin, question))
        });
        let work = |engine: &mut Engine, (origin, question): Placed<Question>| {
            let answer = question
                .map(|it| self.answer(engine, &it, stop, |report| progress(&origin, it.position.board(), report)));
            (origin, answer)
        };
        Batch { options: self.options.clone(), jobs: self.jobs, stop: stop.clone() }.run(questions, work, deliver)
    }

    fn answer(&self, engine: &mut Engine, question: &Question, stop: &Stop, show: impl FnMut(&Report)) -> Answer {
        let (board, limits) = (question.position.board(), question.limits(&self.limits));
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
