//! A program written against version 0.1.0, which uses each of its public items. Add to it, but change nothing.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;
use std::process::ExitCode;
use std::str::FromStr;
use std::time::Duration;

use outflank::{
    Bitboard, Board, Bound, Clock, Color, Count, Discs, Engine, EngineError, Game, Goal, IllegalMove, Limits, Line,
    Move, Options, Outcome, ParseError, Ply, Position, Report, Score, Square, Stop, Symmetry, Tier, WeightsError,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

const SEVEN: &str = "OXXXXXXXOOXXOOX-OOOXXXO-OXOXXXOOOXXXXXOOOXXXXXOOO--XXXXOO--XXX-X O";

/// Compiles only if each type has the traits.
macro_rules! implement {
    ($([$($name:ty),*]: $bounds:tt)*) => {$(implement!(@ $bounds $($name),*);)*};
    (@ ($($bound:tt)*) $($name:ty),*) => {
        const _: () = {
            const fn has<T: $($bound)*>() {}
            $(has::<$name>();)*
        };
    };
}

implement! {
    [Bitboard, Board, Bound, Clock, Color, Count, Goal, IllegalMove, Move, Outcome, Ply, Position, Score, Square, Symmetry,
        Tier]: (Copy + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe)
    [Game, Limits, Line, ParseError, Report]: (Clone + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe)
    [Options, Stop]: (Clone + Debug + Default + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe)
    [Bitboard, Board, Color, Count, Game, Move, Ply, Position, Score, Square, Symmetry]: (Hash)
    [Bitboard, Board, Clock, Game, Goal, Limits, Position, Score]: (Default)
    [Board, Color, Move, Score, Square]: (Ord)
    [Color, Game, Move, Position, Square]: (Display + FromStr<Err = ParseError> + Serialize + DeserializeOwned)
    [EngineError, IllegalMove, ParseError, WeightsError]: (Error + Send + Sync + 'static)
    [Engine]: (Send + Sync + Unpin)
}

const _: fn() -> ExitCode = outflank::run_command_line;

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

#[test]
fn squares_moves_and_colours() {
    const F5: Square = Square::new(5, 4).unwrap();
    let place: [usize; 3] = const { [F5.index(), F5.column(), F5.row()] };
    assert_eq!((place, const { Square::from_index(37) }), ([37, 5, 4], Some(square("F5"))));
    assert_eq!(const { [Move::Place(F5).square(), Move::Pass.square()] }, [Some(F5), None]);
    match (Move::from(F5), const { Color::Black.other() }) {
        (Move::Place(_), Color::White) => {}
        wrong @ ((Move::Pass, _) | (_, Color::Black)) => panic!("{wrong:?}"),
    }
    assert_eq!(format!("{F5} {} {}", Move::Pass, Color::White), "f5 pass white");
    assert_eq!(json!((F5, Move::Pass, Color::Black)), json!(["f5", "pass", "black"]));
}

#[test]
fn bitboards_and_symmetries() {
    const B1: Square = Square::new(1, 0).unwrap();
    const FIVE: Bitboard = Bitboard::CORNERS.with(B1);
    let facts: (usize, bool, bool) = const { (FIVE.len(), FIVE.contains(B1), FIVE.is_empty()) };
    assert_eq!(facts, (5, true, false));
    let Bitboard(bits): Bitboard = (FIVE ^ Bitboard::CORNERS | Bitboard(4u64)) & !Bitboard(1);
    assert_eq!((bits, FIVE.collect::<Bitboard>()), (6, FIVE));

    const ALL: [Symmetry; 8] = Symmetry::ALL;
    assert_eq!(const { ALL[5].inverse().apply(ALL[5].apply(FIVE)) }, FIVE);
    assert_eq!(const { ALL[1].square(B1) }, square("g1"));
    let images = ALL.map(|symmetry| symmetry.of_move(B1.into()).to_string());
    assert_eq!(images, ["b1", "g1", "b8", "g8", "a2", "a7", "h2", "h7"]);
}

#[test]
fn scores() {
    const TWO: Score = Score::from_discs(2);
    let score = TWO + Score::from_f64(0.5) - -Score::from_f64(0.25);
    let (whole, exact): (Discs, f64) = (score.round(), score.as_f64());
    assert_eq!((whole, exact), (3i32, 2.75));
    assert_eq!(format!("{score} {:.1} {} {}", Score::ZERO, Score::MIN, Score::MAX), "+2.75 +0.0 -64 +64");
    assert_eq!(json!([TWO, score]), json!([2, 2.75]));
}

#[test]
fn boards_and_positions() {
    let (start, f5) = (Board::START, square("f5"));
    assert_eq!(Board::new(start.opponent(), start.mover()), Some(start.swapped()));
    assert_eq!([start.empties().len(), start.legal_moves().len(), start.stable_discs().len()], [60, 4, 0]);
    assert_eq!((start.must_pass(), start.is_over(), start.final_score()), (false, false, 0));
    assert_eq!(Vec::from_iter(start.flips(f5)), [square("e5")]);
    let after: Board = start.play(f5).unwrap();
    assert!(start.children().any(|child: (Square, Board)| child == (f5, after)));
    let (least, symmetry): (Board, Symmetry) = after.canonical();
    assert_eq!(after.transformed(symmetry), least);

    const START: Position = Position::new(Position::START.board(), Position::START.side_to_move());
    let next: Position = START.play(Move::Place(f5)).unwrap();
    assert_eq!(Position::from_discs(next.discs(Color::Black), next.discs(Color::White), Color::White), Some(next));
    assert_eq!((next.board(), next.disc(f5), next.result()), (after, Some(Color::Black), None::<Count>));
    let count = Count { black: 4u8, white: 1u8 };
    assert_eq!((next.count(), count.difference(), count.winner()), (count, 3, Some(Color::Black)));
    assert_eq!(json!((count, SEVEN.parse::<Position>().unwrap())), json!([{ "black": 4, "white": 1 }, SEVEN]));
}

#[test]
fn games() -> Result<(), Box<dyn Error>> {
    let mut game = Game::new();
    let () = game.play(square("d3"))?;
    let () = game.play_transcript("c3b3b2f5a3a1c1")?;
    assert!(game.pass_if_forced());
    assert_eq!(game.undo(), Some(Move::Pass));
    let () = game.record(square("e3"))?;
    let plies: &[Ply] = game.plies();
    let Ply { before, played, .. } = plies[9];
    assert_eq!((before.play(played)?, game.squares().last()), (game.position(), Some(square("e3"))));
    assert_eq!((Game::from_position(before).start(), game.is_over(), game.result()), (before, false, None::<Count>));
    assert_eq!(serde_json::from_value::<Game>(json!("d3c3b3b2f5a3a1c1e3"))?, game);
    assert_eq!(game.to_string(), "d3c3b3b2f5a3a1c1e3");
    Ok(())
}

#[test]
fn errors_of_play_and_notation() {
    let refusal = |played: Move| Board::START.play(played).unwrap_err();
    assert_eq!(refusal(square("d4").into()), IllegalMove::Taken(square("d4")));
    assert_eq!(refusal(square("a1").into()), IllegalMove::NoFlips(square("a1")));
    assert_eq!(Board::default().play(Move::Pass), Err(IllegalMove::GameOver));

    assert_eq!("z9".parse::<Move>(), Err(ParseError::Move("z9".to_owned())));
    assert_eq!("red".parse::<Color>(), Err(ParseError::Color("red".to_owned())));
    assert_eq!("X?".parse::<Position>(), Err(ParseError::Disc { square: square("b1"), found: '?' }));
    assert_eq!("XO".parse::<Position>(), Err(ParseError::Length(2usize)));
    let illegal = ParseError::Illegal { number: 2usize, played: Move::Pass, cause: IllegalMove::NeedlessPass };
    assert_eq!("f5 pass".parse::<Game>(), Err(illegal));
}

fn options() -> Options {
    let mut options = Options::default();
    (options.threads, options.hash_mb, options.tier) = (1usize, 4usize, Tier::fastest());
    (options.weights, options.book, options.seed) = (None::<PathBuf>, None::<PathBuf>, Some(1u64));
    (options.skill, options.use_book, options.book_margin) = (Options::FULL_SKILL, true, Score::ZERO);
    options
}

#[test]
fn limits() {
    let second = Duration::from_secs(1);
    let mut clock = Clock::new(60 * second, second);
    (clock.moves_to_go, clock.overtime) = (Some(20u32), second);
    assert_eq!((clock.remaining, clock.increment), (60 * second, second));
    let Limits { goal, multipv, .. } = Limits::solve().with_multipv(3usize);
    assert_eq!((goal, multipv, Limits::default().goal), (Goal::Solve, 3usize, Goal::Analyse));
    assert_eq!(Limits::time(second).time, Some(second));
    assert_eq!(Limits::nodes(9u64).nodes, Some(9u64));

    let mut limits = Limits::depth(3u32);
    assert!(limits.depth == Some(3u32) && limits.is_bounded() && !Limits::default().is_bounded());
    (limits.goal, limits.clock, limits.confidence) = (Goal::Play, Some(clock), Some(100u8));
    limits.window = Some((Score::MIN, Score::MAX));
    assert_eq!(Engine::new(options()).unwrap().search(Board::START, &limits).best().depth, 3);
}

#[test]
fn searches() {
    let (mut engine, board) = (Engine::new(options()).unwrap(), SEVEN.parse::<Position>().unwrap().board());
    let report: Report = engine.search(board, &Limits::solve().with_multipv(2));
    let (lines, best): (&[Line], &Line) = (report.lines(), report.best());
    assert_eq!((report.best_move(), report.score()), (Some(square("b7").into()), Score::ZERO));
    assert!(report.nodes > 0u64 && report.elapsed < Duration::MAX && best.is_proven() && best.is_exact());
    let Line { pv, score, bound, depth, confidence, to_the_end, .. } = lines[1].clone();
    assert_eq!((score, bound, depth, confidence, to_the_end), (Score::from_discs(-2), Bound::Equal, 7u32, 100u8, true));
    assert_eq!(Vec::<Move>::into_iter(pv).next(), lines[1].first());
    assert_eq!(json!([best.outcome(), lines[1].outcome(), Some(Outcome::Win)]), json!(["draw", "loss", "win"]));

    let mut limits = Limits::solve().with_multipv(2);
    limits.goal = Goal::Outcome;
    let () = engine.clear();
    let second = engine.search(board, &limits).lines()[1].clone();
    match (second.outcome().unwrap(), second.bound) {
        (Outcome::Loss, Bound::Equal | Bound::AtMost) => {}
        wrong @ ((Outcome::Win | Outcome::Draw, _) | (_, Bound::AtLeast)) => panic!("{wrong:?}"),
    }

    let (stop, mut reports) = (Stop::new(), 0);
    let stopped: Report = engine.search_with(Board::START, &Limits::default(), &stop, |_: &Report| {
        reports += 1;
        stop.raise();
    });
    assert!(stop.is_raised() && reports > 0 && Board::START.play(stopped.best_move().unwrap()).is_ok());
    assert_eq!(engine.choose(Board::START, &Limits::depth(2), &Stop::new(), |_: &Report| {}).nodes, 0);
    let () = engine.set_skill(3u8);
    let in_force: &Options = engine.options();
    assert_eq!((in_force.skill, Options::FULL_SKILL), (3u8, 10u8));
}

#[test]
fn instruction_sets() {
    let tiers: Vec<Tier> = Tier::available().collect();
    assert_eq!((tiers.first().copied(), tiers.last()), (Tier::named("portable"), Some(&Tier::fastest())));
    assert_eq!(tiers[0].to_string(), "portable");
}

#[test]
fn errors_of_an_engine() {
    let refusal = |change: &dyn Fn(&mut Options)| {
        let mut options = options();
        change(&mut options);
        Engine::new(options).err().unwrap()
    };
    let (folder, too_many) = (tempfile::tempdir().unwrap(), Options::MAX_THREADS + 1usize);
    let file = folder.path().join("letter");
    let weights = || match refusal(&|options| options.weights = Some(file.clone())) {
        EngineError::Weights { path, cause } if path == file => cause,
        other => panic!("{other}"),
    };
    assert!(matches!(weights(), WeightsError::Io(cause) if cause.kind() == std::io::ErrorKind::NotFound));
    std::fs::write(&file, "This is a letter, and neither a book nor weights. ".repeat(10)).unwrap();
    assert!(matches!(weights(), WeightsError::Foreign));
    assert!(matches!(refusal(&|it| it.book = Some(file.clone())), EngineError::Book { cause: std::io::Error { .. } }));
    let error = refusal(&|options| options.threads = too_many);
    assert!(matches!(error, EngineError::Threads { threads, cause: std::io::Error { .. } } if threads == too_many));

    let cause = || std::io::Error::other("no room");
    assert!(EngineError::Hash { megabytes: 77usize, cause: cause() }.to_string().contains("77 MB"));
    assert!(matches!(WeightsError::from(cause()), WeightsError::Io(_)));
    let errors = [WeightsError::Version(77u32), WeightsError::Truncated, WeightsError::Damaged];
    for (error, word) in errors.iter().zip(["77", "truncated", "damaged"]) {
        assert!(error.to_string().contains(word), "{error}");
    }
}
