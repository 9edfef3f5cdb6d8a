//! What a review found, and how that is put into words. Only what is proven is worded as a fact.

use crate::analysis::coach::{Note, Swindle};
use crate::board::{ByColor, Color, Count, Move, Position, Score, Square};

/// The verdict on one move. Its scores are for the player who made it.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Judgement {
    /// The discs placed so far in the game, this one included.
    pub number: usize,
    /// Who moved.
    pub color: Color,
    /// The move.
    #[serde(rename = "move")]
    pub played: Square,
    /// What the move is worth.
    pub score: Score,
    /// The move played, unless another is better.
    pub best: Square,
    /// What the best move is worth.
    pub best_score: Score,
    /// The difference, which is never negative.
    pub loss: Score,
    /// Whether both scores are proven.
    pub exact: bool,
    /// What every front end marks as a mistake.
    pub mistake: bool,
    /// A dealt move is not compared with any other.
    pub judged: bool,
    /// The opening book's score for the move. It has no part in the other scores, so the graph cannot jump where the
    /// book ends.
    pub(crate) book_score: Option<Score>,
    pub(crate) notes: Vec<Note>,
    /// The moves that follow a mistake in the line that punishes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refutation: Option<Vec<Move>>,
    /// The line that a mistake passed up, starting with `best`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) best_line: Option<Vec<Move>>,
    /// How likely a person is to miss `best`.
    pub(crate) difficulty: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) swindle: Option<Swindle>,
    #[serde(skip)]
    pub(crate) before: Position,
}

impl Judgement {
    /// The reasons, the refutation and any better try, in a sentence or two each.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks: Vec<String> = self.notes.iter().map(|note| note.text.clone()).collect();
        if let Some((refutation, best_line)) = self.refutation.as_ref().zip(self.best_line.as_ref()) {
            let (punished, better) = match self.exact {
                true => ("Refutation", "Best line"),
                false => ("Likely refutation", "Likely best line"),
            };
            let refutation = if refutation.is_empty() { "the game is over".to_owned() } else { spaced(refutation) };
            remarks.extend([format!("{punished}: {refutation}."), format!("{better}: {}.", spaced(best_line))]);
        }
        let swindle = self.swindle.as_ref().filter(|swindle| swindle.square != self.played && swindle.is_a_trap());
        remarks.extend(swindle.map(|swindle| swindle.text.clone()));
        remarks
    }
}

fn spaced(line: &[Move]) -> String {
    line.iter().map(Move::to_string).collect::<Vec<String>>().join(" ")
}

/// What each move of a game lost. It is serialised with the fields of `outflank review --json`.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The official count, if the game was finished.
    pub result: Option<Count>,
    /// The last named opening that the game went through.
    pub opening: Option<&'static str>,
    /// The discs that each player lost.
    pub(crate) loss: ByColor<Score>,
    /// The number of the move that decided the game.
    pub decisive: Option<usize>,
    /// Black's score at the start and after each move.
    pub graph: Vec<Score>,
    /// Every move but the passes.
    pub moves: Vec<Judgement>,
    /// Whether the score of the last position is proven.
    #[serde(skip)]
    pub(super) ends_exact: bool,
}

impl Review {
    /// The discs that one player lost in all.
    pub fn loss(&self, player: Color) -> Score {
        self.loss[player]
    }

    pub(crate) fn deciding_move(&self) -> Option<&Judgement> {
        self.decisive.map(|number| &self.moves[number - 1])
    }

    /// The opening, the outcome, the deciding move and what each player lost, in a sentence each.
    pub(crate) fn summary(&self, names: &ByColor<String>) -> Vec<String> {
        let last = self.graph.last().copied().unwrap_or_default();
        let outcome = match self.result.map(|count| (count, count.winner())) {
            Some((count, Some(winner))) => format!("Result {}-{}: {winner} won.", count.black, count.white),
            Some((count, None)) => format!("Result {}-{}: a draw.", count.black, count.white),
            None => format!("Unfinished: the last position is {}{last} for black.", about(self.ends_exact)),
        };
        let decisive = self.deciding_move().map(|it| {
            let Judgement { number, color, played, score, best, best_score, exact, .. } = it;
            let (decided, about) = (if *exact { "decided" } else { "probably decided" }, about(*exact));
            format!(
                "Move {number} {decided} the game: {color} played {played} ({about}{score}) where {best} was \
                 {about}{best_score}."
            )
        });
        let losses = Color::BOTH.map(|color| {
            let own = || self.moves.iter().filter(|it| it.color == color && it.judged);
            let (about, mistakes) = (about(own().all(|it| it.exact)), own().filter(|it| it.mistake).count());
            let (name, loss, plural) = (&names[color], self.loss[color].as_f64(), if mistakes == 1 { "" } else { "s" });
            format!("{name} lost {about}{loss} discs, with {mistakes} mistake{plural}.")
        });
        let opening = self.opening.map(|name| format!("Opening: {name}."));
        opening.into_iter().chain([outcome]).chain(decisive).chain(losses).collect()
    }

    /// The height of a graph that holds every score: a multiple of eight discs.
    pub(crate) fn graph_range(&self) -> f64 {
        self.graph.iter().fold(8.0, |range, score| f64::max(range, (score.as_f64().abs() / 8.0).ceil() * 8.0))
    }
}

fn about(exact: bool) -> &'static str {
    if exact { "" } else { "about " }
}
