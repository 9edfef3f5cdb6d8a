//! Plans one round: guesses the score, and splits its proof into jobs of similar cost.
//!
//! Guesses are negamaxed over the tree like proofs. A question that is proven has its answer, one that is split follows
//! from its moves, and any other is put to a pruned search. So a result that proves a guess wrong changes the move
//! chosen above it, or else the score that is aimed at.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::error::ProofError;
use super::plan::{Job, Plan, Settings};
use super::question::Question;
use super::results::Results;
use super::tree::Tree;
use crate::board::{Board, Discs, Move, Position};
use crate::search::{Searcher, Stop};

/// A position with no more empty squares than this is never split, and its job never runs out.
const UNSPLIT_EMPTIES: usize = 8;
/// About the most jobs that one split adds.
const BRANCHING: usize = 12;
/// A job runs out at this many times the size of the round's largest, and not before [`LEAST_LIMIT`] nodes.
const PATIENCE: u64 = 10;
const LEAST_LIMIT: u64 = 1_000_000_000;
/// Later rounds split jobs down to the largest of the first, divided by this.
const GRAINS: u64 = 8;

type Key = (Board, Discs);

/// A question that the proof needs, and that is neither proven nor split.
struct Leaf {
    question: Question,
    size: u64,
    /// Whether it has run out, or is the one move of a question that has.
    is_overdue: bool,
}

pub(super) struct Planner<'a, 'b> {
    searcher: &'a mut Searcher,
    tree: &'a mut Tree<'b>,
    root: Position,
    settings: Settings,
    ran_out: HashSet<Key>,
    /// The answers of pruned searches, and the sizes of their proofs.
    guesses: HashMap<Key, bool>,
    sizes: HashMap<Key, u64>,
    /// What follows for split questions, until the tree changes.
    inferred: HashMap<Key, bool>,
    orders: HashMap<(Board, Discs), Vec<Move>>,
    nodes: u64,
}

impl<'a, 'b> Planner<'a, 'b> {
    pub(super) fn new(searcher: &'a mut Searcher, tree: &'a mut Tree<'b>, plan: &Plan, results: &Results) -> Self {
        Self {
            searcher,
            tree,
            root: plan.position,
            settings: plan.settings,
            ran_out: results.iter().filter(|result| result.ran_out).map(|result| result.question.key()).collect(),
            guesses: HashMap::new(),
            sizes: HashMap::new(),
            inferred: HashMap::new(),
            orders: HashMap::new(),
            nodes: 0,
        }
    }

    /// Gives `plan` its next round. `progress` gets the guess and the number of jobs so far.
    pub(super) fn next_round(mut self, plan: &mut Plan, progress: impl Fn(Discs, usize)) -> Result<(), ProofError> {
        if plan.round > 0 && self.guess_score(plan.guess) != plan.guess {
            plan.settings = plan.settings.warier();
            self.settings = plan.settings;
            self.guesses.clear();
        }
        let leaves = loop {
            self.inferred.clear();
            plan.guess = self.guess_score(plan.guess);
            let (mut leaves, mut seen) = (Vec::new(), HashSet::new());
            for above in [plan.guess - 1, plan.guess + 1] {
                self.collect(Question { position: self.root, above }, false, &mut seen, &mut leaves);
            }
            progress(plan.guess, leaves.len());
            leaves.sort_by_key(|leaf| Reverse(leaf.size));
            let wanted = self.settings.jobs.saturating_sub(leaves.len()).div_ceil(BRANCHING);
            // Splitting the largest may leave it the largest, so the much smaller ones wait.
            let floor = plan.grain.max(leaves.iter().find(|leaf| can_split(leaf)).map_or(0, |leaf| leaf.size / 2));
            let ranked = leaves.iter().filter(|leaf| can_split(leaf)).enumerate();
            let chosen = ranked.filter(|&(rank, leaf)| leaf.is_overdue || rank < wanted && leaf.size > floor);
            let chosen: Vec<Position> = chosen.map(|(_, leaf)| leaf.question.position).collect();
            if chosen.is_empty() {
                break leaves;
            }
            self.tree.split(chosen)?;
        };
        let largest = leaves.first().map_or(0, |leaf| leaf.size);
        let limit = self.settings.job_nodes.unwrap_or(largest.saturating_mul(PATIENCE).max(LEAST_LIMIT));
        let job =
            |leaf: &Leaf| Job { question: leaf.question, size: leaf.size, limit: can_split(leaf).then_some(limit) };
        plan.jobs = leaves.iter().map(job).collect();
        plan.grain = if plan.grain == 0 { largest / GRAINS } else { plan.grain };
        plan.splits = self.tree.splits();
        plan.nodes += self.nodes;
        plan.round += 1;
        Ok(())
    }

    /// Steps from an earlier guess to the score that both of its questions agree with.
    fn guess_score(&mut self, earlier: Discs) -> Discs {
        let (position, proof) = (self.root, self.tree.proof(self.root));
        let mut guess = earlier.clamp(proof.lower(), proof.upper());
        while self.expects(Question { position, above: guess + 1 }) {
            guess += 2;
        }
        while !self.expects(Question { position, above: guess - 1 }) {
            guess -= 2;
        }
        guess
    }

    /// Whether the answer is expected to be yes.
    fn expects(&mut self, question: Question) -> bool {
        let Question { position, above } = question;
        let is_split = self.tree.is_split(position);
        let known = if is_split { &self.inferred } else { &self.guesses }.get(&question.key());
        if let Some(answer) = self.tree.answer(question).or(known.copied()) {
            return answer;
        }
        let answer = if is_split {
            self.choose(question).is_some()
        } else {
            let limits = self.settings.guessing(self.root, position);
            let (finding, nodes) = self.searcher.test(position.board(), above, &limits, (&Stop::new(), None));
            self.nodes += nodes;
            finding.is_above
        };
        if is_split { &mut self.inferred } else { &mut self.guesses }.insert(question.key(), answer);
        answer
    }

    /// The first move that is expected to put the score above the bound.
    fn choose(&mut self, question: Question) -> Option<Move> {
        let (position, board) = (question.position, question.position.board());
        let first = if board.must_pass() { Some(Move::Pass) } else { self.tree.favourite(position) };
        if first.is_some_and(|played| self.refutes(question, played)) {
            return first;
        } else if board.must_pass() {
            return None;
        }
        let order = self.orders.entry((board, question.above)).or_insert_with(|| {
            let (order, nodes) = self.searcher.order(board, question.above);
            self.nodes += nodes;
            order
        });
        order.clone().into_iter().find(|&played| self.refutes(question, played))
    }

    fn refutes(&mut self, question: Question, played: Move) -> bool {
        question.after(played).is_some_and(|reply| !self.expects(reply))
    }

    /// Adds the leaves that it takes to prove the expected answer.
    fn collect(&mut self, question: Question, is_overdue: bool, seen: &mut HashSet<Key>, leaves: &mut Vec<Leaf>) {
        if self.tree.answer(question).is_some() || !seen.insert(question.key()) {
            return;
        }
        let ran_out = self.ran_out.contains(&question.key());
        if !self.tree.is_split(question.position) {
            leaves.push(Leaf { question, size: self.size(question), is_overdue: is_overdue || ran_out });
        } else if let Some((played, reply)) = self.choose(question).and_then(|it| Some((it, question.after(it)?))) {
            self.tree.favour(question.position, played);
            self.collect(reply, ran_out, seen, leaves);
        } else {
            question.children().for_each(|reply| self.collect(reply, false, seen, leaves));
        }
    }

    fn size(&mut self, question: Question) -> u64 {
        let is_above = self.expects(question);
        *self.sizes.entry(question.key()).or_insert_with(|| {
            let (size, nodes) = self.searcher.size(question.position.board(), question.above, is_above);
            self.nodes += nodes;
            size.ceil() as u64
        })
    }
}

fn can_split(leaf: &Leaf) -> bool {
    leaf.question.position.board().empties().len() > UNSPLIT_EMPTIES
}
