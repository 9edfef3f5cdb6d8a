//! How far a solve has come within a pass, as its journal shows.

use super::journal::Journal;
use super::pvs::proof::Proof;
use super::report::Report;
use super::tt::TtEntry;
use super::types::Selectivity;
use crate::board::{Board, Score};

/// The share done is worked out from this many plies below the root.
const PLIES: u32 = 6;

#[derive(Debug, PartialEq)]
pub(crate) struct Headway {
    pub(crate) proof: Proof,
    /// The moves that have an exact score or are proven to be no better than another, and all the legal ones.
    pub(crate) settled: usize,
    pub(crate) moves: usize,
    /// The part of this pass that is over, if each subtree takes the share that it took of the last.
    pub(crate) share: Option<f32>,
}

impl Headway {
    /// `last` is the report of the last iteration that has ended.
    pub(crate) fn of(journal: &Journal, board: Board, last: &Report) -> Self {
        let (root, sign) = if board.must_pass() { (board.swapped(), -1) } else { (board, 1) };
        let proofs: Vec<Proof> = root.children().map(|(_, child)| -proof(journal, child)).collect();
        let best = Proof::of_position(proofs.iter().copied());
        let settled = proofs.iter().filter(|it| it.upper() <= best.lower() || it.exact().is_some()).count();
        let passed = Selectivity::keeping(last.best().confidence);
        let share = last.best().to_the_end.then(|| share(journal, root, passed, PLIES));
        Self { proof: if sign > 0 { best } else { -best }, settled, moves: proofs.len(), share }
    }
}

fn proof(journal: &Journal, board: Board) -> Proof {
    if board.must_pass() {
        return -proof(journal, board.swapped());
    }
    let entries = journal.results(board).into_iter().map(|(entry, _)| entry);
    let proven = entries.filter(|entry| entry.depth().solves(board) && !entry.depth().is_selective());
    let discs = |entry: TtEntry| entry.bounds().map(|bound| i32::from(bound).div_euclid(Score::DISC));
    proven
        .map(discs)
        .map(|[lower, upper]| Proof::from_stored_bounds(lower, upper))
        .fold(Proof::by_rule(board), Proof::and)
}

/// The share of the moves of `board` that have been searched with less pruning than `passed`.
fn share(journal: &Journal, board: Board, passed: Selectivity, plies: u32) -> f32 {
    let (mut done, mut all) = (0.0, 0.0);
    for (_, child) in board.children() {
        let child = if child.must_pass() { child.swapped() } else { child };
        let mut results = journal.results(child);
        results.retain(|(entry, _)| entry.depth().solves(child));
        let is_over = results.iter().any(|(entry, _)| entry.depth().selectivity > passed);
        let earlier = results.iter().filter(|(entry, _)| entry.depth().selectivity <= passed);
        let weight = earlier.map(|&(_, cost)| cost).fold(0.0, f32::max);
        all += weight;
        done += match is_over {
            true => weight,
            false if weight > 0.0 && plies > 1 => weight * share(journal, child, passed, plies - 1),
            false => 0.0,
        };
    }
    if all > 0.0 { done / all } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::board::Tier;
    use crate::board::reference::random_boards;
    use crate::eval::Weights;
    use crate::search::{Limits, Searcher, Stop};

    #[test]
    fn a_journal_shows_no_proof_before_the_last_pass_and_the_score_after_it() {
        let folder = tempfile::tempdir().unwrap();
        let journal = Arc::new(Journal::open(&folder.path().join("journal")).unwrap());
        let mut searcher = Searcher::new(Weights::embedded(), Tier::fastest(), 1, 16).unwrap();
        searcher.journal = Some(Arc::clone(&journal));
        let board = random_boards(3, 22).next().unwrap();
        let mut search = |limits: Limits| searcher.search(board, &limits, &Stop::new(), &mut |_| {});
        let pruned = search(Limits { confidence: Some(95), ..Limits::solve() });
        let before = Headway::of(&journal, board, &pruned);
        let score = search(Limits::solve()).best().lower();
        let after = Headway::of(&journal, board, &pruned);
        assert!(before.proof == Proof::UNKNOWN && before.settled == 0 && before.share < Some(0.5), "{before:?}");
        assert!(
            after.proof.lower() == score && after.settled > after.moves / 2 && after.share > Some(0.9),
            "{after:?}"
        );
    }
}
