//! Walks down a proof, and finds what each move would cost wherever the prover has a choice that the learnt order makes.

use super::endgame::order::LEAST_EMPTIES;
use super::endgame::order::fit::{Choice, Try};
use super::endgame::{self, MAX_EMPTIES};
use super::null_window;
use super::thread::ThreadData;
use crate::board::isa::Isa;
use crate::board::{Board, Discs, Score};

/// The share of the other side's moves that are followed. Many small samples tell more than a few whole proofs.
const FOLLOWED: f32 = 0.7;

/// Choices from the proof that the score of `board` exceeds `alpha`, or that it does not.
pub(super) fn choices<I: Isa>(isa: I, thread: &mut ThreadData, board: Board, alpha: Discs) -> Vec<Choice> {
    let mut walk = Walk { isa, thread, random: fastrand::Rng::with_seed(board.mover), choices: Vec::new() };
    if walk.exceeds(board, alpha) {
        walk.attack(board, alpha)
    } else {
        walk.defend(board, -alpha - 1)
    }
    walk.choices
}

struct Walk<'a, I> {
    isa: I,
    thread: &'a mut ThreadData,
    random: fastrand::Rng,
    choices: Vec<Choice>,
}

impl<I: Isa> Walk<'_, I> {
    /// Follows a move of a mover whose score exceeds `alpha`.
    fn attack(&mut self, board: Board, alpha: Discs) {
        let child = match board.empties().len() {
            _ if board.legal_moves().is_empty() => board.must_pass().then(|| board.swapped()),
            ..=MAX_EMPTIES => self.cheapest(board, alpha),
            _ => {
                let order = null_window::order(self.isa, self.thread, board, alpha * Score::DISC);
                order.into_iter().filter_map(|it| board.play(it).ok()).find(|&child| !self.exceeds(child, -alpha - 1))
            }
        };
        child.into_iter().for_each(|child| self.defend(child, alpha));
    }

    /// Follows some of the other side's moves. `alpha` is the prover's.
    fn defend(&mut self, board: Board, alpha: Discs) {
        if board.empties().len() <= LEAST_EMPTIES || endgame::stability_cutoff(self.isa, board, -alpha - 1).is_some() {
            return;
        }
        for child in null_window::replies(board) {
            if self.random.f32() < FOLLOWED {
                self.attack(child, alpha);
            }
        }
    }

    /// Notes a choice, and returns the board after the move that cuts off soonest.
    fn cheapest(&mut self, board: Board, alpha: Discs) -> Option<Board> {
        self.thread.cache.clear();
        let search = |(square, child): (_, Board)| {
            let (before, moves) = (self.thread.nodes, child.legal_moves().0);
            let score = -endgame::solve(self.isa, self.thread, child, -alpha - 1, moves, child.empties().len());
            Try { square, nodes: (self.thread.nodes - before) as u32, cuts_off: score > alpha }
        };
        let tries: Vec<Try> = board.children().map(search).collect();
        let cheapest = tries.iter().filter(|it| it.cuts_off).min_by_key(|it| it.nodes)?.square;
        self.choices.push(Choice { board, tries });
        board.play(cheapest).ok()
    }

    fn exceeds(&mut self, board: Board, alpha: Discs) -> bool {
        null_window::exceeds(self.isa, self.thread, board, alpha * Score::DISC) == Some(true)
    }
}
