//! A record as PGN.

use std::time::Duration;

use super::movetext::BRACE;
use crate::board::{Color, Node, Position, Square, Tree};
use crate::records::{Record, fen, ggf, printable};

/// The width to which moves are wrapped.
const WIDTH: usize = 79;

/// The tags and the moves, with a line ending after each line.
pub(in crate::records) fn write(record: &Record) -> String {
    let (details, start, result) = (&record.details, record.game.start(), write_result(record));
    let or_unknown = |value: &Option<String>| value.clone().or_else(|| Some("?".to_owned()));
    let time_control = details.time_control.map(|control| match control.times() {
        (main, Duration::ZERO) => ggf::seconds(main).to_string(),
        (main, increment) => format!("{}+{}", ggf::seconds(main), ggf::seconds(increment)),
    });
    let tags = [
        ("Event", or_unknown(&details.event)),
        ("Site", or_unknown(&details.site)),
        ("Date", or_unknown(&details.date)),
        ("Black", or_unknown(&details.black)),
        ("White", or_unknown(&details.white)),
        ("Result", Some(result.clone())),
        ("BlackElo", details.black_rating.clone()),
        ("WhiteElo", details.white_rating.clone()),
        ("TimeControl", time_control),
        ("Variant", details.xot.then(|| "xot".to_owned())),
        ("Comment", details.comment.clone()),
        ("FEN", (start != Position::START).then(|| fen::write(start))),
    ];
    let escaped = |value: String| printable(&value).replace('\\', "\\\\").replace('"', "\\\"");
    let tags = tags.into_iter().filter_map(|(name, value)| Some(format!("[{name} \"{}\"]\n", escaped(value?))));
    let mut lines = Lines { text: tags.collect::<String>() + "\n", is_fresh: true };
    match &record.tree {
        Some(tree) => lines.add_tree(tree),
        None => {
            for (pair, number) in record.game.plies().chunks(2).zip(1..) {
                lines.add(&pair.iter().fold(format!("{number}."), |text, ply| format!("{text} {}", ply.played)));
            }
        }
    }
    lines.add(&result);
    lines.text + "\n"
}

/// Moves on their way to being wrapped. Each variation starts a line, and each line starts with a move's number.
struct Lines {
    text: String,
    /// Whether the next word needs no space before it.
    is_fresh: bool,
}

impl Lines {
    fn add(&mut self, word: &str) {
        if !self.has_room(word) {
            self.end_line();
        }
        self.text.extend([if std::mem::take(&mut self.is_fresh) { "" } else { " " }, word]);
    }

    fn has_room(&self, word: &str) -> bool {
        self.is_fresh || self.text.rsplit('\n').next().unwrap_or_default().len() + word.len() < WIDTH
    }

    fn end_line(&mut self) {
        if !std::mem::replace(&mut self.is_fresh, true) {
            self.text.push('\n');
        }
    }

    fn add_tree(&mut self, tree: &Tree) {
        self.add_comment(tree.root());
        self.add_sequel(tree.root(), tree.start(), 0);
    }

    fn add_comment(&mut self, node: &Node) {
        if !node.comment.is_empty() {
            let gap = if std::mem::take(&mut self.is_fresh) { "" } else { " " };
            self.text += &format!("{gap}{{ {} }}", printable(&node.comment).replace('}', BRACE));
            self.end_line();
        }
    }

    /// All that follows `node`, which `plies` have led to.
    fn add_sequel(&mut self, node: &Node, mut position: Position, mut plies: usize) {
        let Some(((main, next), others)) = node.children.split_first() else { return };
        if position.board().must_pass() {
            self.add_ply("pass", plies);
            (position, plies) = (position.past_any_pass(), plies + 1);
        }
        let after = |square: Square| position.play(square).expect("a tree's moves are legal");
        self.add_ply(&main.to_string(), plies);
        self.add_comment(next);
        for (square, child) in others {
            self.end_line();
            self.text.push('(');
            self.add_ply(&square.to_string(), plies);
            self.add_comment(child);
            self.add_sequel(child, after(*square), plies + 1);
            self.text.truncate(self.text.trim_end().len());
            (self.text, self.is_fresh) = (std::mem::take(&mut self.text) + ")\n", true);
        }
        self.add_sequel(next, after(*main), plies + 1);
    }

    fn add_ply(&mut self, played: &str, plies: usize) {
        match plies / 2 + 1 {
            number if plies.is_multiple_of(2) => self.add(&format!("{number}. {played}")),
            number if self.is_fresh || !self.has_room(played) => self.add(&format!("{number}... {played}")),
            _ => self.add(played),
        }
    }
}

fn write_result(record: &Record) -> String {
    let Some(verdict) = record.verdict() else { return "*".to_owned() };
    match (verdict.count(), verdict.winner) {
        (Some(count), _) => format!("{}-{}", count.black, count.white),
        (None, Some(Color::Black)) => "1-0".to_owned(),
        (None, Some(Color::White)) => "0-1".to_owned(),
        (None, None) => "1/2-1/2".to_owned(),
    }
}
