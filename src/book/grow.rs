//! Growing a book and learning games, on many threads.
//!
//! Work goes in rounds. Each chooses its jobs from the file, searches them side by side and merges the results into the
//! file, so the file is the only state, and a run that is killed loses one round at most.

use std::path::Path;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use super::draft::Draft;
use super::node::Node;
use super::scorer::boards;
use super::{Book, BookError, Expansion, Header, Scorer, Settings};
use crate::board::{Color, Game};
use crate::sys::sync::{lock, search_thread};

/// A round ends after this long, unless saving is so slow that it would take more than a share of the time.
const ROUND: Duration = Duration::from_secs(60);
const WORK_PER_SAVE: u32 = 10;
/// A round of expansion has at least this many jobs for each thread, and no more than can be searched in any round.
const LEAST_PER_THREAD: u64 = 2;
const MOST_LEAVES: u64 = 1 << 16;

/// A book file and the threads that work on it.
pub(crate) struct Grower<'a> {
    path: &'a Path,
    book: Book,
    settings: Settings,
    /// At least one. They share a depth, weights and a stop.
    scorers: Vec<Scorer<'a>>,
    /// No job is started after this.
    deadline: Option<Instant>,
    round: Duration,
    /// Hears of each save.
    progress: &'a dyn Fn(Header),
}

impl<'a> Grower<'a> {
    /// `book` is what `path` holds, or an empty book.
    pub(crate) fn new(
        (path, book): (&'a Path, Book),
        settings: Settings,
        scorers: Vec<Scorer<'a>>,
        deadline: Option<Instant>,
        progress: &'a dyn Fn(Header),
    ) -> Self {
        Self { path, book, settings, scorers, deadline, round: ROUND, progress }
    }

    pub(crate) fn header(&self) -> Header {
        self.book.header
    }

    /// Adds every position of each game.
    pub(crate) fn learn(&mut self, games: impl Iterator<Item = Game> + Send) -> Result<(), BookError> {
        self.drain(games, |scorer, draft, game| scorer.add_line(draft, &boards(&game)))
    }

    /// Mends false proofs, and searches again each other leaf that is shallower than the book's depth, or as deep but
    /// scored with other weights.
    pub(crate) fn refresh(&mut self) -> Result<(), BookError> {
        let Scorer { depth, weights, .. } = self.scorers[0];
        let is_wipe_out = |node: &Node| node.leaf.is_some_and(|leaf| leaf.score.round().abs() == 64);
        // A recheck leaves no mark to resume from, so proofs come last, but for the kind known to have been false.
        self.renew(|node @ Node { source, .. }| match source.proven {
            true => is_wipe_out(node),
            false => (source.depth, source.weights == weights) < (depth, true),
        })?;
        if self.is_over() { Ok(()) } else { self.renew(|node| node.source.proven && !is_wipe_out(node)) }
    }

    fn renew(&mut self, is_due: impl Fn(&Node) -> bool) -> Result<(), BookError> {
        // Listed first, so that the old file is not held open through the saves.
        let due = self.book.nodes().filter(|node| node.as_ref().map_or(true, |it| it.leaf.is_some() && is_due(it)));
        let due = due.map(|node| node.map(|node| node.board)).collect::<Result<Vec<_>, _>>()?;
        self.drain(due.into_iter(), |scorer, draft, board| match draft.get(board)? {
            Some(node) if node.source.proven => {
                scorer.recheck(&node).into_iter().for_each(|mended| draft.correct(mended));
                Ok(())
            }
            _ => scorer.update(draft, board, true),
        })
    }

    /// Expands the leaves below the end of `trunk`, until the book has `positions` positions or none is left. It is
    /// prepared for its `owner`, or else for both colours.
    pub(crate) fn expand(
        &mut self,
        trunk: &Game,
        expansion: Expansion,
        owner: Option<Color>,
        positions: u64,
    ) -> Result<(), BookError> {
        self.learn([trunk.clone()].into_iter())?;
        let root = (trunk.position(), owner);
        while !self.is_over() && self.book.header.positions < positions {
            let (size, threads) = (self.book.header.positions, self.scorers.len() as u64);
            let count = (size / expansion.positions_per_leaf()).max(LEAST_PER_THREAD * threads).min(MOST_LEAVES);
            let leaves = expansion.cheapest(&self.book, root, self.settings, count.min(positions - size) as usize)?;
            if leaves.is_empty() {
                break;
            }
            self.run_round(&mut leaves.into_iter(), &|scorer, draft, line| scorer.add_line(draft, &line))?;
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.scorers[0].stop.is_raised() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Runs rounds until the jobs or the time run out.
    fn drain<J: Send>(&mut self, jobs: impl Iterator<Item = J> + Send, work: impl Work<J>) -> Result<(), BookError> {
        let mut jobs = jobs.peekable();
        while jobs.peek().is_some() {
            self.run_round(&mut jobs, &work)?;
            if self.is_over() {
                break;
            }
        }
        Ok(())
    }

    /// Does as many jobs as a round has time for, and at least one. What was done is saved even if a job fails.
    fn run_round<J>(
        &mut self,
        jobs: &mut (impl Iterator<Item = J> + Send),
        work: &impl Work<J>,
    ) -> Result<(), BookError> {
        let until = self.deadline.into_iter().fold(Instant::now() + self.round, Instant::min);
        // The draft takes the only handle on the old file, which it must close before it can replace it.
        let draft = Draft::new(std::mem::replace(&mut self.book, Book::empty(self.settings)));
        let jobs = Mutex::new(jobs);
        let next = || lock(&jobs).next();
        let lane = |scorer: &mut Scorer| {
            while let Some(job) = next() {
                work(scorer, &draft, job)?;
                if scorer.stop.is_raised() || Instant::now() >= until {
                    break;
                }
            }
            Ok(())
        };
        let outcome = thread::scope(|scope| {
            let spawn = |scorer| search_thread().spawn_scoped(scope, || lane(scorer));
            let lanes = self.scorers.iter_mut().map(spawn).collect::<Result<Vec<_>, _>>().map_err(BookError::Thread)?;
            lanes.into_iter().try_for_each(|lane| lane.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        let saving = Instant::now();
        self.book = draft.save(self.path, self.settings)?;
        self.round = ROUND.max(WORK_PER_SAVE * saving.elapsed());
        (self.progress)(self.book.header);
        outcome
    }
}

/// What a thread does with a job.
trait Work<J>: Fn(&mut Scorer, &Draft, J) -> Result<(), BookError> + Sync {}

impl<J, F: Fn(&mut Scorer, &Draft, J) -> Result<(), BookError> + Sync> Work<J> for F {}
