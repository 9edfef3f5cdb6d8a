//! Solves a position again with perfect ordering, as a yardstick for the real order.
//!
//! From the top down, each position of the proof that uses the TT gets the move whose own proof is smallest, as found
//! by solving them all. The last plies keep their usual order, and transpositions are not planned for, so a still
//! smaller proof may exist.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::budget::Budget;
use super::limits::{Limits, Stop};
use super::null_window::{self, to_the_end};
use super::thread::ThreadData;
use super::tt::TtEntry;
use super::types::{INFINITY, empties};
use super::{endgame, iterations};
use crate::board::isa::Isa;
use crate::board::{Board, Move, Score};

/// The nodes that it takes to prove that `board` has its exact `score`, which is given.
pub(super) fn nodes<I: Isa>(isa: I, thread: &mut ThreadData, board: Board, Score(score): Score) -> u64 {
    let mut oracle = Oracle { isa, thread, squares: BTreeMap::new() };
    oracle.attack(board, score - Score::DISC);
    oracle.defend(board, -score - Score::DISC);
    oracle.start_afresh(board, None);
    for (&[mover, opponent], &square) in &oracle.squares {
        let board = Board { mover, opponent };
        oracle
            .thread
            .tt
            .store(board, TtEntry::restored(to_the_end(board), [-INFINITY as i16, INFINITY as i16], square));
    }
    let answers = [score - Score::DISC, score + Score::DISC].map(|alpha| oracle.exceeds(board, alpha));
    assert_eq!(answers, [Some(true), Some(false)], "the score is not exact");
    oracle.thread.total_nodes()
}

struct Oracle<'a, I> {
    isa: I,
    thread: &'a mut ThreadData,
    /// The prover's move on each board.
    squares: BTreeMap<[u64; 2], u8>,
}

impl<I: Isa> Oracle<'_, I> {
    /// Chooses the moves of a mover whose score exceeds `alpha`.
    fn attack(&mut self, board: Board, alpha: i32) {
        let key = [board.mover, board.opponent];
        if board.empties().len() <= endgame::MAX_EMPTIES || board.is_over() || self.squares.contains_key(&key) {
            return;
        }
        if board.must_pass() {
            return self.defend(board.swapped(), alpha);
        }
        self.start_afresh(board, None);
        let (mut cheapest, mut least) = (board, None);
        for played in null_window::order(self.isa, self.thread, board, alpha) {
            let (Move::Place(square), Ok(child)) = (played, board.play(played)) else { continue };
            self.start_afresh(child, least);
            if self.exceeds(child, -alpha - 1) == Some(false) && least.is_none_or(|it| self.thread.total_nodes() < it) {
                (cheapest, least) = (child, Some(self.thread.total_nodes()));
                self.squares.insert(key, square.index() as u8);
            }
        }
        self.defend(cheapest, alpha);
    }

    /// The same after each of the other side's moves. `alpha` is the prover's.
    fn defend(&mut self, board: Board, alpha: i32) {
        null_window::replies(board).for_each(|child| self.attack(child, alpha));
    }

    fn start_afresh(&mut self, board: Board, most_nodes: Option<u64>) {
        self.thread.clear();
        self.thread.tt.begin(iterations::entries(to_the_end(board), empties(board), &Limits::solve(), 1), || false);
        (self.thread.nodes, self.thread.budget) = (0, Arc::new(Budget::new(Stop::new(), None, most_nodes, None)));
        self.thread.flush_nodes();
    }

    fn exceeds(&mut self, board: Board, alpha: i32) -> Option<bool> {
        null_window::exceeds(self.isa, self.thread, board, alpha)
    }
}
