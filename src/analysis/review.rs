//! Finds what each move of a game lost.
//!
//! The game is searched from its end. The score of the move played is then already known, as the value of the position
//! that it led to, and the table is full of what followed. A search only has to find the best other move. So the score
//! changes from one move to the next by exactly what the move lost, and a fact proven late corrects the earlier guesses.

pub(crate) mod html;

use std::time::{Duration, Instant};

use super::coach::{self, Comparison, MISTAKE, Note};
use super::names;
use crate::board::{Board, Color, Count, Game, Position, Score, Square};
use crate::engine::Engine;
use crate::search::{Goal, Limits, Line, Stop};

/// The search time for a game when no limit is given. It leaves a second of the promised five for a slow machine.
const DEFAULT_TIME: Duration = Duration::from_secs(4);
/// Under [`Effort::Total`], positions with this many empty squares or fewer are solved however long it takes.
const SOLVED_EMPTIES: usize = 20;
/// A depth limit is lifted from this many empty squares, where a solve costs no more than a shallow search.
const TRIVIAL_EMPTIES: usize = 14;
/// Up to this many empty squares a little more time often reaches the end, so a position gets three shares of it.
const NEARLY_SOLVED_EMPTIES: usize = 26;
/// No position gets less of the total time than this, even when the solved ones have overrun it.
const LEAST_TIME: Duration = Duration::from_millis(5);
/// No position gets more than this fraction of the total, so that a short game is answered sooner.
const LARGEST_SHARE: u32 = 8;
/// The moves that are dealt in an XOT game.
const XOT_MOVES: usize = 8;

/// How hard to search.
#[derive(Clone, Debug)]
pub(crate) enum Effort {
    /// Solve the endgame, and share what is left of this time among the other positions.
    Total(Duration),
    /// The same limits for each position.
    Each(Limits),
}

impl Effort {
    /// The effort that a user's limits, which may be none, ask for.
    pub(crate) fn new(limits: Limits) -> Self {
        if limits.is_bounded() { Self::Each(limits) } else { Self::Total(DEFAULT_TIME) }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub(crate) effort: Effort,
    /// Leave the first eight moves unjudged.
    pub(crate) xot: bool,
}

/// The verdict on one move. Its scores are for the player who made it.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Judgement {
    /// The discs placed so far in the game, this one included.
    pub(crate) number: usize,
    pub(crate) color: Color,
    #[serde(rename = "move")]
    pub(crate) played: Square,
    pub(crate) score: Score,
    /// The move played, unless another is better.
    pub(crate) best: Square,
    pub(crate) best_score: Score,
    pub(crate) loss: Score,
    /// Whether both scores are proven.
    pub(crate) exact: bool,
    /// A dealt move is not compared with any other.
    pub(crate) judged: bool,
    /// The opening book's score for the move. It has no part in the other scores, so the graph cannot jump where the
    /// book ends.
    pub(crate) book_score: Option<Score>,
    pub(crate) notes: Vec<Note>,
    #[serde(skip)]
    pub(crate) before: Position,
}

/// The discs that each player lost.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub(crate) struct Losses {
    pub(crate) black: Score,
    pub(crate) white: Score,
}

#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Review {
    /// The official count, if the game was finished.
    pub(crate) result: Option<Count>,
    /// The last named opening that the game went through.
    pub(crate) opening: Option<&'static str>,
    pub(crate) loss: Losses,
    /// The number of the move that decided the game.
    pub(crate) decisive: Option<usize>,
    /// Black's score at the start and after each move.
    pub(crate) graph: Vec<Score>,
    /// Every move but the passes.
    pub(crate) moves: Vec<Judgement>,
}

/// Reviews a game, calling `progress` with the moves done and their total. It returns `None` if it was stopped.
pub(crate) fn review(
    engine: &mut Engine,
    game: &Game,
    settings: &Settings,
    stop: &Stop,
    mut progress: impl FnMut(usize, usize),
) -> Option<Review> {
    // A game's review does not depend on the games before it.
    engine.clear();
    let turns: Vec<_> = game.plies().iter().filter_map(|ply| Some((ply.before, ply.played.square()?))).collect();
    let dealt = if settings.xot { XOT_MOVES.min(turns.len()) } else { 0 };
    let mut reviewer = Reviewer { engine, effort: &settings.effort, stop, started: Instant::now(), shares: 0 };
    reviewer.shares = turns[dealt..].iter().map(|(before, _)| shares(before.board())).sum();

    let mut value = reviewer.last_value(game.position());
    let (mut moves, mut graph) = (Vec::new(), vec![value.black]);
    for (index, &(before, played)) in turns.iter().enumerate().rev() {
        moves.push(reviewer.judge(index + 1, before, played, index >= dealt, &mut value));
        graph.push(value.black);
        if stop.is_raised() {
            return None;
        }
        progress(moves.len(), turns.len());
    }
    moves.reverse();
    graph.reverse();
    let total = |color| moves.iter().filter(|it| it.color == color).fold(Score::ZERO, |sum, it| sum + it.loss);
    let loss = Losses { black: total(Color::Black), white: total(Color::White) };
    let opening = names::opening(game);
    Some(Review { result: game.result(), opening, loss, decisive: decisive(&moves, &graph), graph, moves })
}

/// What a position is worth.
#[derive(Clone, Copy)]
struct Value {
    black: Score,
    exact: bool,
}

/// Turns Black's score into that of `color`, or back.
fn seen_by(color: Color, score: Score) -> Score {
    if color == Color::Black { score } else { -score }
}

/// A line's score to the nearest quarter of a disc: finer than any estimate is good for, and sums of it print exactly.
fn rounded(line: &Line) -> Score {
    Score::from_f64((line.score.as_f64() * 4.0).round() / 4.0)
}

/// A position's claim on the total time.
fn shares(board: Board) -> u32 {
    match board.empties().len() {
        ..=SOLVED_EMPTIES => 0,
        empties if empties <= NEARLY_SOLVED_EMPTIES => 3,
        _ => 1,
    }
}

struct Reviewer<'a> {
    engine: &'a mut Engine,
    effort: &'a Effort,
    stop: &'a Stop,
    started: Instant,
    /// The claims of the positions still to come.
    shares: u32,
}

impl Reviewer<'_> {
    /// The limits for `board`, whose claim on the time is then spent.
    fn limits(&mut self, board: Board) -> Limits {
        let empties = board.empties().len();
        match *self.effort {
            Effort::Each(ref limits) if empties <= TRIVIAL_EMPTIES => {
                Limits { goal: Goal::Solve, depth: None, ..limits.clone() }
            }
            Effort::Each(ref limits) => limits.clone(),
            Effort::Total(_) if empties <= SOLVED_EMPTIES => Limits::solve(),
            Effort::Total(total) => {
                let time = total.saturating_sub(self.started.elapsed()) * shares(board) / self.shares.max(1);
                self.shares -= shares(board);
                Limits::time(time.min(total / LARGEST_SHARE).max(LEAST_TIME))
            }
        }
    }

    fn last_value(&mut self, position: Position) -> Value {
        if let Some(count) = position.result() {
            return Value { black: Score::from_discs(count.difference()), exact: true };
        }
        self.shares += shares(position.board());
        let limits = self.limits(position.board());
        let report = self.engine.search_with(position.board(), &limits, self.stop, |_| {});
        Value { black: seen_by(position.side_to_move(), rounded(report.best())), exact: report.best().is_exact() }
    }

    /// Judges a move that led to a position worth `value`, which becomes the worth of the position before it.
    fn judge(&mut self, number: usize, before: Position, played: Square, judged: bool, value: &mut Value) -> Judgement {
        let (board, color) = (before.board(), before.side_to_move());
        let score = seen_by(color, value.black);
        let mut comparison = Comparison { best: played, best_score: score, score };
        let mut exact = value.exact && judged;
        value.exact = exact;
        if judged {
            let limits = self.limits(board);
            if board.legal_moves().len() > 1 {
                // A solve that is sure to finish needs no second line: if the played move is best, it lost nothing.
                let lines = if limits.goal == Goal::Solve && !limits.is_bounded() { 1 } else { 2 };
                let report = self.engine.search_with(board, &limits.with_multipv(lines), self.stop, |_| {});
                exact = compare(&mut comparison, exact, board, report.lines());
                value.exact = report.best().is_exact();
            }
        }
        let Comparison { best, best_score, score } = comparison;
        value.black = seen_by(color, best_score);
        let (loss, notes) = (best_score - score, coach::explain(board, played, &comparison));
        let book_score = self.engine.consult(|book| book.score(board, played.into()));
        Judgement { number, color, played, score, best, best_score, loss, exact, judged, book_score, notes, before }
    }
}

/// Sets a search's `lines` against the played move, which `comparison` holds as the best so far. `known` says whether
/// its score is proven, and the result whether both scores now are.
fn compare(comparison: &mut Comparison, mut known: bool, board: Board, lines: &[Line]) -> bool {
    let outcome = |square: Square| board.play(square).map(|after| after.canonical().0);
    let played = outcome(comparison.best);
    let scored = lines.iter().filter_map(|line| Some((line.first()?.square()?, line)));
    // A move that gives a mirror image of the same position is the same move.
    let (same, others): (Vec<_>, Vec<_>) = scored.partition(|&(square, _)| outcome(square) == played);
    if let Some((_, line)) = same.iter().find(|(_, line)| line.is_exact()) {
        (comparison.score, known) = (line.score, true);
    } else if lines[0].is_exact() {
        comparison.score = comparison.score.min(lines[0].score);
    }
    comparison.best_score = comparison.score;
    if let Some(&(square, line)) = others.first().filter(|(_, line)| rounded(line) > comparison.score) {
        (comparison.best, comparison.best_score) = (square, rounded(line));
    }
    known && lines[0].is_exact()
}

/// The mistake that changed who was winning for the last time. When the lead changed hands by less than a mistake, or
/// was slight from the start, it is the loser's next mistake.
fn decisive(moves: &[Judgement], graph: &[Score]) -> Option<usize> {
    let standing = |score: &Score| score.cmp(&Score::ZERO);
    let last = graph.last()?;
    let turn = graph.iter().rposition(|score| standing(score) != standing(last));
    let since = turn.or_else(|| (-MISTAKE < graph[0] && graph[0] < MISTAKE).then_some(0))?;
    let counts = |it: &&Judgement| it.loss >= MISTAKE && seen_by(it.color, *last) <= Score::ZERO;
    moves[since..].iter().find(counts).map(|mistake| mistake.number)
}

impl Review {
    /// The opening, the outcome and the deciding move, in a sentence each.
    pub(crate) fn summary(&self) -> Vec<String> {
        let last = self.graph.last().copied().unwrap_or_default();
        let outcome = match self.result.map(|count| (count, count.winner())) {
            Some((count, Some(winner))) => format!("Result {}-{}: {winner} won.", count.black, count.white),
            Some((count, None)) => format!("Result {}-{}: a draw.", count.black, count.white),
            None => format!("Unfinished: the last position is {last} for black."),
        };
        let decisive = self.decisive.map(|number| &self.moves[number - 1]).map(|it| {
            let Judgement { number, color, played, score, best, best_score, .. } = it;
            format!("Move {number} decided the game: {color} played {played} ({score}) where {best} was {best_score}.")
        });
        let opening = self.opening.map(|name| format!("Opening: {name}."));
        opening.into_iter().chain([outcome]).chain(decisive).collect()
    }

    /// The height of a graph that holds every score: a multiple of eight discs.
    pub(crate) fn graph_range(&self) -> f64 {
        self.graph.iter().fold(8.0, |range, score| f64::max(range, (score.as_f64().abs() / 8.0).ceil() * 8.0))
    }
}
