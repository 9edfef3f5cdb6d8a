//! One iteration at the root.
//!
//! The moves that are to be scored each get an aspiration search of their own. The rest are only asked whether they
//! beat the worst of those. Each iteration replaces the estimates of the last, while proofs only accumulate.

use std::cmp::Reverse;

use super::journal::Journal;
use super::movelist::{Child, MoveList};
use super::params;
use super::pvs::proof::Proof;
use super::pvs::{self, Verdict};
use super::report::{Bound, Line};
use super::thread::ThreadData;
use super::tt::TtEntry;
use super::types::{INFINITY, SearchDepth, Selectivity, Window, even_floor};
use crate::board::isa::Isa;
use crate::board::{Board, Move, Score};

/// A legal move and its latest estimate.
#[derive(Clone)]
struct RootMove {
    child: Child,
    line: Line,
}

/// A position that has a move, and what the search has found so far.
#[derive(Clone)]
pub(super) struct Root {
    board: Board,
    /// Best first.
    moves: Vec<RootMove>,
    /// What is proven of the move on each square.
    proofs: [Proof; 64],
    /// How many get a score.
    scored: usize,
    window: Window,
    /// The part of the latest iteration that went to moves that did not lead. It is small when none of them comes near.
    pub(super) rivalry: f64,
}

impl Root {
    /// Scores every move at one ply, so that there is an answer however soon the search is stopped.
    pub(super) fn new<I: Isa>(isa: I, thread: &mut ThreadData, board: Board, scored: usize, window: Window) -> Self {
        let scored = scored.clamp(1, board.legal_moves().len());
        let mut root = Self { board, moves: Vec::new(), proofs: [Proof::UNKNOWN; 64], scored, window, rivalry: 0.0 };
        let depth = SearchDepth { plies: 1, selectivity: Selectivity::NONE };
        isa.outlined(
            #[inline(always)]
            || {
                for (square, after) in board.children() {
                    let (square, score) = (square.index() as u8, -thread.weights.score(isa, after));
                    let child = Child { board: after, moves: isa.moves(after), square, order_score: 0 };
                    root.moves.push(root.root_move(child, depth, Vec::new(), score, Bound::Equal));
                    root.prove(child, -Proof::by_rule(after));
                }
            },
        );
        thread.nodes += 1 + root.moves.len() as u64;
        root.moves.sort_by_key(|root_move| -root_move.line.score);
        root
    }

    /// Takes up the estimate of the last pruned iteration that `journal` has seen end, and returns its depth.
    ///
    /// To go through that iteration again would be no replay: later results would change its scores, and cost new work.
    pub(super) fn resume(&mut self, journal: &Journal) -> Option<SearchDepth> {
        let is_estimate = |entry: &TtEntry| {
            let [lower, upper] = entry.bounds();
            entry.depth().is_selective() && (lower == upper || entry.cutoff(entry.depth(), self.window).is_some())
        };
        let entries = journal.results(self.board).into_iter().map(|(entry, _)| entry);
        let entry = entries.filter(is_estimate).max_by_key(|entry| entry.depth()).filter(|_| self.scored == 1)?;
        // The moves that the next iteration had reached come first again.
        let reached = |child: Child| journal.results(child.board).iter().map(|(entry, _)| entry.depth()).max();
        self.moves.sort_by_cached_key(|it| Reverse((entry.tt_move() >> it.child.square & 1, reached(it.child))));
        let (score, bound) = match entry.bounds().map(i32::from) {
            [lower, upper] if lower == upper => (lower, Bound::Equal),
            [lower, _] if lower >= self.window.1 => (lower, Bound::AtLeast),
            [_, upper] => (upper, Bound::AtMost),
        };
        self.moves[0] = self.root_move(self.moves[0].child, entry.depth(), Vec::new(), score, bound);
        Some(entry.depth())
    }

    /// Notes for [`Self::resume`] that an iteration has ended, after so many nodes in all.
    pub(super) fn note(&self, journal: &Journal, depth: SearchDepth, nodes: u64) {
        let RootMove { child, line: Line { score: Score(score), bound, .. } } = self.moves[0];
        let lower = if bound == Bound::AtMost { -INFINITY } else { score };
        let upper = if bound == Bound::AtLeast { INFINITY } else { score };
        if depth.is_selective() {
            let entry = TtEntry::restored(depth, [lower as i16, upper as i16], child.square);
            journal.note(self.board, entry, nodes, nodes);
        }
    }

    /// Takes up another search's `lines`, one for every move and best first.
    pub(super) fn adopt(&mut self, lines: Vec<Line>) {
        self.moves.sort_by_key(|it| lines.iter().position(|line| line.first() == Some(it.child.played())));
        self.moves.iter_mut().zip(lines).for_each(|(root_move, line)| root_move.line = line);
    }

    /// The scored moves, best first.
    pub(super) fn lines(&self) -> Vec<Line> {
        let with_proof = |root_move: &RootMove| root_move.line.clone().with_proof(self.proof(root_move));
        let mut lines: Vec<Line> = self.moves[..self.scored].iter().map(with_proof).collect();
        lines.sort_by_key(|line| -line.score);
        lines[0] = lines[0].clone().leading(Proof::of_position(self.moves.iter().map(|it| self.proof(it))));
        lines
    }

    /// Whether the scored moves are proven to be the best, and have their exact scores.
    pub(super) fn is_solved(&self) -> bool {
        let (leaders, rest) = self.moves.split_at(self.scored);
        let worst = leaders.iter().map(|leader| self.proof(leader).exact()).min().flatten();
        worst.is_some_and(|worst| rest.iter().all(|other| self.proof(other).upper() <= worst))
    }

    /// Searches deeper, or less selectively. If that is cut short, only a single best line takes in what was estimated.
    pub(super) fn iterate<I: Isa>(&mut self, isa: I, thread: &mut ThreadData, depth: SearchDepth) -> Option<()> {
        let mut leaders = Vec::new();
        let (before, mut spent_on_leaders) = (thread.total_nodes(), 0);
        let finished = self.rescore(isa, thread, depth, &mut leaders).and_then(|()| {
            spent_on_leaders = thread.total_nodes() - before;
            self.challenge(isa, thread, depth, &mut leaders)
        });
        self.rivalry = 1.0 - spent_on_leaders as f64 / (thread.total_nodes() - before).max(1) as f64;
        if finished.is_none() && (self.scored > 1 || leaders.first().is_none_or(|it| it.line.bound == Bound::AtMost)) {
            return None;
        }
        self.moves.retain(|other| leaders.iter().all(|leader| leader.child.square != other.child.square));
        self.moves.splice(..0, leaders);
        finished?;
        if depth.solves(self.board) { Some(()) } else { self.confirm_wipe_outs(isa, thread, depth.plies) }
    }

    /// Fills `leaders` with the moves that led so far, and their new scores.
    fn rescore<I: Isa>(
        &mut self,
        isa: I,
        thread: &mut ThreadData,
        depth: SearchDepth,
        leaders: &mut Vec<RootMove>,
    ) -> Option<()> {
        for index in 0..self.scored {
            let RootMove { child, line } = &self.moves[index];
            leaders.push(self.score(isa, thread, *child, depth, line.score.0, self.window.0)?);
        }
        Some(())
    }

    /// Lets the other moves displace the `leaders`, and puts those in order.
    fn challenge<I: Isa>(
        &mut self,
        isa: I,
        thread: &mut ThreadData,
        depth: SearchDepth,
        leaders: &mut [RootMove],
    ) -> Option<()> {
        let (floor, ceiling) = self.window;
        let mut rest = MoveList::in_order(self.board, self.moves[self.scored..].iter().map(|other| other.child));
        loop {
            leaders.sort_by_key(|leader| -leader.line.score);
            let worst = &mut leaders[self.scored - 1];
            let to_beat =
                worst.line.score.0 + if worst.line.score.0 > floor { depth.tie_margin(self.board) } else { 0 };
            let bar = to_beat.max(floor);
            if worst.line.score.0 >= ceiling.min(Score::MAX.0) {
                return Some(());
            }
            let verdicts = pvs::scout_root_moves(isa, thread, &mut rest, depth, bar)?;
            verdicts.iter().for_each(|verdict| self.prove(verdict.child, verdict.proof));
            let Some(&Verdict { child, score, .. }) = verdicts.first().filter(|best| best.score > to_beat) else {
                return Some(());
            };
            // Under the window every score is only an upper bound, and the position's is the highest of them.
            let bound = if score > bar { Bound::AtLeast } else { Bound::AtMost };
            let displaced = std::mem::replace(worst, self.root_move(child, depth, Vec::new(), score, bound));
            if bar < score && score < ceiling {
                let scored = self.score(isa, thread, child, depth, score, bar)?;
                // A selective search can take its promise back.
                *worst = if scored.line.bound == Bound::AtMost { displaced } else { scored };
            }
        }
    }

    /// Finds one move's score above `floor`, with windows that start narrow around `guess`.
    fn score<I: Isa>(
        &mut self,
        isa: I,
        thread: &mut ThreadData,
        child: Child,
        depth: SearchDepth,
        guess: i32,
        floor: i32,
    ) -> Option<RootMove> {
        let (solving, ceiling) = (depth.solves(self.board), self.window.1);
        let (guess, mut step) = match solving {
            true => (even_floor(guess + Score::DISC), Score::DISC),
            false => (guess, params::aspiration()),
        };
        let guess = guess.clamp(floor, ceiling);
        let (mut alpha, mut beta) = ((guess - step).max(floor), (guess + step).min(ceiling));
        let mut failures = 0;
        loop {
            let Verdict { score, proof, .. } = pvs::search_root_move(isa, thread, child, depth, (alpha, beta))?;
            self.prove(child, proof);
            if alpha < score && score < beta {
                return Some(self.root_move(child, depth, thread.pv.clone(), score, Bound::Equal));
            }
            match Bound::of(score, (floor, ceiling)) {
                Bound::Equal => failures += 1,
                bound => return Some(self.root_move(child, depth, Vec::new(), score, bound)),
            }
            // A solve creeps, since proofs are reused. The window only grows once it has had to turn back.
            step += if solving { 2 * Score::DISC * i32::from(failures > 2) } else { step };
            let near = if solving && failures <= 8 { Score::DISC } else { step };
            (alpha, beta) = if score >= beta { (score - near, score + step) } else { (score - step, score + near) };
            (alpha, beta) = (alpha.max(floor), beta.min(ceiling));
        }
    }

    /// Proves, by an unpruned search of the same depth, each wipe-out that a pruned one has seen.
    fn confirm_wipe_outs<I: Isa>(&mut self, isa: I, thread: &mut ThreadData, plies: i32) -> Option<()> {
        for index in 0..self.moves.len() {
            // A move that has no score of its own is no better than the last that has.
            let (root_move, score) = (&self.moves[index], self.moves[index.min(self.scored - 1)].line.score);
            let window = match score {
                _ if self.proof(root_move).exact().is_some() => continue,
                Score::MAX if index < self.scored => (score.0 - 1, score.0),
                Score::MIN => (score.0, score.0 + 1),
                _ => continue,
            };
            let (child, depth) = (root_move.child, SearchDepth { plies, selectivity: Selectivity::NONE });
            self.prove(child, pvs::search_root_move(isa, thread, child, depth, window)?.proof);
        }
        Some(())
    }

    fn proof(&self, root_move: &RootMove) -> Proof {
        self.proofs[usize::from(root_move.child.square)]
    }

    fn prove(&mut self, child: Child, proof: Proof) {
        let known = &mut self.proofs[usize::from(child.square)];
        *known = known.and(proof);
    }

    /// `pv` is what follows the move, last first.
    fn root_move(&self, child: Child, depth: SearchDepth, mut pv: Vec<Move>, score: i32, bound: Bound) -> RootMove {
        pv.push(child.played());
        pv.reverse();
        RootMove { child, line: Line::searched(self.board, depth, pv, Score(score), bound) }
    }
}
