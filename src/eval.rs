//! A position's score without search.
//!
//! What some patterns of squares hold, and what moves both sides have, picks rows of small numbers, and a narrow
//! network turns their sums into a score. Everything is an integer, so every CPU agrees.

mod batch;
pub(crate) mod calibration;
mod evaluation;
mod evaluator;
pub(crate) mod layout;
pub(crate) mod network;
pub(crate) mod pattern;
mod stage;
pub(crate) mod terms;
mod weights;

pub(crate) use batch::Batch;
pub(crate) use evaluation::{Evaluation, Uncertainty};
pub(crate) use pattern::Indices;
pub(crate) use stage::Stage;
pub(crate) use weights::Weights;
pub use weights::WeightsError;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::isa::{Portable, with_isa};
    use crate::board::reference::random_games;
    use crate::board::{Symmetry, Tier};

    #[test]
    fn every_image_of_a_board_has_the_same_score_on_every_instruction_set() {
        let weights = Weights::embedded();
        let mut scores = std::collections::HashSet::new();
        for game in random_games(5).take(20) {
            for board in game.plies().iter().map(|ply| ply.before.board()) {
                let score = weights.evaluate(Portable, board);
                scores.insert(score.score);
                for (symmetry, tier) in Symmetry::ALL.into_iter().zip(Tier::available().collect::<Vec<_>>().repeat(8)) {
                    let image = board.transformed(symmetry);
                    assert_eq!(with_isa!(tier, isa => weights.evaluate(isa, image)), score, "{tier} on {board:?}");
                }
            }
        }
        assert!(scores.len() > 500, "only {} different scores", scores.len());
    }
}
