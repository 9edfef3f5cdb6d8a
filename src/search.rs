//! Limits in, reports out: plain alpha-beta on mobility, for now.

mod limits;
mod report;

pub use limits::{Clock, Goal, Limits, Stop};
pub use report::{Bound, Line, Outcome, Report};

use crate::board::{Bitboard, Board, Move, Score};

pub(crate) struct Searcher;

fn value(
    board: Board,
    depth: u32,
    mut alpha: i32,
    beta: i32,
    nodes: &mut u64,
    halt: &dyn Fn(u64) -> bool,
) -> Option<i32> {
    *nodes += 1;
    if *nodes % 1024 == 0 && halt(*nodes) {
        return None;
    }
    let (moves, other) = (board.legal_moves(), board.swapped().legal_moves());
    if moves.is_empty() {
        return if other.is_empty() {
            Some(board.final_score())
        } else {
            Some(-value(board.swapped(), depth, -beta, -alpha, nodes, halt)?)
        };
    }
    if depth == 0 {
        let corners = |discs: Bitboard| (discs & Bitboard::CORNERS).len() as i32 * 8;
        return Some(moves.len() as i32 - other.len() as i32 + corners(board.mover()) - corners(board.opponent()));
    }
    for (_, child) in board.children() {
        alpha = alpha.max(-value(child, depth - 1, -beta, -alpha, nodes, halt)?);
        if alpha >= beta {
            break;
        }
    }
    Some(alpha)
}

impl Searcher {
    pub(crate) fn new(_: std::sync::Arc<crate::eval::Weights>) -> Self {
        Self
    }

    pub(crate) fn clear(&mut self) {}

    pub(crate) fn search(
        &mut self,
        board: Board,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let (start, empties) = (std::time::Instant::now(), board.empties().len() as u32);
        let time = limits.time.into_iter().chain(limits.clock.map(|clock| clock.remaining / 25)).min();
        let halt = |nodes| {
            stop.is_raised() || time.is_some_and(|t| start.elapsed() > t) || limits.nodes.is_some_and(|n| nodes > n)
        };
        let mut children: Vec<_> = board.children().map(|(square, child)| (vec![square.into()], child)).collect();
        if children.is_empty() {
            children.push((if board.is_over() { vec![] } else { vec![Move::Pass] }, board.swapped()));
        }
        let mut report = Report { lines: vec![], nodes: 0, elapsed: start.elapsed() };
        for depth in 1..=limits.depth.unwrap_or(60).min(empties).max(1) {
            let lines = children.iter().map(|(pv, child)| {
                let below = depth - u32::from(*child != board.swapped());
                let score = Score::from_discs(-value(*child, below, -65, 65, &mut report.nodes, &halt)?);
                Some(Line {
                    pv: pv.clone(),
                    score,
                    bound: Bound::Equal,
                    depth,
                    confidence: 100,
                    to_the_end: depth >= empties || board.is_over(),
                })
            });
            let Some(mut lines) = lines.collect::<Option<Vec<_>>>() else { break };
            lines.sort_by_key(|line| -line.score);
            lines.truncate(limits.multipv.max(1));
            (report.lines, report.elapsed) = (lines, start.elapsed());
            progress(&report);
        }
        report
    }
}
