//! Counts the leaves of the game tree, to check move generation against published numbers.

use super::isa::{Isa, with_isa};
use super::{Bitboard, Board, Tier};

/// The leaves `depth` plies below `board`. A pass uses a ply and a finished game is one leaf.
pub(crate) fn perft(tier: Tier, board: Board, depth: u32) -> u64 {
    if depth == 0 { 1 } else { with_isa!(tier, isa => leaves(isa, board, depth)) }
}

fn leaves<I: Isa>(isa: I, board: Board, depth: u32) -> u64 {
    isa.outlined(
        #[inline(always)]
        || {
            let moves = isa.moves(board);
            if depth == 1 {
                return moves.count_ones().max(1).into();
            }
            if moves == 0 {
                return if isa.moves(board.swapped()) == 0 { 1 } else { leaves(isa, board.swapped(), depth - 1) };
            }
            let mut total = 0;
            for square in Bitboard(moves) {
                total += leaves(isa, isa.child(board, square.index()), depth - 1);
            }
            total
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_gives_the_published_counts() {
        // From Aart Bik's "Perft for Reversi" (2009).
        let published = [4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571284, 212258800];
        for tier in Tier::available() {
            for (depth, count) in (1..).zip(published) {
                assert_eq!(perft(tier, Board::START, depth), count, "{tier} at depth {depth}");
            }
        }
    }
}
