//! Discs that can never be flipped.
//!
//! A disc is safe along one axis if its line is full, or if on either side of it lies the rim or a stable disc of its
//! own colour. It is stable when it is safe along all four. Edges are looked up exactly, which finds more.

use std::sync::LazyLock;

use super::Board;
use super::bitboard::{edges, scatter_column};
use super::isa::Isa;

const INNER: u64 = 0x007e_7e7e_7e7e_7e00;

/// The mover's stable discs on one edge, by the mover's byte and then the opponent's.
static EDGES: LazyLock<Box<[u8; 1 << 16]>> = LazyLock::new(|| {
    let mut stable = Box::new([0; 1 << 16]);
    // A move only adds to the occupied squares, so counting down meets every edge after all that it can become.
    for occupied in (0..=255u8).rev() {
        for own in (0..=occupied).filter(|own| own & !occupied == 0) {
            let other = occupied ^ own;
            let mut kept = own;
            for disc in (0..8).map(|place| 1u8 << place).filter(|disc| occupied & disc == 0) {
                let (won, lost) = (edge_flips(own, other, disc), edge_flips(other, own, disc));
                kept &= stable[edge_key(own | won | disc, other ^ won)];
                kept &= stable[edge_key(own ^ lost, other | lost | disc)];
            }
            stable[edge_key(own, other)] = kept;
        }
    }
    stable
});

#[inline(always)]
fn edge_key(own: u8, other: u8) -> usize {
    usize::from(own) << 8 | usize::from(other)
}

/// What a new `disc` flips along one line.
fn edge_flips(own: u8, other: u8, disc: u8) -> u8 {
    let along = |step: fn(u8) -> u8| {
        let (mut next, mut run) = (step(disc), 0);
        while next & other != 0 {
            run |= next;
            next = step(next);
        }
        if next & own != 0 { run } else { 0 }
    };
    along(|bit| bit << 1) | along(|bit| bit >> 1)
}

/// The mover's stable discs on the four edges.
#[inline(always)]
fn stable_edges(board: Board) -> u64 {
    let (table, own, other) = (&**EDGES, edges(board.mover), edges(board.opponent));
    let stable = |edge: usize| table[edge_key(own[edge], other[edge])];
    u64::from(stable(0)) | u64::from(stable(1)) << 56 | scatter_column(stable(2)) | scatter_column(stable(3)) << 7
}

/// The mover's stable discs.
#[inline(always)]
pub(crate) fn stable<I: Isa>(isa: I, board: Board) -> u64 {
    let [row, column, diagonal, antidiagonal] = isa.full_lines(board.mover | board.opponent);
    let inner = board.mover & INNER;
    let mut stable = stable_edges(board) | row & column & diagonal & antidiagonal & inner;
    loop {
        let grown = stable
            | inner
                & (row | stable << 1 | stable >> 1)
                & (column | stable << 8 | stable >> 8)
                & (diagonal | stable << 9 | stable >> 9)
                & (antidiagonal | stable << 7 | stable >> 7);
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::reference::random_boards;

    /// The discs of `own` that some sequence of moves flips.
    fn ever_flipped(board: Board) -> u64 {
        let turn = if board.must_pass() { board.swapped() } else { board };
        turn.children().fold(0, |all, (square, child)| all | turn.flips(square).0 | ever_flipped(child))
    }

    #[test]
    fn no_play_flips_a_stable_disc() {
        let mut found = 0;
        for board in random_boards(3, 7).take(300) {
            let stable = board.stable_discs();
            assert_eq!(stable.0 & !board.mover, 0);
            assert_eq!(stable.0 & ever_flipped(board), 0, "{board:?}");
            found += stable.len();
        }
        assert!(found > 300 * 8, "only {found} stable discs");
    }
}
