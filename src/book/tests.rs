//! Books are compared with plain recursion over their positions, and with plain minimax near the end of the game.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::draft::Draft;
use super::merge::{joined, stream};
use super::node::{Edge, Node, Source, key, successors};
use super::*;
use crate::board::{Board, Color, Game, Score, Symmetry, Tier};
use crate::eval::Weights;
use crate::search::{Limits, Searcher, Stop};

fn random_game(random: &mut fastrand::Rng, plies: usize) -> Game {
    let mut game = Game::new();
    while game.plies().len() < plies
        && let Some((played, _)) = random.choice(successors(game.position().board()).collect::<Vec<_>>())
    {
        game.play(played).unwrap();
    }
    game
}

/// The positions of some random games, short and long, with a random score for one move of each and no links yet.
fn unlinked(seed: u64) -> Vec<Node> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut games: Vec<Game> = (0..30).map(|index| random_game(&mut random, if index < 3 { 99 } else { 6 })).collect();
    games.push("d3c3b3b2f5a3a1c1e3".parse().unwrap());
    let boards: BTreeMap<_, _> = games.iter().flat_map(scorer::boards).map(|board| (key(board), board)).collect();
    let node = |board| {
        let played = random.choice(successors(board).collect::<Vec<_>>()).map(|(played, _)| played);
        let leaf = played.map(|played| Edge { played, score: Score(random.i32(-2000..2000)) });
        Node { board, links: Vec::new(), leaf, source: Source { depth: random.u8(1..20), proven: false, weights: 7 } }
    };
    boards.into_values().map(node).collect()
}

fn random_book(seed: u64) -> Book {
    Book::collect(Settings::default(), backup::renewed(unlinked(seed).into_iter().map(Ok))).unwrap()
}

fn all(book: &Book) -> Vec<Node> {
    book.nodes().map(Result::unwrap).collect()
}

fn bytes(book: &Book) -> Vec<u8> {
    (*book.bytes).as_ref().to_vec()
}

fn assert_tidy(book: &Book) {
    let survey = check::check(book).unwrap();
    assert_eq!((survey.loose_links, survey.stale_links), (0, 0));
}

#[test]
fn the_embedded_book_is_sound_and_small() {
    let book = Book::open_or_embedded(None).unwrap();
    assert_tidy(&book);
    assert!(bytes(&book).len() < 1_500_000);
    assert_eq!(Library::from(book).moves(Board::START).unwrap().len(), 4);
}

#[test]
fn the_embedded_book_scores_the_start_and_both_sound_replies_as_draws() {
    let library = Library::from(Book::open_or_embedded(None).unwrap());
    let replies = library.moves("f5".parse::<Game>().unwrap().position().board()).unwrap();
    let level = replies.iter().filter(|reply| reply.score.as_f64().abs() < 0.5).map(|reply| reply.played.to_string());
    assert_eq!(BTreeSet::from_iter(level), ["d6", "f6"].map(String::from).into());
    assert!(library.moves(Board::START).unwrap()[0].score.as_f64().abs() < 0.5);
}

#[test]
fn every_position_is_found_and_no_other() {
    let book = random_book(1);
    let nodes: BTreeMap<Board, Node> = all(&book).into_iter().map(|node| (node.board, node)).collect();
    assert!(bytes(&book).len() > 5000, "the book must have several pages");
    for board in unlinked(1).iter().chain(&unlinked(2)).map(|node| node.board) {
        assert_eq!(book.get(board).unwrap().as_ref(), nodes.get(&board));
    }
}

#[test]
fn moves_turn_with_the_board() {
    let library = Library::from(random_book(3));
    for node in unlinked(3) {
        let outcomes = |board: Board| {
            let entries = library.moves(board).unwrap().into_iter();
            BTreeMap::from_iter(entries.map(|entry| (board.play(entry.played).unwrap().canonical().0, entry.score)))
        };
        assert!(Symmetry::ALL.into_iter().all(|turn| outcomes(node.board.transformed(turn)) == outcomes(node.board)));
    }
}

#[test]
fn scores_are_backed_up_as_by_plain_negamax() {
    fn negamax(board: Board, leaves: &BTreeMap<Board, Option<Edge>>) -> Score {
        let scores = successors(board).filter_map(|(played, child)| match leaves.contains_key(&child) {
            true => Some(-negamax(child, leaves)),
            false => leaves[&board].filter(|leaf| leaf.played == played).map(|leaf| leaf.score),
        });
        scores.max().unwrap_or(Score::from_discs(board.final_score()))
    }
    for seed in 0..5 {
        let leaves = unlinked(seed).into_iter().map(|node| (node.board, node.leaf)).collect();
        for node in all(&random_book(seed)) {
            assert_eq!(node.value(), negamax(node.board, &leaves), "seed {seed}: {node:?}");
        }
    }
}

#[test]
fn a_merge_has_every_position_and_changes_nothing_the_second_time() {
    let merged = |books: &[&Book]| {
        Book::collect(Settings::default(), backup::renewed(joined(books.iter().map(|it| stream(it)).collect())))
            .unwrap()
    };
    let (first, second) = (random_book(4), random_book(5));
    let both = merged(&[&first, &second]);
    assert_tidy(&both);
    let boards = |book: &Book| all(book).into_iter().map(|node| key(node.board));
    assert!(boards(&both).eq(BTreeSet::from_iter(boards(&first).chain(boards(&second)))));
    assert_eq!(all(&merged(&[&both, &both])), all(&both));
}

#[test]
fn the_deeper_leaf_outlives_a_merge_unless_it_has_been_linked() {
    let board = "f5".parse::<Game>().unwrap().position().board().canonical().0;
    let edges: Vec<Edge> = successors(board).map(|(played, _)| Edge { played, score: Score::ZERO }).collect();
    let node = |links: &[Edge], leaf: usize, depth| Node {
        board,
        links: links.to_vec(),
        leaf: Some(edges[leaf]),
        source: Source { depth, ..Source::default() },
    };
    for (mut older, newer, expected) in [
        (node(&[], 0, 9), node(&[], 1, 5), node(&[], 0, 9)),
        (node(&[], 0, 5), node(&[], 1, 5), node(&[], 1, 5)),
        (node(&[], 0, 9), node(&edges[..1], 1, 5), node(&edges[..1], 1, 5)),
        (node(&edges[1..2], 0, 9), node(&edges[..1], 1, 5), node(&edges[1..2], 0, 9)),
    ] {
        older.absorb(newer);
        assert_eq!(older, expected);
    }
}

#[test]
fn a_damaged_byte_gives_an_error_or_the_right_answer() {
    let (book, mut random) = (random_book(6), fastrand::Rng::with_seed(6));
    let nodes = all(&book);
    for _ in 0..60 {
        let mut file = bytes(&book);
        // The first board of a page steers the search, so half the damage goes there.
        let place =
            if random.bool() { random.usize(..file.len()) } else { 57 + 1024 * random.usize(..5) + random.usize(..16) };
        file[place] ^= random.u8(1..);
        // This is how a large book is opened, with only its header verified.
        let Ok(damaged) = Book::new(file, Path::new("test")) else { continue };
        assert!(check::check(&damaged).is_err(), "byte {place}");
        for node in nodes.iter().step_by(7) {
            assert!(damaged.get(node.board).map_or(true, |found| found.as_ref() == Some(node)), "byte {place}");
        }
    }
}

#[test]
fn an_illegal_move_is_refused_though_its_checksum_is_right() {
    let node = unlinked(7).pop().unwrap();
    let mut file = bytes(&Book::collect(Settings::default(), [Ok(node)].into_iter()).unwrap());
    file[52 + 5 + 23] = 0;
    let sum = crc32fast::hash(&file[56..]);
    file[52..56].copy_from_slice(&sum.to_le_bytes());
    let error = Library::from(Book::new(file, Path::new("test")).unwrap()).moves(Board::START).unwrap_err();
    assert!(error.to_string().contains("a move is illegal"), "{error}");
}

#[test]
fn a_book_comes_back_from_edax_s_format_in_whole_discs() {
    let (book, folder, mut file) = (random_book(8), tempfile::tempdir().unwrap(), Vec::new());
    let path = folder.path().join("back.book");
    edax::export(&book, &mut file, &path).unwrap();
    edax::import(&file[..], &path, None, false, &path).unwrap();
    let mut expected = all(&book);
    for node in &mut expected {
        node.source.weights = 0;
        node.links.iter_mut().chain(&mut node.leaf).for_each(|edge| edge.score = Score::from_discs(edge.score.round()));
    }
    assert_eq!(all(&Book::open(&path).unwrap()), expected);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1, "the sorted runs are gone");
}

#[test]
fn a_leaf_is_the_best_of_the_moves_that_are_not_linked() {
    fn minimax(board: Board) -> Score {
        successors(board).map(|(_, child)| -minimax(child)).max().unwrap_or(Score::from_discs(board.final_score()))
    }
    let mut searcher = Searcher::new(Weights::embedded(), Tier::fastest(), 1, 1).unwrap();
    let mut scorer =
        Scorer { searcher: &mut searcher, weights: 1, depth: 8, limits: Limits::default(), stop: Stop::new() };
    let mut random = fastrand::Rng::with_seed(9);
    for _ in 0..30 {
        let (draft, boards) =
            (Draft::new(Book::empty(Settings::default())), scorer::boards(&random_game(&mut random, 99)));
        let ending = &boards[boards.iter().take_while(|board| board.empties().len() > 7).count()..];
        scorer.add_line(&draft, ending).unwrap();
        for &board in ending {
            let node = draft.get(board).unwrap().unwrap();
            let others = successors(board).filter(|&(played, _)| !node.is_linked(played));
            assert_eq!(node.leaf.map(|leaf| leaf.score), others.map(|(_, child)| -minimax(child)).max(), "{node:?}");
            assert!(node.leaf.is_none_or(|leaf| node.source.proven && leaf.score == -minimax(node.child(leaf.played))));
            assert_eq!(node.value(), minimax(board));
        }
    }
}

#[test]
fn a_choice_stays_within_the_margin_and_favours_the_best() {
    let board = "f5".parse::<Game>().unwrap().position().board().canonical().0;
    let scores = successors(board).zip([0.0, -1.0, -1.25]);
    let links = scores.map(|((played, _), discs)| Edge { played, score: Score::from_f64(discs) }).collect();
    let node = Node { board, links, leaf: None, source: Source::default() };
    let library = Library::from(Book::collect(Settings::default(), [Ok(node)].into_iter()).unwrap());
    let mut random = fastrand::Rng::with_seed(10);
    let mut counts = |margin| {
        let mut counts = BTreeMap::<Score, u32>::new();
        for _ in 0..300 {
            *counts
                .entry(
                    -library.choose(board, Score::from_discs(margin), Score::ZERO, &mut random).unwrap().unwrap().score,
                )
                .or_default() += 1;
        }
        Vec::from_iter(counts.into_values())
    };
    assert_eq!(counts(0), [300]);
    assert!(matches!(counts(1)[..], [best, second] if best > 2 * second));
    assert_eq!(counts(2).len(), 3);
}

/// After f5 a book follows d6, where its line ends a ply later, and its leaf is f6 with this `loss`.
/// Returns the moves played before each leaf that is to be expanded, cheapest first.
fn leaves_after_f5(expansion: Expansion, owner: Option<Color>, loss: f64) -> Vec<u8> {
    let boards = scorer::boards(&"f5d6".parse().unwrap());
    let diagonal = scorer::boards(&"f5f6".parse().unwrap())[2];
    let node = |board: Board, child: Board, discs| {
        let played = successors(board).find(|&(_, it)| it == child).unwrap().0;
        let leaf = Some(Edge { played, score: Score::from_f64(discs) });
        Ok(Node { board, links: Vec::new(), leaf, source: Source::default() })
    };
    let nodes = [node(boards[2], successors(boards[2]).next().unwrap().1, 0.0), node(boards[1], diagonal, -loss)];
    let book = Book::collect(Settings::default(), backup::renewed(nodes.into_iter())).unwrap();
    let root = "f5".parse::<Game>().unwrap().position();
    let leaves = expansion.cheapest(&book, (root, owner), Settings::default(), 9).unwrap();
    leaves.into_iter().map(|[parent, _]| node::plies(parent)).collect()
}

#[test]
fn the_cheapest_leaves_trade_length_against_discs() {
    assert_eq!([0.25, 0.75].map(|loss| leaves_after_f5(Expansion::DropOut, None, loss)), [[1, 2], [2, 1]]);
    assert_eq!(leaves_after_f5(Expansion::DropOut, Some(Color::White), 0.25), [2, 1]);
}

#[test]
fn best_first_ignores_length_and_the_owner_s_second_best_moves() {
    let leaves = |owner| leaves_after_f5(Expansion::BestFirst, owner, 0.25);
    assert_eq!([None, Some(Color::Black), Some(Color::White)].map(leaves), [vec![2, 1], vec![2, 1], vec![2]]);
}

#[test]
fn best_first_growth_proves_the_score_whichever_side_the_first_searches_favour() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(11));
    let mut searcher = Searcher::new(Weights::embedded(), Tier::fastest(), 1, 1).unwrap();
    let mut misjudged = 0;
    for index in 0..6 {
        let trunk = Game::from_position(random_game(&mut random, 52).position());
        let (board, path) = (trunk.position().board(), folder.path().join(index.to_string()));
        let mut grow = |positions| {
            let scorer =
                Scorer { searcher: &mut searcher, weights: 1, depth: 2, limits: Limits::default(), stop: Stop::new() };
            let book = Book::open_if_present(&path).unwrap().unwrap_or(Book::empty(Settings::default()));
            let mut grower = grow::Grower::new((&path, book), Settings::default(), vec![scorer], None, &|_| {});
            grower.expand(&trunk, Expansion::BestFirst, None, positions).unwrap();
            Book::open(&path).unwrap().get(board.canonical().0).unwrap().unwrap().value()
        };
        let exact = Score::from_discs(crate::board::reference::minimax(board));
        misjudged += usize::from(grow(1).round() != exact.round());
        assert_eq!(grow(u64::MAX), exact, "{board:?}");
    }
    assert!(misjudged > 1);
}
