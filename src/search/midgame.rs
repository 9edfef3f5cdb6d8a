//! A position in a search that stops short of the end, which has moves and which the table could not settle.

use super::aim::{Aim, Level};
use super::children::Children;
use super::scout::{self, Best, Question};
use super::worker::Worker;
use super::{leaves, order, params, probcut, split};
use crate::board::isa::Isa;
use crate::board::{Bitboard, Board};

/// Whether the score exceeds `alpha`. A `favourite` square is tried before the others are ordered.
#[inline(always)]
pub(super) fn decide<I: Isa>(
    isa: I,
    worker: &mut Worker,
    (board, moves): (Board, u64),
    aim: Aim,
    alpha: i32,
    favourite: u64,
) -> Option<Best> {
    let (pruning, estimate) = (aim.level < Level::UNPRUNED, worker.estimate(isa, board, moves));
    if pruning && let Some(score) = probcut::cut(isa, worker, (board, moves), aim, alpha, estimate)? {
        return Some(Best { score, ..Best::NONE });
    }
    if aim.depth > leaves::MOST_DEPTH + 1 {
        for square in Bitboard(moves) {
            worker.table.prefetch(isa.child(board, square.index()));
        }
    }
    let mut best = Best::NONE;
    if aim.depth >= params::transposition_depth() {
        for square in Bitboard(moves) {
            if let Some(score) = worker.look_up(isa.child(board, square.index()), aim.less(1), -alpha - 1) {
                best.consider(square.index() as u8, -score, alpha);
            }
        }
    }
    if best.score <= alpha && favourite & !best.dismissed != 0 {
        let square = favourite.trailing_zeros() as usize;
        let (flips, replies) = isa.flips_and_replies(board, square);
        let score = -scout::search(isa, worker, board.after(square, flips), replies, aim.less(1), -alpha - 1)?;
        best.consider(square as u8, score, alpha);
    }
    if best.score > alpha || moves == best.dismissed {
        return Some(best);
    }

    let mut children = Children::of(board);
    order::thoroughly(isa, worker, &mut children, (board, moves & !best.dismissed), 0, aim, alpha)?;
    let question = Question { aim, alpha, solving: false, reducing: pruning };
    for rank in usize::from(favourite != 0).. {
        if children.left() > 1 && worker.shares(question) && rank >= split::elders(estimate > alpha) {
            return split::search(isa, worker, question, children.collect(), rank, best);
        }
        let Some(child) = children.next() else { break };
        best.consider(child.square, scout::ask(isa, worker, question, child, rank)?, alpha);
        if best.score > alpha {
            break;
        }
    }
    Some(best)
}
