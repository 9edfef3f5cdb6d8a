//! A game with its variations and comments, as the study board changes and draws it.
//!
//! Between requests a study is text that the reader reads: a transcript if that says it all, and otherwise SGF.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::editor::Orientation;
use super::refusal::Refusal;
use super::scene::Scene;
use crate::analysis::names;
use crate::board::{ByColor, Color, Game, Move, Node, Position, Square, Symmetry, Tree};
use crate::records::{Details, Format, MAX_RECORD, ReadError, Reader, Record, tidy_comment};

/// A change at the end of a path.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Edit {
    /// Adds a line, and goes to its end.
    Play {
        moves: Vec<Move>,
    },
    Promote,
    /// Promotes until the path is the main line.
    Main,
    Delete,
    Comment {
        text: String,
    },
    Orient {
        by: Orientation,
    },
}

/// How much of a study to write.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Extent {
    /// The position at the end of the path.
    Position,
    /// The moves of the path.
    Path,
    /// Those, and the main line after them.
    Line,
    Tree,
}

/// One move of the move list. Its variations are the lines that could replace it.
#[derive(Serialize)]
struct Listed<'a> {
    #[serde(rename = "move")]
    square: Square,
    color: Color,
    /// Whether the other side had to pass before it.
    after_pass: bool,
    comment: &'a str,
    variations: Vec<Vec<Self>>,
}

pub(super) struct Study {
    details: Details,
    tree: Tree,
    /// To the position on the board.
    path: Vec<Square>,
}

impl From<Record> for Study {
    /// The board shows the end of the main line.
    fn from(Record { game, details, tree, .. }: Record) -> Self {
        Self { details, path: game.squares().collect(), tree: tree.map_or_else(|| Tree::from(&game), |tree| *tree) }
    }
}

impl Study {
    pub(super) fn read(text: &str, path: Option<Vec<Square>>) -> Result<Self, Refusal> {
        let record = Reader::new(text.as_bytes()).with_variations().only().map_err(ReadError::from)?;
        let mut study = Self::from(record);
        study.path = path.unwrap_or(study.path);
        study.tree.reach(&study.path)?;
        Ok(study)
    }

    pub(super) fn tree(&self) -> &Tree {
        &self.tree
    }

    /// Turns the game by `symmetry`, and goes back to where it has this many empty squares.
    pub(super) fn align(&mut self, symmetry: Symmetry, empties: usize) {
        self.orient(symmetry);
        self.path.truncate(self.tree.start().board().empties().len().saturating_sub(empties));
    }

    fn orient(&mut self, symmetry: Symmetry) {
        self.tree.transform(symmetry);
        self.path.iter_mut().for_each(|square| *square = symmetry.square(*square));
    }

    pub(super) fn edit(&mut self, edit: Edit) -> Result<(), Refusal> {
        let main_line = self.tree.line(&[])?;
        match edit {
            Edit::Play { moves } => {
                self.path.extend(moves.into_iter().filter_map(Move::square));
                self.tree.reach(&self.path)?;
            }
            Edit::Promote => _ = self.tree.promote(&self.path)?,
            Edit::Main => while self.tree.promote(&self.path)? {},
            Edit::Delete => {
                self.tree.delete(&self.path)?;
                self.path.pop();
            }
            Edit::Comment { text } => self.tree.reach(&self.path)?.comment = tidy_comment(&text),
            Edit::Orient { by } => {
                self.orient(by.into());
                return Ok(());
            }
        }
        // The result was that of the game as it was played.
        if self.tree.line(&[])? != main_line {
            self.details.stated = None;
        }
        Ok(())
    }

    pub(super) fn record(&self, extent: Extent) -> Result<Record, Refusal> {
        let (main_line, line) = (self.tree.line(&[])?, self.tree.line(&self.path)?);
        let mut so_far = line.clone();
        while so_far.squares().count() > self.path.len() {
            so_far.undo();
        }
        let (game, tree) = match extent {
            Extent::Position => return Ok(so_far.position().past_any_pass().into()),
            Extent::Path => (so_far, None),
            Extent::Line => (line, None),
            Extent::Tree => (main_line.clone(), (!self.tree.is_plain()).then(|| self.tree.clone().into())),
        };
        let stated = self.details.stated.filter(|_| game == main_line);
        Ok(Record { details: Details { stated, ..self.details.clone() }, tree, ..game.into() })
    }

    /// All that the page draws: the move list, and each position of the line through the path.
    pub(super) fn view(&self) -> Result<Value, Refusal> {
        let (whole, line) = (self.record(Extent::Tree)?, self.tree.line(&self.path)?);
        let is_bare = whole.tree.is_none() && whole.details == Details::default();
        let text = if is_bare { whole.game.to_string() } else { Format::Sgf.write(&whole).trim_end().to_owned() };
        if text.len() >= MAX_RECORD {
            return Err(Refusal::Malformed(format!("a study holds at most {} KB", MAX_RECORD >> 10)));
        }
        let root = self.tree.root();
        Ok(json!({
            "text": text,
            "path": self.path,
            "heading": heading(&whole),
            "comment": root.comment,
            "tree": listed(&root.children, self.tree.start()),
            "moves": line.squares().collect::<Vec<Square>>(),
            "scenes": Scene::all_of(&line),
            "openings": openings(&line),
        }))
    }
}

/// Who played a game, where, and how it ended.
pub(super) fn heading(record: &Record) -> Value {
    json!({
        "names": ByColor::from_fn(|side| record.details.player(side).unwrap_or_default()),
        "occasion": record.details.occasion(),
        "verdict": record.verdict(),
        "result": record.result(),
    })
}

/// The main line from some sibling moves, with the others as the variations of its first.
fn listed(mut siblings: &[(Square, Node)], mut position: Position) -> Vec<Listed<'_>> {
    let mut line = Vec::new();
    while let Some(((square, node), others)) = siblings.split_first() {
        let variations = others.chunks(1).map(|other| listed(other, position)).collect();
        let (after_pass, color) = (position.board().must_pass(), position.past_any_pass().side_to_move());
        line.push(Listed { square: *square, color, after_pass, comment: &node.comment, variations });
        position = position.past_any_pass().play(*square).expect("a tree's moves are legal");
        siblings = &node.children;
    }
    line
}

/// For the start and after each disc, the last named opening so far.
fn openings(line: &Game) -> Vec<Option<&'static str>> {
    let before_discs = line.plies().iter().filter(|ply| ply.played != Move::Pass).map(|ply| ply.before);
    let names = before_discs.chain([line.position()]).scan(None, |last, position| {
        *last = names::of_board(position.board()).or(*last);
        Some(*last)
    });
    names.collect()
}
