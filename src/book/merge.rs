//! Several books as one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::path::{Path, PathBuf};

use super::node::{Key, Node, key};
use super::{Book, BookError, Header, Nodes, Settings, backup, format};

pub(super) type Stream<'a> = Box<dyn Nodes + 'a>;

/// Replaces `out`, which may be one of `books`, with all that they know. It keeps the settings of the first.
pub(crate) fn merge(books: &[PathBuf], out: &Path) -> Result<Header, BookError> {
    format::replace(out, |new| {
        let books = books.iter().map(|path| Book::open(path)).collect::<Result<Vec<Book>, _>>()?;
        let settings = books.first().map_or_else(Settings::default, |book| book.header.settings);
        format::write(new.file(), out, settings, backup::renewed(joined(books.iter().map(stream).collect())))
    })
}

pub(super) fn stream(book: &Book) -> Stream<'_> {
    Box::new(book.nodes())
}

/// The positions of all the streams, each once. A later stream counts as the newer.
pub(super) fn joined(streams: Vec<Stream<'_>>) -> impl Nodes {
    let mut join =
        Join { heads: vec![None; streams.len()], due: (0..streams.len()).collect(), streams, order: [].into() };
    std::iter::from_fn(move || join.step().transpose())
}

struct Join<'a> {
    streams: Vec<Stream<'a>>,
    /// The next position of each stream.
    heads: Vec<Option<Node>>,
    /// The streams whose head has been taken.
    due: Vec<usize>,
    order: BinaryHeap<Reverse<(Key, usize)>>,
}

impl Join<'_> {
    fn step(&mut self) -> Result<Option<Node>, BookError> {
        while let Some(index) = self.due.pop() {
            self.heads[index] = self.streams[index].next().transpose()?;
            self.order.extend(self.heads[index].iter().map(|node| Reverse((key(node.board), index))));
        }
        let mut joint: Option<Node> = None;
        while let Some(&Reverse(((_, board), index))) = self.order.peek()
            && joint.as_ref().is_none_or(|node| node.board == board)
        {
            self.order.pop();
            self.due.push(index);
            match (&mut joint, self.heads[index].take()) {
                (Some(older), Some(newer)) => older.absorb(newer),
                (_, head) => joint = head,
            }
        }
        Ok(joint)
    }
}
