//! Fits the table of the order to what each move would have cost.
//!
//! The move that wastes least is paired with each of the others, and the loss is that of a logistic regression, weighted
//! by the nodes between them. A move that cuts off wastes what it takes beyond the cheapest one, and any other all it takes.

use super::{Setting, TERMS, WEIGHTS};
use crate::board::isa::{Isa, Portable};
use crate::board::{Board, Square, Symmetry};

// These were chosen by the cost of held-out choices.
const RATE: f32 = 0.15;
/// Added to each sum of squared gradients, as in Adagrad.
const INERTIA: f32 = 10.0;
/// After a move that fails, the next may not be the cheapest either. This share of the cheapest is added for that.
const RISK: f32 = 0.4;
/// The nodes that make one unit of waste, and the most units that a move counts as.
const UNIT: f32 = 80.0;
const MOST_WASTE: f32 = 12.0;
/// Integer steps to one unit of a weight.
const STEPS: f32 = 12.0;

/// A position in which some move beats the bound.
pub(crate) struct Choice {
    pub(crate) board: Board,
    pub(crate) tries: Vec<Try>,
}

/// The search of one of its moves.
#[derive(Clone, Copy)]
pub(crate) struct Try {
    pub(crate) square: Square,
    pub(crate) nodes: u32,
    pub(crate) cuts_off: bool,
}

impl Choice {
    /// Each move's terms and its waste, on an image of the board.
    fn moves(&self, symmetry: Symmetry) -> Vec<([usize; TERMS], f32)> {
        let board = self.board.transformed(symmetry);
        let setting = Setting::of(board);
        let least = self.tries.iter().filter(|it| it.cuts_off).map(|it| it.nodes).min().unwrap_or(0) as f32;
        let describe = |it: &Try| {
            let square = symmetry.square(it.square).index();
            let (flips, replies) = Portable.flips_and_replies(board, square);
            let waste = it.nodes as f32 + if it.cuts_off { -least } else { RISK * least };
            (setting.terms(square, flips, replies), (waste / UNIT).min(MOST_WASTE))
        };
        self.tries.iter().map(describe).collect()
    }
}

/// The table, from one pass over the `choices` for each symmetry.
pub(crate) fn table(mut choices: Vec<Choice>) -> Vec<u8> {
    let (mut weights, mut squares) = (vec![0.0f32; WEIGHTS], vec![INERTIA; WEIGHTS]);
    fastrand::Rng::with_seed(1).shuffle(&mut choices);
    let (count, passes) = (choices.len(), Symmetry::ALL.len());
    for (step, choice) in choices.iter().cycle().take(passes * count).enumerate() {
        let rate = RATE * (1.0 - step as f32 / (passes * count) as f32);
        let moves = choice.moves(Symmetry::ALL[(step / count + step % count) % passes]);
        let Some(&(best, least)) = moves.iter().min_by(|a, b| a.1.total_cmp(&b.1)) else { continue };
        for (terms, waste) in moves {
            let lead: f32 = best.iter().zip(terms).map(|(&ours, theirs)| weights[ours] - weights[theirs]).sum();
            let pull = (waste - least) / (1.0 + libm::expf(lead)) / 2.0;
            for (ours, theirs) in best.into_iter().zip(terms).filter(|(ours, theirs)| ours != theirs) {
                for (term, pull) in [(ours, pull), (theirs, -pull)] {
                    squares[term] += pull * pull;
                    weights[term] += rate * pull / squares[term].sqrt();
                }
            }
        }
    }
    weights.iter().map(|weight| (weight * STEPS).round() as i8 as u8).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::reference::random_boards;

    #[test]
    fn the_table_learns_which_moves_are_cheap() {
        let is_cheap = |square: Square| [square.row(), square.column()].iter().any(|line| [0, 7].contains(line));
        let choice = |board: Board| {
            let cost = |square| Try { square, nodes: if is_cheap(square) { 20 } else { 400 }, cuts_off: true };
            Choice { board, tries: board.legal_moves().map(cost).collect() }
        };
        let table = table(random_boards(1, 10).take(500).map(choice).collect());
        let order_score = |terms: &[usize; TERMS]| terms.iter().map(|&term| i32::from(table[term] as i8)).sum::<i32>();
        let firsts = random_boards(2, 10).take(100).filter_map(|board| {
            choice(board).moves(Symmetry::ALL[0]).into_iter().max_by_key(|(terms, _)| order_score(terms))
        });
        assert!(firsts.filter(|&(_, waste)| waste > 0.0).count() < 3);
    }
}
