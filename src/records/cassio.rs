//! Cassio's saved game: 64 squares and then at once the moves, which alone tell whose turn it was.

use super::clues::{Clues, first_square, is_gap, split_board};
use super::cursor::Cursor;
use super::parser::Parser;
use super::{Record, RecordError, oneline, transcript};
use crate::board::{Color, Move};

#[derive(Default)]
pub(super) struct Cassio;

impl Parser for Cassio {
    fn claims_line(clues: &Clues) -> bool {
        clues.after_board.is_some_and(|rest| first_square(rest.trim_start_matches(is_gap)).is_some())
    }

    fn read(&mut self, cursor: &mut Cursor) -> Result<Option<Record>, RecordError> {
        if !transcript::is_bare(split_board(cursor.rest()).unwrap_or_default().1) {
            cursor.pass_over();
        }
        cursor.take_with(parse).map(Some)
    }
}

fn parse(text: &str) -> Result<Record, RecordError> {
    let (squares, moves) = split_board(text).unwrap_or_default();
    let moves = moves.trim_start_matches(is_gap);
    let first = first_square(moves).map_or(Move::Pass, Move::Place);
    let starts = [oneline::with_mover(squares, Color::Black)?, oneline::with_mover(squares, Color::White)?];
    match starts.map(|start| start.play(first).is_ok().then(|| transcript::parse(start, moves))) {
        [Some(Ok(_)), Some(Ok(_))] => {
            Err(RecordError::Ambiguous("either side could have played these moves: write X or O after the board"))
        }
        [Some(Ok(record)), _] | [_, Some(Ok(record))] => Ok(record),
        [Some(fault), _] | [_, Some(fault)] => fault,
        [None, None] => transcript::parse(starts[0], moves),
    }
}
