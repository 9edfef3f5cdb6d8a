//! A position in the upper part of a solve, which has moves and which the table could not settle.

use super::aim::{Aim, Level};
use super::children::Children;
use super::picker::Picker;
use super::scout::{self, Best, Question};
use super::worker::Worker;
use super::{probcut, split};
use crate::board::Board;
use crate::board::isa::Isa;

/// Whether the score exceeds `alpha`. A `favourite` square is tried first.
#[inline(always)]
pub(super) fn decide<I: Isa>(
    isa: I,
    worker: &mut Worker,
    (board, moves): (Board, u64),
    aim: Aim,
    alpha: i32,
    favourite: u64,
) -> Option<Best> {
    if aim.level < Level::UNPRUNED {
        let estimate = worker.estimate(isa, board, moves);
        if let Some(score) = probcut::cut(isa, worker, (board, moves), aim, alpha, estimate)? {
            return Some(Best { score, ..Best::NONE });
        }
    }
    let mut children = Children::of(board);
    let mut picker = Picker::new(isa, &mut children, moves, favourite, aim, alpha);
    let tabled = aim.less(1).is_tabled();
    if tabled {
        picker.children.listed().for_each(|child| worker.table.prefetch(child.board));
    }
    let estimate = if picker.children.left() > 1 { worker.estimate(isa, board, moves) } else { alpha };
    picker.expect(estimate);

    let mut best = Best::NONE;
    if tabled {
        for child in picker.children.listed() {
            if let Some(score) = worker.look_up(child.board, aim.less(1), -alpha - 1) {
                best.consider(child.square, -score, alpha);
            }
        }
        picker.children.remove(best.dismissed);
    }
    let question = Question { aim, alpha, solving: true, reducing: false };
    for rank in 0.. {
        if best.score > alpha {
            break;
        }
        if picker.children.left() > 1 && worker.shares(question) && rank >= split::elders(estimate > alpha) {
            return split::search(isa, worker, question, picker.children.collect(), rank, best);
        }
        let Some(child) = picker.next(isa, worker)? else { break };
        best.consider(child.square, scout::ask(isa, worker, question, child, rank)?, alpha);
    }
    Some(best)
}
