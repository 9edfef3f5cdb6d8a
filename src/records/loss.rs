//! Whether a converted file has all that its original had.

use super::wthor::Names;
use super::{Details, Origin, Reader, Record};

/// Why a file cannot be given up for its conversion.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Loss {
    #[error("{0} could not be converted")]
    Unread(Origin),
    #[error("{0} would be left out, or would lose moves, names or scores")]
    Changed(Origin),
    #[error("{0} has a comment or other detail that is not converted")]
    PassedOver(Origin),
}

/// Checks that each record of `original` is in `converted`, in order, though perhaps among others. If that is WTHOR, its
/// `names` are kept apart.
pub(crate) fn check(mut original: Reader, mut converted: Reader, names: Option<&Names>) -> Result<(), Loss> {
    let mut last = None;
    for entry in original.by_ref() {
        let Ok(mut record) = entry.record else { return Err(Loss::Unread(entry.origin)) };
        names.inspect(|names| names.remove_storable(&mut record.details));
        if !converted.any(|copy| copy.record.is_ok_and(|copy| holds(&copy, &record))) {
            return Err(Loss::Changed(entry.origin));
        }
        last = Some(entry.origin);
    }
    original.passed_over().map_or(Ok(()), |line| Err(Loss::PassedOver(last.unwrap_or_default().at(line))))
}

/// Passes, and a result that the board shows, need not be written down.
fn holds(copy: &Record, record: &Record) -> bool {
    let heading = |record: &Record| Details { stated: None, ..record.details.clone() };
    copy.game.start() == record.game.start()
        && copy.game.squares().eq(record.game.squares())
        && record.verdict().is_none_or(|verdict| copy.verdict() == Some(verdict))
        && (&copy.annotations, &copy.answers, heading(copy)) == (&record.annotations, &record.answers, heading(record))
}
