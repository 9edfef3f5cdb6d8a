//! Picks games out of a stream, by who played them, when, how they went and how they ended.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;

use super::record::{Details, Record, Verdict};
use crate::board::{Color, Game, Position, Symmetry};

/// The words of a player's name, which count in any order and either case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Name(Vec<String>);

impl Name {
    pub(crate) fn new(text: &str) -> Self {
        let mut words: Vec<String> = words(&text.to_lowercase()).map(str::to_owned).collect();
        words.sort_unstable();
        Self(words)
    }

    /// Whether `name` has all these words, and perhaps others.
    pub(crate) fn is_in(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        self.0.chunk_by(|a, b| a == b).all(|same| words(&name).filter(|&word| word == same[0]).count() >= same.len())
    }
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|symbol: char| symbol.is_whitespace() || symbol == ',').filter(|word| !word.is_empty())
}

/// What a game must be. Whatever is `None` may be anything.
#[derive(Clone, Debug, Default)]
pub(crate) struct Filter {
    pub(crate) player: Option<Name>,
    pub(crate) opponent: Option<Name>,
    /// The side that the player had, and the opponent had not.
    pub(crate) color: Option<Color>,
    pub(crate) years: Option<RangeInclusive<u16>>,
    /// Part of the event's name, in lower case.
    pub(crate) event: Option<String>,
    /// `Some(None)` is a draw.
    pub(crate) winner: Option<Option<Color>>,
    pub(crate) through: Option<Position>,
    /// Drop a game that has the moves of an earlier one, or their mirror image. Only this takes memory: 16 bytes a game.
    pub(crate) unique: bool,
}

impl Filter {
    /// The test for one stream of games, to be asked about each in turn.
    pub(crate) fn sieve(self) -> impl FnMut(&Record) -> bool + Send {
        let mut seen = HashSet::new();
        move |record| self.accepts(record) && (!self.unique || seen.insert(fingerprint(&record.game)))
    }

    /// The sides on which a game has the player, against the opponent.
    pub(crate) fn sides(&self, details: &Details) -> impl Iterator<Item = Color> {
        self.sides_by(move |role, side| self.admits(role, details.player(side)))
    }

    /// The same, where `fits` says whether a side's name suits a role.
    pub(crate) fn sides_by(&self, fits: impl Fn(Role, Color) -> bool) -> impl Iterator<Item = Color> {
        let is_theirs = move |side: Color| fits(Role::Player, side) && fits(Role::Opponent, side.other());
        Color::BOTH.into_iter().filter(move |&side| self.color.is_none_or(|color| color == side) && is_theirs(side))
    }

    /// Whether a name, or its absence, suits a role.
    pub(crate) fn admits(&self, role: Role, name: Option<&str>) -> bool {
        let has = |wanted: &Option<Name>| wanted.as_ref().is_none_or(|it| name.is_some_and(|name| it.is_in(name)));
        match role {
            Role::Player => has(&self.player),
            Role::Opponent => has(&self.opponent),
            Role::Event => {
                self.event.as_ref().is_none_or(|it| name.is_some_and(|name| name.to_lowercase().contains(it)))
            }
        }
    }

    pub(crate) fn admits_year(&self, year: impl FnOnce() -> Option<u16>) -> bool {
        self.years.as_ref().is_none_or(|years| year().is_some_and(|year| years.contains(&year)))
    }

    pub(crate) fn admits_result(&self, verdict: impl FnOnce() -> Option<Verdict>) -> bool {
        self.winner.is_none_or(|winner| verdict().is_some_and(|verdict| verdict.winner == winner))
    }

    fn accepts(&self, record: &Record) -> bool {
        let details = &record.details;
        self.admits_year(|| details.year())
            && self.sides(details).next().is_some()
            && self.admits(Role::Event, details.event.as_deref())
            && self.admits_result(|| record.verdict())
            && self.through.is_none_or(|position| passage(&record.game, position).is_some())
    }
}

/// What a filter may ask of a name.
#[derive(Clone, Copy)]
pub(crate) enum Role {
    Player,
    Opponent,
    Event,
}

/// The result that a user asks for.
#[derive(Clone, Copy, Debug, serde::Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Winner {
    Black,
    White,
    Draw,
}

impl Winner {
    pub(crate) fn side(self) -> Option<Color> {
        match self {
            Self::Black => Some(Color::Black),
            Self::White => Some(Color::White),
            Self::Draw => None,
        }
    }
}

/// `LOW-HIGH`, or one number for both.
pub(crate) fn parse_span<T: std::str::FromStr + PartialOrd>(text: &str) -> Option<RangeInclusive<T>> {
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    Some(first.trim().parse().ok()?..=last.trim().parse().ok()?).filter(|span| !span.is_empty())
}

pub(crate) fn parse_years(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    parse_span(text).ok_or("expected a year such as 2024, or a span such as 2020-2024")
}

/// Where a game reaches `wanted` in any orientation: the plies played by then, and the symmetry that turns the game's
/// board into it. Only a position with as many empty squares needs turning to compare.
pub(crate) fn passage(game: &Game, wanted: Position) -> Option<(usize, Symmetry)> {
    let empties = |position: Position| position.board().empties().len();
    let first = game.plies().partition_point(|ply| empties(ply.before) > empties(wanted));
    let later = game.plies()[first..].iter().map(|ply| ply.before).chain([game.position()]);
    let mut peers = (first..).zip(later).take_while(|&(_, position)| empties(position) == empties(wanted));
    let (plies, position) = peers.find(|(_, position)| position.side_to_move() == wanted.side_to_move())?;
    let symmetry = Symmetry::ALL.into_iter().find(|&it| position.board().transformed(it) == wanted.board())?;
    Some((plies, symmetry))
}

/// The same for a game and its mirror images. At 128 bits, no two others will ever share one.
pub(crate) fn fingerprint(game: &Game) -> u128 {
    let (start, side) = (game.start().board(), game.start().side_to_move());
    let least = start.canonical().0;
    let image = |symmetry: Symmetry| game.squares().map(move |square| symmetry.square(square).index() as u8);
    let symmetries = Symmetry::ALL.into_iter().filter(|&symmetry| start.transformed(symmetry) == least);
    let moves: Vec<u8> = symmetries.min_by(|&a, &b| image(a).cmp(image(b))).into_iter().flat_map(image).collect();
    let mut hasher = DefaultHasher::new();
    (least, side, moves).hash(&mut hasher);
    let high = hasher.finish();
    hasher.write_u8(0);
    u128::from(high) << 64 | u128::from(hasher.finish())
}
