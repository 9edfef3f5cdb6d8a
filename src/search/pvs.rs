//! Principal variation search (PVS): one node, for the midgame and for all but the last plies of a solve.
//!
//! Every function that recurses into [`search`] is in this file. All fail soft. `None` means that the search was
//! stopped, and nothing of a stopped search is stored.

pub(crate) mod proof;

use super::blend::Blend;
use super::cost::Cost;
use super::movelist::{Best, Child, MoveList};
use super::movepick::MovePicker;
use super::split::{Scout, ScoutTask, SplitJob, Task};
use super::thread::ThreadData;
use super::tt::TtEntry;
use super::types::{Endgame, INFINITY, Midgame, NodeType, NonPv, Phase, Pv, SearchDepth, Selectivity, Window};
use super::ybwc::Seat;
use super::{endgame, params, probcut, shallow};
use crate::board::isa::Isa;
use crate::board::{Bitboard, Board, Move, Score};
use proof::Proof;

/// The score of `board`, on which the mover has these `moves`. A PV node whose score is inside the window leaves its
/// line in [`ThreadData::pv`].
#[inline(always)]
fn search<I: Isa, N: NodeType, P: Phase>(
    isa: I,
    thread: &mut ThreadData,
    (board, moves): (Board, u64),
    depth: SearchDepth,
    (alpha, beta): Window,
) -> Option<i32> {
    isa.outlined(
        #[inline(always)]
        move || {
            let beta = if N::PV { beta } else { alpha + 1 };

            // Step 1. The last plies, where most nodes are, have routines of their own that use no table.
            if N::PV {
                thread.pv.clear();
            } else if !uses_tt::<P>(depth) {
                return Some(last_plies::<I, P>(isa, thread, (board, moves), depth, alpha));
            }

            // Step 2. Count the node, and give up if the search has been stopped or a split point above has cut off.
            thread.enter()?;
            if N::PV && depth.plies == 0 {
                return Some(thread.static_eval(isa, board));
            }

            // Step 3. A pass, which costs no depth, or the end of the game.
            if moves == 0 {
                let passed @ (_, 1..) = (board.swapped(), isa.moves(board.swapped())) else {
                    return Some(board.final_score() * Score::DISC);
                };
                let score = -search::<I, N, P>(isa, thread, passed, depth, (-beta, -alpha))?;
                thread.pv.extend(N::PV.then_some(Move::Pass));
                return Some(score);
            }

            // Step 4. Stability cutoff: the opponent's stable discs may hold the score to alpha.
            if (!N::PV && P::ENDGAME)
                && let Some(ceiling) = endgame::stability_cutoff(isa, board, alpha.div_euclid(Score::DISC))
            {
                return Some(ceiling * Score::DISC);
            }

            // Step 5. Transposition table (TT): a cutoff, or at least the move that was best last time.
            let entry = thread.probe(board, depth, (alpha, beta));
            if let Some(score) = thread.tt_cutoff(entry, depth, (alpha, beta)) {
                return Some(score);
            }
            if (!N::PV && !P::ENDGAME && depth.is_selective())
                && let Some(score) = entry.and_then(|entry| probcut::recalled(entry, depth, alpha))
            {
                return Some(score);
            }
            let (tt_move, selective_cuts) = (entry.map_or(0, TtEntry::tt_move) & moves, thread.selective_cuts);

            let (mut best, mut blend, mark) = (Best::NONE, Blend::NONE, thread.mark(depth));
            'moves: {
                // Step 6. ProbCut: a shallow score that is far enough from the bound stands in for the deep one.
                if (!N::PV && depth.is_selective())
                    && let Some(score) = probcut(isa, thread, (board, moves), depth, alpha)?
                {
                    best.score = score;
                    break 'moves;
                }

                // Step 7. Enhanced transposition cutoff (ETC): the TT may already know a move that cuts off, or moves
                // that fail. The children's entries are fetched while the position is evaluated. From here on the
                // window is that for the moves, which differs where the static score has a share in the result.
                let children_use_tt = !N::PV && uses_tt::<P>(depth.less(1));
                for square in Bitboard(if children_use_tt { moves } else { 0 }) {
                    thread.tt.prefetch(isa.child(board, square.index()));
                }
                let is_forced = P::ENDGAME && !N::PV && moves.is_power_of_two();
                let eval = if is_forced { alpha } else { thread.static_eval(isa, board) };
                blend = if P::ENDGAME { Blend::NONE } else { Blend::new(depth, eval) };
                let alpha = blend.bound(alpha);
                let beta = if N::PV { blend.bound(beta - 1) + 1 } else { alpha + 1 };
                if children_use_tt && depth.plies >= params::etc_depth() {
                    for square in Bitboard(moves) {
                        let entry = thread.tt.probe(isa.child(board, square.index()));
                        if let Some(score) = thread.tt_cutoff(entry, depth.less(1), (-beta, -alpha)) {
                            best.update(square.index() as u8, -score, alpha);
                        }
                    }
                }

                // Step 8. Midgame ordering evaluates every move, so the TT move has its chance before that.
                let tt_move_first = !N::PV && !P::ENDGAME && tt_move != 0;
                if tt_move_first && best.score < beta && tt_move & !best.refuted != 0 {
                    let square = tt_move.trailing_zeros() as usize;
                    let (flips, replies) = isa.flips_and_replies(board, square);
                    let child = (board.after(square, flips), replies);
                    best.update(square as u8, -scout::<I, P>(isa, thread, child, depth.less(1), -beta)?, alpha);
                }
                let left = moves & !best.refuted;
                if best.score >= beta || left == 0 {
                    break 'moves;
                }

                // Step 9. Move ordering. An open window has no bound to order by, but the evaluation serves.
                let (bound, mut list) = (if N::PV { eval.clamp(alpha, beta) } else { alpha }, MoveList::of(board));
                let mut picker = MovePicker::new(&mut list, depth, bound);
                if P::ENDGAME {
                    picker.list_endgame(isa, left, tt_move, if N::PV { bound } else { eval });
                } else {
                    picker.list_midgame(isa, thread, left, tt_move, search::<I, Pv, Midgame>)?;
                }

                // Step 10. The move loop: null windows, with YBWC, until a move exceeds alpha.
                if !N::PV {
                    let (scout, searched) = (Scout { depth, alpha }, usize::from(tt_move_first));
                    best = scout_moves::<I, P>(isa, thread, &mut picker, scout, (searched, eval - alpha), best)?;
                    break 'moves;
                }

                // Step 11. At a PV node the first move gets the open window. The others go through the same loop, and
                // one that beats the best so far is searched again with the open window.
                picker.pick_all(isa, thread)?;
                let (mut challenger, mut pv) = (picker.list.next().map(|first| (first, -INFINITY)), Vec::new());
                while let Some((child, mut score)) = challenger {
                    if score < beta {
                        let window = (-beta, -alpha.max(best.score));
                        score = -search::<I, Pv, P>(isa, thread, child.node(), depth.less(1), window)?;
                    }
                    if score > best.score {
                        pv = std::mem::take(&mut thread.pv);
                        pv.push(child.played());
                    }
                    best.update(child.square, score, alpha);
                    if best.score >= beta {
                        break;
                    }
                    let bar =
                        if best.score > alpha { (best.score + depth.tie_margin(board)).min(beta - 1) } else { alpha };
                    challenger = scout_pv_moves::<I, P>(isa, thread, &mut picker, depth, bar)?.first().copied();
                    if let Some((child, score)) = challenger.take_if(|&mut (_, score)| score <= bar) {
                        best.update(child.square, score.min(alpha), alpha);
                    }
                }
                thread.pv = pv;
            }

            // Step 12. Store the result. A selective solve that had no need of a selective cut holds for certain.
            best.score = blend.score(best.score);
            if depth.plies > shallow::MAX_DEPTH {
                let is_certain = !N::PV && P::ENDGAME && thread.selective_cuts == selective_cuts;
                let depth = if is_certain { SearchDepth { selectivity: Selectivity::NONE, ..depth } } else { depth };
                thread.store(board, TtEntry::new(depth, best.score, (alpha, beta), best.square), mark);
            }
            Some(best.score)
        },
    )
}

/// The null-window search: whether the score exceeds `alpha`.
#[inline(always)]
fn scout<I: Isa, P: Phase>(
    isa: I,
    thread: &mut ThreadData,
    node: (Board, u64),
    depth: SearchDepth,
    alpha: i32,
) -> Option<i32> {
    search::<I, NonPv, P>(isa, thread, node, depth, (alpha, alpha + 1))
}

/// Whether a null-window search is large enough to repay a cache miss in the TT.
#[inline(always)]
fn uses_tt<P: Phase>(depth: SearchDepth) -> bool {
    if !P::ENDGAME {
        return depth.plies > shallow::MAX_DEPTH;
    }
    depth.plies > endgame::MAX_EMPTIES as i32 || depth.is_selective() && depth.plies >= params::probcut_empties()
}

/// A null-window search that is too small for the TT.
#[inline(always)]
fn last_plies<I: Isa, P: Phase>(
    isa: I,
    thread: &mut ThreadData,
    (board, moves): (Board, u64),
    depth: SearchDepth,
    alpha: i32,
) -> i32 {
    if P::ENDGAME {
        let discs = endgame::solve(isa, thread, board, alpha.div_euclid(Score::DISC), moves, depth.plies as usize);
        return discs * Score::DISC;
    }
    shallow::scout(isa, thread, (board, moves), depth, alpha)
}

/// A bound on one side of `alpha`, if the search is very likely to end there. The outer `None` means a stop.
#[inline(always)]
fn probcut<I: Isa>(
    isa: I,
    thread: &mut ThreadData,
    node @ (board, _): (Board, u64),
    depth: SearchDepth,
    alpha: i32,
) -> Option<Option<i32>> {
    let (eval, selective_cuts) = (thread.evaluate(isa, board), thread.selective_cuts);
    let test = thread.probcut.test(board, depth, alpha, eval, thread.budget.is_for_solve);
    let mut cut = test.static_cut;
    if let Some(high) = test.high {
        cut = test.fail_high(scout::<I, Midgame>(isa, thread, node, test.probe, high - 1)? - high);
    }
    if let Some(low) = test.low.filter(|_| cut.is_none()) {
        cut = test.fail_low(low - scout::<I, Midgame>(isa, thread, node, test.probe, low)?);
    }
    // What a probe that cut nothing has pruned does not matter.
    thread.selective_cuts = selective_cuts + u64::from(cut.is_some());
    Some(cut)
}

/// Scouts the picker's moves until one exceeds the bound, and adds the results to `best`.
///
/// By the Young Brothers Wait Concept (YBWC), once enough moves have been `searched` and have failed, the rest are
/// offered to other threads. How many depends on the `lead` of the static score over the bound.
#[inline(always)]
fn scout_moves<I: Isa, P: Phase>(
    isa: I,
    thread: &mut ThreadData,
    picker: &mut MovePicker,
    scout: Scout,
    (searched, lead): (usize, i32),
    mut best: Best,
) -> Option<Best> {
    for move_count in searched.. {
        if picker.list.left() > 1 && thread.should_split::<P>(scout.depth, move_count, lead) {
            return split(isa, thread, scout, picker.list, best);
        }
        let Some(child) = picker.next(isa, thread)? else { break };
        let score = -self::scout::<I, P>(isa, thread, child.node(), scout.depth.less(1), -scout.alpha - 1)?;
        best.update(child.square, score, scout.alpha);
        if best.score > scout.alpha {
            break;
        }
    }
    Some(best)
}

/// Scouts a PV node's other moves until one exceeds `alpha`. Returns those searched with their bounds, best first.
#[inline(always)]
fn scout_pv_moves<I: Isa, P: Phase>(
    isa: I,
    thread: &mut ThreadData,
    picker: &mut MovePicker,
    depth: SearchDepth,
    alpha: i32,
) -> Option<Vec<(Child, i32)>> {
    let before = picker.list.clone();
    let best = scout_moves::<I, P>(isa, thread, picker, Scout { depth, alpha }, (1, 0), Best::NONE)?;
    let searched = before.filter(|child| child.square == best.square || best.refuted >> child.square & 1 != 0);
    let bound = |child: Child| if child.square == best.square { best.score } else { best.score.min(alpha) };
    let mut found: Vec<(Child, i32)> = searched.map(|child| (child, bound(child))).collect();
    found.sort_by_key(|(child, _)| child.square != best.square);
    Some(found)
}

/// Shares the `list` with whatever threads are idle. The moves that a cutoff leaves unsearched stay in it.
fn split<I: Isa>(isa: I, thread: &mut ThreadData, scout: Scout, list: &mut MoveList, best: Best) -> Option<Best> {
    let task = Task::Scout(ScoutTask::new(scout, list.clone().collect(), best));
    let split = thread.share(task, (scout.depth.plies as u32, list.left()), |thread, seat| work_at(isa, thread, seat));
    let Task::Scout(task) = &split.job.task else { unreachable!("it was made as one") };
    let (best, has_cut_selectively) = task.result();
    thread.selective_cuts += u64::from(has_cut_selectively);
    list.remove(best.refuted | 1u64.unbounded_shl(best.square.into()));
    // A move left unsearched for any reason but a cutoff here leaves the position undecided.
    let is_refuted = |child: &Child| best.refuted >> child.square & 1 != 0;
    (best.score > scout.alpha || task.moves.iter().all(is_refuted)).then_some(best)
}

/// The move loop at a split point of this search, for its owner and its helpers alike.
pub(super) fn work_at<I: Isa>(isa: I, thread: &mut ThreadData, seat @ (split, _): &Seat<SplitJob>) {
    let Task::Scout(task) = &split.job.task else { return };
    let (depth, alpha, selective_cuts) = (task.scout.depth.less(1), task.scout.alpha, thread.selective_cuts);
    thread.take_moves(seat, |thread, index| {
        let child = task.moves[index];
        let score = -match depth.solves(child.board) {
            true => scout::<I, Endgame>(isa, thread, child.node(), depth, -alpha - 1)?,
            false => scout::<I, Midgame>(isa, thread, child.node(), depth, -alpha - 1)?,
        };
        thread.keep_time(Cost::SharedMove);
        task.update(child, score, thread.selective_cuts != selective_cuts);
        if score > alpha {
            split.cut_off();
        }
        Some(())
    });
    thread.selective_cuts = selective_cuts;
}

/// What a finished search found of one of the root's moves.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub(super) child: Child,
    pub(super) score: i32,
    pub(super) proof: Proof,
}

impl Verdict {
    /// `depth` is the root's.
    fn new(child: Child, depth: SearchDepth, score: i32, window: Window) -> Self {
        Self { child, score, proof: proven(child.board, depth.less(1), score, window) }
    }
}

/// This is the one place where the score of a search, which reached `depth` below `board`, becomes a proof.
fn proven(board: Board, depth: SearchDepth, score: i32, window: Window) -> Proof {
    match depth.solves(board) {
        _ if depth.is_selective() => Proof::UNKNOWN,
        true => Proof::from_solve(score, window),
        false => Proof::from_midgame(score, window),
    }
}

/// The null-window search of a position by itself: its fail-soft score, and what that proves.
pub(super) fn scout_position<I: Isa>(
    isa: I,
    thread: &mut ThreadData,
    board: Board,
    depth: SearchDepth,
    alpha: i32,
) -> Option<(i32, Proof)> {
    let scout = if depth.solves(board) { scout::<I, Endgame> } else { scout::<I, Midgame> };
    let score = scout(isa, thread, (board, board.legal_moves().0), depth, alpha)?;
    Some((score, proven(board, depth, score, (alpha, alpha + 1))))
}

/// Searches one of the root's moves with an open window. What follows the move is left in [`ThreadData::pv`].
pub(super) fn search_root_move<I: Isa>(
    isa: I,
    thread: &mut ThreadData,
    child: Child,
    depth: SearchDepth,
    (alpha, beta): Window,
) -> Option<Verdict> {
    let search = if depth.less(1).solves(child.board) { search::<I, Pv, Endgame> } else { search::<I, Pv, Midgame> };
    let score = -search(isa, thread, child.node(), depth.less(1), (-beta, -alpha))?;
    Some(Verdict::new(child, depth, score, (alpha, beta)))
}

/// Scouts the root's moves until one exceeds `alpha`. Those searched leave the list, and come back best first.
pub(super) fn scout_root_moves<I: Isa>(
    isa: I,
    thread: &mut ThreadData,
    list: &mut MoveList,
    depth: SearchDepth,
    alpha: i32,
) -> Option<Vec<Verdict>> {
    let scout = if depth.solves(list.parent) { scout_pv_moves::<I, Endgame> } else { scout_pv_moves::<I, Midgame> };
    let found = scout(isa, thread, &mut MovePicker::new(list, depth, alpha), depth, alpha)?;
    Some(found.into_iter().map(|(child, score)| Verdict::new(child, depth, score, (alpha, alpha + 1))).collect())
}
