//! A link to a viewer such as Hamlite, which has the game or the board in its query. Nothing is fetched.

use super::clues::{Clues, first_square, mentions};
use super::cursor::Cursor;
use super::parser::Parser;
use super::typography::plain;
use super::{Record, RecordError, oneline, transcript};
use crate::board::{Game, Position};

/// Bytes in a link.
const MAX_LINK: usize = 1 << 13;

#[derive(Default)]
pub(super) struct Link;

/// The parameters that make the game. Others, such as `start_move`, only choose what is shown.
#[derive(Default)]
struct Query {
    moves: Option<String>,
    board: Option<String>,
    color: Option<String>,
}

/// What follows the `?` or `#` of the first link in `text`.
fn find_query(text: &str) -> Option<&str> {
    let is_link =
        |word: &&str| word.contains('/') && word.contains(['?', '#']) || word.contains('?') && word.contains('=');
    let link = text.split(|it: char| it.is_whitespace() || "<>\"()".contains(it)).find(is_link)?;
    Some(link.split_once(['?', '#'])?.1)
}

fn parse_query(text: &str) -> Query {
    let (mut query, mut unnamed) = (Query::default(), None);
    for (name, value) in form_urlencoded::parse(text.replace([';', '#', '?'], "&").as_bytes()) {
        let text = plain(if value.is_empty() { &name } else { &value }).trim().to_owned();
        match &*name.to_ascii_lowercase() {
            _ if value.is_empty() && first_square(&text).is_none() => {}
            "kifu" | "transcript" => query.moves = Some(text),
            "start_board" => query.board = Some(text),
            "start_color" => query.color = Some(text),
            "moves" if first_square(&text).is_some() => query.moves = Some(text),
            // An identifier may start like a game by chance, but will not be a legal one.
            _ if first_square(&text).is_some()
                && (value.is_empty() || text.len() >= 4 && text.parse::<Game>().is_ok()) =>
            {
                unnamed.get_or_insert(text);
            }
            _ => {}
        }
    }
    Query { moves: query.moves.or(unnamed), ..query }
}

impl Parser for Link {
    fn claims_line(clues: &Clues) -> bool {
        // A record may have a link in its comment.
        let may_be = memchr::memchr2(b'?', b'#', clues.text.as_bytes()).is_some() && clues.after_board.is_none();
        let query = (may_be && first_square(clues.text).is_none()).then(|| find_query(clues.text)).flatten();
        query.map(parse_query).is_some_and(|query| query.moves.is_some() || query.board.is_some())
    }

    fn read(&mut self, cursor: &mut Cursor) -> Result<Option<Record>, RecordError> {
        cursor.take_with(|text| {
            let text = find_query(text).filter(|query| query.len() <= MAX_LINK);
            let Query { moves, board, color } =
                parse_query(text.ok_or(RecordError::TooMany(MAX_LINK, "bytes in a link"))?);
            let start = match (board, color) {
                (None, _) => Position::START,
                (Some(board), Some(color)) => oneline::with_mover(&board, color.parse()?)?,
                (Some(_), None) => {
                    return Err(RecordError::Unsupported(
                        "the link does not say who is to move: add &start_color=black or white",
                    ));
                }
            };
            transcript::parse(start, &moves.unwrap_or_default()).map(Some)
        })
    }
}

/// Why a link that people often try holds no game.
pub(super) fn refusal(text: &str) -> Option<RecordError> {
    let cause = "a link to questgames.net holds only the game's id, not its moves: copy the moves from the app";
    mentions(text, "questgames.net").then_some(RecordError::Unsupported(cause))
}
