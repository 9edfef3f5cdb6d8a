//! Reading an Edax book of any size in bounded memory, by sorting it in runs and merging those.

use std::io::{self, BufRead, Seek};
use std::path::Path;

use super::layout::{HEADER, MAGIC, NO_MOVE, NO_SCORE, PLIES_BASE, RECORD, VERSION};
use crate::board::Score;
use crate::book::error::Fault;
use crate::book::format::{self, board_of, field};
use crate::book::merge::{joined, stream};
use crate::book::node::{self, Edge, MAX_DEPTH, Node, Source, key};
use crate::book::{Book, BookError, Header, Nodes, Settings};

/// Positions that are sorted in memory at once, in about 100 MB. Tests take few, so that they merge runs too.
const RUN: usize = if cfg!(test) { 16 } else { 1 << 20 };

pub(crate) struct Imported {
    pub(crate) header: Header,
    /// Positions that were left out, being unsound or having no score.
    pub(crate) skipped: u64,
}

/// Replaces `out` with the Edax book in `input`, which errors call `name`. Every score stays as it is.
///
/// `length` is the size of the input, if that is known. An unsound position is an error unless `skip_bad` is set.
pub(crate) fn import(
    input: impl BufRead,
    name: &Path,
    length: Option<u64>,
    skip_bad: bool,
    out: &Path,
) -> Result<Imported, BookError> {
    let mut reader = Reader { input, skip_bad, claimed: 0, read: 0, skipped: 0 };
    let settings = reader.header(length).map_err(|fault| fault.of(name))?;
    let failed = BookError::writing(out);
    let header = format::replace(out, |new| {
        let mut runs = Vec::new();
        let last = loop {
            let nodes = reader.run().map_err(|fault| fault.of(name))?;
            if nodes.len() < RUN {
                break sorted(nodes);
            }
            let mut file = tempfile::tempfile_in(new.folder()).map_err(failed)?;
            format::write(&file, out, settings, sorted(nodes))?;
            file.rewind().map_err(failed)?;
            runs.push(Book::from_file(&file, out)?);
        };
        let mut streams: Vec<_> = runs.iter().map(stream).collect();
        streams.push(Box::new(last));
        format::write(new.file(), out, settings, joined(streams))
    })?;
    Ok(Imported { header, skipped: reader.skipped })
}

fn sorted(mut nodes: Vec<Node>) -> impl Nodes {
    nodes.sort_by_cached_key(|node| key(node.board));
    nodes.dedup_by(|newer, older| {
        let same = newer.board == older.board;
        if same {
            older.absorb(newer.clone());
        }
        same
    });
    nodes.into_iter().map(Ok)
}

struct Reader<R> {
    input: R,
    skip_bad: bool,
    /// The positions that the header promises. Like Edax, this reads on if there are more.
    claimed: u64,
    read: u64,
    skipped: u64,
}

impl<R: BufRead> Reader<R> {
    fn header(&mut self, length: Option<u64>) -> Result<Settings, Fault> {
        let mut bytes = Vec::new();
        io::copy(&mut io::Read::take(&mut self.input, HEADER as u64), &mut bytes)?;
        if !bytes.starts_with(MAGIC) {
            return Err(if bytes.starts_with(format::MAGIC) { Fault::Ours } else { Fault::NotImportable });
        }
        if bytes.len() < HEADER {
            return Err(Fault::NoHeader);
        }
        if bytes[8] != VERSION {
            return Err(Fault::Version { found: bytes[8].into(), known: VERSION.into() });
        }
        let [level, empties, count] = [18, 22, 38].map(|offset| i32::from_le_bytes(field(&bytes, offset)));
        self.claimed = count.try_into().map_err(|_| Fault::Damaged("its number of positions is negative"))?;
        if length.is_some_and(|length| HEADER as u64 + self.claimed * (RECORD as u64 + 2) > length) {
            return Err(Fault::Truncated(self.claimed));
        }
        let plies = PLIES_BASE.saturating_sub(empties).clamp(0, PLIES_BASE) as u8;
        Ok(Settings { depth: level.clamp(0, MAX_DEPTH.into()) as u8, plies, ..Settings::default() })
    }

    /// The next [`RUN`] positions, or fewer at the end.
    fn run(&mut self) -> Result<Vec<Node>, Fault> {
        let (mut nodes, mut buffer) = (Vec::new(), [0; RECORD + 2 * 256]);
        while nodes.len() < RUN {
            if self.input.fill_buf()?.is_empty() {
                return if self.read < self.claimed { Err(Fault::Truncated(self.claimed)) } else { Ok(nodes) };
            }
            self.fill(&mut buffer[..RECORD])?;
            let end = RECORD + 2 * (usize::from(buffer[38]) + 1);
            self.fill(&mut buffer[RECORD..end])?;
            self.read += 1;
            match decode(&buffer[..end]) {
                Ok(Some(node)) => nodes.push(node),
                Err(flaw) if !self.skip_bad => return Err(Fault::Position { number: self.read, flaw }),
                _ => self.skipped += 1,
            }
        }
        Ok(nodes)
    }

    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), Fault> {
        self.input.read_exact(bytes).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof if self.read < self.claimed => Fault::Truncated(self.claimed),
            io::ErrorKind::UnexpectedEof => Fault::Damaged("it ends in the middle of a position"),
            _ => Fault::Io(error),
        })
    }
}

/// The node of a record, or `None` if none of its moves has a score yet.
fn decode(record: &[u8]) -> Result<Option<Node>, &'static str> {
    let (board, symmetry) = board_of(record).canonical();
    let edge = |&[score, code]: &[u8; 2]| {
        let played = symmetry.of_move(node::from_code(code).ok_or("a move is off the board")?);
        Ok(Edge { played, score: Score::from_discs(score.cast_signed().into()) })
    };
    let Some((leaf, links)) = record[RECORD..].as_chunks().0.split_last() else { return Ok(None) };
    let leaf = (leaf[1] != NO_MOVE && leaf[0].cast_signed() != NO_SCORE).then(|| edge(leaf)).transpose()?;
    let links = links.iter().map(edge).collect::<Result<Vec<Edge>, &'static str>>()?;
    let mut node = Node { board, links, leaf: None, source: Source { depth: record[39], ..Source::default() } };
    node.leaf = leaf.filter(|leaf| !node.is_linked(leaf.played));
    if let Some(flaw) = node.illegality() {
        return Err(flaw);
    }
    // Edax can save a position between linking its leaf and searching for the next.
    Ok(node.completed())
}
