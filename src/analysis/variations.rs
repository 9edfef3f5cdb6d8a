//! A book as a player prepares from it: the variations to learn, and how many there are behind a move.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::names;
use crate::board::{Board, Color, Discs, Move, Position, Score};
use crate::book::{BookError, Entry, Library};

/// Which of a book's lines make a repertoire.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BookLines {
    /// The side that plays only its best move, if the repertoire is for one.
    pub(crate) color: Option<Color>,
    /// The moves in a line, at most.
    pub(crate) plies: usize,
    /// The discs that the other moves may give away along a line.
    pub(crate) spread: Score,
    /// What a drawn line is worth to Black.
    pub(crate) draw: Score,
}

impl BookLines {
    /// What a drill takes unless it is told otherwise.
    pub(crate) const fn usual(color: Option<Color>) -> Self {
        Self { color, plies: 10, spread: Score::from_discs(4), draw: Score::ZERO }
    }

    /// The moves that the repertoire has in a position, the best first, each with what is left of `spread` after it.
    pub(super) fn moves(
        self,
        book: &Library,
        position: Position,
        spread: Score,
    ) -> Result<Vec<(Entry, Score)>, BookError> {
        let (mut entries, side) = (distinct_moves(book, position.board())?, position.side_to_move());
        let worth = |entry: &Entry| entry.worth(side.signed(self.draw));
        entries.sort_by_key(|entry| Reverse(worth(entry)));
        entries.truncate(if self.color == Some(side) { 1 } else { entries.len() });
        let best = entries.first().map_or(Score::ZERO, worth);
        let left = entries.into_iter().map(|entry| (entry, spread - (best - worth(&entry))));
        Ok(left.filter(|&(_, left)| left >= Score::ZERO).collect())
    }

    /// The repertoire from `start`.
    pub(crate) fn tree(self, book: &Library, start: Position) -> Result<Vec<Variation>, BookError> {
        self.branches(book, start, &mut HashMap::new())
    }

    /// `seen` has the positions that have been followed, each with the largest spread that it was given.
    fn branches(
        self,
        book: &Library,
        position: Position,
        seen: &mut HashMap<Board, Score>,
    ) -> Result<Vec<Variation>, BookError> {
        let mut variations = Vec::new();
        for (Entry { played, score, .. }, spread) in self.moves(book, position, self.spread)? {
            let Ok(after) = position.play(played) else { continue };
            let (board, plies) = (after.board().canonical().0, self.plies - usize::from(played != Move::Pass));
            let transposes = seen.get(&board).is_some_and(|&before| before >= spread);
            let mut moves = Vec::new();
            if !transposes && plies > 0 {
                seen.insert(board, spread);
                moves = Self { plies, spread, ..self }.branches(book, after, seen)?;
            }
            let (color, opening) = (position.side_to_move(), names::of_board(board));
            variations.push(Variation { played, color, score, opening, transposes, moves });
        }
        Ok(variations)
    }
}

/// A move, and all that follows it.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Variation {
    #[serde(rename = "move")]
    pub(crate) played: Move,
    pub(crate) color: Color,
    pub(crate) score: Score,
    /// The name of the position that the move reaches, if it has one.
    pub(crate) opening: Option<&'static str>,
    /// Whether that position has come up in an earlier variation, where its moves are.
    pub(crate) transposes: bool,
    pub(crate) moves: Vec<Variation>,
}

/// A book move, with what lies behind it.
#[derive(serde::Serialize)]
pub(crate) struct Row {
    #[serde(flatten)]
    pub(crate) entry: Entry,
    lower: Discs,
    upper: Discs,
    pub(crate) pv: Vec<Move>,
    /// The lines of best play behind the move.
    pub(crate) lines: u64,
    /// The name of the position that the move reaches, if it has one.
    opening: Option<&'static str>,
}

/// The book's moves, best first.
pub(crate) fn rows(book: &Library, board: Board) -> Result<Vec<Row>, BookError> {
    let mut counter = LineCounter::new(book);
    let row = |entry: Entry| {
        let (line, lines) = (book.line(board, entry)?, counter.behind(board, entry.played)?);
        let opening = board.play(entry.played).ok().and_then(names::of_board);
        Ok(Row { entry, lower: line.lower(), upper: line.upper(), pv: line.pv, lines, opening })
    };
    book.moves(board)?.into_iter().map(row).collect()
}

/// Counts the lines of best play in a book, and remembers what it has counted.
pub(crate) struct LineCounter<'a> {
    book: &'a Library,
    counts: HashMap<Board, u64>,
}

impl<'a> LineCounter<'a> {
    pub(crate) fn new(book: &'a Library) -> Self {
        Self { book, counts: HashMap::new() }
    }

    /// The lines that follow a move to the end of the book, with every later move the best to the nearest disc.
    pub(crate) fn behind(&mut self, board: Board, played: Move) -> Result<u64, BookError> {
        let Ok((after, _)) = board.play(played).map(Board::canonical) else { return Ok(0) };
        if let Some(&count) = self.counts.get(&after) {
            return Ok(count);
        }
        let (entries, mut count) = (distinct_moves(self.book, after)?, 0u64);
        for entry in entries.iter().filter(|entry| entry.score.round() == entries[0].score.round()) {
            count = count.saturating_add(self.behind(after, entry.played)?);
        }
        self.counts.insert(after, count.max(1));
        Ok(count.max(1))
    }
}

/// The book's moves, best first, with one for each set that gives mirror images.
fn distinct_moves(book: &Library, board: Board) -> Result<Vec<Entry>, BookError> {
    let (mut entries, mut children) = (book.moves(board)?, HashSet::new());
    entries.retain(|entry| children.insert(board.play(entry.played).ok().map(|after| after.canonical().0)));
    Ok(entries)
}
