//! Edax's `.edx`: 160 bytes a game, with no header and no signature.

use super::cursor::Cursor;
use super::decode::decode;
use super::parser::Parser;
use super::record::{known, play_next};
use super::{Record, RecordError};
use crate::board::{Bitboard, Board, Color, Move, Position, Square};

const GAME: usize = 160;
const DATE: usize = 16;
const NAMES: [usize; 2] = [24, 56];
const NAME: usize = 32;
const MOVES: usize = 88;
const FIRST_MOVER: usize = 148;
const PASS: u8 = 64;
const NO_MOVE: u8 = 65;
const CENTRE: Bitboard = Bitboard(0x18_1800_0000);

#[derive(Default)]
pub(super) struct Edx {
    ended: bool,
}

fn board(bytes: &[u8]) -> Option<Board> {
    let [mover, opponent, ..] = *bytes.as_chunks().0 else { return None };
    Board::new(Bitboard(u64::from_le_bytes(mover)), Bitboard(u64::from_le_bytes(opponent)))
}

fn codes(bytes: &[u8]) -> impl Iterator<Item = u8> {
    bytes[MOVES..FIRST_MOVER].iter().copied().take_while(|&code| code != NO_MOVE)
}

impl Parser for Edx {
    /// The standard start, or another whose moves each fill an empty square. WTHOR's bytes would do neither.
    fn claims_file(head: &[u8]) -> bool {
        let fill = |empties: Bitboard, code: u8| match Square::from_index(code.into()) {
            Some(square) => empties.contains(square).then(|| empties & !Bitboard(0).with(square)),
            None => (code == PASS).then_some(empties),
        };
        board(head).is_some_and(|board| {
            let is_plausible = head.len() >= GAME && head[FIRST_MOVER] <= 1 && (board.empties() & CENTRE).is_empty();
            board == Board::START || is_plausible && codes(head).try_fold(board.empties(), fill).is_some()
        })
    }

    fn read(&mut self, cursor: &mut Cursor) -> Result<Option<Record>, RecordError> {
        let mut bytes = [0; GAME];
        let length = cursor.fill(&mut bytes)?;
        self.ended = length < GAME;
        match length {
            0 => Ok(None),
            GAME => parse(&bytes).map(Some),
            _ => Err(RecordError::CutShort(format!("the file ends after {length} bytes of it"))),
        }
    }

    fn resume(&mut self, _: &mut Cursor) -> Result<bool, RecordError> {
        Ok(!self.ended)
    }
}

fn parse(bytes: &[u8; GAME]) -> Result<Record, RecordError> {
    let start = board(bytes).zip(Color::BOTH.get(usize::from(bytes[FIRST_MOVER])));
    let (board, &side) = start.ok_or(RecordError::Unsupported("this is not the start of an Edax game"))?;
    let mut record = Record::from(Position::new(board, side));
    for code in codes(bytes).filter(|&code| code != PASS) {
        let square =
            Square::from_index(code.into()).ok_or_else(|| RecordError::invalid("move code", &code.to_string()));
        play_next(&mut record.game, Move::Place(square?))?;
    }
    // What follows a name's NUL is whatever was in Edax's memory.
    let name =
        |start: usize| bytes[start..start + NAME].split(|&byte| byte == 0).next().and_then(|it| known(&decode(it)));
    [record.details.black, record.details.white] = NAMES.map(name);
    let date = jiff::civil::Date::new(
        i16::from_le_bytes([bytes[DATE], bytes[DATE + 1]]),
        bytes[DATE + 2] as i8,
        bytes[DATE + 3] as i8,
    );
    record.details.date = date.ok().filter(|date| date.year() > 0).map(|date| date.to_string());
    Ok(record)
}
