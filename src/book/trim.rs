//! A smaller book: the first moves only, or the sound lines only.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use super::node::{Edge, Key, Node, key, plies};
use super::{Book, BookError, Header, Settings, format};
use crate::board::{Board, Score};

/// What to keep.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    /// Positions up to this move.
    pub(crate) plies: u8,
    /// Positions that can be reached by moves that are each no more than this below the best.
    pub(crate) margin: Score,
}

/// Replaces `out`, which may be `book`, with a part of that book or of the built-in one. What is kept keeps its score.
pub(crate) fn trim(book: Option<&Path>, extent: Extent, out: &Path) -> Result<Header, BookError> {
    format::replace(out, |new| {
        let book = Book::open_or_embedded(book)?;
        let (mut pending, mut kept) = (roots(&book, extent)?, BTreeMap::<Key, Node>::new());
        while let Some(board) = pending.pop() {
            if plies(board) <= extent.plies
                && !kept.contains_key(&key(board))
                && let Some(node) = book.get(board)?
            {
                let sound = node.edges().filter(|edge| node.value() - edge.score <= extent.margin);
                pending.extend(sound.map(|edge| node.child(edge.played)));
                kept.insert(key(board), node);
            }
        }
        let settings = Settings { plies: book.header.settings.plies.min(extent.plies), ..book.header.settings };
        let nodes = kept.values().map(|node| Ok(pruned(node.clone(), |child| kept.contains_key(&key(child)))));
        format::write(new.file(), out, settings, nodes)
    })
}

/// The positions that no other leads to: the start, and that of any game which began elsewhere.
fn roots(book: &Book, extent: Extent) -> Result<Vec<Board>, BookError> {
    let mut roots = HashSet::new();
    // A position comes after all that it leads to.
    for node in book.nodes() {
        let node = node?;
        node.edges().for_each(|edge| _ = roots.remove(&node.child(edge.played)));
        roots.extend((plies(node.board) <= extent.plies).then_some(node.board));
    }
    Ok(roots.into_iter().collect())
}

/// The node with its links to lost positions cut. The best of those moves becomes the leaf, if it beats the old one.
fn pruned(mut node: Node, is_kept: impl Fn(Board) -> bool) -> Node {
    let (links, cut): (Vec<Edge>, Vec<Edge>) = node.links.iter().partition(|link| is_kept(node.child(link.played)));
    node.source.proven &= cut.is_empty();
    node.leaf = cut.into_iter().chain(node.leaf).max_by_key(|edge| edge.score);
    Node { links, ..node }
}
