//! Fixed searches whose node count identifies the search and the weights.

use crate::board::Position;
use crate::engine::{Engine, EngineError, Options};
use crate::search::{Limits, Report};

/// From games that Outflank played against itself at low depth, with 48 to 30 empty squares.
const MIDGAMES: [&str; 4] = [
    "----------------OO-------OOXXO----XXXO----XXXO-----X------------ X",
    "------------X----O--XX----OXXX----XXOOO---XXOOO----OOO----O----- X",
    "-----------------X-XOXX--XXOOXOO-XOOOOX--OOOOOOX--OX-X---------- X",
    "---OOOO---XXOO-X--XXOOXXXXXOOXOX--OXOOXX--OOOOO----------------- X",
];
const MIDGAME_DEPTH: u32 = 15;
/// From other such games, with 16 to 20 empty squares.
const ENDGAMES: [&str; 4] = [
    "OOOOOO--O-XXOO--OOXXOOOOOOXXOOOOOXOXXX--OOXXOXXXO-XXOO-----X-O-- X",
    "--XXXX----XXXX--OOOOOXOOOXXXOXXO-OXXOXOO-OOXXXOO--OOXX-O--OX-X-- X",
    "O-------OOXX-X--OOOXXX--OXXOXX--OOXXOX--OXXXOXX-OXXXXXX--OOOOOO- X",
    "--OOOOO-OXOOOO--OOOOOOOOOXOXXOOXOOOXOOO-OOOXX--O--O-XX----O----- X",
];
/// The node count depends on the size of the table, so that is fixed too.
const HASH_MB: usize = 16;

/// Searches each position from an empty table on one thread. Only the instruction set and the weights of `options`
/// count.
pub(crate) fn run(options: Options) -> Result<impl Iterator<Item = (Position, Report)>, EngineError> {
    let mut engine = Engine::new(Options { threads: 1, hash_mb: HASH_MB, ..options })?;
    let midgames = MIDGAMES.map(|text| (text, Limits::depth(MIDGAME_DEPTH)));
    let endgames = ENDGAMES.map(|text| (text, Limits::solve()));
    Ok(midgames.into_iter().chain(endgames).map(move |(text, limits)| {
        let position: Position = text.parse().expect("the positions are well formed");
        engine.clear();
        (position, engine.search(position.board(), &limits))
    }))
}
