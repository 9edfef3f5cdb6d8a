//! Move ordering. A move's *order score* is about its expected score, less a charge for the mobility
//! that it leaves the opponent.
//!
//! The midgame evaluates every move, or searches it a little. The solver wants the cheapest refutation rather than the
//! best move, and an evaluation costs it as much as several nodes. So there each move starts with a hopeful guess, and
//! is evaluated only when it is at the front and has a rival. Where a proof is large, [`proof_size`] then chooses among
//! the moves that are close.

pub(super) mod proof_size;

use super::movelist::{Child, MoveList};
use super::thread::ThreadData;
use super::types::{INFINITY, SearchDepth, Selectivity, Window};
use super::{params, shallow};
use crate::board::isa::Isa;
use crate::board::{Bitboard, Board, Score};
use crate::eval::Indices;
use proof_size::MOST_RIVALS;

/// The order score of the TT move, above any other.
const TT_MOVE: i32 = 1 << 18;
/// An ordering search tells scores apart only this near the bound.
const ORDERING_WINDOW: Window = (-10 * Score::DISC, 14 * Score::DISC);

pub(super) struct MovePicker<'a> {
    pub(super) list: &'a mut MoveList,
    depth: SearchDepth,
    alpha: i32,
    /// The score that is hoped of a move that has not been evaluated. The solver's order scores count from it.
    hope: i32,
    /// The solver's charge for each reply.
    reply: i32,
    /// The squares whose order score is final.
    settled: u64,
    /// How many more moves are worth choosing with care. After a few failures the rest will probably fail too.
    care: i32,
}

impl<'a> MovePicker<'a> {
    /// For a search that asks whether the score exceeds `alpha`. It hands out what the list holds already as it is.
    #[inline(always)]
    pub(super) fn new(list: &'a mut MoveList, depth: SearchDepth, alpha: i32) -> Self {
        Self { list, depth, alpha, hope: 0, reply: 0, settled: 0, care: 0 }
    }

    /// Lists `moves` with as much effort as the search below them deserves. `search` takes the deepest of that.
    #[inline(always)]
    pub(super) fn list_midgame<I: Isa>(
        &mut self,
        isa: I,
        thread: &mut ThreadData,
        moves: u64,
        tt_move: u64,
        search: impl Fn(I, &mut ThreadData, (Board, u64), SearchDepth, Window) -> Option<i32>,
    ) -> Option<()> {
        let (board, alpha) = (self.list.parent, self.alpha);
        let plies = (self.depth.plies - params::ordering_depth()).div_euclid(params::ordering_depth_step()).max(-1) + 1;
        let window = (-(alpha + ORDERING_WINDOW.1).min(INFINITY), -(alpha + ORDERING_WINDOW.0).max(-INFINITY));
        let indices = Indices::of(board);
        for square in Bitboard(moves) {
            let (square, (flips, replies)) = (square.index(), isa.flips_and_replies(board, square.index()));
            let child = board.after(square, flips);
            let score = -if plies <= shallow::MAX_DEPTH {
                shallow::search(isa, thread, child, replies, &indices.after(square, flips), plies, window)
            } else {
                search(isa, thread, (child, replies), SearchDepth { plies, selectivity: Selectivity::MAX }, window)?
            };
            let mobility = replies.count_ones() as i32 * params::midgame_reply();
            self.list.push(square, flips, replies, score - mobility + (tt_move >> square & 1) as i32 * TT_MOVE);
        }
        Some(())
    }

    /// Lists the `moves` of a position whose static score is `eval`, with a guess for each.
    #[inline(always)]
    pub(super) fn list_endgame<I: Isa>(&mut self, isa: I, moves: u64, tt_move: u64, eval: i32) {
        self.reply = params::solver_reply() + params::solver_late_reply() * 12 * 12 / self.depth.plies.max(8).pow(2);
        (self.hope, self.settled) = (eval + params::unseen_hope(), tt_move);
        self.care = if eval >= self.alpha - params::solver_hopeless() { params::solver_care() } else { 0 };
        let board = self.list.parent;
        for square in Bitboard(moves) {
            let (square, (flips, replies)) = (square.index(), isa.flips_and_replies(board, square.index()));
            let is_in = |squares: u64| (squares >> square & 1) as i32;
            let guess = is_in(tt_move) * TT_MOVE + is_in(Bitboard::CORNERS.0) * params::unseen_corner()
                - (replies & Bitboard::CORNERS.0).count_ones() as i32 * params::unseen_corner_reply();
            self.list.push(square, flips, replies, guess - self.mobility(board.after(square, flips), replies));
        }
    }

    /// Settles the whole order now, for a node that will search every move.
    #[inline(always)]
    pub(super) fn pick_all<I: Isa>(&mut self, isa: I, thread: &mut ThreadData) -> Option<()> {
        let mut picked = Vec::new();
        while let Some(child) = self.next(isa, thread)? {
            picked.push(child);
        }
        (*self.list, self.care) = (MoveList::in_order(self.list.parent, picked), 0);
        Some(())
    }

    /// The charge for the replies that a move leaves, and for the squares that may become replies.
    #[inline(always)]
    fn mobility(&self, child: Board, replies: u64) -> i32 {
        replies.count_ones() as i32 * self.reply
            + (replies & Bitboard::CORNERS.0).count_ones() as i32 * params::solver_corner_reply()
            + child.frontier().count_ones() as i32 * params::solver_frontier()
    }

    /// The move to try next. The outer `None` means a stop.
    #[inline(always)]
    pub(super) fn next<I: Isa>(&mut self, isa: I, thread: &mut ThreadData) -> Option<Option<Child>> {
        let careful = self.care > 0;
        self.care -= 1;
        let first = if careful { self.front(isa, thread, None) } else { self.list.next() };
        let room = self.depth.plies - params::sketch_empties();
        let Some(first) = first.filter(|_| careful && room >= 0) else { return Some(first) };

        let floor =
            first.order_score - (params::rival_gap() + room * params::rival_gap_growth()).min(params::most_rival_gap());
        let (mut rivals, mut count) = ([first; MOST_RIVALS], 1);
        while count < MOST_RIVALS
            && let Some(rival) = self.front(isa, thread, Some(floor))
        {
            rivals[count] = rival;
            count += 1;
        }
        if count > 1 {
            let growth = params::sketch_growth() + i32::from(self.depth.selectivity.0) * params::sketch_level_growth();
            proof_size::choose(isa, thread, &mut rivals[..count], self.alpha, (room + 1) * growth / 100)?;
        }
        for rival in &rivals[1..count] {
            self.list.restore(*rival);
        }
        Some(Some(rivals[0]))
    }

    /// Takes the move with the highest order score, unless that is under `floor`.
    #[inline(always)]
    fn front<I: Isa>(&mut self, isa: I, thread: &mut ThreadData, floor: Option<i32>) -> Option<Child> {
        while floor.is_none_or(|floor| self.list.next_order_score() >= floor) {
            let child = self.list.next()?;
            let unrivalled =
                floor.is_none() && child.order_score - self.list.next_order_score() > params::unseen_lead();
            if unrivalled || self.settled >> child.square & 1 != 0 {
                return Some(child);
            }
            thread.nodes += 1;
            self.settled |= 1 << child.square;
            let score = -thread.static_eval(isa, child.board);
            self.list.put_back(score - self.hope - self.mobility(child.board, child.moves));
        }
        None
    }
}
