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

/// The result of perfect play if it lies between `alpha` and `beta`, and otherwise the nearer of those.
pub(crate) fn alpha_beta(board: Board, mut alpha: Discs, beta: Discs) -> Discs {
    let mut children: Vec<Board> = board.children().map(|(_, child)| child).collect();
    if children.is_empty() {
        let score = if board.is_over() { board.final_score() } else { -alpha_beta(board.swapped(), -beta, -alpha) };
        return score.clamp(alpha, beta);
    }
    children.sort_by_cached_key(|child| child.legal_moves().len());
    for child in children {
        if alpha < beta {
            alpha = -alpha_beta(child, -beta, -alpha);
        }
    }
    alpha
}

/// Boards with this many empty squares on which one side has four discs or fewer, so that a wipe-out is near. Random
/// games hardly ever reach one. In these, one side mostly flips all that it can and the other as little.
pub(crate) fn lopsided_boards(seed: u64, empties: usize) -> impl Iterator<Item = Board> {
    let mut random = fastrand::Rng::with_seed(seed);
    let play_out = move || {
        let (mut board, mut greedy) = (Board::START, random.bool());
        while board.empties().len() > empties && !board.is_over() {
            let mut appeal =
                |child: Board| child.opponent().len() as i32 * if greedy { 1 } else { -1 } * 2 + random.i32(0..3);
            let children = board.children().map(|(_, child)| (appeal(child), child));
            (board, greedy) = (children.max().map_or(board.swapped(), |(_, child)| child), !greedy);
        }
        board
    };
    std::iter::repeat_with(play_out).filter(|it| !it.is_over() && it.mover().len().min(it.opponent().len()) <= 4)
}
