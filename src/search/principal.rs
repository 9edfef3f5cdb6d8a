//! The search along the principal variation, with an open window. There are few such nodes, so it is kept simple.

pub(crate) mod proof;

use super::aim::{Aim, INFINITY, Level};
use super::children::{Child, Children};
use super::picker::Picker;
use super::scout::{self, Best, Question};
use super::table::Known;
use super::worker::Worker;
use super::{leaves, order, split};
use crate::board::isa::Isa;
use crate::board::{Board, Move, Score, Square};
use proof::Proof;

/// What a finished search found of one of the root's moves.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub(super) child: Child,
    pub(super) score: i32,
    pub(super) proof: Proof,
}

impl Verdict {
    /// This is the one place where a search's score becomes a proof.
    fn new(child: Child, aim: Aim, score: i32, window: (i32, i32)) -> Self {
        let proof = match aim.less(1).solves(child.board) {
            _ if aim.level < Level::UNPRUNED => Proof::UNKNOWN,
            true => Proof::from_solve(score, window),
            false => Proof::from_midgame(score, window),
        };
        Self { child, score, proof }
    }
}

/// Searches one move of a root that has this `aim`. `line` is as for [`search`].
pub(super) fn search_root_move<I: Isa>(
    isa: I,
    worker: &mut Worker,
    child: Child,
    aim: Aim,
    (alpha, beta): (i32, i32),
    line: &mut Vec<Move>,
) -> Option<Verdict> {
    let score = -search(isa, worker, child.board, aim.less(1), (-beta, -alpha), line)?;
    Some(Verdict::new(child, aim, score, (alpha, beta)))
}

/// Searches a root's moves until one exceeds `alpha`. Those that were searched leave the list, and come back best first.
pub(super) fn scout_root_moves<I: Isa>(
    isa: I,
    worker: &mut Worker,
    children: &mut Vec<Child>,
    aim: Aim,
    alpha: i32,
) -> Option<Vec<Verdict>> {
    let mut searched = children.clone();
    let (best, _) = next_challenger(isa, worker, children, aim, alpha)?;
    searched.retain(|child| child.square == best.square || best.dismissed >> child.square & 1 != 0);
    searched.sort_by_key(|child| child.square != best.square);
    let score = |child: Child| if child.square == best.square { best.score } else { best.score.min(alpha) };
    Some(searched.into_iter().map(|child| Verdict::new(child, aim, score(child), (alpha, alpha + 1))).collect())
}

/// The fail-soft score of `board`. If it is inside the window, `line` gets the moves that lead to it, last first.
#[inline(always)]
pub(super) fn search<I: Isa>(
    isa: I,
    worker: &mut Worker,
    board: Board,
    aim: Aim,
    (alpha, beta): (i32, i32),
    line: &mut Vec<Move>,
) -> Option<i32> {
    isa.outlined(
        #[inline(always)]
        move || {
            line.clear();
            worker.enter()?;
            let moves = isa.moves(board);
            if moves == 0 && isa.moves(board.swapped()) == 0 {
                return Some(board.final_score() * Score::DISC);
            }
            if aim.depth == 0 {
                return Some(worker.estimate(isa, board, moves));
            }
            if moves == 0 {
                let score = -search(isa, worker, board.swapped(), aim, (-beta, -alpha), line)?;
                line.push(Move::Pass);
                return Some(score);
            }
            let known = worker.table.get(board);
            if let Some(score) = known.and_then(|known| worker.settled(known, aim, (alpha, beta))) {
                return Some(score);
            }
            let children = ordered(isa, worker, (board, moves), known.map_or(0, Known::favourite), aim, (alpha, beta))?;
            let best = best_child(isa, worker, children, aim, (alpha, beta), line)?;
            if aim.depth > leaves::MOST_DEPTH {
                worker.table.put(board, Known::new(aim, best.score, (alpha, beta), best.square));
            }
            Some(best.score)
        },
    )
}

#[inline(always)]
fn ordered<I: Isa>(
    isa: I,
    worker: &mut Worker,
    (board, moves): (Board, u64),
    favourite: u64,
    aim: Aim,
    (alpha, beta): (i32, i32),
) -> Option<Vec<Child>> {
    // A wide window has no bound to order by, but the position's own estimate serves.
    let estimate = worker.estimate(isa, board, moves);
    let near = estimate.clamp(alpha, beta);
    let mut children = Children::of(board);
    if !aim.solves(board) {
        order::thoroughly(isa, worker, &mut children, (board, moves), favourite, aim, near)?;
        return Some(children.collect());
    }
    let (mut picker, mut ordered) = (Picker::new(isa, &mut children, moves, favourite, aim, near), Vec::new());
    picker.expect(near);
    while let Some(child) = picker.next(isa, worker)? {
        ordered.push(child);
    }
    Some(ordered)
}

#[inline(always)]
fn best_child<I: Isa>(
    isa: I,
    worker: &mut Worker,
    mut children: Vec<Child>,
    aim: Aim,
    (alpha, beta): (i32, i32),
    line: &mut Vec<Move>,
) -> Option<Best> {
    let (mut best, mut rest) = (Best::NONE, Vec::new());
    let mut challenger = Some((children.remove(0), -INFINITY));
    while let Some((child, mut score)) = challenger {
        rest.clear();
        if score < beta {
            score = -search(isa, worker, child.board, aim.less(1), (-beta, -alpha.max(best.score)), &mut rest)?;
        }
        if score > best.score {
            std::mem::swap(line, &mut rest);
            line.extend(Square::from_index(child.square.into()).map(Move::Place));
        }
        best.consider(child.square, score, alpha);
        if best.score >= beta {
            break;
        }
        let found;
        (found, challenger) = next_challenger(isa, worker, &mut children, aim, alpha.max(best.score))?;
        if challenger.is_none() && found.score > best.score {
            best = found;
        }
    }
    Some(best)
}

/// Looks for a move that exceeds `alpha`, and returns it with its bound. It and the moves that failed leave the list.
#[inline(always)]
fn next_challenger<I: Isa>(
    isa: I,
    worker: &mut Worker,
    children: &mut Vec<Child>,
    aim: Aim,
    alpha: i32,
) -> Option<(Best, Option<(Child, i32)>)> {
    let solving = children.first().is_some_and(|child| aim.less(1).solves(child.board));
    let (question, mut best) = (Question { aim, alpha, solving, reducing: false }, Best::NONE);
    if children.len() > 1 && worker.shares(question) {
        best = split::search(isa, worker, question, children.clone(), 1, best)?;
    } else {
        for &child in children.iter() {
            best.consider(child.square, scout::ask(isa, worker, question, child, 1)?, alpha);
            if best.score > alpha {
                break;
            }
        }
    }
    children.retain(|child| best.dismissed >> child.square & 1 == 0);
    let place = children.iter().position(|child| child.square == best.square);
    Some((best, place.map(|place| (children.remove(place), best.score))))
}
