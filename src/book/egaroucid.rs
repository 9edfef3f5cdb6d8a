//! Egaroucid's `.egbk3` book.
//!
//! It has a score and a leaf for each position, but no links: a move is in the book if the position after it is. A
//! position whose mover must pass is left out. Its squares run from h8 down to a1, which turns each board half round
//! with its moves, and so changes nothing in a book of mirror images.

use std::io::{self, Read};

use super::error::Fault;
use super::format::{EGAROUCID_MAGIC as MAGIC, board_of, field};
use super::node::{self, Edge, MAX_DEPTH, Node, Source, plies, successors};
use super::{Nodes, Settings};
use crate::board::{Board, Move, Score};

const VERSION: u8 = 3;
const HEADER: usize = 14;
/// Two words of discs, the score, the level, a count of lines, and the leaf's score, move and level.
const RECORD: usize = 25;
const NO_SCORE: i8 = -126;
const NO_MOVES: [u8; 2] = [65, 125];
/// Links are found by looking each move up, so the whole book is in memory, at 24 bytes a position.
const MAX_POSITIONS: u64 = 200_000_000;

#[derive(Clone, Copy)]
struct Stored {
    /// The least of its images.
    board: Board,
    score: Option<i8>,
    leaf: Option<(Move, i8)>,
    depth: u8,
}

/// All that a file holds, sorted by [`order`].
pub(super) struct Positions {
    stored: Vec<Stored>,
    /// Positions that were left out for being unsound.
    pub(super) skipped: u64,
}

impl Positions {
    /// `length` is the size of the input, if that is known. An unsound position is an error unless `skip_bad` is set.
    pub(super) fn read(mut input: impl Read, length: Option<u64>, skip_bad: bool) -> Result<Self, Fault> {
        let count = read_header(&mut input, length)?;
        let mut book = Self { stored: Vec::new(), skipped: 0 };
        for number in 1..=count {
            let mut record = [0; RECORD];
            input.read_exact(&mut record).map_err(|error| match error.kind() {
                io::ErrorKind::UnexpectedEof => Fault::Truncated(count),
                _ => Fault::Io(error),
            })?;
            match decode(&record) {
                Ok(stored) => book.stored.push(stored),
                Err(flaw) if !skip_bad => return Err(Fault::Position { number, flaw }),
                Err(_) => book.skipped += 1,
            }
        }
        if input.take(1).read_to_end(&mut Vec::new())? > 0 {
            return Err(Fault::Damaged("it has more positions than its header claims"));
        }
        book.sort();
        let passes: Vec<Stored> = book.stored.iter().flat_map(|stored| book.passes_after(stored.board)).collect();
        book.stored.extend(passes);
        book.sort();
        Ok(book)
    }

    pub(super) fn len(&self) -> u64 {
        self.stored.len() as u64
    }

    pub(super) fn settings(&self) -> Settings {
        let most = |measure: fn(&Stored) -> u8| self.stored.iter().map(measure).max().unwrap_or(0);
        Settings { depth: most(|it| it.depth), plies: most(|it| plies(it.board)), ..Settings::default() }
    }

    /// Each position that has a score for some move. One that has only its own lives on in the links to it.
    pub(super) fn nodes(&self) -> impl Nodes {
        self.stored.chunk_by(|a, b| order(a.board).0 == order(b.board).0).flat_map(move |peers| {
            let having = move |moves: bool| peers.iter().filter(move |it| it.board.legal_moves().is_empty() != moves);
            having(true).chain(having(false)).filter_map(|stored| self.node(stored)).map(Ok)
        })
    }

    fn node(&self, stored: &Stored) -> Option<Node> {
        let link = |(played, child)| Some(Edge { played, score: -Score::from_discs(self.score(child)?.into()) });
        Node { links: successors(stored.board).filter_map(link).collect(), ..stored.unlinked() }.completed()
    }

    /// The positions with a forced pass that lie between `board` and others of the book.
    fn passes_after(&self, board: Board) -> impl Iterator<Item = Stored> {
        board.children().filter(|(_, child)| child.must_pass()).filter_map(|(_, child)| {
            let (board, score) = (child.canonical().0, self.score(child.swapped().canonical().0)?);
            self.score(board).is_none().then_some(Stored { board, score: Some(-score), leaf: None, depth: 0 })
        })
    }

    fn score(&self, board: Board) -> Option<i8> {
        self.stored[self.stored.binary_search_by_key(&order(board), |it| order(it.board)).ok()?].score
    }

    /// Of two records of one position, the deeper stays.
    fn sort(&mut self) {
        self.stored.sort_unstable_by_key(|it| (order(it.board), it.score.is_none(), std::cmp::Reverse(it.depth)));
        self.stored.dedup_by_key(|it| it.board);
    }
}

/// As [`node::key`], but for its slower part, which tells a pass from a move.
fn order(board: Board) -> (usize, Board) {
    (board.empties().len(), board)
}

impl Stored {
    fn unlinked(self) -> Node {
        let leaf = self.leaf.map(|(played, score)| Edge { played, score: Score::from_discs(score.into()) });
        Node { board: self.board, links: Vec::new(), leaf, source: Source { depth: self.depth, ..Source::default() } }
    }
}

/// Returns the number of positions.
fn read_header(input: &mut impl Read, length: Option<u64>) -> Result<u64, Fault> {
    let mut bytes = Vec::new();
    input.take(HEADER as u64).read_to_end(&mut bytes)?;
    match bytes.strip_prefix(MAGIC) {
        None => Err(Fault::NotImportable),
        Some(_) if bytes.len() < HEADER => Err(Fault::NoHeader),
        Some(&[found, ..]) if found != VERSION => Err(Fault::Version { found: found.into(), known: VERSION.into() }),
        Some(_) => match u32::from_le_bytes(field(&bytes, HEADER - 4)).into() {
            count if length.is_some_and(|it| HEADER as u64 + count * RECORD as u64 > it) => {
                Err(Fault::Truncated(count))
            }
            count if count > MAX_POSITIONS => Err(Fault::TooLarge(MAX_POSITIONS)),
            count => Ok(count),
        },
    }
}

fn decode(record: &[u8; RECORD]) -> Result<Stored, &'static str> {
    let &[.., score, level, _, _, _, _, leaf_score, code, leaf_level] = record;
    let (board, symmetry) = board_of(record).canonical();
    let [score, leaf_score] = [score, leaf_score].map(|it| Some(it.cast_signed()).filter(|&score| score != NO_SCORE));
    if score.is_some_and(|score| !(-64..=64).contains(&score)) {
        return Err("a score is beyond 64 discs");
    }
    let leaf = match leaf_score.filter(|_| !NO_MOVES.contains(&code)) {
        Some(score) => Some((symmetry.of_move(node::from_code(code).ok_or("a move is off the board")?), score)),
        None => None,
    };
    // A level of -1 is none.
    let depth = if leaf.is_some() { leaf_level } else { level }.cast_signed().clamp(0, MAX_DEPTH as i8) as u8;
    let stored = Stored { board, score, leaf, depth };
    stored.unlinked().illegality().map_or(Ok(stored), Err)
}

/// The entry point of a fuzz target: whatever is accepted must make a sound book.
#[cfg(any(test, fuzzing))]
pub fn fuzz(bytes: &[u8]) {
    for book in [false, true].map(|skip_bad| Positions::read(bytes, None, skip_bad)).into_iter().flatten() {
        let mut last = None;
        for node in book.nodes().map(|node| node.expect("the positions are in memory")) {
            assert!(node.flaw().is_none() && last.replace(node::key(node.board)) < last, "{node:?}");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Game, Square};
    use crate::book::{Book, Library, check};

    type Leaf = (&'static str, i8);

    /// A file with a record for each transcript, its score and its leaf.
    fn file(positions: &[(&str, i8, Option<Leaf>)]) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], &[VERSION], &(positions.len() as u32).to_le_bytes()].concat();
        for &(moves, score, leaf) in positions {
            let Board { mover, opponent } = board(moves);
            let code = |name: &str| 63 - name.parse::<Square>().unwrap().index() as u8;
            let leaf = leaf.map_or([NO_SCORE as u8, 65, 255], |(name, score)| [score as u8, code(name), 9]);
            bytes.extend([mover, opponent].iter().flat_map(|discs| discs.reverse_bits().to_le_bytes()));
            bytes.extend([score as u8, 9, 1, 0, 0, 0].into_iter().chain(leaf));
        }
        bytes
    }

    fn board(moves: &str) -> Board {
        moves.parse::<Game>().unwrap().position().board()
    }

    /// Black must pass after c1.
    fn sample() -> Vec<u8> {
        file(&[
            ("f5", 1, Some(("f6", -2))),
            ("f5d6", -1, Some(("c3", -1))),
            ("f5f4", 5, None),
            ("d3c3b3b2f5a3a1", 7, None),
            ("d3c3b3b2f5a3a1c1pass", 7, Some(("e3", 7))),
        ])
    }

    #[test]
    fn links_are_found_by_looking_up_each_move_and_a_pass_keeps_the_sign() {
        let positions = Positions::read(&sample()[..], None, false).unwrap();
        let book = Book::collect(positions.settings(), positions.nodes()).unwrap();
        assert_eq!(check::check(&book).unwrap().stale_links, 0);
        let library = Library::from(book);
        let moves = |line: &str| -> Vec<String> {
            library.moves(board(line)).unwrap().iter().map(|it| format!("{} {}", it.played, it.score.round())).collect()
        };
        assert_eq!(moves("f5"), ["d6 1", "f6 -2", "f4 -5"]);
        assert_eq!(moves("e6f4"), ["c3 -1"]);
        assert_eq!([moves("d3c3b3b2f5a3a1"), moves("d3c3b3b2f5a3a1c1")], [["c1 7"], ["pass -7"]]);
    }

    #[test]
    fn damage_is_named_and_never_panics() {
        let fault = |bytes: &[u8]| Positions::read(bytes, None, false).err().unwrap().to_string();
        assert!(fault(&sample()[..60]).contains("claims 5 positions"));
        assert!(fault(&[&MAGIC[..], &[3, 255, 255, 255, 127]].concat()).contains("limit"));
        let illegal = file(&[("f5", 0, Some(("a1", 0)))]);
        assert!(fault(&illegal).contains("position 1: a move is illegal"));
        assert_eq!(Positions::read(&illegal[..], None, true).unwrap().skipped, 1);
        let mut random = fastrand::Rng::with_seed(3);
        for mut bytes in std::iter::repeat_n(sample(), 2000) {
            let offset = random.usize(..bytes.len());
            bytes[offset] ^= 1 << random.u8(..8);
            fuzz(&bytes);
        }
    }
}
