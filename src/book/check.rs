//! Reads the whole of a book, and says what it holds.

use std::collections::BTreeMap;

use super::backup::Recent;
use super::error::Fault;
use super::node::{Edge, Node, plies};
use super::{Book, BookError, Scorer};
use crate::board::{Color, Move, Position, Score};

/// A book that is sound. The counts of links that are astray do not stop it from being used.
#[derive(Debug, Default, serde::Serialize)]
pub(crate) struct Survey {
    pub(crate) positions: u64,
    pub(crate) links: u64,
    /// The depth at which it grows, which Edax calls its level.
    pub(crate) depth: u8,
    /// The most discs placed in any position.
    pub(crate) plies: u8,
    /// Links to a position that the book lacks.
    pub(crate) loose_links: u64,
    /// Links whose score is not that of the position that they lead to.
    pub(crate) stale_links: u64,
    /// The deepest first.
    pub(crate) searches: Vec<Searches>,
    /// Leaves that are stored as proven.
    pub(crate) proofs: u64,
}

/// A leaf that is stored as proven, and that a new search does not bear out.
#[derive(Debug, serde::Serialize)]
pub(crate) struct FalseProof {
    /// A book knows no colours, so the side to move is shown as Black.
    pub(crate) position: Position,
    pub(crate) stored: Score,
    /// The best of the moves that the book does not follow, and its score.
    #[serde(rename = "move")]
    pub(crate) played: Move,
    pub(crate) score: Score,
    pub(crate) exact: bool,
}

/// The leaves that were scored in one way.
#[derive(Debug, serde::Serialize)]
pub(crate) struct Searches {
    pub(crate) depth: u8,
    /// The checksum of the weights, unless another program gave the scores.
    pub(crate) weights: Option<String>,
    pub(crate) leaves: u64,
}

/// Verifies every checksum, board, move and count.
pub(crate) fn check(book: &Book) -> Result<Survey, BookError> {
    let damaged = |flaw| Err(Fault::Damaged(flaw).of(&book.name));
    let mut survey = Survey { depth: book.header.settings.depth, ..Survey::default() };
    let (mut values, mut searches) = (Recent::new(), BTreeMap::new());
    for node in book.nodes() {
        let node = node?;
        if node.board != node.board.canonical().0 {
            return damaged("a position is stored as the wrong one of its mirror images");
        }
        for link in &node.links {
            let value = values.get(node.child(link.played));
            survey.loose_links += u64::from(value.is_none());
            survey.stale_links += u64::from(value.is_some_and(|value| value != -link.score));
        }
        values.insert(node.board, node.value());
        survey.positions += 1;
        survey.links += node.links.len() as u64;
        survey.plies = survey.plies.max(plies(node.board));
        if node.leaf.is_some() {
            survey.proofs += u64::from(node.source.proven);
            *searches.entry((node.source.depth, node.source.weights)).or_default() += 1;
        }
    }
    if (survey.positions, survey.links) != (book.header.positions, book.header.links) {
        return damaged("its header miscounts the positions or the links");
    }
    survey.searches.extend(searches.into_iter().rev().map(|((depth, weights), leaves)| Searches {
        depth,
        weights: (weights != 0).then(|| format!("{weights:08x}")),
        leaves,
    }));
    Ok(survey)
}

/// Searches each proven leaf again. `progress` hears of each.
pub(crate) fn false_proofs(
    book: &Book,
    scorer: &mut Scorer,
    progress: impl Fn(),
) -> Result<Vec<FalseProof>, BookError> {
    let mut found = Vec::new();
    for node in book.nodes() {
        let node = node?;
        let Some(claim) = node.leaf.filter(|_| node.source.proven) else { continue };
        if let Some(Node { leaf: Some(Edge { played, score }), source, .. }) = scorer.recheck(&node) {
            let position = Position::new(node.board, Color::Black);
            found.push(FalseProof { position, stored: claim.score, played, score, exact: source.proven });
        }
        progress();
    }
    Ok(found)
}
