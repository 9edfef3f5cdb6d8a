//! What the coach counts on a board.

use crate::board::{Bitboard, Board, Square};

/// The corners that the mover can play.
pub(super) fn open_corners(board: Board) -> Bitboard {
    board.legal_moves() & Bitboard::CORNERS
}

/// The empty corner that `square` touches, and whether it does so diagonally.
pub(super) fn adjacent_empty_corner(board: Board, square: Square) -> Option<(Square, bool)> {
    let only = Bitboard(0).with(square);
    let corner = (only.grown() & !only & Bitboard::CORNERS & board.empties()).next()?;
    Some((corner, !Bitboard::EDGES.contains(square)))
}

/// The fewest moves with which the mover can leave the other side.
pub(super) fn fewest_moves(board: Board) -> usize {
    let after_each = board.children().map(|(_, child)| child.legal_moves().len());
    after_each.min().unwrap_or_else(|| board.swapped().legal_moves().len())
}

/// The mover's moves that are no X-square and open no corner to the opponent.
pub(super) fn safe_moves(board: Board) -> usize {
    let already = open_corners(board.swapped());
    let is_x_square = |square: Square| adjacent_empty_corner(board, square).is_some_and(|(_, diagonal)| diagonal);
    let opens_nothing = |after: Board| (open_corners(after) & !already).is_empty();
    board.children().filter(|&(square, after)| !is_x_square(square) && opens_nothing(after)).count()
}

/// The mover's discs that touch an empty square.
pub(super) fn frontier(board: Board) -> usize {
    (board.empties().grown() & board.mover()).len()
}

/// The mover's edge discs that can never be flipped.
pub(super) fn stable_edge(board: Board) -> usize {
    (board.stable_discs() & Bitboard::EDGES).len()
}

/// The most stable edge discs that the mover can add with one move.
pub(super) fn edge_gain(board: Board) -> usize {
    let most = board.children().map(|(_, child)| stable_edge(child.swapped())).max();
    most.unwrap_or(0).saturating_sub(stable_edge(board))
}

/// The number of empty squares that are joined to `square`, itself included.
pub(super) fn region_size(board: Board, square: Square) -> usize {
    let mut region = Bitboard(0).with(square);
    loop {
        let grown = region.grown() & board.empties();
        if grown == region {
            return region.len();
        }
        region = grown;
    }
}
