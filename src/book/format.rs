//! The book file: a header, then pages of positions in the order of [`key`]. `docs/book.md` gives every field.
//!
//! Pages have one size and no position straddles two, so a look-up is a binary search with no index to load. Each page
//! has its own checksum, so that a look-up can verify the little that it relies on.

use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use super::edax::layout::MAGIC as EDAX_MAGIC;
use super::error::{BookError, Fault};
use super::node::{self, Edge, Key, MAX_DEPTH, Node, Source, key};
use crate::board::{Board, Score};
use crate::sys::replacement::Replacement;

pub(super) const EGAROUCID_MAGIC: &[u8; 9] = b"DICUORAGE";
pub(super) const MAGIC: &[u8; 16] = b"OUTFLANKBOOK\r\n\x1a\0";
const VERSION: u32 = 1;
const HEADER: usize = 52;
const PAGE: usize = 1024;
/// A page starts with its checksum and its number of positions.
const PAGE_HEAD: usize = 5;
/// The bytes of a position before its moves, and of each move.
const RECORD: usize = 23;
const EDGE: usize = 3;
const HAS_LEAF: u8 = 1;
const PROVEN: u8 = 2;

const _: () = assert!(Score::DISC == 128, "the file's scores are in 128ths of a disc");

/// Positions in the order of [`key`], each once.
pub(super) trait Nodes: Iterator<Item = Result<Node, BookError>> {}

impl<T: Iterator<Item = Result<Node, BookError>>> Nodes for T {}

/// How a book is grown. The file keeps them, so that growth resumes as it began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    /// The depth of the searches.
    pub(crate) depth: u8,
    /// No position is grown with more discs placed than this.
    pub(crate) plies: u8,
    /// The plies by which a line is shortened for each disc that it gives away, in hundredths.
    pub(crate) drop_out: u16,
}

impl Default for Settings {
    fn default() -> Self {
        Self { depth: 16, plies: 36, drop_out: 200 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub(crate) settings: Settings,
    pub(crate) positions: u64,
    pub(crate) links: u64,
    pages: u64,
}

impl Header {
    /// Reads the header of a whole file, and checks it against the file's length.
    pub(super) fn parse(file: &[u8]) -> Result<Self, Fault> {
        if !file.starts_with(MAGIC) {
            let others = [(&EDAX_MAGIC[..], Fault::Edax), (EGAROUCID_MAGIC, Fault::Egaroucid)];
            return Err(others
                .into_iter()
                .find(|(magic, _)| file.starts_with(magic))
                .map_or(Fault::Foreign, |it| it.1));
        }
        let (bytes, body) = file.split_first_chunk::<HEADER>().ok_or(Fault::NoHeader)?;
        let found = u32::from_le_bytes(field(bytes, 16));
        if found != VERSION {
            return Err(Fault::Version { found, known: VERSION });
        }
        let settings = Settings { depth: bytes[20], plies: bytes[21], drop_out: u16::from_le_bytes(field(bytes, 22)) };
        let [positions, links, pages] = [24, 32, 40].map(|offset| u64::from_le_bytes(field(bytes, offset)));
        let header = Self { settings, positions, links, pages };
        if header.encode() != bytes || settings.depth > MAX_DEPTH {
            return Err(Fault::Damaged("the checksum of its header does not match"));
        }
        if pages > (body.len() / PAGE) as u64 || positions > (body.len() / RECORD) as u64 {
            return Err(Fault::Truncated(positions));
        }
        if pages as usize * PAGE < body.len() {
            return Err(Fault::Damaged("it is longer than its header says"));
        }
        Ok(header)
    }

    fn encode(self) -> Vec<u8> {
        let Settings { depth, plies, drop_out } = self.settings;
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &[depth, plies], &drop_out.to_le_bytes()].concat();
        bytes.extend([self.positions, self.links, self.pages].into_iter().flat_map(u64::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

/// The `N` bytes at `offset`, which the caller knows to be there.
pub(super) fn field<const N: usize>(bytes: &[u8], offset: usize) -> [u8; N] {
    std::array::from_fn(|index| bytes[offset + index])
}

/// The board with which a record starts, in our files and in Edax's. Its discs may overlap.
pub(super) fn board_of(record: &[u8]) -> Board {
    Board { mover: u64::from_le_bytes(field(record, 0)), opponent: u64::from_le_bytes(field(record, 8)) }
}

/// It starts from the page's number, so that a page in the wrong place fails too.
fn checksum(number: usize, page: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new_with_initial(number as u32);
    hasher.update(&page[4..]);
    hasher.finalize().to_le_bytes()
}

/// The pages of a file whose header has been checked.
#[derive(Clone, Copy)]
pub(super) struct Pages<'a>(&'a [[u8; PAGE]]);

impl<'a> Pages<'a> {
    pub(super) fn new(file: &'a [u8]) -> Self {
        Self(file[HEADER..].as_chunks().0)
    }

    pub(super) fn verify(self) -> Result<(), Fault> {
        (0..self.0.len()).try_for_each(|number| self.page(number).map(drop))
    }

    pub(super) fn find(self, board: Board) -> Result<Option<Node>, Fault> {
        let wanted = key(board);
        let next = self.0.partition_point(|page| key(board_of(&page[PAGE_HEAD..])) <= wanted);
        // Damage to another page can only lead the search astray, and it would then end beside that page.
        if next < self.0.len() {
            self.page(next)?;
        }
        let Some(number) = next.checked_sub(1) else { return Ok(None) };
        let mut page = self.page(number)?;
        while let Some(record) = page.next_record()? {
            if board_of(record) == board {
                return decode(record).map(Some).map_err(|flaw| Fault::Page { number, flaw });
            }
        }
        Ok(None)
    }

    /// Every position in turn. Nothing follows an error.
    pub(super) fn nodes(self) -> impl Iterator<Item = Result<Node, Fault>> {
        let mut walk = Some(Walk { pages: self, next: 0, page: Page::default(), last: None });
        std::iter::from_fn(move || {
            let step = walk.as_mut()?.step();
            walk.take_if(|_| step.is_err());
            step.transpose()
        })
    }

    fn page(self, number: usize) -> Result<Page<'a>, Fault> {
        let bytes = &self.0[number];
        if checksum(number, bytes) != bytes[..4] {
            return Err(Fault::Page { number, flaw: "its checksum does not match" });
        }
        Ok(Page { number, left: bytes[4], rest: &bytes[PAGE_HEAD..] })
    }
}

/// What is still to be read of a page.
#[derive(Default)]
struct Page<'a> {
    number: usize,
    left: u8,
    rest: &'a [u8],
}

impl<'a> Page<'a> {
    fn next_record(&mut self) -> Result<Option<&'a [u8]>, Fault> {
        if self.left == 0 {
            return Ok(None);
        }
        let length = self.rest.get(RECORD - 1).map(|&edges| RECORD + EDGE * usize::from(edges));
        let split = length.and_then(|length| self.rest.split_at_checked(length));
        let (record, rest) = split.ok_or(Fault::Page { number: self.number, flaw: "a position runs past its end" })?;
        (self.left, self.rest) = (self.left - 1, rest);
        Ok(Some(record))
    }
}

struct Walk<'a> {
    pages: Pages<'a>,
    next: usize,
    page: Page<'a>,
    last: Option<Key>,
}

impl Walk<'_> {
    fn step(&mut self) -> Result<Option<Node>, Fault> {
        while self.page.left == 0 && self.next < self.pages.0.len() {
            self.page = self.pages.page(self.next)?;
            self.next += 1;
        }
        let Some(record) = self.page.next_record()? else { return Ok(None) };
        let fault = |flaw| Fault::Page { number: self.page.number, flaw };
        let node = decode(record).map_err(fault)?;
        if self.last.replace(key(node.board)) >= self.last {
            return Err(fault("its positions are out of order"));
        }
        Ok(Some(node))
    }
}

fn decode(record: &[u8]) -> Result<Node, &'static str> {
    let edge = |&[code, low, high]: &[u8; EDGE]| {
        Some(Edge { played: node::from_code(code)?, score: Score(i16::from_le_bytes([low, high]).into()) })
    };
    let edges: Option<Vec<Edge>> = record[RECORD..].as_chunks().0.iter().map(edge).collect();
    let (mut links, flags) = (edges.ok_or("a move is off the board")?, record[21]);
    let leaf = links.pop_if(|_| flags & HAS_LEAF != 0);
    let weights = u32::from_le_bytes(field(record, 16));
    let source = Source { depth: record[20], proven: flags & PROVEN != 0, weights };
    let node = Node { board: board_of(record), links, leaf, source };
    node.flaw().map_or(Ok(node), Err)
}

fn encode(node: &Node, page: &mut Vec<u8>) {
    let Source { depth, proven, weights } = node.source;
    let flags = u8::from(node.leaf.is_some()) * HAS_LEAF + u8::from(proven) * PROVEN;
    page.extend([node.board.mover, node.board.opponent].into_iter().flat_map(u64::to_le_bytes));
    page.extend(weights.to_le_bytes());
    page.extend([depth, flags, node.edges().count() as u8]);
    for edge in node.edges() {
        page.push(node::code(edge.played));
        page.extend((edge.score.0 as i16).to_le_bytes());
    }
}

/// Replaces the book at `path`, one process at a time, with the one that `fill` writes. Any mapping of the old file must
/// end with `fill`, or Windows will not let it be replaced.
pub(super) fn replace(
    path: &Path,
    fill: impl FnOnce(&Replacement) -> Result<Header, BookError>,
) -> Result<Header, BookError> {
    let new = Replacement::lock(path).map_err(BookError::writing(path))?;
    let header = fill(&new)?;
    new.finish().map_err(BookError::writing(path))?;
    Ok(header)
}

/// Writes a whole book to an empty `output`, which errors call `name`.
pub(super) fn write(
    output: impl Write + Seek,
    name: &Path,
    settings: Settings,
    nodes: impl Nodes,
) -> Result<Header, BookError> {
    let (mut output, failed) = (BufWriter::with_capacity(256 * PAGE, output), BookError::writing(name));
    let (mut header, mut page) = (Header { settings, positions: 0, links: 0, pages: 0 }, vec![0; PAGE_HEAD]);
    output.write_all(&[0; HEADER]).map_err(failed)?;
    for node in nodes {
        let node = node?;
        debug_assert_eq!(node.flaw(), None, "{node:?}");
        if page.len() + RECORD + EDGE * node.edges().count() > PAGE {
            finish_page(&mut page, &mut header, &mut output).map_err(failed)?;
        }
        encode(&node, &mut page);
        page[4] += 1;
        header.positions += 1;
        header.links += node.links.len() as u64;
    }
    if page.len() > PAGE_HEAD {
        finish_page(&mut page, &mut header, &mut output).map_err(failed)?;
    }
    output.rewind().and_then(|()| output.write_all(&header.encode())).and_then(|()| output.flush()).map_err(failed)?;
    Ok(header)
}

fn finish_page(page: &mut Vec<u8>, header: &mut Header, output: &mut impl Write) -> io::Result<()> {
    page.resize(PAGE, 0);
    let sum = checksum(header.pages as usize, page);
    page[..4].copy_from_slice(&sum);
    output.write_all(page)?;
    header.pages += 1;
    page.clear();
    page.resize(PAGE_HEAD, 0);
    Ok(())
}
