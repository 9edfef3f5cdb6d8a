//! The table of searched positions that all threads share.
//!
//! An entry holds the whole board, so a hit is never false and an exact score stays exact. Each has a sequence lock:
//! a reader that meets a writer reports a miss, a writer that meets another gives up, and nobody waits.

use std::io;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize, fence};

use bytemuck::{Pod, Zeroable};

use super::aim::{Aim, INFINITY, Level};
use crate::board::Board;
use crate::sys::memory::{Pages, prefetch};

/// Stands for no square in packed storage.
pub(super) const NO_SQUARE: u8 = 64;
/// Plies of depth that an entry is worth less for each search since it was written.
const AGEING: i32 = 4;

/// What is known of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Known {
    lower: i16,
    upper: i16,
    square: u8,
    depth: u8,
    level: u8,
    age: u8,
}

impl Known {
    /// The fail-soft result of a search with the window from `alpha` to `beta`.
    #[inline(always)]
    pub(super) fn new(aim: Aim, score: i32, (alpha, beta): (i32, i32), square: u8) -> Self {
        Self {
            lower: if score > alpha { score } else { -INFINITY } as i16,
            upper: if score < beta { score } else { INFINITY } as i16,
            square: if score > alpha { square } else { NO_SQUARE },
            depth: aim.depth as u8,
            level: aim.level.0,
            age: 0,
        }
    }

    #[inline(always)]
    pub(super) fn aim(self) -> Aim {
        Aim { depth: self.depth.into(), level: Level(self.level) }
    }

    /// The move that last beat a bound, as a set of at most one square.
    #[inline(always)]
    pub(super) fn favourite(self) -> u64 {
        1u64.unbounded_shl(self.square.into())
    }

    /// A score outside the window, if one is known well enough for `aim`.
    #[inline(always)]
    pub(super) fn settles(self, aim: Aim, alpha: i32, beta: i32) -> Option<i32> {
        let (lower, upper) = (i32::from(self.lower), i32::from(self.upper));
        match self.aim().covers(aim) {
            true if lower >= beta => Some(lower),
            true if upper <= alpha => Some(upper),
            _ => None,
        }
    }

    /// This result together with an older one for the same position.
    #[inline(always)]
    fn merged(self, old: Self) -> Self {
        let square = if self.square == NO_SQUARE { old.square } else { self.square };
        let (lower, upper) = (self.lower.max(old.lower), self.upper.min(old.upper));
        match self.aim().cmp(&old.aim()) {
            std::cmp::Ordering::Less if old.square == NO_SQUARE => Self { age: self.age, square, ..old },
            std::cmp::Ordering::Less => Self { age: self.age, ..old },
            std::cmp::Ordering::Equal if lower <= upper => Self { lower, upper, square, ..self },
            _ => Self { square, ..self },
        }
    }
}

#[derive(Zeroable)]
#[repr(C)]
struct Entry {
    /// Odd while a writer is at work.
    sequence: AtomicU32,
    /// An entry from another era counts as empty.
    era: AtomicU32,
    mover: AtomicU64,
    opponent: AtomicU64,
    known: AtomicU64,
}

impl Entry {
    #[inline(always)]
    fn holds(&self, board: Board, era: u32) -> bool {
        (self.mover.load(Relaxed) == board.mover)
            & (self.opponent.load(Relaxed) == board.opponent)
            & (self.era.load(Relaxed) == era)
    }

    #[inline(always)]
    fn known(&self) -> Known {
        bytemuck::cast(self.known.load(Relaxed))
    }

    /// Empties the entry, while no other thread uses the table.
    fn take(&self, era: u32) -> Option<(Board, Known)> {
        (self.era.load(Relaxed) == era).then(|| {
            self.era.store(0, Relaxed);
            (Board { mover: self.mover.load(Relaxed), opponent: self.opponent.load(Relaxed) }, self.known())
        })
    }
}

#[derive(Zeroable)]
#[repr(C, align(64))]
struct Bucket([Entry; 2]);

pub(super) struct Table {
    buckets: Pages<Bucket>,
    /// The buckets in use. Small searches keep to a part that stays in cache, and touch no more memory.
    span: AtomicUsize,
    era: AtomicU32,
    age: AtomicU32,
}

/// Mixes a board into 64 bits, the same on every CPU.
#[inline(always)]
pub(super) fn hash(board: Board) -> u64 {
    let fold = |word: u64, factor: u64| {
        let product = u128::from(word) * u128::from(factor);
        product as u64 ^ (product >> 64) as u64
    };
    fold(board.mover, 0x9e37_79b9_7f4a_7c15).wrapping_add(fold(board.opponent, 0xd6e8_feb8_6659_fd93))
}

impl Table {
    pub(super) fn new(megabytes: usize) -> io::Result<Self> {
        let buckets = Pages::zeroed(megabytes.max(1).saturating_mul((1 << 20) / size_of::<Bucket>()))?;
        Ok(Self { buckets, span: AtomicUsize::new(1), era: AtomicU32::new(1), age: AtomicU32::new(0) })
    }

    /// Forgets everything, in no time.
    pub(super) fn clear(&self) {
        self.era.fetch_add(1, Relaxed);
        self.span.store(1, Relaxed);
    }

    /// Gets ready for a search that may fill this many entries. No other may be running.
    ///
    /// Growing moves every entry to its new bucket, which can take as long as the system needs to find the memory. So
    /// it gives up the rest once `is_stopped`.
    pub(super) fn begin(&self, entries: usize, is_stopped: impl Fn() -> bool) {
        self.age.fetch_add(1, Relaxed);
        let (span, era) = (entries.min(self.buckets.len()), self.era.load(Relaxed));
        let old_span = self.span.fetch_max(span, Relaxed);
        // An entry never moves down, so from the top each is moved once.
        let outgrown = self.buckets[..if span > old_span { old_span } else { 0 }].rchunks(64);
        for bucket in outgrown.take_while(|_| !is_stopped()).flat_map(|buckets| buckets.iter().rev()) {
            for (board, known) in bucket.0.each_ref().map(|entry| entry.take(era)).into_iter().flatten() {
                self.insert(board, known);
            }
        }
    }

    #[inline(always)]
    fn bucket(&self, board: Board) -> &Bucket {
        &self.buckets[((u128::from(hash(board)) * self.span.load(Relaxed) as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, board: Board) {
        prefetch(self.bucket(board));
    }

    #[inline(always)]
    pub(super) fn get(&self, board: Board) -> Option<Known> {
        let (entries, era) = (&self.bucket(board).0, self.era.load(Relaxed));
        let entry = &entries[usize::from(entries[1].holds(board, era))];
        let sequence = entry.sequence.load(Acquire);
        let (found, known) = (entry.holds(board, era), entry.known());
        fence(Acquire);
        (found & (entry.sequence.load(Relaxed) == sequence & !1)).then_some(known)
    }

    #[inline(always)]
    pub(super) fn put(&self, board: Board, known: Known) {
        self.insert(board, Known { age: self.age.load(Relaxed) as u8, ..known });
    }

    #[inline(always)]
    fn insert(&self, board: Board, known: Known) {
        let (entries, era) = (&self.bucket(board).0, self.era.load(Relaxed));
        let worth = |entry: &Entry| match entry.known() {
            _ if entry.holds(board, era) => i32::MIN,
            _ if entry.era.load(Relaxed) != era => i32::MIN + 1,
            old => i32::from(old.depth) - AGEING * i32::from((self.age.load(Relaxed) as u8).wrapping_sub(old.age)),
        };
        let entry = &entries[usize::from(worth(&entries[1]) < worth(&entries[0]))];
        let sequence = entry.sequence.load(Relaxed) & !1;
        if entry.sequence.compare_exchange(sequence, sequence + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let known = if entry.holds(board, era) { known.merged(entry.known()) } else { known };
        entry.era.store(era, Relaxed);
        entry.mover.store(board.mover, Relaxed);
        entry.opponent.store(board.opponent, Relaxed);
        entry.known.store(bytemuck::cast(known), Relaxed);
        entry.sequence.store(sequence.wrapping_add(2), Release);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EXACT: Aim = Aim { depth: 20, level: Level::UNPRUNED };

    #[test]
    fn bounds_merge_and_a_selective_result_never_settles_an_exact_search() {
        let (table, board) = (Table::new(1).unwrap(), Board::START);
        table.put(board, Known::new(Aim { level: Level::BOLDEST, ..EXACT }, 900, (0, 1), 19));
        assert_eq!(table.get(board).unwrap().settles(EXACT, 0, 1), None);
        table.put(board, Known::new(EXACT, 512, (600, 601), 26));
        assert_eq!(table.get(board).unwrap().favourite(), 1 << 19);
        table.put(board, Known::new(EXACT, 256, (0, 1), 37));
        table.put(board, Known::new(EXACT.less(8), -900, (0, 1), 44));
        let known = table.get(board).unwrap();
        let answers = [0, 300, 512].map(|alpha| known.settles(EXACT, alpha, alpha + 1));
        assert_eq!((answers, known.favourite()), ([Some(256), None, Some(512)], 1 << 37));
        table.clear();
        assert_eq!(table.get(board), None);
    }

    #[test]
    fn growing_keeps_every_entry() {
        let table = Table::new(1).unwrap();
        let boards: Vec<Board> = crate::board::reference::random_boards(1, 30).take(300).collect();
        table.begin(256, || false);
        for (score, &board) in (1..).zip(&boards) {
            table.put(board, Known::new(EXACT, score, (0, 1), 19));
        }
        let contents = || boards.iter().map(|&board| table.get(board)).collect::<Vec<_>>();
        let before = contents();
        assert!(before.iter().flatten().count() > 200);
        for entries in [512, 4096, 100, usize::MAX] {
            table.begin(entries, || false);
            assert_eq!(contents(), before, "{entries}");
        }
    }

    #[test]
    fn threads_that_fight_over_one_bucket_never_read_a_torn_entry() {
        let table = Table::new(1).unwrap();
        let fight = || {
            let found = (0..200_000u64).filter(|round| {
                let (id, asked) = (round % 5 + 1, round % 3 + 1);
                table.put(Board { mover: id, opponent: id << 8 }, Known::new(EXACT, id as i32, (0, 1), id as u8));
                let known = table.get(Board { mover: asked, opponent: asked << 8 });
                known.inspect(|known| assert_eq!(known.favourite(), 1 << asked)).is_some()
            });
            found.count()
        };
        let hits =
            std::thread::scope(|scope| [(); 4].map(|()| scope.spawn(fight)).map(|thread| thread.join().unwrap()));
        assert!(hits.iter().sum::<usize>() > 0);
    }
}
