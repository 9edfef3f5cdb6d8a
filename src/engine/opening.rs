//! The engine's use of its opening book.
//!
//! A large book is verified only where it is read. If that turns out to be damaged, the engine searches as if the
//! position were missing, and keeps the error for the front end to show.

use std::cmp::Reverse;
use std::time::Duration;

use anyhow::Context;
use web_time::Instant;

use super::{Engine, Options};
use crate::board::{Board, Game, Move, Position};
use crate::book::{BookError, Entry, Library, Scorer};
use crate::search::{Bound, Limits, Line, Report, Stop};

impl Engine {
    pub(crate) fn book(&self) -> &Library {
        &self.book
    }

    /// The damage that was last found in the book, if any has been since this was last asked.
    pub(crate) fn take_book_error(&mut self) -> Option<BookError> {
        self.book_error.take()
    }

    /// Asks the book something, and takes an error for no answer.
    pub(crate) fn consult<T: Default>(&mut self, question: impl FnOnce(&Library) -> Result<T, BookError>) -> T {
        question(&self.book).unwrap_or_else(|error| {
            log::error!("{error}");
            self.book_error = Some(error);
            T::default()
        })
    }

    /// A move from the book, unless the position is not there or the engine is to play below its strength.
    pub(super) fn book_move(&mut self, position: Position) -> Option<Report> {
        if self.options.skill < Options::FULL_SKILL {
            return None;
        }
        let (start, margin, mut random) = (Instant::now(), self.options.book_margin, self.random.fork());
        let (board, draw) = (position.board(), position.side_to_move().signed(self.options.book_draw));
        let line = self.consult(|book| {
            book.choose(board, margin, draw, &mut random)?.map(|it| book.line(board, it)).transpose()
        })?;
        Some(Report { lines: vec![line], nodes: 0, elapsed: start.elapsed() })
    }

    /// Scores the best moves from the book, and searches for as many more as are wanted. With each report come the
    /// moves in it that are the book's.
    pub(super) fn hint(
        &mut self,
        board: Board,
        limits: &Limits,
        stop: &Stop,
        mut progress: impl FnMut(&Report, &[Move]),
    ) -> (Report, Vec<Move>) {
        let wanted = limits.multipv.min(board.legal_moves().len()).max(1);
        let (entries, lines): (Vec<Entry>, Vec<Line>) = self.consult(|book| {
            book.moves(board)?.into_iter().take(wanted).map(|entry| Ok((entry, book.line(board, entry)?))).collect()
        });
        let moves: Vec<Move> = entries.iter().map(|entry| entry.played).collect();
        if lines.is_empty() {
            return (self.search_with(board, limits, stop, |report| progress(report, &[])), moves);
        }
        let booked = Report { lines, nodes: 0, elapsed: Duration::ZERO };
        if moves.len() == wanted {
            return (booked, moves);
        }
        progress(&booked, &moves);
        let filled = |searched: &Report| {
            let others = searched.lines.iter().filter(|line| line.first().is_some_and(|it| !moves.contains(&it)));
            let others = others.map(|line| below_leaf(line.clone(), &entries));
            let mut lines: Vec<Line> = booked.lines.iter().cloned().chain(others).take(wanted).collect();
            lines.sort_by_key(|line| Reverse(line.score));
            Report { lines, ..searched.clone() }
        };
        let report = self.search_with(board, limits, stop, |report| progress(&filled(report), &moves));
        (filled(&report), moves)
    }

    /// Adds a game to the learned book, and plays from the result.
    pub(super) fn learn(&mut self, game: &Game, depth: u8) -> anyhow::Result<()> {
        let path = self.options.learned.clone().context("this system has no data folder: name one with --data")?;
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder).map_err(BookError::writing(&path))?;
        }
        self.scorer(depth, Limits::default(), Stop::new()).learn(game, &path)?;
        if self.options.use_book {
            self.book = self.book.with_learned(&path)?;
        }
        Ok(())
    }

    /// Lends the engine's search to the making of a book.
    pub(crate) fn scorer(&mut self, depth: u8, limits: Limits, stop: Stop) -> Scorer<'_> {
        Scorer { searcher: &mut self.searcher, weights: crc32fast::hash(self.weights.bytes()), depth, limits, stop }
    }
}

/// The book's search found no other move better than its leaf, and a search that is no deeper does not overrule it.
fn below_leaf(mut line: Line, entries: &[Entry]) -> Line {
    if let Some(leaf) = entries.iter().find(|entry| entry.leaf)
        && (line.score > leaf.score && line.depth <= leaf.depth.into() && !line.to_the_end)
    {
        (line.score, line.bound) = (leaf.score, Bound::AtMost);
    }
    line
}
