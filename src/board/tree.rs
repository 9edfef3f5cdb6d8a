//! A game with its variations and comments.
//!
//! A node is named by its *path*: the squares played on the way to it. Passes are forced, so they have no nodes.

use super::{Game, ParseError, Position, Square, Symmetry};

/// Far more than a repertoire that anyone can learn.
const MAX_MOVES: usize = 10_000;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum TreeError {
    #[error(transparent)]
    Illegal(#[from] ParseError),
    #[error("there are more than the limit of {MAX_MOVES} moves in the variations")]
    TooLarge,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Node {
    /// On the move that led here.
    pub(crate) comment: String,
    /// The main line first.
    pub(crate) children: Vec<(Square, Self)>,
}

impl Node {
    fn place_of(&self, square: Square) -> Option<usize> {
        self.children.iter().position(|&(played, _)| played == square)
    }

    fn size(&self) -> usize {
        self.children.iter().map(|(_, child)| 1 + child.size()).sum()
    }

    fn transform(&mut self, symmetry: Symmetry) {
        for (square, child) in &mut self.children {
            *square = symmetry.square(*square);
            child.transform(symmetry);
        }
    }

    fn collect_lines(&self, game: Game, lines: &mut Vec<Game>) {
        for (square, child) in &self.children {
            let mut longer = game.clone();
            longer.record(*square).expect("a tree's moves are legal");
            child.collect_lines(longer, lines);
        }
        lines.extend(self.children.is_empty().then_some(game));
    }
}

/// Every move in it is legal. A method that is given a path which the tree lacks adds it first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tree {
    start: Position,
    root: Node,
    moves: usize,
}

impl Tree {
    pub(crate) fn start(&self) -> Position {
        self.start
    }

    pub(crate) fn root(&self) -> &Node {
        &self.root
    }

    /// Whether it is one line with no comment, which a [`Game`] holds as well.
    pub(crate) fn is_plain(&self) -> bool {
        let mut main_line = std::iter::successors(Some(&self.root), |node| Some(&node.children.first()?.1));
        main_line.all(|node| node.comment.is_empty() && node.children.len() <= 1)
    }

    /// The node at the end of `path`. A move that is new becomes the last variation.
    pub(crate) fn reach(&mut self, path: &[Square]) -> Result<&mut Node, TreeError> {
        self.game(path)?;
        let mut node = &mut self.root;
        for &square in path {
            let place = node.place_of(square).unwrap_or(node.children.len());
            if place == node.children.len() {
                if self.moves == MAX_MOVES {
                    return Err(TreeError::TooLarge);
                }
                self.moves += 1;
                node.children.push((square, Node::default()));
            }
            node = &mut node.children[place].1;
        }
        Ok(node)
    }

    /// Where `path` last turns into a variation, makes that the main line. Returns whether there was such a place.
    pub(crate) fn promote(&mut self, path: &[Square]) -> Result<bool, TreeError> {
        self.reach(path)?;
        for (depth, &square) in path.iter().enumerate().rev() {
            let parent = self.reach(&path[..depth])?;
            if let Some(place @ 1..) = parent.place_of(square) {
                parent.children[..=place].rotate_right(1);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Removes the last move of `path` with all that follows it, or every move if `path` is empty.
    pub(crate) fn delete(&mut self, path: &[Square]) -> Result<(), TreeError> {
        let parent = self.reach(&path[..path.len().saturating_sub(1)])?;
        parent.children.retain(|(square, _)| path.last().is_some_and(|last| last != square));
        self.moves = self.root.size();
        Ok(())
    }

    pub(crate) fn transform(&mut self, symmetry: Symmetry) {
        self.start = self.start.transformed(symmetry);
        self.root.transform(symmetry);
    }

    /// The game along `path`, and on from there down the main line.
    pub(crate) fn line(&self, path: &[Square]) -> Result<Game, TreeError> {
        let mut game = self.game(path)?;
        let mut node = path.iter().try_fold(&self.root, |node, &square| Some(&node.children[node.place_of(square)?].1));
        while let Some((square, child)) = node.and_then(|node| node.children.first()) {
            game.record(*square).expect("a tree's moves are legal");
            node = Some(child);
        }
        Ok(game)
    }

    /// The game to each leaf, the main line first.
    pub(crate) fn lines(&self) -> Vec<Game> {
        let mut lines = Vec::new();
        self.root.collect_lines(Game::from_position(self.start), &mut lines);
        lines
    }

    fn game(&self, path: &[Square]) -> Result<Game, ParseError> {
        let mut game = Game::from_position(self.start);
        for (&square, number) in path.iter().zip(1..) {
            game.record(square).map_err(|cause| ParseError::Illegal { number, played: square.into(), cause })?;
        }
        Ok(game)
    }
}

impl From<&Game> for Tree {
    fn from(game: &Game) -> Self {
        let mut tree = Self { start: game.start(), ..Self::default() };
        tree.reach(&game.squares().collect::<Vec<Square>>()).expect("a game is legal and short");
        tree
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn path(moves: &str) -> Vec<Square> {
        moves.parse::<Game>().unwrap().squares().collect()
    }

    fn lines(tree: &Tree) -> Vec<String> {
        tree.lines().iter().map(Game::to_string).collect()
    }

    #[test]
    fn lines_are_added_promoted_a_level_at_a_time_and_deleted() {
        let mut tree = Tree::from(&"f5d6c3".parse().unwrap());
        assert!(tree.is_plain());
        for line in ["f5f4", "f5f6e6", "f5f6c4", "f5d6"] {
            tree.reach(&path(line)).unwrap();
        }
        assert_eq!(lines(&tree), ["f5d6c3", "f5f4", "f5f6e6", "f5f6c4"]);
        assert_eq!(tree.line(&path("f5f6")).unwrap().to_string(), "f5f6e6");
        assert_eq!(tree.promote(&path("f5f6c4")), Ok(true));
        assert_eq!(lines(&tree), ["f5d6c3", "f5f4", "f5f6c4", "f5f6e6"]);
        assert_eq!([(); 2].map(|()| tree.promote(&path("f5f6c4"))), [Ok(true), Ok(false)]);
        assert_eq!(lines(&tree), ["f5f6c4", "f5f6e6", "f5d6c3", "f5f4"]);
        tree.delete(&path("f5f6")).unwrap();
        assert_eq!((lines(&tree), tree.moves), (vec!["f5d6c3".into(), "f5f4".into()], 4));
    }

    #[test]
    fn an_illegal_path_changes_nothing_and_a_full_tree_takes_no_more() {
        let mut tree = Tree::default();
        let illegal = [path("f5d6"), vec!["a1".parse().unwrap()]].concat();
        assert_eq!(tree.reach(&illegal).unwrap_err().to_string(), "move 3 (a1) is illegal: a1 flips no disc");
        assert_eq!(tree, Tree::default());
        let mut games = crate::board::reference::random_games(1).take(1000);
        assert_eq!(games.find_map(|game| tree.reach(&path(&game.to_string())).err()), Some(TreeError::TooLarge));
        assert_eq!(tree.root.size(), MAX_MOVES);
    }
}
