//! Many games in memory, to be listed, filtered and explored again and again.
//!
//! There is no index. Two tests need no replay, and rule out nearly every game that does not pass through a position:
//! the squares that it has filled by that move, and whether it ends with the position's stable discs. A filter is asked
//! about each name once, however many games have it.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::explorer::{Explorer, Results};
use crate::board::{Bitboard, Board, ByColor, Color, Game, Position, Square, Symmetry};
use crate::records::filter::{Filter, Role, fingerprint};
use crate::records::{Details, Format, Reader, Record, Verdict};

/// The place of a text among the collection's, from 1. The first stands for none.
type Text = u32;

struct Packed {
    start: Position,
    squares: Box<[Square]>,
    /// Black's discs after the last move.
    black: Bitboard,
    players: ByColor<Text>,
    event: Text,
    site: Text,
    date: Text,
    year: Option<u16>,
    verdict: Option<Verdict>,
    xot: bool,
    /// The number of the first game with the same moves.
    original: u32,
    /// The whole of a game that has variations or comments, as SGF.
    annotated: Option<Box<str>>,
}

#[derive(Default)]
pub(crate) struct Collection {
    games: Vec<Packed>,
    texts: Vec<Arc<str>>,
    places: HashMap<Arc<str>, Text>,
    originals: HashMap<u128, u32>,
    bytes: usize,
}

/// A game that a query found.
#[derive(Clone, Copy)]
pub(crate) struct Found {
    pub(crate) number: usize,
    /// The move that was played in the position asked for, turned to match its board.
    pub(crate) next: Option<Square>,
}

impl Collection {
    pub(crate) fn len(&self) -> usize {
        self.games.len()
    }

    /// About how much memory it takes.
    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(crate) fn add(&mut self, record: &Record) {
        let (details, number) = (&record.details, self.games.len() as u32);
        let game = Packed {
            start: record.game.start(),
            squares: record.game.squares().collect(),
            black: record.game.position().discs(Color::Black),
            players: ByColor::from_fn(|side| self.intern(details.player(side))),
            event: self.intern(details.event.as_deref()),
            site: self.intern(details.site.as_deref()),
            date: self.intern(details.day().as_deref()),
            year: details.year(),
            verdict: record.verdict(),
            xot: details.xot,
            original: *self.originals.entry(fingerprint(&record.game)).or_insert(number),
            annotated: record.tree.is_some().then(|| Format::Sgf.write(record).into()),
        };
        self.bytes += 2 * size_of::<Packed>() + game.squares.len() + game.annotated.as_deref().map_or(0, str::len);
        self.games.push(game);
    }

    fn intern(&mut self, text: Option<&str>) -> Text {
        let Some(text) = text else { return 0 };
        self.places.get(text).copied().unwrap_or_else(|| {
            let text = Arc::<str>::from(text);
            self.bytes += text.len() + 64;
            self.texts.push(text.clone());
            *self.places.entry(text).or_insert(self.texts.len() as Text)
        })
    }

    fn text(&self, place: Text) -> Option<&str> {
        Some(&self.texts[(place as usize).checked_sub(1)?])
    }

    pub(crate) fn record(&self, number: usize) -> Option<Record> {
        let packed = self.games.get(number)?;
        if let Some(sgf) = &packed.annotated {
            return Reader::new(sgf.as_bytes()).with_variations().only().ok();
        }
        let mut game = Game::from_position(packed.start);
        packed.squares.iter().try_for_each(|&square| game.record(square)).ok()?;
        let [black, white, event, site, date] =
            [packed.players.black, packed.players.white, packed.event, packed.site, packed.date]
                .map(|place| self.text(place).map(str::to_owned));
        let details =
            Details { black, white, event, site, date, xot: packed.xot, stated: packed.verdict, ..<_>::default() };
        Some(Record { details, ..game.into() })
    }

    /// The games that pass a filter, in order.
    pub(crate) fn find(&self, filter: &Filter) -> Vec<Found> {
        let texts = || (0..=self.texts.len() as Text).map(|place| self.text(place));
        let fits = [Role::Player, Role::Opponent, Role::Event]
            .map(|role| texts().map(|text| filter.admits(role, text)).collect::<Vec<bool>>());
        let fits = |role: Role, text: Text| fits[role as usize][text as usize];
        let mut target = filter.through.map(Target::new);
        let mut seen = vec![false; if filter.unique { self.games.len() } else { 0 }];
        let found = self.games.iter().enumerate().filter_map(|(number, game)| {
            let passes = filter.admits_year(|| game.year)
                && filter.admits_result(|| game.verdict)
                && fits(Role::Event, game.event)
                && filter.sides_by(|role, side| fits(role, game.players[side])).next().is_some();
            let next = match &mut target {
                _ if !passes => return None,
                Some(target) => target.passage(game)?,
                None => None,
            };
            let repeats = filter.unique && std::mem::replace(&mut seen[game.original as usize], true);
            (!repeats).then_some(Found { number, next })
        });
        found.collect()
    }

    /// What the games that were `found` through a position played there.
    pub(crate) fn explore(&self, position: Position, found: &[Found]) -> Explorer {
        let mut by_square = [Results::default(); 65];
        for &Found { number, next, .. } in found {
            by_square[next.map_or(64, Square::index)].add(self.games[number].verdict);
        }
        let mut explorer = Explorer::new(&Game::from_position(position.past_any_pass()));
        // Of moves that give mirror images, the most played names them all.
        let mut counts: Vec<(usize, Results)> = by_square.into_iter().enumerate().filter(|it| it.1.games > 0).collect();
        counts.sort_by_key(|(_, results)| std::cmp::Reverse(results.games));
        for (index, results) in counts {
            explorer.count(Square::from_index(index).map(Square::into), results);
        }
        explorer
    }
}

/// A position to look for, as each symmetry would have found it.
struct Target<'a> {
    sources: [Position; 8],
    empties: [Bitboard; 8],
    /// Of both sides.
    stable: [Bitboard; 8],
    /// Which of them each opening that has been replayed reaches. Near the start a few serve for most of the games.
    openings: BTreeMap<&'a [Square], Option<usize>>,
}

impl<'a> Target<'a> {
    fn new(position: Position) -> Self {
        let sources = Symmetry::ALL.map(|symmetry| position.past_any_pass().transformed(symmetry.inverse()));
        let boards = sources.map(Position::board);
        let stable = boards.map(|board| board.stable_discs() | board.swapped().stable_discs());
        Self { sources, empties: boards.map(Board::empties), stable, openings: BTreeMap::new() }
    }

    fn passage(&mut self, game: &'a Packed) -> Option<Option<Square>> {
        let open = game.start.board().empties();
        let (before, after) = game.squares.split_at_checked(open.len().checked_sub(self.empties[0].len())?)?;
        let empties = open & !before.iter().copied().collect::<Bitboard>();
        let may_reach = |image: usize| {
            let changed = || game.black ^ self.sources[image].discs(Color::Black);
            self.empties[image] == empties && (changed() & self.stable[image]).is_empty()
        };
        if !(0..8).any(may_reach) {
            return None;
        }
        let play =
            |position: Position, &square| position.play(square).or_else(|_| position.past_any_pass().play(square));
        let replay = || {
            let reached = before.iter().try_fold(game.start, play).ok()?.past_any_pass();
            self.sources.iter().position(|&source| source == reached)
        };
        let source =
            if game.start == Position::START { *self.openings.entry(before).or_insert_with(replay) } else { replay() };
        let symmetry = Symmetry::ALL[source?];
        Some(after.first().map(|&square| symmetry.square(square)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::reference::random_games;
    use crate::records::filter::Name;

    #[test]
    fn a_collection_finds_and_counts_what_a_stream_of_its_games_does() {
        let (mut random, mut collection) = (fastrand::Rng::with_seed(1), Collection::default());
        let mut text = |choices: [&str; 3]| choices.get(random.usize(..4)).map(|&text| text.to_owned());
        let games: Vec<Game> = random_games(1).take(300).collect();
        let records: Vec<Record> = (0..600)
            .map(|number| {
                let [black, white] = [(); 2].map(|()| text(["Ann Lee", "lee, ann", "Bo"]));
                let (event, date) = (text(["Open", "Cup", "Paris Open"]), text(["2020", "2021-03-04", "2024"]));
                let details = Details { black, white, event, date, ..Details::default() };
                Record { details, ..games[number % 300].clone().into() }
            })
            .collect();
        records.iter().for_each(|record| collection.add(record));
        let filters = [
            Filter::default(),
            Filter { player: Some(Name::new("ann")), color: Some(Color::White), unique: true, ..Filter::default() },
            Filter { opponent: Some(Name::new("bo")), years: Some(2021..=2024), ..Filter::default() },
            Filter { event: Some("open".into()), winner: Some(Some(Color::Black)), ..Filter::default() },
        ];
        let positions = games[..4].iter().flat_map(Game::positions).zip(Symmetry::ALL.into_iter().cycle());
        for position in positions.map(|(position, symmetry)| position.past_any_pass().transformed(symmetry)) {
            for filter in filters.clone().map(|filter| Filter { through: Some(position), ..filter }) {
                let (mut passes, mut streamed) =
                    (filter.clone().sieve(), Explorer::new(&Game::from_position(position)));
                let expected: Vec<usize> = (0..records.len()).filter(|&number| passes(&records[number])).collect();
                expected.iter().for_each(|&number| streamed.add(&records[number]));
                let found = collection.find(&filter);
                assert_eq!(found.iter().map(|it| it.number).collect::<Vec<_>>(), expected, "{filter:?}");
                let counts = |explorer: Explorer| {
                    let child = |played| position.board().play(played).unwrap().canonical().0;
                    let rows = explorer.moves.iter().map(|it| (child(it.played), it.results.games, it.results.draws));
                    (explorer.results.black_wins, rows.collect::<std::collections::BTreeSet<_>>())
                };
                assert_eq!(counts(collection.explore(position, &found)), counts(streamed), "{filter:?}");
            }
        }
        assert_eq!(collection.record(7).unwrap().details.black, records[7].details.black);
    }
}
