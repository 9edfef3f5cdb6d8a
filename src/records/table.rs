//! CSV and its kin. The header says which column has the game or the board, so a best move beside it is never played.

use std::io::{self, SeekFrom};

use csv::StringRecord;

use super::clues::{Clues, first_square, looks_like_board, looks_like_moves, split_board, starts_with_move, unquoted};
use super::cursor::Cursor;
use super::parser::Parser;
use super::record::known;
use super::typography::plain;
use super::{MAX_RECORD, Record, RecordError, Verdict, fen, oneline, transcript};
use crate::board::{Color, Position, Termination};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// Bytes in a header.
const MAX_HEADER: usize = 1 << 13;

// The names of the columns, in lower case without spaces or signs. The first that a table has is taken.
const MOVES: &str = "transcript gamemoves kifu 棋譜 movesequence movelist gamerecord history moves";
const BOARD: &str = "startboard startposition board boardstate position obf fen 盤面 局面";
/// These may as well hold a number or a name.
const MAYBE_RECORD: &str = "sequence record game line opening state start";
const MOVER: &str = "sidetomove tomove toplay mover turn side color colour player currentplayer nextplayer 手番";
/// The starts of names that show a table even when its record's column has an unknown name.
const ADVICE: [&str; 7] = ["best", "hint", "answer", "solution", "nextmove", "reply", "最善"];
const TEXTS: [&str; 8] = [
    "tournamentname tournament event",
    "site",
    "date year",
    "blackplayername blackname blackplayer playerblack black 黒",
    "whiteplayername whitename whiteplayer playerwhite white 白",
    "blackrating blackelo",
    "whiterating whiteelo",
    "comment notes",
];

#[derive(Default)]
pub(super) struct Table(Option<(Splitter, Columns)>);

/// Splits one row at a time. A `csv::Reader` over the input itself would read past the table's end.
struct Splitter {
    reader: csv::Reader<io::Cursor<Vec<u8>>>,
    separator: char,
    cells: StringRecord,
}

impl Splitter {
    fn new(separator: u8) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true);
        let reader = builder.from_reader(io::Cursor::default());
        Self { reader, separator: separator.into(), cells: StringRecord::new() }
    }

    fn split(&mut self, row: &str) -> io::Result<()> {
        // People put a space after a separator, where CSV would take it to start a cell that is not quoted.
        let row = row.replace(&format!("{} \"", self.separator), &format!("{}\"", self.separator));
        self.reader.seek_raw(SeekFrom::Start(0), csv::Position::new())?;
        *self.reader.get_mut() = io::Cursor::new(row.into_bytes());
        self.reader.read_record(&mut self.cells)?;
        Ok(())
    }

    fn cell(&self, column: Option<usize>) -> Option<&str> {
        self.cells.get(column?).map(unquoted).filter(|cell| !cell.is_empty())
    }
}

struct Columns {
    count: usize,
    moves: Option<usize>,
    board: Option<usize>,
    /// Where to look for the record when neither is named.
    others: Vec<usize>,
    movers: Vec<usize>,
    texts: [Option<usize>; 8],
    black_discs: Option<usize>,
    winner: Option<usize>,
    /// eOthello's winner is 1 for Black, -1 for White and 0 for a draw. Others number the sides otherwise.
    is_eothello: bool,
}

fn key(name: &str) -> String {
    plain(name).chars().filter(|symbol| symbol.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The separator and the names in a line that is a header.
fn header(line: &str) -> Option<(u8, Vec<String>)> {
    let count = |&separator: &u8| memchr::memchr_iter(separator, line.as_bytes()).count();
    let separator = SEPARATORS.into_iter().max_by_key(count).filter(|it| count(it) > 0 && line.len() <= MAX_HEADER)?;
    let cells = || line.split(char::from(separator));
    let is_known =
        |key: String| is_advice(&key) || [MOVES, BOARD].iter().any(|it| it.split(' ').any(|name| name == key));
    let is_data =
        |cell: &str| looks_like_moves(cell) && first_square(unquoted(cell)).is_some() || looks_like_board(cell);
    if cells().any(is_data) || !cells().map(key).any(is_known) {
        return None;
    }
    let mut splitter = Splitter::new(separator);
    splitter.split(line).ok()?;
    Some((separator, splitter.cells.iter().map(key).collect()))
}

fn is_advice(key: &str) -> bool {
    key.len() <= 16 && ADVICE.iter().any(|start| key.starts_with(start)) || key == "pv"
}

impl Columns {
    fn new(keys: &[String]) -> Self {
        let all = |names: &'static str| names.split(' ').filter_map(|name| keys.iter().position(|key| key == name));
        let first = |names: &'static str| all(names).next();
        let unknown = (0..keys.len()).filter(|&index| !is_advice(&keys[index]) && keys[index] != "move");
        Self {
            count: keys.len(),
            moves: first(MOVES),
            board: first(BOARD),
            others: all(MAYBE_RECORD).chain(unknown).collect(),
            movers: all(MOVER).collect(),
            texts: TEXTS.map(first),
            black_discs: first("blackscore blackdiscs blackdisks"),
            winner: first("winner"),
            is_eothello: first("eothellogameid").is_some(),
        }
    }

    fn parse(&self, row: &Splitter) -> Result<Record, RecordError> {
        if (self.count..row.cells.len()).any(|column| row.cell(Some(column)).is_some()) {
            return Err(RecordError::Ambiguous(
                "the row has more cells than the header: quote any that has a separator in it",
            ));
        }
        // A column called "moves" or "position" may only count them.
        let is_record = |cell: &&str| cell.parse::<u32>().is_err();
        let (board, moves) = (row.cell(self.board).filter(is_record), row.cell(self.moves).filter(is_record));
        let mut record = match (board, moves) {
            (Some(board), Some(moves)) => {
                let (start, moves) = (self.parse_cell(board, row)?.game.position(), plain(moves));
                let leading_there =
                    transcript::parse(Position::START, &moves).ok().filter(|it| it.game.position() == start);
                leading_there.map_or_else(|| transcript::parse(start, &moves), Ok)?
            }
            (Some(cell), None) | (None, Some(cell)) => self.parse_cell(cell, row)?,
            (None, None) => {
                let is_named = self.moves.or(self.board).is_some_and(|column| row.cell(Some(column)).is_none());
                let mut cells = self.others.iter().filter_map(|&column| row.cell(Some(column)));
                let cell = cells.find(|cell| !is_named && (looks_like_board(cell) || looks_like_moves(cell)));
                self.parse_cell(
                    cell.ok_or_else(|| RecordError::CutShort("the row has no moves or board".into()))?,
                    row,
                )?
            }
        };
        for (text, column) in record.details.texts().into_iter().zip(self.texts) {
            *text = row.cell(column).and_then(known).or(text.take());
        }
        record.details.stated = self.verdict(row);
        Ok(record)
    }

    fn parse_cell(&self, cell: &str, row: &Splitter) -> Result<Record, RecordError> {
        let cell = plain(cell);
        if let Some((squares, "")) = split_board(&cell) {
            let side = self.movers.iter().find_map(|&column| row.cell(Some(column))?.parse().ok());
            let cause = "the row does not say who is to move: add a column \"side\" with X or O";
            Ok(oneline::with_mover(squares, side.ok_or(RecordError::Unsupported(cause))?)?.into())
        } else if fen::looks_like(&cell) {
            Ok(fen::parse(&cell)?.into())
        } else if looks_like_board(&cell) {
            oneline::parse(&cell)
        } else {
            transcript::parse(Position::START, &cell)
        }
    }

    fn verdict(&self, row: &Splitter) -> Option<Verdict> {
        if let Some(discs @ 0..=64) = row.cell(self.black_discs).and_then(|discs| discs.parse::<i32>().ok()) {
            return Some(Verdict::from_lead(2 * discs - 64, Termination::Finished));
        }
        let winner = match row.cell(self.winner)? {
            "1" if self.is_eothello => Color::Black,
            "-1" if self.is_eothello => Color::White,
            "0" if self.is_eothello => return Some(Verdict::from_lead(0, Termination::Finished)),
            word => word.parse().ok()?,
        };
        Some(Verdict { winner: Some(winner), margin: None, ending: Termination::Finished })
    }
}

impl Parser for Table {
    fn claims_line(clues: &Clues) -> bool {
        !starts_with_move(clues.text) && header(clues.line).is_some()
    }

    fn read(&mut self, cursor: &mut Cursor) -> Result<Option<Record>, RecordError> {
        let Some((splitter, columns)) = &mut self.0 else {
            self.0 = header(cursor.rest()).map(|(separator, keys)| (Splitter::new(separator), Columns::new(&keys)));
            // Titles, the details of an export, or Excel's `sep=;`.
            cursor.captions.clear();
            cursor.take();
            return Ok(None);
        };
        splitter.split(&take_row(cursor, splitter.separator, columns.count)?)?;
        columns.parse(splitter).map(Some)
    }

    /// The table ends at a line that has no separator, or that starts another table or a record with brackets.
    fn resume(&mut self, cursor: &mut Cursor) -> Result<bool, RecordError> {
        let Some((splitter, _)) = &self.0 else { return Ok(false) };
        let is_row = |line: &str| {
            (line.contains(splitter.separator) || has_open_quote(line))
                && !line.starts_with(['{', '['])
                && !line.starts_with("(;")
        };
        Ok(cursor.load_content()? && !cursor.is_cut() && is_row(cursor.rest()) && header(cursor.rest()).is_none())
    }
}

/// Takes a line, and more while a quoted cell is open. A line that has all the `columns` is another row.
fn take_row(cursor: &mut Cursor, separator: char, columns: usize) -> Result<String, RecordError> {
    let mut row = cursor.rest().to_owned();
    let mut is_open = has_open_quote(&row)
        && row.split(separator).any(|cell| cell.trim_start().starts_with('"') && has_open_quote(cell));
    cursor.take();
    while is_open {
        if !cursor.load()? || !has_open_quote(cursor.rest()) && cursor.rest().split(separator).count() >= columns {
            return Err(RecordError::CutShort("a quoted cell is not closed".into()));
        }
        is_open = !has_open_quote(cursor.rest());
        row.extend(["\n", cursor.rest()]);
        cursor.take_line()?;
        if row.len() > MAX_RECORD {
            return Err(RecordError::TooLong);
        }
    }
    Ok(row)
}

fn has_open_quote(text: &str) -> bool {
    text.matches('"').count() % 2 == 1
}
