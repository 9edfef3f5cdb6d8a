//! The totals of a run.

use std::fmt;

use super::assignment::Answer;

#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) positions: u64,
    pub(crate) nodes: u64,
    pub(crate) check: CheckTally,
}

/// The totals of the positions that came with answers.
#[derive(Default)]
pub(crate) struct CheckTally {
    checked: u64,
    failed: u64,
    /// Positions whose chosen move has a known score, and the discs that those moves give away.
    listed: u64,
    loss: f64,
    error: f64,
}

impl Tally {
    pub(crate) fn add(&mut self, answer: &Answer) {
        self.positions += 1;
        self.nodes += answer.report.nodes;
        if let Some(comparison) = &answer.comparison {
            self.check.checked += 1;
            self.check.failed += u64::from(comparison.difference.is_some());
            self.check.listed += u64::from(comparison.loss.is_some());
            self.check.loss += f64::from(comparison.loss.unwrap_or(0));
            self.check.error += comparison.error;
        }
    }

    pub(crate) fn any_failure(&self) -> bool {
        self.check.failed > 0
    }
}

impl fmt::Display for CheckTally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.checked == 0 {
            return write!(f, "Nothing was checked: no position came with a score, as in \"BOARD X; A2:+38;\".");
        }
        write!(f, "Check: {} passed, {} failed.", self.checked - self.failed, self.failed)?;
        if self.loss > 0.0 || self.error > 0.0 {
            let error = self.error / self.checked as f64;
            match self.loss / self.listed as f64 {
                _ if self.listed == 0 => write!(f, " On average a score is off by {error:.2}.")?,
                loss => write!(f, " On average a move loses {loss:.2} discs and a score is off by {error:.2}.")?,
            }
        }
        if self.listed < self.checked {
            write!(f, " Moves whose loss is not known: {}.", self.checked - self.listed)?;
        }
        Ok(())
    }
}
