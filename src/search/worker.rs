//! What one thread needs in order to search.

use std::sync::Arc;

use super::aim::{Aim, Level};
use super::budget::Budget;
use super::cache::Cache;
use super::few::Scratch;
use super::memo::Memo;
use super::params;
use super::pool::Team;
use super::probcut::Forecasts;
use super::scout::Question;
use super::split::Split;
use super::table::{Known, Table};
use crate::board::Board;
use crate::board::isa::Isa;
use crate::eval::{Indices, Weights};

pub(super) struct Worker {
    /// Positions visited and not yet added to the budget.
    pub(super) nodes: u64,
    /// Counts the results that rested on pruning. A solve during which it stays the same is a proof.
    pub(super) guesses: u64,
    pub(super) cache: Cache,
    pub(super) memo: Box<Memo>,
    /// By empties, the square that last cut a search of one ply.
    pub(super) killers: [u64; 64],
    pub(super) scratch: Scratch,
    pub(super) table: Arc<Table>,
    pub(super) weights: Arc<Weights>,
    pub(super) forecasts: Arc<Forecasts>,
    pub(super) team: Arc<Team>,
    /// This thread's number in the team.
    pub(super) seat: usize,
    pub(super) budget: Arc<Budget>,
    /// The budget is consulted when `nodes` reaches this.
    pub(super) allowance: u64,
    /// The nearest split point above the position being searched.
    pub(super) split: Option<Arc<Split>>,
}

impl Worker {
    pub(super) fn new(table: Arc<Table>, weights: Arc<Weights>, team: Arc<Team>) -> Self {
        let forecasts = Arc::new(Forecasts::new(&weights.calibration().spread));
        let (cache, budget) = (Cache::new(), Arc::default());
        Self {
            nodes: 0,
            guesses: 0,
            killers: [0; 64],
            memo: Memo::new(),
            scratch: [[(0, 0); 64]; _],
            cache,
            table,
            weights,
            forecasts,
            team,
            seat: 0,
            budget,
            allowance: 0,
            split: None,
        }
    }

    /// A worker for another thread of the same team.
    pub(super) fn colleague(&self, seat: usize) -> Self {
        Self {
            cache: Cache::new(),
            memo: Memo::new(),
            table: Arc::clone(&self.table),
            weights: Arc::clone(&self.weights),
            forecasts: Arc::clone(&self.forecasts),
            team: Arc::clone(&self.team),
            seat,
            budget: Arc::default(),
            split: None,
            ..*self
        }
    }

    /// Counts a position, and returns `None` if its result is no longer wanted.
    #[inline(always)]
    pub(super) fn enter(&mut self) -> Option<()> {
        self.nodes += 1;
        if self.nodes >= self.allowance {
            self.settle_up();
        }
        (!self.budget.is_spent() && !self.split.as_ref().is_some_and(|split| split.is_called_off())).then_some(())
    }

    /// Adds this thread's nodes to the budget, which checks its limits.
    pub(super) fn settle_up(&mut self) {
        self.allowance = self.budget.spend(std::mem::take(&mut self.nodes));
    }

    /// The nodes of this search so far, on all threads.
    pub(super) fn total_nodes(&self) -> u64 {
        self.budget.nodes() + self.nodes
    }

    /// The static score of a board on which the mover has these `moves`.
    #[inline(always)]
    pub(super) fn estimate<I: Isa>(&mut self, isa: I, board: Board, moves: u64) -> i32 {
        self.estimate_with(
            isa,
            board,
            moves,
            #[inline(always)]
            || Indices::of(board),
        )
    }

    /// As [`Self::estimate`], given a quicker way to the board's indices.
    #[inline(always)]
    pub(super) fn estimate_with<I: Isa>(
        &mut self,
        isa: I,
        board: Board,
        moves: u64,
        indices: impl FnOnce() -> Indices,
    ) -> i32 {
        let weights = &self.weights;
        self.memo.recall(
            board,
            #[inline(always)]
            || weights.evaluator(board.empties().len()).score(isa, board, moves, &indices()),
        )
    }

    /// A bound on either side of `alpha`, if the table has one that will do for `aim`.
    #[inline(always)]
    pub(super) fn look_up(&mut self, board: Board, aim: Aim, alpha: i32) -> Option<i32> {
        let known = self.table.get(board)?;
        self.settled(known, aim, (alpha, alpha + 1))
    }

    /// The score, if a table entry puts it outside the window.
    #[inline(always)]
    pub(super) fn settled(&mut self, known: Known, aim: Aim, (alpha, beta): (i32, i32)) -> Option<i32> {
        let score = known.settles(aim, alpha, beta)?;
        self.guesses += u64::from(known.aim().level < Level::UNPRUNED);
        Some(score)
    }

    /// Whether a position's moves are worth offering to other threads.
    #[inline(always)]
    pub(super) fn shares(&self, question: Question) -> bool {
        let least = if question.solving { params::split_empties() } else { params::split_depth() };
        question.aim.depth >= least && self.team.size() > 1
    }
}
