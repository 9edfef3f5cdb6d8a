//! Engines and self-play positions for the benchmarks of the search.

use std::ops::RangeInclusive;

use outflank::{Board, Engine, Limits, Options, Tier};

/// Moves are random until this many squares are empty.
const RANDOM_UNTIL: usize = 52;
const PLAYING_DEPTH: u32 = 4;

pub fn engine(tier: Tier, threads: usize, hash_mb: usize) -> Engine {
    let mut options = Options::default();
    (options.tier, options.threads, options.hash_mb) = (tier, threads, hash_mb);
    Engine::new(options).expect("the table fits in memory")
}

/// One position from each of so many games, taking the numbers of empties in turn. They change with the weights, so
/// compare runs with the same weights.
pub fn self_play(count: usize, empties: RangeInclusive<usize>) -> Vec<Board> {
    let (mut player, mut random) = (engine(Tier::fastest(), 1, 16), fastrand::Rng::with_seed(1));
    let play_until = |empties: usize| {
        let mut board = Board::START;
        while board.empties().len() > empties {
            let played = match board.empties().len() > RANDOM_UNTIL {
                true => outflank::Move::Place(random.choice(board.legal_moves().collect::<Vec<_>>())?),
                false => player.search(board, &Limits::depth(PLAYING_DEPTH)).best_move()?,
            };
            board = board.play(played).ok()?;
        }
        Some(board).filter(|board| !board.is_over())
    };
    empties.cycle().filter_map(play_until).take(count).collect()
}
