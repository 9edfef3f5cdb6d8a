//! Edax's book format and the rules that Edax holds a book to, written apart from the product's own reader.

use std::collections::BTreeMap;

use outflank::{Bitboard, Board, Move, Square};

/// A score and a move.
pub type Pair = (i8, u8);

pub const PASS: u8 = 64;
pub const NO_LEAF: Pair = (-127, 65);

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub board: Board,
    pub score: i16,
    pub level: u8,
    pub links: Vec<Pair>,
    pub leaf: Pair,
}

impl Record {
    /// A position with one scored move, the first that is legal.
    pub fn lone(board: Board, score: i8) -> Self {
        let leaf = (score, board.legal_moves().next().map_or(PASS, |square| square.index() as u8));
        Self { board, score: score.into(), level: 5, links: Vec::new(), leaf }
    }
}

/// A book of level 5.
pub fn file(records: &[Record]) -> Vec<u8> {
    let mut bytes = b"XADEKOOB\x04\x04\xe8\x07\x01\x01\0\0\0\0".to_vec();
    bytes.extend([5, 24, 2, 1, 0, records.len() as i32].into_iter().flat_map(i32::to_le_bytes));
    for Record { board, score, level, links, leaf } in records {
        bytes.extend([board.mover().0, board.opponent().0, 0, 0].into_iter().flat_map(u64::to_le_bytes));
        bytes.extend([*score; 3].into_iter().flat_map(i16::to_le_bytes));
        bytes.extend([links.len() as u8, *level]);
        bytes.extend(links.iter().chain([leaf]).flat_map(|&(score, code)| [score as u8, code]));
    }
    bytes
}

/// The positions of a book, which must keep every rule.
pub fn read(bytes: &[u8]) -> BTreeMap<Board, Record> {
    assert!(bytes.starts_with(b"XADEKOOB\x04"));
    let (mut rest, mut book) = (&bytes[42..], BTreeMap::new());
    while !rest.is_empty() {
        let discs = |offset: usize| Bitboard(u64::from_le_bytes(rest[offset..][..8].try_into().unwrap()));
        let end = 42 + 2 * usize::from(rest[38]);
        let mut links: Vec<Pair> = rest[40..end].chunks(2).map(|pair| (pair[0] as i8, pair[1])).collect();
        let (board, leaf) = (Board::new(discs(0), discs(8)).unwrap(), links.pop().unwrap());
        links.sort();
        let record = Record { board, score: i16::from_le_bytes([rest[32], rest[33]]), level: rest[39], links, leaf };
        assert_eq!(book.insert(board, record), None);
        rest = &rest[end..];
    }
    assert_eq!(bytes[38..42], (book.len() as i32).to_le_bytes());
    book.values().for_each(|record| check(record, &book));
    book
}

fn check(record: &Record, book: &BTreeMap<Board, Record>) {
    let Record { board, score, links, leaf, .. } = record;
    let after = |code: u8| board.play(Square::from_index(code.into()).map_or(Move::Pass, Move::Place)).unwrap();
    assert_eq!(*board, board.canonical().0);
    for &(score, code) in links {
        assert_eq!(-i16::from(score), book[&after(code).canonical().0].score, "{record:?}");
        assert_eq!(links.iter().chain([leaf]).filter(|other| other.1 == code).count(), 1, "{record:?}");
    }
    if leaf.1 == NO_LEAF.1 {
        assert_eq!(links.len(), board.legal_moves().len() + usize::from(board.must_pass()), "{record:?}");
    } else {
        after(leaf.1);
    }
    assert_eq!(links.iter().chain([leaf]).map(|pair| i16::from(pair.0)).max(), Some(*score), "{record:?}");
}

/// A book of about this many positions that are not linked to each other, the start among them.
pub fn large(positions: usize) -> Vec<u8> {
    let (mut random, mut records) = (fastrand::Rng::with_seed(1), Vec::new());
    while records.len() < positions {
        let mut board = Board::START;
        while let Some((_, child)) = random.choice(board.children().collect::<Vec<_>>()) {
            records.push(Record::lone(board.canonical().0, 0));
            board = child;
        }
    }
    file(&records)
}
