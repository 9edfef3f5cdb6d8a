//! Builds a [`Tree`] from the moves, brackets and comments of PGN or SGF, in the order in which they are written.

use super::{RecordError, printable};
use crate::board::{Game, Move, Position, Square, Tree};

pub(super) struct Builder {
    tree: Tree,
    path: Vec<Square>,
    /// Where to go back to at the end of each open variation.
    outer: Vec<Vec<Square>>,
    /// The comments that open a variation, until it has a move to put them on.
    leading: Option<Vec<String>>,
}

impl Builder {
    pub(super) fn new(start: Position) -> Self {
        Self { tree: Tree::from(&Game::from_position(start)), path: Vec::new(), outer: Vec::new(), leading: None }
    }

    pub(super) fn play(&mut self, played: Move) -> Result<(), RecordError> {
        let Some(square) = played.square() else { return Ok(()) };
        self.path.push(square);
        self.tree.reach(&self.path)?;
        self.leading.take().into_iter().flatten().try_for_each(|text| self.comment(&text))
    }

    pub(super) fn comment(&mut self, text: &str) -> Result<(), RecordError> {
        match &mut self.leading {
            Some(leading) => leading.push(text.to_owned()),
            None => {
                let (comment, text) = (&mut self.tree.reach(&self.path)?.comment, tidy(text));
                comment.extend([if comment.is_empty() || text.is_empty() { "" } else { " " }, &text]);
            }
        }
        Ok(())
    }

    /// Opens a variation that goes on from the last move, as in SGF.
    pub(super) fn branch(&mut self) {
        self.outer.push(self.path.clone());
        self.leading.get_or_insert_default();
    }

    /// Opens a variation that replaces the last move, as in PGN.
    pub(super) fn branch_instead(&mut self) {
        self.branch();
        self.path.pop();
    }

    /// A variation that has no move leaves its comments on the move before it.
    pub(super) fn close(&mut self) -> Result<(), RecordError> {
        self.path = self.outer.pop().unwrap_or_else(|| self.path.clone());
        self.leading.take().into_iter().flatten().try_for_each(|text| self.comment(&text))
    }

    /// The tree, unless it says no more than its main line does.
    pub(super) fn finish(self) -> Option<Box<Tree>> {
        (!self.tree.is_plain()).then(|| self.tree.into())
    }
}

/// A comment as a tree holds it: its lines, with no control character and no space at either end.
pub(crate) fn tidy(text: &str) -> String {
    text.lines().map(|line| printable(line).trim().to_owned()).collect::<Vec<String>>().join("\n").trim().to_owned()
}
