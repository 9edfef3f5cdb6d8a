//! The top of a proof: the positions that have been split, and the bounds that the results give them by negamax.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use super::error::ProofError;
use super::plan::Split;
use super::question::{Question, children, key};
use super::results::Results;
use crate::board::{Board, Move, Position};
use crate::search::Proof;

/// Every map is by canonical board, so mirror images and transpositions are one position.
pub(super) struct Tree<'a> {
    root: Position,
    splits: HashMap<Board, Split>,
    /// What jobs have proven of each position, and where they say so.
    reported: HashMap<Board, Vec<(Proof, &'a str)>>,
    backed_up: HashMap<Board, Proof>,
}

impl<'a> Tree<'a> {
    pub(super) fn new(root: Position, splits: &[Split], results: &'a Results) -> Result<Self, ProofError> {
        let splits = splits.iter().map(|&split| (key(split.position), split)).collect();
        let mut tree = Self { root, splits, reported: HashMap::new(), backed_up: HashMap::new() };
        for (result, origin) in &results.all {
            let position = result.question.position;
            tree.check(position, result.proof(), origin)?;
            tree.reported.entry(key(position)).or_default().push((result.proof(), origin));
        }
        tree.split([root])?;
        Ok(tree)
    }

    /// In a fixed order, from the root down.
    pub(super) fn splits(&self) -> Vec<Split> {
        let mut splits: Vec<Split> = self.splits.values().copied().collect();
        splits.sort_by_cached_key(|split| (64 - split.position.board().empties().len(), key(split.position)));
        splits
    }

    pub(super) fn split(&mut self, positions: impl IntoIterator<Item = Position>) -> Result<(), ProofError> {
        for position in positions {
            self.splits.entry(key(position)).or_insert(Split { position, favourite: None });
        }
        self.backed_up.clear();
        self.back_up(self.root).map(drop)
    }

    /// A pass is no job of its own.
    pub(super) fn is_split(&self, position: Position) -> bool {
        position.board().must_pass() || self.splits.contains_key(&key(position))
    }

    pub(super) fn favourite(&self, position: Position) -> Option<Move> {
        let split = self.splits.get(&key(position))?;
        let wanted = key(split.position.play(split.favourite?).ok()?);
        children(position).find(|&(_, child)| key(child) == wanted).map(|(played, _)| played)
    }

    pub(super) fn favour(&mut self, position: Position, played: Move) {
        if let Entry::Occupied(mut split) = self.splits.entry(key(position)) {
            split.insert(Split { position, favourite: Some(played) });
        }
    }

    /// All that is proven of a position of the tree.
    pub(super) fn proof(&self, position: Position) -> Proof {
        self.backed_up.get(&key(position)).copied().unwrap_or_else(|| self.own_proof(position))
    }

    pub(super) fn answer(&self, question: Question) -> Option<bool> {
        self.proof(question.position).is_above(question.above)
    }

    /// A move that is proven to reach the root's lower bound.
    pub(super) fn best(&self) -> Option<Move> {
        let lower = self.proof(self.root).lower();
        children(self.root).find(|&(_, child)| -self.proof(child).upper() >= lower).map(|(played, _)| played)
    }

    /// The positions on which the root's bounds rest, each once, with what a job or the rules proved of it.
    pub(super) fn leaves(&self) -> Vec<(Position, Proof)> {
        let proof = self.proof(self.root);
        let mut waiting =
            [proof.upper() + 1, proof.lower() - 1].map(|above| Question { position: self.root, above }).to_vec();
        let (mut asked, mut listed, mut leaves) = (HashSet::new(), HashSet::new(), Vec::new());
        while let Some(question) = waiting.pop() {
            let own = self.own_proof(question.position);
            if !asked.insert(question.key()) || Proof::UNKNOWN.is_above(question.above).is_some() {
                continue;
            } else if own.is_above(question.above).is_some() {
                leaves.extend(listed.insert(key(question.position)).then_some((question.position, own)));
            } else if self.answer(question) == Some(true) {
                waiting.extend(question.children().find(|&child| self.answer(child) == Some(false)));
            } else {
                waiting.extend(question.children());
            }
        }
        leaves
    }

    /// What is proven of a position without looking at its moves.
    fn own_proof(&self, position: Position) -> Proof {
        let reported = self.reported.get(&key(position)).into_iter().flatten();
        reported.map(|&(proof, _)| proof).fold(Proof::by_rule(position.board()), Proof::and)
    }

    fn back_up(&mut self, position: Position) -> Result<Proof, ProofError> {
        if self.backed_up.contains_key(&key(position)) || !self.is_split(position) {
            return Ok(self.proof(position));
        }
        let moves = children(position).map(|(_, child)| self.back_up(child).map(|proof| -proof));
        let by_moves = Proof::of_position(moves.collect::<Result<Vec<Proof>, ProofError>>()?);
        self.check(position, by_moves, "the results for its moves")?;
        let proof = self.own_proof(position).and(by_moves);
        self.backed_up.insert(key(position), proof);
        Ok(proof)
    }

    /// Fails if `proof`, from `origin`, rules out what has been reported of the position.
    fn check(&self, position: Position, proof: Proof, origin: &str) -> Result<(), ProofError> {
        let mut reported = self.reported.get(&key(position)).into_iter().flatten();
        let clash = reported.find(|(other, _)| other.and(proof).lower() > other.and(proof).upper());
        let claim = |proof: Proof, origin: &str| format!("{:+} to {:+} by {origin}", proof.lower(), proof.upper());
        clash.map_or(Ok(()), |&(other, earlier)| {
            Err(ProofError::Contradiction { position, first: claim(other, earlier), second: claim(proof, origin) })
        })
    }
}
