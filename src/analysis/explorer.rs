//! What was played from a position in a collection of games, and how those games ended.
//!
//! The position is known before the games are read, so they are counted as they stream past and none is kept.

use super::names;
use crate::board::{Board, Color, Game, Move, Position, Score};
use crate::book::{BookError, Library};
use crate::records::filter::passage;
use crate::records::{Record, Verdict};

/// How some games ended. Those with no known result are in `games` alone.
#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub(crate) struct Results {
    pub(crate) games: u64,
    pub(crate) black_wins: u64,
    pub(crate) draws: u64,
    pub(crate) white_wins: u64,
}

impl Results {
    pub(super) fn add(&mut self, verdict: Option<Verdict>) {
        self.games += 1;
        match verdict.map(|verdict| verdict.winner) {
            Some(Some(Color::Black)) => self.black_wins += 1,
            Some(Some(Color::White)) => self.white_wins += 1,
            Some(None) => self.draws += 1,
            None => {}
        }
    }

    fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.black_wins += other.black_wins;
        self.draws += other.draws;
        self.white_wins += other.white_wins;
    }

    /// The share of the points that `color` won, from 0 to 1, if any game has a result.
    pub(crate) fn share(self, color: Color) -> Option<f64> {
        let wins = if color == Color::Black { self.black_wins } else { self.white_wins };
        let decided = self.black_wins + self.draws + self.white_wins;
        (decided > 0).then(|| (wins as f64 + self.draws as f64 / 2.0) / decided as f64)
    }
}

/// A move, together with any others that give a mirror image of the same position.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Branch {
    #[serde(rename = "move")]
    pub(crate) played: Move,
    #[serde(flatten)]
    pub(crate) results: Results,
    /// The opening book's score for the move, where a book has one.
    pub(crate) score: Option<Score>,
    /// The name of the opening that the move reaches, if it has one.
    pub(crate) opening: Option<&'static str>,
    #[serde(skip)]
    leads_to: Board,
}

#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Explorer {
    pub(crate) position: Position,
    /// The last named opening on the way to the position.
    pub(crate) opening: Option<&'static str>,
    #[serde(flatten)]
    pub(crate) results: Results,
    /// The most played first.
    pub(crate) moves: Vec<Branch>,
}

impl Explorer {
    /// Explores the last position of `game`.
    pub(crate) fn new(game: &Game) -> Self {
        Self {
            position: game.position(),
            opening: names::opening(game),
            results: Results::default(),
            moves: Vec::new(),
        }
    }

    /// Gives each move that has been counted the book's score.
    pub(crate) fn score(&mut self, book: &Library) -> Result<(), BookError> {
        let board = self.position.board();
        self.moves.iter_mut().try_for_each(|branch| book.score(board, branch.played).map(|score| branch.score = score))
    }

    /// Counts a game if it reaches the position, in any order of moves and any orientation.
    pub(crate) fn add(&mut self, record: &Record) {
        let Some((plies, symmetry)) = passage(&record.game, self.position) else { return };
        let mut results = Results::default();
        results.add(record.verdict());
        self.count(record.game.plies().get(plies).map(|ply| symmetry.of_move(ply.played)), results);
    }

    /// Counts games that went on with `played`, or that end here.
    pub(super) fn count(&mut self, played: Option<Move>, results: Results) {
        self.results.merge(results);
        let Some((played, Ok(after))) = played.map(|played| (played, self.position.board().play(played))) else {
            return;
        };
        let leads_to = after.canonical().0;
        let index = self.moves.iter().position(|branch| branch.leads_to == leads_to).unwrap_or_else(|| {
            let opening = names::of_board(leads_to);
            self.moves.push(Branch { played, results: Results::default(), score: None, opening, leads_to });
            self.moves.len() - 1
        });
        self.moves[index].results.merge(results);
        self.moves.sort_by_key(|branch| (std::cmp::Reverse(branch.results.games), branch.played));
    }
}
