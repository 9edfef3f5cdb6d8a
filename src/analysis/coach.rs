//! Says in plain words why a move was worse than the best one.
//!
//! Each rule of thumb measures both moves on the board, and speaks only if the played move does worse by that measure.
//! Rules of thumb are often wrong, so [`explain`] consults them only when a search has found that the move lost discs.

mod measures;
#[cfg(feature = "web")]
pub(crate) mod warnings;

use crate::board::{Bitboard, Board, Score, Square};
use measures::{adjacent_empty_corner, edge_gain, fewest_moves, open_corners, region_size, stable_edge};

/// The smallest loss that gets a reason. It is the least that an exact score can lose, and about the noise in an
/// estimate.
pub(crate) const MISTAKE: Score = Score::from_discs(2);
/// With this many empty squares or fewer, discs are what counts, and moves are scarce for both sides.
const LAST_MOVES: usize = 8;
/// Regions have settled enough for parity to matter from this many empty squares.
const PARITY_EMPTIES: usize = 20;
/// A player with this many moves or fewer is close to being forced.
const FEW_MOVES: usize = 3;
/// Differences that a beginner would see on the board: in moves, in stable discs and in discs.
const MOBILITY_GAP: usize = 3;
const STABILITY_GAP: usize = 2;
const DISC_LEAD: usize = 6;

/// One reason.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Note {
    pub(crate) kind: Kind,
    pub(crate) text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    CornerMissed,
    CornerGiven,
    XSquare,
    CSquare,
    Greedy,
    FewMoves,
    OpponentMoves,
    FalseLead,
    StableEdge,
    Parity,
}

/// What a search found. Both scores are for the side to move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Comparison {
    pub(crate) best: Square,
    pub(crate) best_score: Score,
    /// The score of the move in question.
    pub(crate) score: Score,
}

/// The reasons against playing `played` on `board`, the gravest first. There are none unless it loses [`MISTAKE`] or
/// more, and there may be none even then: some mistakes are only a matter of calculation.
pub(crate) fn explain(board: Board, played: Square, comparison: &Comparison) -> Vec<Note> {
    let (Some(played), Some(best)) = (Candidate::new(board, played), Candidate::new(board, comparison.best)) else {
        return Vec::new();
    };
    if comparison.best_score - comparison.score < MISTAKE {
        return Vec::new();
    }
    let choice = Choice { board, played, best, score: comparison.score };
    notes([
        (Kind::CornerMissed, choice.corner_missed()),
        (Kind::CornerGiven, choice.corner_given()),
        (Kind::XSquare, choice.x_square()),
        (Kind::CSquare, choice.c_square()),
        (Kind::Greedy, choice.greedy()),
        (Kind::FewMoves, choice.few_moves()),
        (Kind::OpponentMoves, choice.opponent_moves()),
        (Kind::FalseLead, choice.false_lead()),
        (Kind::StableEdge, choice.stable_edge()),
        (Kind::Parity, choice.parity()),
    ])
}

fn notes(reasons: impl IntoIterator<Item = (Kind, Option<String>)>) -> Vec<Note> {
    reasons.into_iter().filter_map(|(kind, text)| Some(Note { kind, text: text? })).collect()
}

/// A legal move.
#[derive(Clone, Copy)]
struct Candidate {
    square: Square,
    flips: usize,
    /// The board as the opponent then sees it.
    after: Board,
}

impl Candidate {
    fn new(board: Board, square: Square) -> Option<Self> {
        Some(Self { square, flips: board.flips(square).len(), after: board.play(square).ok()? })
    }

    fn is_corner(self) -> bool {
        Bitboard::CORNERS.contains(self.square)
    }
}

/// A move, beside the one that it is measured against.
struct Choice {
    board: Board,
    played: Candidate,
    best: Candidate,
    score: Score,
}

impl Choice {
    fn corner_missed(&self) -> Option<String> {
        (self.best.is_corner() && !self.played.is_corner())
            .then(|| format!("The corner {} was there to take, and a corner can never be flipped.", self.best.square))
    }

    fn corner_given(&self) -> Option<String> {
        let corner = (open_corners(self.played.after) & !open_corners(self.best.after)).next()?;
        Some(format!("{} lets your opponent take the corner {corner}.", self.played.square))
    }

    /// The empty corner that the played square touches, and whether it does so diagonally, unless the best move is as
    /// daring.
    fn corner_touched(&self) -> Option<(Square, bool)> {
        let (corner, diagonal) = adjacent_empty_corner(self.board, self.played.square)?;
        let best = adjacent_empty_corner(self.board, self.best.square);
        best.is_none_or(|(_, best_diagonal)| diagonal && !best_diagonal).then_some((corner, diagonal))
    }

    fn x_square(&self) -> Option<String> {
        let (corner, _) = self.corner_touched().filter(|&(_, diagonal)| diagonal)?;
        Some(format!(
            "{} is diagonally next to the empty corner {corner}. That is the riskiest kind of square: it opens the \
             diagonal to the corner.",
            self.played.square
        ))
    }

    fn c_square(&self) -> Option<String> {
        let (corner, _) = self.corner_touched().filter(|&(_, diagonal)| !diagonal)?;
        let played = self.played.square;
        Some(format!("{played} is next to the empty corner {corner}, and may open the way to it along the edge."))
    }

    fn greedy(&self) -> Option<String> {
        let (played, best) = (self.played, self.best);
        let most = self.board.legal_moves().map(|square| self.board.flips(square).len()).max()?;
        (played.flips == most && played.flips > best.flips && !self.is_nearly_over()).then(|| {
            format!(
                "{} flips the most discs ({most}), but they can be flipped back. {} flips only {} and is stronger.",
                played.square, best.square, best.flips
            )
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

    fn false_lead(&self) -> Option<String> {
        let (own, other) = (self.played.after.opponent().len(), self.played.after.mover().len());
        (own >= other + DISC_LEAD && self.score <= -MISTAKE).then(|| {
            format!("You lead by {own} discs to {other}, but the position is losing: only the final count matters.")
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
