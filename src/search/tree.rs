//! The tree of the softmax search: a hash table of nodes, which all threads share.
//!
//! Nothing in it is ever a proof, so it does without the TT's whole boards and locks. A check on the hash and the node
//! together turns away other positions and torn nodes alike. A node that is lost has only to be searched again.

pub(super) mod node;

use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

use bytemuck::{Pod, Zeroable, cast};

use super::types::{bucket_of, hash};
use crate::board::Board;
use crate::sys::memory::{Pages, prefetch};
use node::{Node, REACH_STEPS};

/// So many that two threads seldom want the same one, or the same cache line, for different positions.
const CLAIMS: usize = 1 << 14;
/// Searches are numbered from 1.
const UNCLAIMED: u32 = 0;
const WORDS: usize = size_of::<Node>() / 8;
/// Steps of reach that a node is worth less for each search since it was written.
const AGEING: i32 = 8;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    /// The check, and in the lowest byte the node's worth.
    seal: u32,
    /// The number of the search that wrote the node.
    search: u16,
    eval: i16,
}

/// One cache line.
#[derive(Zeroable)]
#[repr(C, align(64))]
struct Slot {
    header: AtomicU64,
    node: [AtomicU64; WORDS],
}

#[derive(Zeroable)]
#[repr(C, align(128))]
struct Bucket([Slot; 2]);

/// What the tree keeps of a position.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) node: Node,
    /// Its static score.
    pub(super) eval: i32,
}

/// Where a node is to be stored.
pub(super) struct Place {
    key: u64,
    bucket: usize,
    /// The slot that it was found in.
    found: Option<usize>,
}

pub(super) struct Tree {
    buckets: Pages<Bucket>,
    /// The buckets in use. Small searches keep to a part that stays in cache, and touch no more memory.
    span: AtomicUsize,
    search: AtomicU32,
    /// What this search or an earlier one wrote counts as empty.
    cleared: AtomicU32,
    /// By hash, the number of the search in which a position was claimed. So a claim that a panic has left lapses.
    claims: Box<[AtomicU32]>,
}

impl Tree {
    pub(super) fn new(bytes: usize) -> io::Result<Self> {
        let buckets = Pages::zeroed((bytes / size_of::<Bucket>()).max(1))?;
        Ok(Self {
            buckets,
            span: AtomicUsize::new(1),
            search: AtomicU32::new(0),
            cleared: AtomicU32::new(0),
            claims: (0..CLAIMS).map(|_| AtomicU32::new(UNCLAIMED)).collect(),
        })
    }

    /// Forgets everything, in no time.
    pub(super) fn clear(&self) {
        self.cleared.store(self.search.load(Relaxed), Relaxed);
        self.span.store(1, Relaxed);
    }

    /// Gets ready for a search that may make this many nodes. No other may be running.
    ///
    /// Growing loses the nodes, so it goes by powers of two.
    pub(super) fn begin(&self, nodes: usize) {
        self.search.fetch_add(1, Relaxed);
        self.span.fetch_max((nodes / 2).next_power_of_two().min(self.buckets.len()), Relaxed);
    }

    /// None after [`Self::clear`].
    pub(super) fn bytes_in_use(&self) -> usize {
        (self.span.load(Relaxed) - 1) * size_of::<Bucket>()
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> usize {
        bucket_of(key, self.span.load(Relaxed))
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, board: Board) {
        self.buckets[self.bucket(hash(board))].0.iter().for_each(prefetch);
    }

    /// Tells other threads to keep away from a position until it is released, unless one of them has done so first.
    #[inline(always)]
    pub(super) fn claim(&self, board: Board) -> bool {
        let search = self.search.load(Relaxed);
        self.claims[hash(board) as usize % CLAIMS].swap(search, Relaxed) != search
    }

    #[inline(always)]
    pub(super) fn release(&self, board: Board) {
        self.claims[hash(board) as usize % CLAIMS].store(UNCLAIMED, Relaxed);
    }

    /// How much a slot's node is worth keeping, or `None` if it has none.
    #[inline(always)]
    fn worth(&self, header: Header) -> Option<i32> {
        let search = self.search.load(Relaxed);
        let age = (search as u16).wrapping_sub(header.search);
        let is_current = u32::from(age) < search.wrapping_sub(self.cleared.load(Relaxed));
        is_current.then_some(i32::from(header.seal as u8) - AGEING * i32::from(age))
    }

    /// The entry of a board that has these `moves`, if there is one, and its place.
    #[inline(always)]
    pub(super) fn probe(&self, board: Board, moves: u64) -> (Option<Entry>, Place) {
        let key = hash(board);
        let bucket = self.bucket(key);
        for (index, slot) in self.buckets[bucket].0.iter().enumerate() {
            let (header, mut words): (Header, _) = (cast(slot.header.load(Relaxed)), [0; WORDS]);
            for (word, stored) in words.iter_mut().zip(&slot.node) {
                *word = stored.load(Relaxed);
            }
            let node: Node = cast(words);
            if header.seal & !0xff == check(key, &words) && self.worth(header).is_some() && node.squares & !moves == 0 {
                return (Some(Entry { node, eval: header.eval.into() }), Place { key, bucket, found: Some(index) });
            }
        }
        (None, Place { key, bucket, found: None })
    }

    /// Stores a node that has been searched with this `reach`: where it was found, or else over the one worth less.
    #[inline(always)]
    pub(super) fn store(&self, Place { key, bucket, found }: Place, Entry { node, eval }: Entry, reach: f32) {
        let slots = &self.buckets[bucket].0;
        let worths = [0, 1].map(|index| self.worth(cast(slots[index].header.load(Relaxed))));
        let index = found.unwrap_or(usize::from(worths[1] < worths[0]));
        let worth = ((reach * REACH_STEPS) as i32).max(found.and(worths[index]).unwrap_or(0)) as u32;
        let (words, search): ([u64; WORDS], u16) = (cast(node), self.search.load(Relaxed) as u16);
        slots[index]
            .header
            .store(cast(Header { seal: check(key, &words) | worth, search, eval: eval as i16 }), Relaxed);
        for (word, stored) in words.into_iter().zip(&slots[index].node) {
            stored.store(word, Relaxed);
        }
    }
}

#[inline(always)]
fn check(key: u64, words: &[u64; WORDS]) -> u32 {
    let mut sum = 0u64;
    for &word in words {
        sum = sum.wrapping_add(word);
    }
    (key ^ sum.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32 & !0xff
}

#[cfg(test)]
mod tests {
    use super::node::Branch;
    use super::*;
    use crate::board::reference::random_boards;

    fn put(tree: &Tree, board: Board, reach: f32) {
        let (mut node, moves) = (Node::EMPTY, board.legal_moves().0);
        node.push(moves.trailing_zeros() as usize, Branch::leaf(Default::default(), 30));
        tree.store(tree.probe(board, moves).1, Entry { node, eval: 0 }, reach);
    }

    fn holds(tree: &Tree, board: Board) -> bool {
        tree.probe(board, board.legal_moves().0).0.is_some()
    }

    #[test]
    fn a_bucket_keeps_the_furthest_reach_and_the_latest_node_until_it_is_cleared() {
        let (tree, boards): (_, Vec<Board>) = (Tree::new(0).unwrap(), random_boards(1, 40).take(4).collect());
        let held = || boards.iter().map(|&board| holds(&tree, board)).collect::<Vec<_>>();
        tree.begin(2);
        [(0, 1.0), (1, 9.0), (1, 0.0), (2, 2.0), (3, 0.5)]
            .into_iter()
            .for_each(|(at, reach)| put(&tree, boards[at], reach));
        assert_eq!(held(), [false, true, false, true]);
        (0..12).for_each(|_| tree.begin(2));
        [0, 2].into_iter().for_each(|at| put(&tree, boards[at], 1.0));
        assert_eq!(held(), [true, false, true, false]);
        tree.clear();
        tree.begin(2);
        assert_eq!(held(), [false; 4]);
    }

    #[test]
    fn a_position_is_claimed_once_until_it_is_released_or_the_next_search_begins() {
        let (tree, other) = (Tree::new(0).unwrap(), random_boards(1, 40).next().unwrap());
        tree.begin(2);
        assert_eq!([Board::START, Board::START, other].map(|board| tree.claim(board)), [true, false, true]);
        tree.release(Board::START);
        assert_eq!([Board::START, other].map(|board| tree.claim(board)), [true, false]);
        tree.begin(2);
        assert_eq!([other; 2].map(|board| tree.claim(board)), [true, false]);
    }

    #[test]
    fn a_torn_node_is_not_found() {
        let tree = Tree::new(0).unwrap();
        tree.begin(2);
        for word in 0..WORDS {
            put(&tree, Board::START, 1.0);
            assert!(holds(&tree, Board::START));
            tree.buckets[0].0.iter().for_each(|slot| _ = slot.node[word].fetch_xor(1 << 37, Relaxed));
            assert!(!holds(&tree, Board::START), "{word}");
            tree.clear();
            tree.begin(2);
        }
    }
}
