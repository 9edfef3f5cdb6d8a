//! The terms that describe a board: the slot that each one picks, and the corners that it touches.

use seq_macro::seq;

use super::layout::{ACCESS, ACCESS_SLOTS, MOBILITY, MOVE_SLOTS, MOVES, REGIONS, TEMPO, access_index, slots_of};
use super::pattern::{
    COMMON_SHAPES, Indices, MOVE_PATTERNS, MOVE_PLACES, MOVE_SHAPES, MoveIndices, PATTERNS, PLACES, SHAPES, covered,
};
use super::stage::Stage;
use crate::board::{Bitboard, Board, exchange};

// The patterns are numbered first, and then these.
const FIRST_REGION: usize = PATTERNS;
const FIRST_COUNT: usize = FIRST_REGION + 4;
const FIRST_ACCESS: usize = FIRST_COUNT + 2;
const FIRST_MOVE_PATTERN: usize = FIRST_ACCESS + 8;
pub(crate) const TERMS: usize = FIRST_MOVE_PATTERN + MOVE_PATTERNS;

const QUADRANTS: [u64; 4] = [0x0f0f_0f0f, 0xf0f0_f0f0, 0x0f0f_0f0f << 32, 0xf0f0_f0f0 << 32];

/// The terms by the corners that they touch, as a bit for each: none, one, the two of an edge or those of a diagonal.
pub(crate) const GROUPS: [usize; 11] = [0, 1, 2, 4, 8, 3, 5, 10, 12, 9, 6];
/// The groups that touch each corner.
pub(crate) const AT_CORNER: [[usize; 4]; 4] = [[1, 5, 6, 9], [2, 5, 7, 10], [3, 6, 8, 10], [4, 7, 8, 9]];
/// Where each group starts in [`MEMBERS`]: among the common terms, and among the others.
const GROUP_STARTS: [[usize; GROUPS.len() + 1]; 2] =
    [[0, 18, 23, 28, 33, 38, 42, 46, 50, 54, 57, 60], [60, 60, 63, 66, 69, 72, 73, 74, 75, 76, 76, 76]];

/// The common terms, group by group, and then the others likewise.
const MEMBERS: [usize; TERMS] = {
    let (mut members, mut count, mut step) = ([0; TERMS], 0, 0);
    while step < 2 * GROUPS.len() * TERMS {
        let (half, group, term) = (step / TERMS / GROUPS.len(), step / TERMS % GROUPS.len(), step % TERMS);
        assert!(term > 0 || count == GROUP_STARTS[half][group]);
        if is_common(term) == (half == 0) && corners_touched(term) == GROUPS[group] {
            members[count] = term;
            count += 1;
        }
        step += 1;
    }
    members
};

const fn is_common(term: usize) -> bool {
    if term < PATTERNS { PLACES[term].0 < COMMON_SHAPES } else { term < FIRST_ACCESS || term >= FIRST_MOVE_PATTERN }
}

/// A common term touches a corner if it covers that square or one beside it, and another if it enters the quadrant.
/// A move pattern touches both corners of its edge.
const fn corners_touched(term: usize) -> usize {
    let squares = match term {
        ..FIRST_REGION => covered(&SHAPES[PLACES[term].0], PLACES[term].1),
        FIRST_REGION..FIRST_COUNT => QUADRANTS[term - FIRST_REGION],
        FIRST_COUNT..FIRST_ACCESS => 0,
        FIRST_ACCESS..FIRST_MOVE_PATTERN => QUADRANTS[(term - FIRST_ACCESS) % 4],
        _ => covered(&MOVE_SHAPES[0], MOVE_PLACES[term - FIRST_MOVE_PATTERN].1),
    };
    let near = if is_common(term) { squares & Bitboard::CORNERS.grown().0 } else { squares };
    let (mut corners, mut corner) = (0, 0);
    while corner < 4 {
        corners |= ((near & QUADRANTS[corner] != 0) as usize) << corner;
        corner += 1;
    }
    corners
}

/// The terms that a stage has in one group, as [`Terms::slot`] counts them.
#[inline(always)]
pub(crate) fn members(stage: Stage, group: usize) -> [std::ops::Range<usize>; 2] {
    let [common, others] = GROUP_STARTS.map(|starts| starts[group]..starts[group + 1]);
    [common, if stage.has_all_terms() { others } else { 0..0 }]
}

/// The group of a term that can pick this slot. Those of its images are alike.
pub(crate) fn group_of(slot: usize) -> usize {
    let term = match slot {
        MOBILITY..REGIONS | TEMPO..MOVES => FIRST_COUNT,
        REGIONS..TEMPO => FIRST_REGION,
        ACCESS.. => FIRST_ACCESS,
        _ => PLACES.iter().position(|&(shape, _)| slots_of(shape).contains(&slot)).unwrap_or(FIRST_MOVE_PATTERN),
    };
    GROUP_OF_TERM[term]
}

const GROUP_OF_TERM: [usize; TERMS] = {
    let (mut groups, mut term) = ([0; TERMS], 0);
    while term < TERMS {
        while GROUPS[groups[term]] != corners_touched(term) {
            groups[term] += 1;
        }
        term += 1;
    }
    groups
};

/// The slot of each pattern when its squares are empty.
const CENTRES: [usize; PATTERNS] = {
    let mut centres = [0; PATTERNS];
    let mut lane = 0;
    while lane < PATTERNS {
        centres[lane] = slots_of(PLACES[lane].0).start + SHAPES[PLACES[lane].0].size() / 2;
        lane += 1;
    }
    centres
};

/// Whether a term has so many slots that its row is seldom in the CPU's nearest cache.
const fn is_scattered(term: usize) -> bool {
    if term < PATTERNS { SHAPES[PLACES[term].0].size() > 2000 } else { term >= FIRST_ACCESS }
}

/// The terms that cannot be updated from move to move, since they go by both sides' moves.
#[derive(Clone, Copy, Default)]
pub(crate) struct MoveTerms {
    others: [usize; FIRST_MOVE_PATTERN - PATTERNS],
    move_indices: MoveIndices,
}

impl MoveTerms {
    #[inline(always)]
    pub(crate) fn new(board: Board, (moves, one_way): (u64, u64), replies: u64, indices: &Indices) -> Self {
        let count = |squares: u64, most: u32| squares.count_ones().min(most) as usize;
        let (empties, mut others) = (board.empties().0, [0; FIRST_MOVE_PATTERN - PATTERNS]);
        for (slot, quadrant) in others.iter_mut().zip(QUADRANTS) {
            let access = |legal: u64| count(legal & quadrant, 3) + 4 * count(legal & quadrant & Bitboard::CORNERS.0, 1);
            *slot = REGIONS + count(empties & quadrant, 7) * 64 + access(moves) * 8 + access(replies);
        }
        others[FIRST_COUNT - PATTERNS] = MOBILITY + count(moves, 15) * 16 + count(replies, 15);
        others[FIRST_COUNT - PATTERNS + 1] = TEMPO + count(empties, 63);
        for (corner, both) in by_quadrant(moves, replies).into_iter().enumerate() {
            others[FIRST_ACCESS - PATTERNS + corner] = ACCESS + access_index(both);
            others[FIRST_ACCESS - PATTERNS + 4 + corner] = ACCESS + ACCESS_SLOTS + access_index(both >> 4);
        }
        Self { others, move_indices: indices.with_moves(one_way) }
    }
}

/// The [`TERMS`] slots that describe a board.
pub(crate) struct Terms<'a> {
    pub(crate) indices: &'a Indices,
    pub(crate) move_terms: &'a MoveTerms,
}

impl Terms<'_> {
    #[inline(always)]
    pub(crate) fn slot(&self, member: usize) -> usize {
        match MEMBERS[member] {
            lane @ ..PATTERNS => CENTRES[lane].wrapping_add_signed(self.indices.0[lane].into()),
            term @ PATTERNS..FIRST_MOVE_PATTERN => self.move_terms.others[term - PATTERNS],
            term => {
                let lane = term - FIRST_MOVE_PATTERN;
                MOVES + MOVE_PLACES[lane].0 * MOVE_SLOTS + usize::from(self.move_terms.move_indices[lane])
            }
        }
    }

    /// Visits those of a stage's slots that lie in large tables.
    #[inline(always)]
    pub(super) fn for_each_scattered(&self, stage: Stage, visit: impl Fn(usize)) {
        // Written out, so that each slot's place is a constant.
        const { assert!(TERMS == 76) };
        seq!(MEMBER in 0..76 {
            if const { is_scattered(MEMBERS[MEMBER]) } && (stage.has_all_terms() || const { is_common(MEMBERS[MEMBER]) }) {
                visit(self.slot(MEMBER));
            }
        });
    }
}

/// Each quadrant as if its corner were a1: a byte for each row, with the `moves` in its low half and `replies` above.
#[inline(always)]
fn by_quadrant(moves: u64, replies: u64) -> [u32; 4] {
    const LEFT: u64 = QUADRANTS[0] | QUADRANTS[2];
    let (left, right) = (moves & LEFT | (replies & LEFT) << 4, moves >> 4 & LEFT | replies & !LEFT);
    let right = exchange(exchange(right, 0x3333_3333_3333_3333, 2), 0x5555_5555_5555_5555, 1);
    [left as u32, right as u32, left.swap_bytes() as u32, right.swap_bytes() as u32]
}
