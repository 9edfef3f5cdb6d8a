//! One iteration at the root.
//!
//! The moves that are to be scored each get an aspiration search of their own. The rest are only asked whether they
//! beat the worst of those.

use super::aim::{Aim, Level, even_floor};
use super::children::Child;
use super::worker::Worker;
use super::{Bound, Line, params, principal};
use crate::board::isa::Isa;
use crate::board::{Board, Move, Score, Square};

/// A legal move and the latest word on it.
#[derive(Clone)]
struct Candidate {
    child: Child,
    line: Line,
}

/// A position that has a move, and what the search has found so far.
pub(super) struct Root {
    board: Board,
    /// Best first.
    candidates: Vec<Candidate>,
    /// How many get a score.
    scored: usize,
    window: (i32, i32),
    /// The part of the latest iteration that went to moves that did not lead. It is small when none of them comes near.
    pub(super) rivalry: f64,
}

impl Root {
    /// Scores every move at one ply, so that there is an answer however soon the search is stopped.
    pub(super) fn new<I: Isa>(isa: I, worker: &mut Worker, board: Board, scored: usize, window: (i32, i32)) -> Self {
        let (mut candidates, aim) = (Vec::new(), Aim { depth: 1, level: Level::UNPRUNED });
        isa.outlined(
            #[inline(always)]
            || {
                for square in board.legal_moves() {
                    let after = isa.child(board, square.index());
                    let child = Child { board: after, moves: isa.moves(after), square: square.index() as u8, merit: 0 };
                    let line = line(board, aim, vec![square.into()], -worker.weights.score(isa, after), Bound::Equal);
                    candidates.push(Candidate { child, line });
                }
            },
        );
        worker.nodes += 1 + candidates.len() as u64;
        candidates.sort_by_key(|candidate| -candidate.line.score);
        Self { board, scored: scored.clamp(1, candidates.len()), candidates, window, rivalry: 0.0 }
    }

    pub(super) fn lines(&self) -> Vec<Line> {
        self.candidates[..self.scored].iter().map(|candidate| candidate.line.clone()).collect()
    }

    /// Searches with a higher aim. If that is cut short, only a single best line takes in what was found.
    pub(super) fn iterate<I: Isa>(&mut self, isa: I, worker: &mut Worker, aim: Aim) -> Option<()> {
        let mut leaders = Vec::new();
        let (before, mut spent_on_leaders) = (worker.total_nodes(), 0);
        let finished = self.rescore(isa, worker, aim, &mut leaders).and_then(|()| {
            spent_on_leaders = worker.total_nodes() - before;
            self.challenge(isa, worker, aim, &mut leaders)
        });
        self.rivalry = 1.0 - spent_on_leaders as f64 / (worker.total_nodes() - before).max(1) as f64;
        if finished.is_none() {
            let [leader] = &mut leaders[..] else { return None };
            if self.scored > 1 || leader.line.bound == Bound::AtMost {
                return None;
            }
            // Other moves may yet be better.
            if leader.line.is_proven() {
                leader.line.bound = Bound::AtLeast;
            }
        }
        self.candidates.retain(|other| leaders.iter().all(|leader| leader.child.square != other.child.square));
        self.candidates.splice(..0, leaders);
        finished
    }

    /// Fills `leaders` with the moves that led so far, and their new scores.
    fn rescore<I: Isa>(&self, isa: I, worker: &mut Worker, aim: Aim, leaders: &mut Vec<Candidate>) -> Option<()> {
        for Candidate { child, line } in &self.candidates[..self.scored] {
            leaders.push(self.score(isa, worker, *child, aim, line.score.0, self.window.0)?);
        }
        Some(())
    }

    /// Lets the other moves displace the `leaders`, and puts those in order.
    fn challenge<I: Isa>(&self, isa: I, worker: &mut Worker, aim: Aim, leaders: &mut [Candidate]) -> Option<()> {
        let (floor, ceiling) = self.window;
        let mut rest: Vec<Child> = self.candidates[self.scored..].iter().map(|candidate| candidate.child).collect();
        loop {
            leaders.sort_by_key(|leader| -leader.line.score);
            let worst = &mut leaders[self.scored - 1];
            let bar = worst.line.score.0.max(floor);
            if bar >= ceiling.min(Score::MAX.0) {
                return Some(());
            }
            let (best, challenger) = principal::next_challenger(isa, worker, &mut rest, aim, bar)?;
            let Some((child, score)) = challenger else {
                // Under the window every score is only an upper bound, and the position's is the highest of them.
                worst.line.score = worst.line.score.max(Score(best.score));
                leaders.sort_by_key(|leader| -leader.line.score);
                return Some(());
            };
            let promise = self.candidate(child, aim, Vec::new(), score, Bound::AtLeast);
            let displaced = std::mem::replace(worst, promise);
            if score < ceiling {
                let scored = self.score(isa, worker, child, aim, score, bar)?;
                // A selective search can take its promise back.
                *worst = if scored.line.bound == Bound::AtMost { displaced } else { scored };
            }
        }
    }

    /// Finds one move's score above `floor`, with windows that start narrow around `guess`.
    fn score<I: Isa>(
        &self,
        isa: I,
        worker: &mut Worker,
        child: Child,
        aim: Aim,
        guess: i32,
        floor: i32,
    ) -> Option<Candidate> {
        let (solving, ceiling) = (aim.solves(self.board), self.window.1);
        let (guess, mut step) = match solving {
            true => (even_floor(guess + Score::DISC), Score::DISC),
            false => (guess, params::aspiration()),
        };
        let guess = guess.clamp(floor, ceiling);
        let (mut alpha, mut beta) = ((guess - step).max(floor), (guess + step).min(ceiling));
        let (mut rest, mut failures) = (Vec::new(), 0);
        loop {
            let score = -principal::search(isa, worker, child.board, aim.less(1), (-beta, -alpha), &mut rest)?;
            let bound = match score {
                _ if alpha < score && score < beta => Bound::Equal,
                _ if score <= floor => Bound::AtMost,
                _ if score >= ceiling => Bound::AtLeast,
                _ => {
                    failures += 1;
                    // A solve creeps, since proofs are reused. The window only grows once it has had to turn back.
                    step += if solving { 2 * Score::DISC * i32::from(failures > 2) } else { step };
                    let near = if solving && failures <= 8 { Score::DISC } else { step };
                    (alpha, beta) =
                        if score >= beta { (score - near, score + step) } else { (score - step, score + near) };
                    (alpha, beta) = (alpha.max(floor), beta.min(ceiling));
                    continue;
                }
            };
            return Some(self.candidate(
                child,
                aim,
                if bound == Bound::Equal { rest } else { Vec::new() },
                score,
                bound,
            ));
        }
    }

    fn candidate(&self, child: Child, aim: Aim, mut pv: Vec<Move>, score: i32, bound: Bound) -> Candidate {
        pv.extend(Square::from_index(child.square.into()).map(Move::Place));
        pv.reverse();
        Candidate { child, line: line(self.board, aim, pv, score, bound) }
    }
}

pub(super) fn line(board: Board, aim: Aim, pv: Vec<Move>, score: i32, bound: Bound) -> Line {
    let (score, depth) = (Score(score), aim.depth as u32);
    // Only finished games score 64 discs, so at any depth that is a proof.
    if score == Score::MAX && bound != Bound::AtMost || score == Score::MIN && bound != Bound::AtLeast {
        return Line { pv, score, bound: Bound::Equal, depth, confidence: 100, to_the_end: true };
    }
    Line { pv, score, bound, depth, confidence: aim.level.confidence(), to_the_end: aim.solves(board) }
}
