//! The transposition table (TT), which all threads share.
//!
//! A slot holds the whole board, so a hit is never false and an exact score stays exact.

mod slot;

use std::cmp::Ordering;
use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};

use bytemuck::{Pod, Zeroable, cast};

use super::types::{INFINITY, NO_SQUARE, SearchDepth, Selectivity, Window, bucket_of, hash};
use crate::board::Board;
use crate::sys::memory::{Pages, prefetch};
use slot::{Key, Slot};

/// Plies of depth that an entry is worth less for each search since it was written.
const AGEING: i32 = 4;

/// What is known of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct TtEntry {
    lower: i16,
    upper: i16,
    square: u8,
    plies: u8,
    selectivity: u8,
    age: u8,
}

impl TtEntry {
    /// The fail-soft result of a search with this window.
    #[inline(always)]
    pub(super) fn new(depth: SearchDepth, score: i32, (alpha, beta): Window, square: u8) -> Self {
        Self {
            lower: if score > alpha { score } else { -INFINITY } as i16,
            upper: if score < beta { score } else { INFINITY } as i16,
            square: if score > alpha { square } else { NO_SQUARE },
            plies: depth.plies as u8,
            selectivity: depth.selectivity.0,
            age: 0,
        }
    }

    /// An entry that was kept outside the table.
    pub(super) fn restored(depth: SearchDepth, [lower, upper]: [i16; 2], square: u8) -> Self {
        Self { lower, upper, square, plies: depth.plies as u8, selectivity: depth.selectivity.0, age: 0 }
    }

    pub(super) fn bounds(self) -> [i16; 2] {
        [self.lower, self.upper]
    }

    #[inline(always)]
    pub(super) fn depth(self) -> SearchDepth {
        SearchDepth { plies: self.plies.into(), selectivity: Selectivity(self.selectivity) }
    }

    /// The move that last beat a bound, as a set of at most one square.
    #[inline(always)]
    pub(super) fn tt_move(self) -> u64 {
        1u64.unbounded_shl(self.square.into())
    }

    /// A score outside the window, if one is known well enough for `depth`.
    #[inline(always)]
    pub(super) fn cutoff(self, depth: SearchDepth, (alpha, beta): Window) -> Option<i32> {
        let (lower, upper) = (i32::from(self.lower), i32::from(self.upper));
        match self.depth().covers(depth) {
            true if lower >= beta => Some(lower),
            true if upper <= alpha => Some(upper),
            _ => None,
        }
    }

    /// How much it is worth keeping, when the table has this age.
    #[inline(always)]
    fn worth(self, age: u8) -> i32 {
        i32::from(self.plies) - AGEING * i32::from(age.wrapping_sub(self.age))
    }

    /// This result together with an older one for the same position.
    #[inline(always)]
    pub(super) fn merged(self, old: Self) -> Self {
        let square = if self.square == NO_SQUARE { old.square } else { self.square };
        let (lower, upper) = (self.lower.max(old.lower), self.upper.min(old.upper));
        match self.depth().cmp(&old.depth()) {
            Ordering::Less if old.square == NO_SQUARE => Self { age: self.age, square, ..old },
            Ordering::Less => Self { age: self.age, ..old },
            Ordering::Equal if lower <= upper => Self { lower, upper, square, ..self },
            _ => Self { square, ..self },
        }
    }
}

#[derive(Zeroable)]
#[repr(C, align(64))]
struct Bucket([Slot; 2]);

pub(super) struct TranspositionTable {
    buckets: Pages<Bucket>,
    /// The buckets in use. Small searches keep to a part that stays in cache, and touch no more memory.
    span: AtomicUsize,
    /// A slot from another era counts as empty.
    era: AtomicU32,
    age: AtomicU32,
}

impl TranspositionTable {
    pub(super) fn new(megabytes: usize) -> io::Result<Self> {
        let buckets = Pages::zeroed(megabytes.max(1).saturating_mul((1 << 20) / size_of::<Bucket>()))?;
        Ok(Self { buckets, span: AtomicUsize::new(1), era: AtomicU32::new(1), age: AtomicU32::new(0) })
    }

    /// Forgets everything, in no time.
    pub(super) fn clear(&self) {
        self.era.fetch_add(1, Relaxed);
        self.span.store(1, Relaxed);
    }

    /// The entries that it can be asked for and still leave so many `bytes` of its memory untouched.
    pub(super) fn entries_sparing(&self, bytes: usize) -> usize {
        self.buckets.len() - bytes.div_ceil(size_of::<Bucket>()).min(self.buckets.len() / 2)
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
        for Bucket(slots) in outgrown.take_while(|_| !is_stopped()).flat_map(|buckets| buckets.iter().rev()) {
            let contents = slots.each_ref().map(Slot::peek);
            slots.iter().for_each(|slot| slot.write(Key::default(), |_| 0));
            for ((_, [mover, opponent]), entry) in contents.into_iter().filter(|(key, _)| key.0 == era) {
                self.insert(Board { mover, opponent }, cast(entry));
            }
        }
    }

    #[inline(always)]
    fn locate(&self, board: Board) -> (&[Slot; 2], Key) {
        let index = bucket_of(hash(board), self.span.load(Relaxed));
        (&self.buckets[index].0, (self.era.load(Relaxed), [board.mover, board.opponent]))
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, board: Board) {
        prefetch(self.locate(board).0);
    }

    #[inline(always)]
    pub(super) fn probe(&self, board: Board) -> Option<TtEntry> {
        let (slots, key) = self.locate(board);
        slots[usize::from(slots[1].holds(key))].read(key).map(cast)
    }

    #[inline(always)]
    pub(super) fn store(&self, board: Board, entry: TtEntry) {
        self.insert(board, TtEntry { age: self.age.load(Relaxed) as u8, ..entry });
    }

    /// Replaces the same position, or else an empty slot, or else the shallower and older entry.
    #[inline(always)]
    fn insert(&self, board: Board, entry: TtEntry) {
        let ((slots, key), age) = (self.locate(board), self.age.load(Relaxed) as u8);
        let worth = |slot: &Slot| match slot.peek() {
            (found, _) if found == key => i32::MIN,
            ((era, _), _) if era != key.0 => i32::MIN + 1,
            (_, old) => cast::<u64, TtEntry>(old).worth(age),
        };
        let slot = &slots[usize::from(worth(&slots[1]) < worth(&slots[0]))];
        slot.write(key, |old| cast(old.map_or(entry, |old| entry.merged(cast(old)))));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EXACT: SearchDepth = SearchDepth { plies: 20, selectivity: Selectivity::NONE };

    #[test]
    fn bounds_merge_and_a_selective_result_never_settles_an_exact_search() {
        let (table, board) = (TranspositionTable::new(1).unwrap(), Board::START);
        table.store(board, TtEntry::new(SearchDepth { selectivity: Selectivity::MAX, ..EXACT }, 900, (0, 1), 19));
        assert_eq!(table.probe(board).unwrap().cutoff(EXACT, (0, 1)), None);
        table.store(board, TtEntry::new(EXACT, 512, (600, 601), 26));
        assert_eq!(table.probe(board).unwrap().tt_move(), 1 << 19);
        table.store(board, TtEntry::new(EXACT, 256, (0, 1), 37));
        table.store(board, TtEntry::new(EXACT.less(8), -900, (0, 1), 44));
        let entry = table.probe(board).unwrap();
        let answers = [0, 300, 512].map(|alpha| entry.cutoff(EXACT, (alpha, alpha + 1)));
        assert_eq!((answers, entry.tt_move()), ([Some(256), None, Some(512)], 1 << 37));
        table.clear();
        assert_eq!(table.probe(board), None);
    }

    #[test]
    fn growing_keeps_every_entry() {
        let table = TranspositionTable::new(1).unwrap();
        let boards: Vec<Board> = crate::board::reference::random_boards(1, 30).take(300).collect();
        table.begin(256, || false);
        for (score, &board) in (1..).zip(&boards) {
            table.store(board, TtEntry::new(EXACT, score, (0, 1), 19));
        }
        let contents = || boards.iter().map(|&board| table.probe(board)).collect::<Vec<_>>();
        let before = contents();
        assert!(before.iter().flatten().count() > 200);
        for entries in [512, 4096, 100, usize::MAX] {
            table.begin(entries, || false);
            assert_eq!(contents(), before, "{entries}");
        }
    }
}
