//! One question about one position: is its score above a bound? A proof that is split into jobs is made of these.

use super::movelist::MoveList;
use super::movepick::{MovePicker, proof_size};
use super::pvs::proof::Proof;
use super::thread::ThreadData;
use super::tt::TtEntry;
use super::types::{SearchDepth, Selectivity, empties};
use super::{params, pvs};
use crate::board::isa::Isa;
use crate::board::{Board, Move};

/// What the last iteration that ended found.
#[derive(Clone, Copy)]
pub(crate) struct Finding {
    pub(crate) is_above: bool,
    pub(crate) proof: Proof,
}

pub(super) fn test<I: Isa>(
    isa: I,
    thread: &mut ThreadData,
    board: Board,
    alpha: i32,
    iterations: &[SearchDepth],
) -> Finding {
    let mut finding = Finding { is_above: false, proof: Proof::by_rule(board) };
    for &depth in iterations {
        let Some((score, proof)) = pvs::scout_position(isa, thread, board, depth, alpha) else { break };
        finding = Finding { is_above: score > alpha, proof: finding.proof.and(proof) };
    }
    finding
}

/// Whether the final score exceeds `alpha`. `None` means a stop.
#[cfg(any(test, feature = "instruments"))]
pub(super) fn exceeds<I: Isa>(isa: I, thread: &mut ThreadData, board: Board, alpha: i32) -> Option<bool> {
    Some(pvs::scout_position(isa, thread, board, to_the_end(board), alpha)?.0 > alpha)
}

#[cfg(any(test, feature = "instruments"))]
pub(super) fn to_the_end(board: Board) -> SearchDepth {
    SearchDepth { plies: empties(board), selectivity: Selectivity::NONE }
}

/// The boards that a proof has to answer when the other side is to move: that after each move, or after its pass.
#[cfg(any(test, feature = "instruments"))]
pub(super) fn replies(board: Board) -> impl Iterator<Item = Board> {
    board.children().map(|(_, child)| child).chain(board.must_pass().then(|| board.swapped()))
}

/// The moves of a position that has some, in the order in which the solver would try them.
pub(super) fn order<I: Isa>(isa: I, thread: &mut ThreadData, board: Board, alpha: i32) -> Vec<Move> {
    let depth = SearchDepth { plies: empties(board), selectivity: Selectivity::MAX };
    let mut list = MoveList::of(board);
    isa.outlined(
        #[inline(always)]
        || {
            // No entry cuts off an open window, so this is the move of the most trusted one that has any.
            let tt_move = thread.probe(board, depth, (i32::MIN, i32::MAX)).map_or(0, TtEntry::tt_move);
            let (moves, mut picker) = (isa.moves(board), MovePicker::new(&mut list, depth, alpha));
            picker.list_endgame(isa, moves, tt_move & moves, alpha);
            picker.pick_all(isa, thread).expect("the search has no limit");
        },
    );
    list.map(|child| child.played()).collect()
}

/// A guess at the nodes that it takes to prove that the score `is_above` alpha, or that it is not.
pub(super) fn size<I: Isa>(isa: I, thread: &mut ThreadData, board: Board, alpha: i32, is_above: bool) -> f64 {
    let plies = ((empties(board) - 16) / 6 * 2).clamp(2, 6);
    let leaves = isa.outlined(
        #[inline(always)]
        || proof_size::sketch(isa, thread, board, alpha, is_above, plies).expect("the search has no limit"),
    );
    let beneath = empties(board) - plies - i32::from(!is_above);
    libm::exp2(
        f64::from(params::size_base() + params::size_growth() * beneath) / 100.0
            + libm::log2(leaves.into()) * f64::from(params::size_trust()) / 100.0,
    )
}
