//! Seeded games come back from every format as they went in.

use std::io::Cursor;
use std::time::Duration;

use super::*;
use crate::board::reference::random_games;
use crate::board::{Game, Move, Score, Termination, TimeControl};
use crate::records::{Annotation, Details, Format, Verdict, fen, wthor};

/// Whole games, and games that are cut off at a random ply, with passes and early ends among them.
fn games() -> Vec<Game> {
    let mut random = fastrand::Rng::with_seed(2);
    let early = random_games(3).filter(|game| game.squares().count() < 60).take(10);
    let mut games: Vec<Game> = random_games(1).take(150).chain(early).chain(WIPE_OUT.parse()).collect();
    for mut game in games.clone() {
        (0..random.usize(..=game.plies().len())).for_each(|_| _ = game.undo());
        games.push(game);
    }
    assert!(games.iter().filter(|game| game.plies().iter().any(|ply| ply.played == Move::Pass)).count() > 20);
    games
}

/// The second half of a game, as one with its own start.
pub(super) fn second_half(game: &Game) -> Game {
    let plies = &game.plies()[game.plies().len() / 2..];
    let mut half = Game::from_position(plies.first().map_or(game.position(), |ply| ply.before));
    plies.iter().for_each(|ply| half.play(ply.played).unwrap());
    half
}

fn with_details(game: Game, random: &mut fastrand::Rng) -> Record {
    let mut word = || Some(std::iter::repeat_with(|| random.alphanumeric()).take(6).chain(" é中".chars()).collect());
    let (black, white, event, site, comment) = (word(), word(), word(), word(), word());
    let (black_rating, white_rating, date) = (word(), word(), word());
    let time_control = Some(TimeControl::new(Duration::from_secs(random.u64(1..9000)), Duration::ZERO));
    let lead = game.result().map(|count| count.difference()).or(random.bool().then(|| 2 * random.i32(-32..=32)));
    let (stated, xot) = (lead.map(|lead| Verdict::from_lead(lead, Termination::Finished)), random.bool());
    let heading = Details { black, white, black_rating, white_rating, event, site, date, comment, ..<_>::default() };
    let details = Details { time_control, xot, stated, ..heading };
    Record { details, ..game.into() }
}

fn through(format: Format, originals: &[Record]) -> Vec<Record> {
    let copies = records(originals.iter().map(|record| format.write(record)).collect::<String>());
    assert_eq!(copies.len(), originals.len(), "{format:?}");
    copies
}

#[test]
fn text_formats_keep_all_that_they_can_hold() {
    let mut random = fastrand::Rng::with_seed(4);
    let games = games().into_iter().flat_map(|game| [second_half(&game), game]);
    let originals: Vec<_> = games.map(|game| with_details(game, &mut random)).collect();
    for format in [Format::Ggf, Format::Pgn, Format::Sgf, Format::Transcript, Format::Obf] {
        for (copy, original) in through(format, &originals).iter().zip(&originals) {
            match format {
                Format::Transcript => assert_eq!(copy.game.to_string(), original.game.to_string()),
                Format::Obf => assert_eq!(copy.game.position(), original.game.position()),
                _ => assert_eq!(copy, original, "{format:?}"),
            }
        }
    }
}

#[test]
fn ggf_keeps_each_score_and_time_and_a_forfeit() {
    let mut random = fastrand::Rng::with_seed(5);
    for game in games() {
        let mut original = Record::default();
        for ply in game.plies() {
            let score = random.bool().then(|| Score::from_f64(f64::from(random.i32(-6400..=6400)) / 100.0));
            let time = random.bool().then(|| Duration::from_millis(125 * random.u64(..999)));
            original.play(ply.before.side_to_move(), ply.played, Annotation { score, time }).unwrap();
        }
        let ending = if random.bool() { Termination::Time } else { Termination::Resignation };
        original.details.stated = Some(Verdict::from_lead(-64, ending));
        assert_eq!(records(Format::Ggf.write(&original)), [original]);
    }
}

#[test]
fn wthor_keeps_moves_and_results() {
    let games = games();
    let mut writer = wthor::Writer::new(Cursor::new(Vec::new()), None).unwrap();
    games.iter().for_each(|game| writer.write(&game.clone().into()).unwrap().unwrap());
    let copies = records(writer.finish().unwrap().0.into_inner());
    assert_eq!(copies.len(), games.len());
    for (copy, game) in copies.iter().zip(&games) {
        assert_eq!(copy.game.to_string(), game.to_string());
        assert!(!game.is_over() || copy.details.stated.and_then(Verdict::count) == game.result(), "{game}");
    }
}

#[test]
fn formats_that_are_only_read_agree_with_a_plain_writer() {
    for game in games().into_iter().filter(|game| game.squares().count() > 0) {
        let position = game.position();
        let text = position.to_string();
        let rows: String = (0..8).map(|row| spaced(&text[8 * row..8 * row + 8], " ") + "\n").collect();
        for text in [fen::write(position), format!("{rows}{} to move", position.side_to_move())] {
            assert_eq!(records(text), [position.into()]);
        }
        let sign = |color| if color == crate::board::Color::Black { '+' } else { '-' };
        let placed = game.plies().iter().filter(|ply| ply.played != Move::Pass);
        let logistello: String =
            placed.map(|ply| format!("{}{}", sign(ply.before.side_to_move()), ply.played)).collect();
        let turns: Vec<_> = game.plies().iter().map(|ply| serde_json::json!({ "m": ply.played })).collect();
        let quest = format!("{:#}", serde_json::json!({ "position": { "moves": turns } })).replace("pass", "-");
        for text in [logistello + ": +00 10", quest] {
            assert_eq!(records(text)[0].game.to_string(), game.to_string());
        }
    }
}

#[test]
fn a_name_cannot_become_part_of_the_game() {
    for name in ["a]B[f5]W[", "a;)(;GM[Othello]", "a\"]\n[White \"b", "a\\", "\\\"]", "\u{1b}[2J", "{a (b"] {
        let mut original = records(PASSING).remove(0);
        original.details.black = Some(name.to_owned());
        for format in [Format::Ggf, Format::Pgn, Format::Sgf] {
            assert!(!format.write(&original).contains('\u{1b}'));
            let copy = through(format, std::slice::from_ref(&original)).remove(0);
            assert_eq!((&copy.game, &copy.details.white), (&original.game, &None), "{format:?} {name}");
            if format != Format::Ggf && !name.contains(char::is_control) {
                assert_eq!(copy.details.black.as_deref(), Some(name), "{format:?}");
            }
        }
    }
}
