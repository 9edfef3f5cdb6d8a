//! Move ordering for the solver.
//!
//! The solver wants the cheapest refutation rather than the best move. A move's merit is its expected score above the
//! bound, less a charge for the freedom that it leaves the opponent. Scores cost far more than that charge to work out,
//! so each move starts with a hopeful guess, and is evaluated only when it is at the front and has a rival. Where a
//! proof is large, [`proof_size`] then chooses among the moves that are close.

use super::aim::Aim;
use super::children::{Child, Children};
use super::worker::Worker;
use super::{params, proof_size};
use crate::board::isa::Isa;
use crate::board::{Bitboard, Board};

/// The merit of the move that the table names, above any other.
const FAVOURITE: i32 = 1 << 18;
/// The most moves whose proofs are compared.
pub(super) const MOST_RIVALS: usize = 3;

pub(super) struct Picker<'a> {
    pub(super) children: &'a mut Children,
    aim: Aim,
    alpha: i32,
    /// The score that is hoped of a move that has not been evaluated. Merits count from it.
    hope: i32,
    /// The charge for each reply.
    reply: i32,
    /// The squares whose merit is final.
    settled: u64,
    /// How many more moves are worth choosing with care. After a few failures the rest will probably fail too.
    care: i32,
}

impl<'a> Picker<'a> {
    /// Fills an empty list with these `moves`, for a search that asks whether the score exceeds `alpha`.
    #[inline(always)]
    pub(super) fn new<I: Isa>(
        isa: I,
        children: &'a mut Children,
        moves: u64,
        favourite: u64,
        aim: Aim,
        alpha: i32,
    ) -> Self {
        let board = children.parent;
        let reply = params::solver_reply() + params::solver_late_reply() * 12 * 12 / aim.depth.max(8).pow(2);
        let picker = Self { children, aim, alpha, hope: 0, reply, settled: favourite, care: 0 };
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
        let careful = self.care > 0;
        self.care -= 1;
        let first = if careful { self.front(isa, worker, None) } else { self.children.next() };
        let room = self.aim.depth - params::sketch_empties();
        let Some(first) = first.filter(|_| careful && room >= 0) else { return Some(first) };

        let floor =
            first.merit - (params::rival_gap() + room * params::rival_gap_growth()).min(params::most_rival_gap());
        let (mut rivals, mut count) = ([first; MOST_RIVALS], 1);
        while count < MOST_RIVALS
            && let Some(rival) = self.front(isa, worker, Some(floor))
        {
            rivals[count] = rival;
            count += 1;
        }
        if count > 1 {
            let growth = params::sketch_growth() + i32::from(self.aim.level.0) * params::sketch_level_growth();
            proof_size::choose(isa, worker, &mut rivals[..count], self.alpha, (room + 1) * growth / 100)?;
        }
        for rival in &rivals[1..count] {
            self.children.restore(*rival);
        }
        Some(Some(rivals[0]))
    }

    /// Takes the move with the most merit, unless that is under `floor`.
    #[inline(always)]
    fn front<I: Isa>(&mut self, isa: I, worker: &mut Worker, floor: Option<i32>) -> Option<Child> {
        while floor.is_none_or(|floor| self.children.next_merit() >= floor) {
            let child = self.children.next()?;
            let unrivalled = floor.is_none() && child.merit - self.children.next_merit() > params::unseen_lead();
            if unrivalled || self.settled >> child.square & 1 != 0 {
                return Some(child);
            }
            worker.nodes += 1;
            self.settled |= 1 << child.square;
            let score = -worker.estimate(isa, child.board, child.moves);
            self.children.put_back(score - self.hope - self.freedom(child.board, child.moves));
        }
        None
    }
}
