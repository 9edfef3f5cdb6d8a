//! A position that is being set up.

use serde::Deserialize;
use serde_json::{Value, json};

use super::scene::Scene;
use crate::board::{Color, Position, Symmetry};

/// A way to match a diagram that is printed another way round.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Orientation {
    /// A quarter turn clockwise.
    Turn,
    /// Left for right.
    Mirror,
    /// In the diagonal from a1 to h8, which keeps the standard start.
    Diagonal,
}

impl From<Orientation> for Symmetry {
    fn from(orientation: Orientation) -> Self {
        Self::ALL[match orientation {
            Orientation::Turn => 6,
            Orientation::Mirror => 1,
            Orientation::Diagonal => 4,
        }]
    }
}

/// The position to draw, with the reason why it cannot be searched, if there is one.
pub(super) fn check(position: Position, orientation: Option<Orientation>) -> Value {
    let position = orientation.map_or(position, |orientation| position.transformed(orientation.into()));
    let (board, side) = (position.board(), position.side_to_move());
    let lacking: Vec<Color> = Color::BOTH.into_iter().filter(|&color| position.discs(color).is_empty()).collect();
    let cause = match lacking[..] {
        _ if !board.is_over() => None,
        [_, _] => Some("the board is empty".to_owned()),
        [color] => Some(format!("there is no {color} disc, so neither side has a legal move")),
        _ if board.empties().is_empty() => Some("the board is full, so the game is over".to_owned()),
        _ => Some("neither side has a legal move, so the game is over".to_owned()),
    };
    json!({
        "scene": Scene::new(&[], position, true),
        "problem": cause.map(|cause| format!("this cannot be analysed: {cause}")),
        "passes": board.must_pass().then_some(side),
    })
}
