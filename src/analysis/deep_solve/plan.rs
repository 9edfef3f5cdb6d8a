//! What `proof.json` holds: the position, how it has been split, and this round's jobs.

use serde::{Deserialize, Serialize};

use super::question::Question;
use crate::board::{Discs, Move, Position};
use crate::search::Limits;

pub(super) const VERSION: u32 = 1;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Settings {
    /// About how many jobs a round has.
    pub(crate) jobs: usize,
    /// How far below the root the guesses look, and how surely they prune.
    pub(crate) depth: u32,
    pub(crate) confidence: u8,
    /// Replaces the node limit that the sizes of a round's jobs suggest.
    pub(crate) job_nodes: Option<u64>,
}

impl Settings {
    /// Guesses that take a small share of the proof's nodes, since one machine makes them while the others wait.
    pub(crate) fn suiting(position: Position, jobs: usize) -> Self {
        let empties = position.board().empties().len() as u32;
        let (depth, confidence) = match empties {
            ..=29 => (empties, 98),
            30..=37 => (empties, 95),
            38..=41 => (empties, 87),
            42..=45 => (empties, 73),
            _ => (32, 73),
        };
        Self { jobs, depth, confidence, job_nodes: None }
    }

    /// The same with less pruning, for a position that has misled the guesses.
    pub(super) fn warier(self) -> Self {
        let confidence = [87, 95, 98, 99].into_iter().find(|&higher| higher > self.confidence);
        Self { confidence: confidence.unwrap_or(self.confidence), ..self }
    }

    /// The limits of a guess at `position`, which looks as far into the game as one at the `root`.
    pub(super) fn guessing(&self, root: Position, position: Position) -> Limits {
        let plies = (root.board().empties().len() - position.board().empties().len()) as u32;
        Limits { confidence: Some(self.confidence), ..Limits::depth(self.depth.saturating_sub(plies).max(1)) }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Job {
    #[serde(flatten)]
    pub(crate) question: Question,
    /// The nodes that it is expected to take.
    pub(crate) size: u64,
    /// The nodes after which it is given up, to be split.
    pub(super) limit: Option<u64>,
}

/// A position whose moves are proven one by one.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Split {
    pub(super) position: Position,
    /// The move that was last chosen here. Keeping to it keeps the work beneath it.
    #[serde(rename = "move")]
    pub(super) favourite: Option<Move>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Plan {
    pub(super) version: u32,
    pub(super) position: Position,
    pub(super) settings: Settings,
    /// From 1.
    pub(super) round: u32,
    /// The score that this round sets out to prove.
    pub(super) guess: Discs,
    /// Spent on planning, in all rounds.
    pub(super) nodes: u64,
    /// A job no larger than this is split only if it runs out, so that the last rounds are not ground to dust.
    pub(super) grain: u64,
    /// Identifies the results that this round was planned from.
    pub(super) basis: u64,
    pub(super) splits: Vec<Split>,
    /// Largest first.
    pub(super) jobs: Vec<Job>,
}
