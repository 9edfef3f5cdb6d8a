//! The searches that give a book its leaves.

use std::cmp::Reverse;
use std::path::Path;

use super::draft::Draft;
use super::node::{Edge, MAX_DEPTH, Node, Source, successors};
use super::{Book, BookError, Settings};
use crate::board::{Board, Game, Move, Score};
use crate::search::{Goal, Limits, Line, Proof, Searcher, Stop};

/// The depth of the searches that put the moves in order.
const ORDERING_DEPTH: u32 = 4;

/// A searcher at work on a book.
pub(crate) struct Scorer<'a> {
    pub(crate) searcher: &'a mut Searcher,
    /// The checksum of the searcher's weights.
    pub(crate) weights: u32,
    pub(crate) depth: u8,
    /// A time or a number of nodes, which may end the search of a position sooner.
    pub(crate) limits: Limits,
    pub(crate) stop: Stop,
}

impl Scorer<'_> {
    /// Adds a game to the book at `path`, which is made if it is missing.
    pub(crate) fn learn(&mut self, game: &Game, path: &Path) -> Result<(), BookError> {
        let settings = Settings { depth: self.depth, ..Settings::default() };
        let book = Book::open_if_present(path)?.unwrap_or_else(|| Book::empty(settings));
        let (settings, draft) = (book.header.settings, Draft::new(book));
        self.add_line(&draft, &boards(game))?;
        draft.save(path, settings).map(drop)
    }

    /// Puts a line of canonical boards in the book. It works from the end, so that each position finds the next one
    /// there to link to, and each search helps the one after it.
    pub(super) fn add_line(&mut self, draft: &Draft, line: &[Board]) -> Result<(), BookError> {
        line.iter().rev().try_for_each(|&board| self.update(draft, board, false))
    }

    /// Links a position to those that the book has, and searches for a leaf if it needs one or `afresh` is set.
    pub(super) fn update(&mut self, draft: &Draft, board: Board, afresh: bool) -> Result<(), BookError> {
        let old = draft.get(board)?;
        let source = Source { depth: self.depth, proven: false, weights: self.weights };
        let mut node = old.clone().unwrap_or(Node { board, links: Vec::new(), leaf: None, source });
        let mut others: Vec<(Move, Board)> = Vec::new();
        for (played, child) in successors(board) {
            match draft.get(child)? {
                _ if node.is_linked(played) => {}
                Some(known) => node.link(Edge { played, score: -known.value() }),
                None if others.iter().any(|&(_, image)| image == child) => {}
                None => others.push((played, child)),
            }
        }
        node.leaf = node.leaf.filter(|leaf| !afresh && !node.is_linked(leaf.played));
        if node.leaf.is_none() && !others.is_empty() {
            let (leaf, source) = self.best_of(&node, others);
            (node.leaf, node.source) = (Some(leaf), source);
        }
        // A search that was stopped has only a rough score.
        if !self.stop.is_raised() && old.as_ref() != Some(&node) {
            draft.put(node);
        }
        Ok(())
    }

    /// Searches a proven leaf again, and returns the node as it should be if the proof does not hold.
    ///
    /// The result depends on nothing but the node and the weights, so one that has been mended passes the next time.
    pub(super) fn recheck(&mut self, node: &Node) -> Option<Node> {
        let claim = node.leaf.filter(|_| node.source.proven)?;
        let others = successors(node.board).filter(|&(played, _)| !node.is_linked(played)).collect();
        self.searcher.clear();
        // Some books had their searches lengthened by a ply.
        let (depth, limits, stop) = (node.source.depth + 1, Limits::default(), self.stop.clone());
        let mut judge = Scorer { searcher: self.searcher, weights: self.weights, depth, limits, stop };
        let (leaf, source) = judge.best_of(node, others);
        let holds = source.proven && leaf.score == claim.score || self.stop.is_raised();
        (!holds).then(|| Node { leaf: Some(leaf), source: Source { depth: depth - 1, ..source }, ..node.clone() })
    }

    /// The best of `others`, which are the moves that `node` has not linked. There is at least one.
    fn best_of(&mut self, node: &Node, mut others: Vec<(Move, Board)>) -> (Edge, Source) {
        let depth = u32::from(self.depth.max(1));
        if node.links.is_empty() {
            let line = self.search(node.board, depth, 1, None);
            let leaf = Edge { played: line.first().unwrap_or(others[0].0), score: line.score };
            return (leaf, self.source(depth.saturating_sub(line.depth), line.is_exact()));
        }
        // The likeliest move gets a score, and the rest are only asked whether they beat the best so far.
        let (below, shares) = (depth - u32::from(others[0].0 != Move::Pass), 2 * others.len() as u32);
        others.sort_by_cached_key(|&(_, child)| {
            Reverse(-self.search(child, below.min(ORDERING_DEPTH), shares, None).score)
        });
        let first = self.search(others[0].1, below, 2, None);
        let mut best = Edge { played: others[0].0, score: -first.score };
        let (mut shortfall, mut proof) = (below.saturating_sub(first.depth), -first.proof());
        for &(played, child) in &others[1..] {
            let line = self.search(child, below, shares, Some(-best.score));
            proof = Proof::of_position([proof, -line.proof()]);
            if -line.score > best.score {
                (best, shortfall) = (Edge { played, score: -line.score }, below.saturating_sub(line.depth));
            }
        }
        (best, self.source(shortfall, proof.exact().map(Score::from_discs) == Some(best.score)))
    }

    /// Searches with one of `shares` of the time and the nodes. A score from `ceiling` up comes back as a bound.
    fn search(&mut self, board: Board, depth: u32, shares: u32, ceiling: Option<Score>) -> Line {
        let limits = Limits {
            goal: Goal::Play,
            depth: Some(depth.max(1)),
            time: self.limits.time.map(|time| time / shares),
            nodes: self.limits.nodes.map(|nodes| nodes.div_ceil(shares.into())),
            confidence: self.limits.confidence,
            window: ceiling.map(|ceiling| (Score::MIN - Score::from_discs(1), ceiling)),
            ..Limits::default()
        };
        self.searcher.search(board, &limits, &self.stop, &mut |_| {}).best().clone()
    }

    /// `shortfall` is the plies by which another limit kept the search from its depth.
    fn source(&self, shortfall: u32, proven: bool) -> Source {
        let depth = self.depth.saturating_sub(if proven { 0 } else { shortfall as u8 }).min(MAX_DEPTH);
        Source { depth, proven, weights: self.weights }
    }
}

/// The canonical board of each position of a game, the last included.
pub(super) fn boards(game: &Game) -> Vec<Board> {
    game.positions().map(|position| position.board().canonical().0).collect()
}
