//! The rules again, square by square, and seeded positions: the independent judge for tests.

use super::{Board, Discs, Game};

const DIRECTIONS: [(i32, i32); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

pub(crate) fn flips(board: Board, square: usize) -> u64 {
    let bit = |x: i32, y: i32| if (0..8).contains(&x) && (0..8).contains(&y) { 1u64 << (y * 8 + x) } else { 0 };
    let mut all = 0;
    for (dx, dy) in DIRECTIONS {
        let (mut x, mut y, mut run) = (square as i32 % 8 + dx, square as i32 / 8 + dy, 0);
        while bit(x, y) & board.opponent != 0 {
            run |= bit(x, y);
            (x, y) = (x + dx, y + dy);
        }
        if bit(x, y) & board.mover != 0 {
            all |= run;
        }
    }
    all
}

pub(crate) fn moves(board: Board) -> u64 {
    board.empties().filter(|square| flips(board, square.index()) != 0).map(|square| 1 << square.index()).sum()
}

/// The result of perfect play, with no pruning of any kind.
pub(crate) fn minimax(board: Board) -> Discs {
    let legal = super::Bitboard(moves(board));
    let best = legal.map(|square| -minimax(board.after(square.index(), flips(board, square.index())))).max();
    best.unwrap_or_else(|| if moves(board.swapped()) == 0 { board.final_score() } else { -minimax(board.swapped()) })
}

/// Finished games of random moves.
pub(crate) fn random_games(seed: u64) -> impl Iterator<Item = Game> {
    let mut random = fastrand::Rng::with_seed(seed);
    std::iter::repeat_with(move || {
        let mut game = Game::new();
        while !game.is_over() {
            game.pass_if_forced();
            let legal: Vec<_> = game.position().board().legal_moves().collect();
            game.play(legal[random.usize(..legal.len())]).unwrap();
        }
        game
    })
}

/// Boards with this many empty squares, from random games.
pub(crate) fn random_boards(seed: u64, empties: usize) -> impl Iterator<Item = Board> {
    random_games(seed).filter_map(move |game| {
        game.plies().iter().map(|ply| ply.before.board()).find(|board| board.empties().len() == empties)
    })
}
