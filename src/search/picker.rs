//! Move ordering for the solver.
//!
//! The solver wants the cheapest refutation rather than the best move. A move's merit is its expected score above the
//! bound, less a charge for the freedom that it leaves the opponent. Scores cost far more than that charge to work out,
//! so each move starts with a hopeful guess, which is refined only while the move is at the front and has a rival.

use super::aim::{Aim, INFINITY, Level, empties};
use super::children::{Child, Children};
use super::worker::Worker;
use super::{leaves, params, principal};
use crate::board::isa::Isa;
use crate::board::{Bitboard, Board};
use crate::eval::Indices;

/// The merit of the move that the table names, above any other.
const FAVOURITE: i32 = 1 << 18;

pub(super) struct Picker<'a> {
    pub(super) children: &'a mut Children,
    alpha: i32,
    /// The score that is hoped of a move that has not been evaluated. Merits count from it.
    hope: i32,
    /// The charge for each reply.
    reply: i32,
    /// The squares whose merit holds a static score, and those whose merit is final.
    evaluated: u64,
    settled: u64,
    /// How many more moves are worth choosing with care. After a few failures the rest will probably fail too.
    care: i32,
}

impl<'a> Picker<'a> {
    /// Fills an empty list with these `moves`, for a search that asks whether the score exceeds `alpha`.
    #[inline(always)]
    pub(super) fn new<I: Isa>(isa: I, children: &'a mut Children, moves: u64, favourite: u64, alpha: i32) -> Self {
        let board = children.parent;
        let reply = params::solver_reply() + params::solver_late_reply() * 12 * 12 / empties(board).max(8).pow(2);
        let picker = Self { children, alpha, hope: 0, reply, evaluated: 0, settled: favourite, care: 0 };
        for square in Bitboard(moves) {
            let square = square.index();
            let (flips, replies) = isa.flips_and_replies(board, square);
            let is_in = |squares: u64| (squares >> square & 1) as i32;
            let guess = is_in(favourite) * FAVOURITE + is_in(Bitboard::CORNERS.0) * params::unseen_corner()
                - (replies & Bitboard::CORNERS.0).count_ones() as i32 * params::unseen_corner_reply();
            let freedom = picker.freedom(board.after(square, flips), replies);
            picker.children.push(square, flips, replies, guess - freedom);
        }
        picker
    }

    /// Takes in the position's own static score, before any move is picked.
    #[inline(always)]
    pub(super) fn expect(&mut self, estimate: i32) {
        self.hope = estimate + params::unseen_hope();
        if estimate >= self.alpha - params::solver_hopeless() {
            self.care = params::solver_care();
        }
    }

    /// The charge for the replies that a move leaves, and for the squares that may become replies.
    #[inline(always)]
    fn freedom(&self, child: Board, replies: u64) -> i32 {
        replies.count_ones() as i32 * self.reply
            + (replies & Bitboard::CORNERS.0).count_ones() as i32 * params::solver_corner_reply()
            + child.frontier().count_ones() as i32 * params::solver_frontier()
    }

    /// The move to try next. The outer `None` means a stop.
    #[inline(always)]
    pub(super) fn next<I: Isa>(&mut self, isa: I, worker: &mut Worker) -> Option<Option<Child>> {
        let depth = (empties(self.children.parent) - params::ordering_empties()) * params::ordering_growth() / 100 + 1;
        let searching = empties(self.children.parent) >= params::ordering_empties();
        while let Some(child) = self.children.next() {
            let square = 1 << child.square;
            let evaluated = self.evaluated & square != 0;
            let clear_lead = if evaluated { params::evaluated_lead() } else { params::unseen_lead() };
            if self.care <= 0 || self.settled & square != 0 || child.merit - self.children.next_merit() > clear_lead {
                self.care -= 1;
                return Some(Some(child));
            }
            let score = self.score(isa, worker, child, if evaluated { depth } else { 0 })?;
            self.settled |= if searching && !evaluated { 0 } else { square };
            self.evaluated |= square;
            self.children.put_back(score - self.hope - self.freedom(child.board, child.moves));
        }
        Some(None)
    }

    #[inline(always)]
    fn score<I: Isa>(&self, isa: I, worker: &mut Worker, child: Child, depth: i32) -> Option<i32> {
        let (below, above) = (params::ordering_below(), params::ordering_above());
        let window = ((-self.alpha - above).max(-INFINITY), (below - self.alpha).min(INFINITY));
        if depth == 0 {
            worker.nodes += 1;
            return Some(-worker.estimate(isa, child.board, child.moves));
        }
        if depth <= leaves::MOST_DEPTH {
            return Some(-leaves::search(
                isa,
                worker,
                child.board,
                child.moves,
                &Indices::of(child.board),
                depth,
                window,
            ));
        }
        // A guess that only orders moves spoils no proof.
        let (guesses, aim) = (worker.guesses, Aim { depth, level: Level::BOLDEST });
        let score = -principal::search(isa, worker, child.board, aim, window, &mut Vec::new())?;
        worker.guesses = guesses;
        Some(score)
    }
}
