//! Finds puzzles in games.
//!
//! Neighbouring positions make much the same puzzle, so a game gives a second only once every game has had its turn.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::puzzle::Puzzle;
use crate::analysis::batch::{Batch, BatchError, Size};
use crate::board::{Game, Position, Square};
use crate::engine::{Engine, Options};
use crate::records::{Entry, Origin, RecordError};
use crate::search::Stop;

/// The level that plays the games when none are given. It is quick, varied, and good enough for close endings.
const SELF_PLAY_SKILL: u8 = 6;

/// What to make.
pub(crate) struct Recipe {
    pub(crate) options: Options,
    pub(crate) empties: RangeInclusive<usize>,
    pub(crate) count: usize,
}

/// Positions still to try, each with the move that was played there. The next is last.
type Candidates = Vec<(Position, Option<Square>)>;

enum Source {
    Game(Option<Origin>, Candidates),
    SelfPlay(fastrand::Rng),
    Bad(Origin, RecordError),
}

type Sources = Box<dyn Iterator<Item = Source> + Send>;

/// Hands over the puzzles of `games`, or else of self-play, until there are enough or no more, and returns their number.
/// Each comes with the origin of its game, as does each bad record. With a seed they are the same on every run.
pub(crate) fn make<E: From<BatchError> + Send>(
    recipe: &Recipe,
    games: Option<impl Iterator<Item = Entry> + Send + 'static>,
    mut deliver: impl FnMut(Result<(Option<&Origin>, Puzzle), (Origin, RecordError)>) -> Result<(), E> + Send,
) -> Result<usize, E> {
    let mut random = recipe.options.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
    let empties = recipe.empties.clone();
    let mut sources: Sources = match games {
        Some(games) => Box::new(games.map(move |Entry { origin, record }| match record {
            Ok(record) => Source::Game(Some(origin), candidates(&record.game, &empties, &mut random)),
            Err(error) => Source::Bad(origin, error),
        })),
        None => Box::new(std::iter::repeat_with(move || Source::SelfPlay(random.fork()))),
    };
    let mut made = HashSet::new();
    loop {
        let (batch, mut unfinished) =
            (Batch { options: recipe.options.clone(), jobs: None, stop: Stop::new() }, vec![]);
        let work = |engine: &mut Engine, source: Source| first_puzzle(engine, source, &recipe.empties);
        batch.run(sources.map(|source| (Size::Small, source)), work, |found, _| match found {
            _ if made.len() == recipe.count => Ok(()),
            Ok(None) => Ok(()),
            Ok(Some((origin, puzzle, rest))) => {
                if made.insert(puzzle.position.board().canonical().0) {
                    deliver(Ok((origin.as_ref(), puzzle)))?;
                }
                unfinished.extend((!rest.is_empty()).then_some(Source::Game(origin, rest)));
                if made.len() == recipe.count {
                    batch.stop.raise();
                }
                Ok(())
            }
            Err(bad) => deliver(Err(bad)),
        })?;
        if made.len() == recipe.count || unfinished.is_empty() {
            return Ok(made.len());
        }
        sources = Box::new(unfinished.into_iter());
    }
}

/// One puzzle from a game of self-play, if that game has one.
pub(crate) fn invent(engine: &mut Engine, empties: &RangeInclusive<usize>, random: fastrand::Rng) -> Option<Puzzle> {
    first_puzzle(engine, Source::SelfPlay(random), empties).ok()?.map(|(_, puzzle, _)| puzzle)
}

/// A puzzle, where it is from, and the positions of its game that are still to try.
type Found = (Option<Origin>, Puzzle, Candidates);

fn first_puzzle(
    engine: &mut Engine,
    source: Source,
    empties: &RangeInclusive<usize>,
) -> Result<Option<Found>, (Origin, RecordError)> {
    let (origin, mut rest) = match source {
        Source::Game(origin, candidates) => (origin, candidates),
        Source::SelfPlay(mut random) => {
            (None, candidates(&self_play(engine, *empties.start(), &mut random), empties, &mut random))
        }
        Source::Bad(origin, error) => return Err((origin, error)),
    };
    let mut tries = std::iter::from_fn(|| rest.pop());
    let puzzle =
        tries.find_map(|(position, played)| Puzzle::find(engine, position, played.filter(|_| origin.is_some())));
    Ok(puzzle.map(|puzzle| (origin, puzzle, rest)))
}

fn candidates(game: &Game, empties: &RangeInclusive<usize>, random: &mut fastrand::Rng) -> Candidates {
    let turns = game.plies().iter().map(|ply| (ply.before, ply.played.square())).chain([(game.position(), None)]);
    let suits = |position: Position| {
        empties.contains(&position.board().empties().len()) && position.board().legal_moves().len() > 1
    };
    let mut candidates: Candidates = turns.filter(|&(position, _)| suits(position)).collect();
    random.shuffle(&mut candidates);
    candidates
}

/// A game that is played until it is over or has this many empty squares.
fn self_play(engine: &mut Engine, empties: usize, random: &mut fastrand::Rng) -> Game {
    let mut game = Game::new();
    while game.position().board().empties().len() > empties {
        let (chances, mut ticket) = (engine.chances(game.position().board(), SELF_PLAY_SKILL), random.f64());
        let drawn = chances.iter().find(|(_, chance)| {
            ticket -= chance;
            ticket < 0.0
        });
        if drawn.or(chances.last()).is_none_or(|&(square, _)| game.play(square).is_err()) {
            break;
        }
        game.pass_if_forced();
    }
    game
}
