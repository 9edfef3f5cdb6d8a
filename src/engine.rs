//! The one engine behind every front end: options in, limits in, reports out.

#[cfg(feature = "instruments")]
pub mod instruments;
mod opening;
pub(crate) mod session;
pub(crate) mod skill;

use std::path::PathBuf;
use std::sync::Arc;

use crate::board::{Board, Color, Position, Score, Tier};
use crate::book::{BookError, Library};
use crate::eval::{Weights, WeightsError};
use crate::search::{Goal, Journal, Limits, Report, Searcher, Shortage, Stop};

/// How to set an [`Engine`] up.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Threads that search, from 1 to [`Options::MAX_THREADS`]. The default is one for each core.
    pub threads: usize,
    /// Megabytes for the table of searched positions. Memory is taken only as the table fills.
    pub hash_mb: usize,
    /// The instruction set. The default is the fastest present.
    pub tier: Tier,
    /// A weights file to use in place of the built-in evaluation.
    pub weights: Option<PathBuf>,
    /// The strength of [`Engine::choose`], from 1 to [`Options::FULL_SKILL`].
    pub skill: u8,
    /// Makes random choices repeatable.
    pub seed: Option<u64>,
    /// Whether [`Engine::choose`] plays from an opening book. It does by default, but only at full skill.
    pub use_book: bool,
    /// A book file to use in place of the built-in one.
    pub book: Option<PathBuf>,
    /// How far below the best a book move may be and still be chosen. The default is one disc.
    pub book_margin: Score,
    /// What a drawn book line is worth to Black.
    pub(crate) book_draw: Score,
    /// The file that keeps learned games, which are laid over the book.
    pub(crate) learned: Option<PathBuf>,
    /// Where the results of large subtrees are kept.
    pub(crate) journal: Option<Arc<Journal>>,
}

impl Options {
    /// The most threads that an engine starts.
    pub const MAX_THREADS: usize = 512;
    /// The skill of the whole engine.
    pub const FULL_SKILL: u8 = 10;

    fn open_book(&self) -> Result<Library, BookError> {
        if !self.use_book {
            return Ok(Library::empty());
        }
        let book = Library::open(self.book.as_deref())?;
        self.learned.as_ref().map_or(Ok(book.clone()), |path| book.with_learned(path))
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            threads: std::thread::available_parallelism().map_or(1, |cores| cores.get().min(Self::MAX_THREADS)),
            hash_mb: 64,
            tier: Tier::fastest(),
            weights: None,
            skill: Self::FULL_SKILL,
            seed: None,
            use_book: true,
            book: None,
            book_margin: Score::from_discs(1),
            book_draw: Score::ZERO,
            learned: None,
            journal: None,
        }
    }
}

/// Options with which no engine can be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The table does not fit in memory.
    #[error("cannot allocate a hash table of {megabytes} MB: {cause}")]
    Hash {
        /// The size asked for.
        megabytes: usize,
        /// Why not.
        cause: std::io::Error,
    },
    /// The threads cannot be started.
    #[error("cannot start {threads} threads: {cause}")]
    Threads {
        /// The number asked for.
        threads: usize,
        /// Why not.
        cause: std::io::Error,
    },
    /// The weights file cannot be used.
    #[error("cannot use the weights in {}: {cause}", path.display())]
    Weights {
        /// The file.
        path: PathBuf,
        /// Why not.
        cause: WeightsError,
    },
    /// The book file cannot be used.
    #[error("{cause}")]
    Book {
        /// Which file, and why not.
        cause: std::io::Error,
    },
}

/// An Othello engine. It keeps what it has learnt from one search to the next.
///
/// ```
/// use outflank::{Board, Engine, Limits, Options};
///
/// let mut engine = Engine::new(Options::default())?;
/// let report = engine.search(Board::START, &Limits::depth(6));
/// assert!(Board::START.play(report.best_move().unwrap()).is_ok());
/// # Ok::<(), outflank::EngineError>(())
/// ```
pub struct Engine {
    options: Options,
    searcher: Searcher,
    weights: Arc<Weights>,
    book: Library,
    book_error: Option<BookError>,
    random: fastrand::Rng,
}

impl Engine {
    /// Starts an engine.
    ///
    /// # Errors
    /// Fails if the table, the threads, the weights or the book cannot be had.
    pub fn new(options: Options) -> Result<Self, EngineError> {
        let weights = match &options.weights {
            Some(path) => {
                Arc::new(Weights::load(path).map_err(|cause| EngineError::Weights { path: path.clone(), cause })?)
            }
            None => Weights::embedded(),
        };
        let book = options.open_book().map_err(|cause| EngineError::Book { cause: std::io::Error::other(cause) })?;
        Self::with(options, weights, book)
    }

    /// Starts an engine with the same options, which shares this one's weights and book.
    #[cfg(feature = "web")]
    pub(crate) fn another(&mut self) -> Result<Self, EngineError> {
        let options = Options { seed: Some(self.random.u64(..)), ..self.options.clone() };
        Self::with(options, Arc::clone(&self.weights), self.book.clone())
    }

    fn with(options: Options, weights: Arc<Weights>, book: Library) -> Result<Self, EngineError> {
        let (threads, megabytes) = (options.threads, options.hash_mb);
        if !(1..=Options::MAX_THREADS).contains(&threads) {
            let cause = std::io::Error::other(format!("the number must be from 1 to {}", Options::MAX_THREADS));
            return Err(EngineError::Threads { threads, cause });
        }
        let mut searcher = Searcher::new(Arc::clone(&weights), options.tier, threads, megabytes).map_err(
            |shortage| match shortage {
                Shortage::Memory(cause) => EngineError::Hash { megabytes, cause },
                Shortage::Threads(cause) => EngineError::Threads { threads, cause },
            },
        )?;
        searcher.journal = options.journal.clone();
        let random = options.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
        Ok(Self { options, searcher, weights, book, book_error: None, random })
    }

    /// Starts `count` engines, at most one for each thread, that share out the threads and the memory of `options`.
    pub(crate) fn side_by_side(options: &Options, count: usize) -> Result<Vec<Self>, EngineError> {
        let hash_mb = (options.hash_mb / count).max(1);
        let share = |place: usize| Options { threads: (options.threads + place) / count, hash_mb, ..options.clone() };
        (0..count).map(share).map(Self::new).collect()
    }

    /// The options in force.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// A generator of its own for a caller, which follows from the engine's seed.
    pub(crate) fn random(&mut self) -> fastrand::Rng {
        self.random.fork()
    }

    /// For questions that are smaller than a search.
    pub(crate) fn searcher(&mut self) -> &mut Searcher {
        &mut self.searcher
    }

    /// Changes the strength of [`Self::choose`].
    pub fn set_skill(&mut self, skill: u8) {
        self.options.skill = skill;
    }

    /// Forgets earlier searches, so that the next gives what a new engine would. It takes no time.
    pub fn clear(&mut self) {
        self.searcher.clear();
    }

    /// Searches at full strength, and never answers from the book.
    pub fn search(&mut self, board: Board, limits: &Limits) -> Report {
        self.search_with(board, limits, &Stop::new(), |_| {})
    }

    /// Searches at full strength until a limit or `stop` ends it, and calls `progress` after each iteration.
    pub fn search_with(
        &mut self,
        board: Board,
        limits: &Limits,
        stop: &Stop,
        mut progress: impl FnMut(&Report),
    ) -> Report {
        self.searcher.search(board, limits, stop, &mut progress)
    }

    /// Picks a move to play, at the engine's skill. The move is the report's best. One from the book has no nodes.
    pub fn choose(&mut self, board: Board, limits: &Limits, stop: &Stop, progress: impl FnMut(&Report)) -> Report {
        let limits = Limits { goal: Goal::Play, ..limits.clone() };
        if self.options.skill < Options::FULL_SKILL {
            return self.choose_at_skill(board, &limits, stop);
        }
        // A board has no colours, but in an opening without a pass the empty squares tell whose turn it is.
        let side = if board.empties().len().is_multiple_of(2) { Color::Black } else { Color::White };
        self.book_move(Position::new(board, side)).unwrap_or_else(|| self.search_with(board, &limits, stop, progress))
    }
}
