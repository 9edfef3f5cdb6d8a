//! The reasons that can be seen on the board as soon as a move is made.

use super::measures::{
    adjacent_empty_corner, edge_gain, fewest_moves, frontier, open_corners, region_size, stable_edge,
};
use super::note::{Kind, MISTAKE, Note, notes};
use crate::board::{Bitboard, Board, Score, Square};

/// With this many empty squares or fewer, discs are what counts, and moves are scarce for both sides.
const LAST_MOVES: usize = 8;
/// Regions have settled enough for parity to matter from this many empty squares.
const PARITY_EMPTIES: usize = 20;
/// A player with this many moves or fewer is close to being forced.
const FEW_MOVES: usize = 3;
/// Differences that a beginner would see on the board: in moves, in stable discs, in frontier discs and in discs.
const MOBILITY_GAP: usize = 3;
const STABILITY_GAP: usize = 2;
const FRONTIER_GAP: usize = 3;
const DISC_LEAD: usize = 6;

/// A legal move.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) square: Square,
    flips: usize,
    /// The board as the opponent then sees it.
    after: Board,
}

impl Candidate {
    pub(super) fn new(board: Board, square: Square) -> Option<Self> {
        Some(Self { square, flips: board.flips(square).len(), after: board.play(square).ok()? })
    }

    pub(super) fn is_corner(self) -> bool {
        Bitboard::CORNERS.contains(self.square)
    }
}

/// A move, beside the one that it is measured against.
pub(super) struct Choice {
    pub(super) board: Board,
    pub(super) played: Candidate,
    pub(super) best: Candidate,
}

impl Choice {
    /// The gravest first. The scores are those of the two moves.
    pub(super) fn reasons(&self, score: Score, best_score: Score) -> Vec<Note> {
        notes([
            (Kind::CornerMissed, self.corner_missed()),
            (Kind::CornerGiven, self.corner_given()),
            (Kind::XSquare, self.x_square()),
            (Kind::CSquare, self.c_square()),
            (Kind::Greedy, self.greedy()),
            (Kind::FewMoves, self.few_moves()),
            (Kind::OpponentMoves, self.opponent_moves()),
            (Kind::FalseLead, self.false_lead(score, best_score)),
            (Kind::StableEdge, self.stable_edge()),
            (Kind::Parity, self.parity()),
            (Kind::Frontier, self.frontier()),
        ])
    }

    fn corner_missed(&self) -> Option<String> {
        (self.best.is_corner() && !self.played.is_corner())
            .then(|| format!("The corner {} was there to take, and a corner can never be flipped.", self.best.square))
    }

    fn corner_given(&self) -> Option<String> {
        let (open, otherwise) = (open_corners(self.played.after), open_corners(self.best.after));
        let corner = (open & !otherwise).next().filter(|_| open.len() > otherwise.len())?;
        Some(format!("{} lets your opponent take the corner {corner}.", self.played.square))
    }

    /// The empty corner that the played square touches, and whether it does so diagonally, unless the best move is as
    /// daring.
    fn corner_touched(&self) -> Option<(Square, bool)> {
        let (corner, diagonal) = adjacent_empty_corner(self.board, self.played.square)?;
        let best = adjacent_empty_corner(self.board, self.best.square);
        best.is_none_or(|(_, best_diagonal)| diagonal && !best_diagonal).then_some((corner, diagonal))
    }

    pub(super) fn x_square(&self) -> Option<String> {
        let (corner, _) = self.corner_touched().filter(|&(_, diagonal)| diagonal)?;
        Some(format!(
            "{} is diagonally next to the empty corner {corner}. That is the riskiest kind of square: it opens the \
             diagonal to the corner.",
            self.played.square
        ))
    }

    pub(super) fn c_square(&self) -> Option<String> {
        let (corner, _) = self.corner_touched().filter(|&(_, diagonal)| !diagonal)?;
        let played = self.played.square;
        Some(format!("{played} is next to the empty corner {corner}, and may open the way to it along the edge."))
    }

    pub(super) fn greedy(&self) -> Option<String> {
        let (played, best) = (self.played, self.best);
        let most = self.board.legal_moves().map(|square| self.board.flips(square).len()).max()?;
        // Discs that stay are worth having.
        let staying = (self.board.flips(played.square) & played.after.swapped().stable_discs()).len();
        (played.flips == most && played.flips > best.flips && 2 * staying < most && !self.is_nearly_over()).then(|| {
            let (played, fewer, best) = (played.square, best.flips, best.square);
            format!("{played} flips the most discs ({most}), which is seldom what counts. {best} flips only {fewer}.")
        })
    }

    fn few_moves(&self) -> Option<String> {
        let (left, otherwise) = (fewest_moves(self.played.after), fewest_moves(self.best.after));
        (left <= FEW_MOVES && left + 1 < otherwise && !self.is_nearly_over()).then(|| {
            format!(
                "After {} your opponent can leave you {}. After {} you keep at least {otherwise}.",
                self.played.square,
                moves(left),
                self.best.square
            )
        })
    }

    fn opponent_moves(&self) -> Option<String> {
        let (given, otherwise) = (self.played.after.legal_moves().len(), self.best.after.legal_moves().len());
        (given >= otherwise + MOBILITY_GAP).then(|| {
            let (played, best) = (self.played.square, self.best.square);
            format!("{played} gives your opponent {given} moves to choose from. {best} leaves {}.", moves(otherwise))
        })
    }

    fn false_lead(&self, score: Score, best_score: Score) -> Option<String> {
        let discs = |candidate: Candidate| (candidate.after.opponent().len(), candidate.after.mover().len());
        let ((own, other), (best_own, best_other)) = (discs(self.played), discs(self.best));
        let best_differs = best_score >= Score::ZERO || best_own <= best_other;
        (own >= other + DISC_LEAD && score <= -MISTAKE && best_differs).then(|| {
            format!("You lead by {own} discs to {other}, but the score is against you: only the final count matters.")
        })
    }

    fn stable_edge(&self) -> Option<String> {
        let (played, best) = (self.played, self.best);
        let (own, otherwise) = (stable_edge(played.after.swapped()), stable_edge(best.after.swapped()));
        if otherwise >= own + STABILITY_GAP {
            let (best, more) = (best.square, otherwise - own);
            return Some(format!("{best} wins {more} more edge discs that can never be flipped."));
        }
        let given = edge_gain(played.after);
        (given >= edge_gain(best.after) + STABILITY_GAP)
            .then(|| format!("{} lets your opponent win {given} edge discs that can never be flipped.", played.square))
    }

    fn parity(&self) -> Option<String> {
        let (played, best) = (self.played.square, self.best.square);
        let (even, odd) = (region_size(self.board, played), region_size(self.board, best));
        (self.board.empties().len() <= PARITY_EMPTIES && even % 2 == 0 && odd % 2 == 1).then(|| {
            format!(
                "{played} starts on a group of {even} empty squares, an even number, so your opponent is likely to \
                 play last there. {best} is in an odd group, where that falls to you."
            )
        })
    }

    fn frontier(&self) -> Option<String> {
        let (exposed, otherwise) = (frontier(self.played.after.swapped()), frontier(self.best.after.swapped()));
        (exposed >= otherwise + FRONTIER_GAP && !self.is_nearly_over()).then(|| {
            format!(
                "{} leaves {exposed} of your discs beside empty squares, a wall for your opponent to play through. {} \
                 is quieter, and leaves {otherwise}.",
                self.played.square, self.best.square
            )
        })
    }

    fn is_nearly_over(&self) -> bool {
        self.board.empties().len() <= LAST_MOVES
    }
}

fn moves(count: usize) -> String {
    match count {
        0 => "no move".to_owned(),
        1 => "only 1 move".to_owned(),
        _ => format!("only {count} moves"),
    }
}
