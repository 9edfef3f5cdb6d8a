//! Writing a book that passes Edax's own checks.

use std::io::{self, Write};
use std::path::Path;

use super::layout::{MAGIC, NO_MOVE, NO_SCORE, PLIES_BASE, VERSION};
use crate::board::{Discs, Score};
use crate::book::backup::Recent;
use crate::book::node::{self, Edge, Node, plies};
use crate::book::{Book, BookError};

/// Edax's default margins of error in discs, for the midgame and for a pruned solve.
const MIDGAME_ERROR: Discs = 2;
const ENDGAME_ERROR: Discs = 1;
/// The release of Edax whose files these match.
const RELEASE: u8 = 4;

/// What Edax backs up beside the score.
#[derive(Clone, Copy)]
struct Tally {
    /// Paths to a leaf that is a proven win, draw or loss, and to any leaf.
    lines: [u32; 4],
    lower: i16,
    upper: i16,
}

impl Tally {
    const NONE: Self = Self { lines: [0; 4], lower: NO_SCORE as i16, upper: NO_SCORE as i16 };

    fn of_leaf(score: Discs, proven: bool) -> Self {
        let error = if proven { 0 } else { MIDGAME_ERROR };
        let lines = [proven && score > 0, proven && score == 0, proven && score < 0, true].map(u32::from);
        Self { lines, lower: (score - error) as i16, upper: (score + error) as i16 }
    }

    fn add(&mut self, child: Self) {
        let [losses, draws, wins, lines] = child.lines;
        self.lines.iter_mut().zip([wins, draws, losses, lines]).for_each(|(sum, more)| *sum = sum.saturating_add(more));
        (self.lower, self.upper) = (self.lower.max(-child.upper), self.upper.max(-child.lower));
    }
}

/// Writes `book` to `output`, which errors call `name`, with scores rounded to whole discs.
pub(crate) fn export(book: &Book, mut output: impl Write, name: &Path) -> Result<(), BookError> {
    let failed = BookError::writing(name);
    let deepest = book.nodes().next().transpose()?.map_or(0, |node| plies(node.board));
    header(book, deepest).and_then(|header| output.write_all(&header)).map_err(failed)?;
    let (mut tallies, mut record) = (Recent::new(), Vec::new());
    for node in book.nodes() {
        let mut node = node?;
        let tally = tally(&mut node, &tallies);
        tallies.insert(node.board, tally);
        record.clear();
        encode(&node, tally, &mut record);
        output.write_all(&record).map_err(failed)?;
    }
    output.flush().map_err(failed)
}

fn header(book: &Book, deepest: u8) -> io::Result<Vec<u8>> {
    let too_many = |_| io::Error::other("the book has more positions than Edax can count");
    let (positions, settings) = (i32::try_from(book.header.positions).map_err(too_many)?, book.header.settings);
    let now = jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now());
    let mut bytes = [&MAGIC[..], &[VERSION, RELEASE], &now.year().to_le_bytes()].concat();
    bytes.extend([now.month(), now.day(), now.hour(), now.minute(), now.second(), 0].map(i8::cast_unsigned));
    // Edax prunes what lies past this limit, so it must take in the learned games.
    let empties = PLIES_BASE - i32::from(settings.plies.max(deepest));
    let numbers = [settings.depth.into(), empties, MIDGAME_ERROR, ENDGAME_ERROR, 0, positions];
    bytes.extend(numbers.into_iter().flat_map(i32::to_le_bytes));
    Ok(bytes)
}

/// Sums up a node's children. Edax cannot follow a link to a position that is missing, so such a one may only be a leaf.
fn tally(node: &mut Node, tallies: &Recent<Tally>) -> Tally {
    let mut children = Vec::new();
    for link in std::mem::take(&mut node.links) {
        match tallies.get(node.child(link.played)) {
            Some(child) => {
                children.push(child);
                node.links.push(link);
            }
            None if node.leaf.is_some_and(|leaf| leaf.score >= link.score) => {}
            None => (node.leaf, node.source.proven) = (Some(link), false),
        }
    }
    let mut tally = match node.leaf {
        Some(leaf) => Tally::of_leaf(leaf.score.round(), node.source.proven),
        None if node.links.is_empty() => Tally::of_leaf(node.board.final_score(), true),
        None => Tally::NONE,
    };
    children.into_iter().for_each(|child| tally.add(child));
    tally
}

fn encode(node: &Node, tally: Tally, record: &mut Vec<u8>) {
    let discs = |score: Score| (score.round() as i8).cast_unsigned();
    let pair = |edge: &Edge| [discs(edge.score), node::code(edge.played)];
    record.extend([node.board.mover, node.board.opponent].into_iter().flat_map(u64::to_le_bytes));
    record.extend(tally.lines.into_iter().flat_map(u32::to_le_bytes));
    record.extend([node.value().round() as i16, tally.lower, tally.upper].into_iter().flat_map(i16::to_le_bytes));
    record.extend([node.links.len() as u8, node.source.depth]);
    record.extend(node.links.iter().flat_map(pair));
    record.extend(match &node.leaf {
        Some(leaf) => pair(leaf),
        None if node.links.is_empty() => [discs(node.value()), NO_MOVE],
        None => [NO_SCORE.cast_unsigned(), NO_MOVE],
    });
}
