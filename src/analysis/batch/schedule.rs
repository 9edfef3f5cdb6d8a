//! Chooses between one engine with every thread and several side by side.

use crate::board::Board;
use crate::engine::Options;
use crate::search::Limits;

/// How long a search is likely to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Size {
    /// Milliseconds at most: more threads would not shorten it.
    Tiny,
    /// Short, or as long as its neighbours: cores are better spent on a position each.
    Small,
    /// Long enough to use every thread and the whole table well, and to keep other lanes waiting at the end.
    Large,
}

/// The most that a tiny and a small search have of each measure.
const EMPTIES: [u64; 2] = [15, 22];
const DEPTH: [u64; 2] = [6, 16];
const NODES: [u64; 2] = [100_000, u64::MAX];

impl Size {
    /// The size of a search, which is that of its tightest limit.
    pub(crate) fn of(board: Board, limits: &Limits) -> Self {
        let by = |amount: u64, [tiny, small]: [u64; 2]| match amount {
            _ if amount <= tiny => Self::Tiny,
            _ if amount <= small => Self::Small,
            _ => Self::Large,
        };
        let limited = [
            limits.depth.map(|depth| by(depth.into(), DEPTH)),
            limits.nodes.map(|nodes| by(nodes, NODES)),
            limits.time.map(|_| Self::Small),
        ];
        limited.into_iter().flatten().fold(by(board.empties().len() as u64, EMPTIES), Self::min)
    }
}

/// The work in hand.
#[derive(Clone, Copy)]
pub(super) struct Load {
    /// The size of the first waiting job.
    pub(super) next: Size,
    /// Jobs that no lane has taken.
    pub(super) waiting: usize,
    /// Jobs taken whose results have not been delivered.
    pub(super) undelivered: usize,
}

/// The rule for the number of lanes.
#[derive(Clone, Copy)]
pub(super) enum Schedule {
    /// Always this many.
    Fixed(usize),
    /// One or this many, as the waiting jobs suggest.
    Adaptive(usize),
}

impl Schedule {
    pub(super) fn new(options: &Options, jobs: Option<usize>) -> Self {
        // Each lane needs a thread and a megabyte.
        let most = options.threads.min(options.hash_mb).max(1);
        jobs.map_or(Self::Adaptive(most), |jobs| Self::Fixed(jobs.clamp(1, most)))
    }

    /// The lanes to have before anything is known of the jobs.
    pub(super) fn first_lanes(self) -> usize {
        match self {
            Self::Fixed(lanes) => lanes,
            Self::Adaptive(_) => 1,
        }
    }

    /// The lanes to have for the next job. A change means new engines, so lanes are kept on less than it takes to
    /// start them.
    pub(super) fn lanes(self, current: usize, load: Load) -> usize {
        let most = match self {
            Self::Fixed(lanes) => return lanes,
            Self::Adaptive(most) => most,
        };
        let side_by_side = match load.next {
            Size::Large => false,
            _ if current == 1 => load.waiting >= 2 * most,
            Size::Small => load.waiting + load.undelivered >= most,
            Size::Tiny => true,
        };
        if side_by_side { most } else { 1 }
    }
}
