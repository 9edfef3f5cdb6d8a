//! Turns the searches of a game's positions into a score and a loss for each move.
//!
//! Scores are backed up from the end of the game. The score of the move played is the value of the position that it led
//! to, so a search only has to supply the best other move. The score then changes from one move to the next by exactly
//! what the move lost, and a fact proven late corrects the earlier guesses.
//!
//! That sets a score known with hindsight against an estimate. Where the search thought too well of the move played, it
//! probably thought too well of the other move too, and the difference is no fault of the player's. So a loss that is
//! not proven is also measured within one search, and a mistake must show in both measures.

use super::effort::WARY;
use crate::analysis::coach::MISTAKE;
use crate::board::{Move, Position, Score, Square};
use crate::search::Line;

/// Estimates are rounded to this: finer than any is good for, and sums of it print exactly.
const QUARTER: Score = Score(Score::DISC / 4);

/// A position of the game, and what its deepest search found.
pub(super) struct Step {
    pub(super) position: Position,
    /// `None` in the last position.
    pub(super) played: Option<Square>,
    /// The best move or two. There are none for a dealt move.
    pub(super) lines: Vec<Line>,
    pub(super) round: u32,
}

impl Step {
    /// The last round that this position has had, or could gain from.
    pub(super) fn searched(&self) -> u32 {
        if self.lines.iter().all(Line::is_exact) { u32::MAX } else { self.round }
    }
}

/// What a position and the move played in it are worth, to the side to move.
#[derive(Clone, Debug)]
pub(super) struct Worth {
    pub(super) score: Score,
    pub(super) best_score: Score,
    /// The best play from here. It starts with the move played, unless another is better.
    pub(super) line: Vec<Move>,
    /// Whether both scores are proven.
    pub(super) exact: bool,
    /// The search's score for the best other move, before any allowance for its error.
    rival: Option<Score>,
}

impl Worth {
    /// The loss with hindsight alone.
    pub(super) fn suspected(&self) -> Score {
        self.rival.map_or(Score::ZERO, |rival| (rival - self.score).max(Score::ZERO))
    }

    /// Whether the move seems to have given up a win or a draw.
    pub(super) fn changes_the_lead(&self) -> bool {
        self.suspected() >= Score::from_discs(1) && self.rival >= Some(Score::ZERO) && self.score <= Score::ZERO
    }

    /// Whether the move trails, and a deeper search might find that another does not.
    pub(super) fn is_close(&self) -> bool {
        self.score < Score::ZERO && self.rival > Some(-MISTAKE)
    }
}

/// The worth of each step.
pub(super) fn back_up(steps: &[Step]) -> Vec<Worth> {
    let mut worths: Vec<Worth> = Vec::new();
    for (index, step) in steps.iter().enumerate().rev() {
        let worth = match (step.played, worths.last()) {
            (Some(played), Some(later)) => weigh(step, played, &steps[index + 1], later),
            _ => {
                let (best, score) = (&step.lines[0], rounded(step.lines[0].score));
                Worth { score, best_score: score, line: best.pv.clone(), exact: best.is_exact(), rival: None }
            }
        };
        worths.push(worth);
    }
    worths.reverse();
    worths
}

/// The best play after the move of `step`, starting with the opponent's move or pass.
pub(super) fn sequel(step: &Step, next: &Step, later: &Worth) -> Vec<Move> {
    let pass = (step.position.side_to_move() == next.position.side_to_move()).then_some(Move::Pass);
    pass.into_iter().chain(later.line.iter().copied()).collect()
}

fn weigh(step: &Step, played: Square, next: &Step, later: &Worth) -> Worth {
    let (board, color) = (step.position.board(), step.position.side_to_move());
    let from_next = |score: Score| color.signed(next.position.side_to_move().signed(score));
    // A move that gives a mirror image of the same position is the same move.
    let outcome = |played: Move| board.play(played).ok().map(|after| after.canonical().0);
    let is_played = |line: &&Line| line.first().and_then(outcome) == outcome(played.into());
    let (own, rival) = (step.lines.iter().find(is_played), step.lines.iter().find(|line| !is_played(line)));
    let proven = step.lines.first().filter(|best| best.is_exact());
    let (score, known) = match own.filter(|own| own.is_exact()) {
        Some(own) => (own.score, true),
        None => (from_next(later.best_score).min(proven.map_or(Score::MAX, |best| best.score)), later.exact),
    };
    let exact = known && (proven.is_some() || board.legal_moves().len() == 1 && !step.lines.is_empty());
    let suspected = rival.map_or(Score::ZERO, |rival| (rounded(rival.score) - score).max(Score::ZERO));
    let loss = match rival {
        Some(rival) if !exact => {
            // A wary search prunes too little to see far, so there the move played is taken at its own position's score.
            let round = step.searched().min(next.searched());
            let expected = own
                .filter(|own| own.confidence < WARY || own.to_the_end || round < 2)
                .map_or_else(|| from_next(next.lines[0].score), |own| own.score);
            allowed(suspected, rounded(rival.score - expected), round > 0)
        }
        _ => suspected,
    };
    let line = match rival.filter(|_| loss > Score::ZERO) {
        Some(rival) => rival.pv.clone(),
        None => [vec![played.into()], sequel(step, next, later)].concat(),
    };
    Worth { score, best_score: score + loss, line, exact, rival: rival.map(|rival| rounded(rival.score)) }
}

/// The loss to report, given the loss with `hindsight` and the `gap` that the search itself saw between the two moves.
fn allowed(hindsight: Score, gap: Score, searched_again: bool) -> Score {
    let loss = rounded(Score((hindsight + gap).0 / 2)).clamp(Score::ZERO, hindsight);
    if searched_again && gap >= MISTAKE { loss } else { loss.min(MISTAKE - QUARTER) }
}

fn rounded(score: Score) -> Score {
    Score((f64::from(score.0) / f64::from(QUARTER.0)).round() as i32 * QUARTER.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_must_show_with_hindsight_and_in_a_second_search() {
        let loss =
            |hindsight, gap, again| allowed(Score::from_discs(hindsight), Score::from_discs(gap), again).as_f64();
        assert_eq!([loss(6, 4, true), loss(4, 6, true)], [5.0, 4.0]);
        assert_eq!([loss(6, 4, false), loss(6, 0, true), loss(1, 6, true), loss(2, -4, true)], [1.75, 1.75, 1.0, 0.0]);
    }
}
