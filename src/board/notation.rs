//! Squares, moves, one-line positions and transcripts as text.

use std::fmt;
use std::str::FromStr;

use super::{Bitboard, Color, Game, IllegalMove, Move, Position, Square};

/// The ways in which a pass is written, each before any that it starts with.
const PASSES: [&str; 5] = ["pass", "@@@@", "pa", "ps", "--"];
/// Characters of the offending text that an error repeats.
const QUOTED: usize = 12;

/// Text that is not the square, move, colour, position or transcript that it was read as.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// Not a square or a pass.
    #[error("{0:?} is not a move")]
    Move(String),
    /// Not a colour.
    #[error("{0:?} is not a side to move: write X for Black or O for White")]
    Color(String),
    /// A character that stands for no disc and no empty square.
    #[error("square {square} of the board is {found:?}: write X, O or -")]
    Disc {
        /// Its place on the board.
        square: Square,
        /// The character.
        found: char,
    },
    /// A board with this many characters rather than 65.
    #[error("a position has 64 squares and then the side to move, 65 characters in all, but this has {0}")]
    Length(usize),
    /// A transcript with an illegal move.
    #[error("move {number} ({played}) is illegal: {cause}")]
    Illegal {
        /// Its place in the transcript, from 1, not counting passes.
        number: usize,
        /// The move.
        played: Move,
        /// The rule that it breaks.
        cause: IllegalMove,
    },
}

fn quoted(text: &str) -> String {
    text.chars().take(QUOTED).collect()
}

impl Move {
    /// Reads the move at the start of `text`, and returns it with the rest.
    pub(crate) fn parse_prefix(text: &str) -> Option<(Self, &str)> {
        if let [column, row @ b'1'..=b'8', ..] = *text.as_bytes() {
            let square = Square::new(column.to_ascii_lowercase().wrapping_sub(b'a').into(), (row - b'1').into())?;
            return Some((square.into(), &text[2..]));
        }
        let pass = PASSES.iter().find(|pass| text.get(..pass.len()).is_some_and(|it| it.eq_ignore_ascii_case(pass)))?;
        Some((Self::Pass, &text[pass.len()..]))
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match Self::parse_prefix(text) {
            Some((played, "")) => Ok(played),
            _ => Err(ParseError::Move(quoted(text))),
        }
    }
}

impl FromStr for Square {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse::<Move>()?.square().ok_or_else(|| ParseError::Move(quoted(text)))
    }
}

impl Color {
    /// The colour that a character on a board stands for.
    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        match symbol.to_ascii_lowercase() {
            'x' | 'b' | '*' => Some(Self::Black),
            'o' | 'w' => Some(Self::White),
            _ => None,
        }
    }

    /// `X` or `O`.
    pub(crate) fn symbol(self) -> char {
        if self == Self::Black { 'X' } else { 'O' }
    }
}

impl FromStr for Color {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.as_bytes() {
            &[symbol] => Self::from_symbol(symbol.into()),
            word if word.eq_ignore_ascii_case(b"black") => Some(Self::Black),
            word => word.eq_ignore_ascii_case(b"white").then_some(Self::White),
        }
        .ok_or_else(|| ParseError::Color(quoted(text)))
    }
}

/// Black is `X`, `B` or `*`, White is `O` or `W`, and an empty square is `-` or `.`, in either case and with spaces
/// anywhere. The side to move may also be a word.
impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut symbols = text.chars().filter(|symbol| !symbol.is_whitespace());
        let length = symbols.clone().count();
        let (mut black, mut white) = (Bitboard(0), Bitboard(0));
        for (square, found) in Bitboard(!0).zip(&mut symbols) {
            match Color::from_symbol(found) {
                Some(Color::Black) => black = black.with(square),
                Some(Color::White) => white = white.with(square),
                None if matches!(found, '-' | '.') => {}
                None => return Err(ParseError::Disc { square, found }),
            }
        }
        let side = symbols.take(QUOTED).collect::<String>().parse();
        let side = side.map_err(|error| if length == 65 { error } else { ParseError::Length(length) })?;
        Ok(Self::from_discs(black, white, side).expect("each square was given one colour at most"))
    }
}

impl Game {
    /// Plays on through a transcript. Moves may be run together or set apart by spaces, commas, dashes or move
    /// numbers, and passes may be written or left out.
    ///
    /// # Errors
    /// Fails at the first thing that is not a legal move, with the moves before it played.
    pub fn play_transcript(&mut self, mut text: &str) -> Result<(), ParseError> {
        while let Some(next) = text.chars().next() {
            if let Some((played, rest)) = Move::parse_prefix(text) {
                self.record(played).map_err(|cause| ParseError::Illegal {
                    number: self.squares().count() + 1,
                    played,
                    cause,
                })?;
                text = rest;
            } else if next.is_whitespace() || next.is_ascii_digit() || ",;.-:)".contains(next) {
                text = &text[next.len_utf8()..];
            } else {
                return Err(ParseError::Move(quoted(text.split_whitespace().next().unwrap_or(text))));
            }
        }
        Ok(())
    }
}

impl FromStr for Game {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let is_board = |start: &str| start.len() >= 64 && !start.contains(|symbol: char| symbol.is_ascii_digit());
        let (mut game, moves) = match text.split_once(';').unwrap_or((text, "")) {
            (start, moves) if is_board(start) => (Self::from_position(start.parse()?), moves),
            _ => (Self::new(), text),
        };
        game.play_transcript(moves)?;
        Ok(game)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = [b'a' + self.column() as u8, b'1' + self.row() as u8];
        f.pad(str::from_utf8(&name).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(square) => square.fmt(f),
            Self::Pass => f.pad("pass"),
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Black { "black" } else { "white" })
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let squares: String = Bitboard(!0).map(|square| self.disc(square).map_or('-', Color::symbol)).collect();
        write!(f, "{squares} {}", self.side_to_move().symbol())
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.start() != Position::START {
            write!(f, "{};", self.start())?;
        }
        self.squares().try_for_each(|square| write!(f, "{square}"))
    }
}

macro_rules! serialize_as_text {
    ($($name:ty),*) => {$(
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}
serialize_as_text!(Square, Move, Color, Position, Game);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::reference::random_games;

    #[test]
    fn games_and_positions_read_back_as_written() {
        for game in random_games(1).take(200) {
            assert_eq!(game.to_string().parse(), Ok(game.clone()));
            let middle = game.plies()[game.plies().len() / 2].before;
            assert_eq!(middle.to_string().parse(), Ok(middle));
            assert_eq!(Game::from_position(middle).to_string().parse(), Ok(Game::from_position(middle)));
        }
    }

    #[test]
    fn transcripts_may_be_spelt_in_many_ways() {
        for text in ["F5D6C3", "f5 d6 c3", "1. f5 d6 2. c3", "F5-d6-C3", "f5, d6, c3;"] {
            assert_eq!(text.parse::<Game>().unwrap().to_string(), "f5d6c3", "{text}");
        }
        let implied: Game = "d3c3b3b2f5a3a1c1e3".parse().unwrap();
        for pass in PASSES {
            assert_eq!(format!("d3c3b3b2f5a3a1c1{pass}e3").parse(), Ok(implied.clone()));
        }
    }

    #[test]
    fn errors_name_the_place_and_the_cause() {
        let error = |text: &str| text.parse::<Game>().unwrap_err().to_string();
        assert_eq!(error("f5d6a1"), "move 3 (a1) is illegal: a1 flips no disc");
        assert_eq!(error("f5 pass"), "move 2 (pass) is illegal: a player who has a move may not pass");
        assert_eq!(error("f5 é9"), "\"é9\" is not a move");
        assert_eq!(format!("{} X", "-".repeat(63)).parse::<Position>(), Err(ParseError::Length(64)));
        assert_eq!(format!("{} X", "-".repeat(65)).parse::<Position>(), Err(ParseError::Length(66)));
    }
}
