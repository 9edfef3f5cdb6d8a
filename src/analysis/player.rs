//! A report on one player, from a review of each of their games.

mod habits;
pub(crate) mod html;
mod report;
mod subject;

pub(crate) use habits::{Habit, SavedHabits};
pub(crate) use report::{Report, Results};
pub(crate) use subject::{Subject, Unidentified};

use super::batch::{Batch, BatchError, Size};
use super::review::{self, Effort, Settings};
use crate::board::Color;
use crate::engine::{Engine, Options};
use crate::records::Record;
use crate::search::{Limits, Stop};
use habits::Repeats;
use report::Tally;

/// The depth when no limit is given, at which a game takes about half a second of one core.
const DEPTH: u32 = 8;
/// A repeated move is searched this many plies deeper, since preparation will rest on it.
const HABIT_PLIES: u32 = 4;

/// Reviews the games side by side, calling `progress` with the jobs done and their total.
pub(crate) fn report(
    subject: Subject,
    options: Options,
    limits: Limits,
    mut progress: impl FnMut(usize, usize) + Send,
) -> Result<Report, BatchError> {
    let limits = if limits.is_bounded() { limits } else { Limits { depth: Some(DEPTH), ..limits } };
    let (batch, games) = (Batch { options, jobs: None, stop: Stop::new() }, subject.games.len());
    let (mut tally, mut repeats, mut done) = (Tally::default(), Repeats::default(), 0);
    let work = |engine: &mut Engine, (record, color): (Record, Color)| {
        let settings = Settings { effort: Effort::Each(limits.clone()), xot: record.details.xot };
        review::score(engine, &record.game, &settings, &batch.stop, |_, _| {}).map(|review| (record, color, review))
    };
    batch.run(subject.games.into_iter().map(|game| (Size::Small, game)), work, |reviewed, _| {
        if let Some((record, color, review)) = reviewed {
            tally.add(&record, color, &review);
            repeats.add(&record.game, color, &review);
        }
        done += 1;
        progress(done, games);
        Ok::<(), BatchError>(())
    })?;

    let (suspects, mut habits) = (repeats.suspects(), Vec::new());
    let total = games + suspects.len();
    let effort = Effort::Each(Limits { depth: limits.depth.map(|depth| depth.saturating_add(HABIT_PLIES)), ..limits });
    let work = |engine: &mut Engine, suspect: habits::Repeat| suspect.confirm(engine, &effort, &batch.stop);
    batch.run(suspects.into_iter().map(|suspect| (Size::Small, suspect)), work, |habit, _| {
        habits.extend(habit);
        done += 1;
        progress(done, total);
        Ok::<(), BatchError>(())
    })?;
    Ok(tally.report(subject.name, habits))
}
