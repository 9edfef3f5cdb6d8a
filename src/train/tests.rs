//! Each stage, cut short and run again.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicU64, Ordering};

use super::dataset::Dataset;
use super::*;
use crate::shard::Shard;

const FIT: fit::Settings =
    fit::Settings { epochs: 1, rate: 0.05, hindsight: 0.8, memory: 1_000_000, with_floats: false };

fn play(path: &Path, games: u64, shard: Shard) -> Result<(), TrainError> {
    let settings = selfplay::Settings { games, depth: 1, exact: 6, unplayed: 0.3, seed: 3, shard };
    selfplay::run(path, &Weights::embedded(), &settings, |_, _| {})
}

fn checksums(paths: &[PathBuf]) -> Vec<u32> {
    let dataset = Dataset::read(paths).unwrap();
    let mut checksums: Vec<u32> =
        dataset.training.iter().chain(&dataset.held_out).map(|game| game.checksum()).collect();
    checksums.sort_unstable();
    checksums
}

/// Runs a stage whole, and then in two goes with a crash in between. Both must write the same file.
fn resumes(stage: impl Fn(&Path, &(dyn Fn(u64, u64) + Sync)) + Sync) {
    let folder = tempfile::tempdir().unwrap();
    let [whole, resumed] = ["whole", "resumed"].map(|name| folder.path().join(name));
    let first = AtomicU64::new(u64::MAX);
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
        stage(&whole, &|_, _| {});
        let crash = |done: u64, total: u64| {
            if 2 * done >= total {
                resume_unwind(Box::new(()))
            }
        };
        assert!(catch_unwind(AssertUnwindSafe(|| stage(&resumed, &crash))).is_err() && !resumed.exists());
        stage(&resumed, &|done, _| _ = first.fetch_min(done, Ordering::Relaxed));
    });
    assert!(first.into_inner() > 0, "the stage started again from nothing");
    assert!(fs::read(whole).unwrap() == fs::read(resumed).unwrap());
    let mut files = fs::read_dir(&folder).unwrap().map(|file| file.unwrap().path());
    assert!(files.all(|path| path.extension().is_none_or(|kind| kind == "optimiser")), "a checkpoint was left behind");
}

#[test]
fn self_play_goes_on_after_a_torn_write_and_shards_play_the_same_games() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, torn, odd, even] = ["whole", "torn", "odd", "even"].map(|name| folder.path().join(name));
    play(&whole, 41, Shard::default()).unwrap();
    let bytes = fs::read(&whole).unwrap();
    fs::write(&torn, &bytes[..bytes.len() / 2]).unwrap();
    play(&torn, 41, Shard::default()).unwrap();
    assert!(fs::read(&torn).unwrap() == bytes);

    play(&odd, 41, Shard { number: 1, count: 2 }).unwrap();
    play(&even, 41, Shard { number: 2, count: 2 }).unwrap();
    let mut games = checksums(&[whole]);
    assert_eq!(checksums(&[odd, even]), games);
    games.dedup();
    assert_eq!(games.len(), 41);
}

#[test]
fn a_foreign_or_damaged_file_of_games_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    play(&path, 3, Shard::default()).unwrap();
    let bytes = fs::read(&path).unwrap();
    for (place, cause) in [(0, "not a file of Outflank"), (14, "format version"), (20, "game 1 is damaged")] {
        let mut spoilt = bytes.clone();
        spoilt[place] ^= 4;
        fs::write(&path, &spoilt).unwrap();
        let error = play(&path, 5, Shard::default()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert!(fs::read(&path).unwrap() == spoilt);
    }
}

#[test]
fn fitting_learns_and_it_and_calibration_resume() {
    let folder = tempfile::tempdir().unwrap();
    let games = [folder.path().join("games")];
    play(&games[0], 600, Shard::default()).unwrap();
    let dataset = Dataset::read(&games).unwrap();

    let blank = Weights::zeros();
    let last_error = |weights: &Weights| report::errors(&dataset, weights, 0.8)[0].rms_error;
    resumes(|path, progress| {
        let settings = fit::Settings { epochs: 2, rate: 0.2, ..FIT };
        let fitted = fit::run(&dataset, &settings, None, path, progress).unwrap();
        assert!(last_error(&fitted) < 0.8 * last_error(&blank));
    });
    resumes(|path, progress| {
        let settings = calibrate::Settings { positions: 200, depth: 3, exact: 8 };
        calibrate::run(&dataset, &Weights::embedded(), &settings, path, progress).unwrap();
    });
}

#[test]
fn a_fit_is_the_same_on_any_number_of_threads() {
    let folder = tempfile::tempdir().unwrap();
    let [games, out] = ["games", "out"].map(|name| folder.path().join(name));
    play(&games, 100, Shard::default()).unwrap();
    let dataset = Dataset::read(&[games]).unwrap();
    let [alone, shared] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| fit::run(&dataset, &FIT, None, &out, |_, _| {}).unwrap())
    });
    assert!(alone.bytes() == shared.bytes());
}

#[test]
fn the_built_in_weights_are_further_off_where_they_are_less_certain() {
    let folder = tempfile::tempdir().unwrap();
    let games = [folder.path().join("games")];
    play(&games[0], 300, Shard::default()).unwrap();
    let (weights, dataset) = (Weights::embedded(), Dataset::read(&games).unwrap());
    let samples = dataset.training.iter().flat_map(|game| dataset::samples(game, 0.8));
    let mut errors: Vec<_> = (samples.filter(|it| (12..40).contains(&it.board.empties().len())))
        .map(|it| (weights.evaluate(crate::board::isa::Portable, it.board), it.label))
        .map(|(eval, label)| (eval.uncertainty, (crate::board::Score(eval.score).as_f64() - f64::from(label)).abs()))
        .collect();
    errors.sort_by_key(|it| it.0);
    let total =
        |quarter: usize| errors.chunks(errors.len() / 4).nth(quarter).unwrap().iter().map(|it| it.1).sum::<f64>();
    assert!(total(3) > 1.3 * total(0), "{} and {}", total(3), total(0));
}

#[test]
fn unplayed_moves_near_the_end_are_labelled_with_their_exact_scores() {
    let folder = tempfile::tempdir().unwrap();
    let games = [folder.path().join("games")];
    play(&games[0], 100, Shard::default()).unwrap();
    let dataset = Dataset::read(&games).unwrap();
    let turns = dataset.training.iter().flat_map(|game| game.replay());
    let late: Vec<_> =
        turns.filter(|(it, turn, _)| turn.choice == games::Choice::Unplayed && it.empties().len() <= 7).collect();
    assert!(late.len() > 30, "{}", late.len());
    for (board, turn, _) in late {
        assert_eq!(turn.score.round(), -crate::board::reference::minimax(board.play(turn.square).unwrap()));
    }
}

#[test]
fn a_small_fit_moves_the_scores_far_less_when_it_remembers_a_large_one() {
    let folder = tempfile::tempdir().unwrap();
    let [many, few, first, second] = ["many", "few", "first", "second"].map(|name| folder.path().join(name));
    play(&many, 1500, Shard { number: 1, count: 2 }).unwrap();
    play(&few, 40, Shard { number: 2, count: 2 }).unwrap();
    let [many, few] = [many, few].map(|path| Dataset::read(&[path]).unwrap());
    let start = fit::run(&many, &fit::Settings { epochs: 3, ..FIT }, None, &first, |_, _| {}).unwrap();
    let movement = |memory, path: Option<&Path>| {
        let fitted =
            fit::run(&few, &fit::Settings { memory, ..FIT }, Some((&start, path)), &second, |_, _| {}).unwrap();
        let boards = many.training.iter().take(100).flat_map(|game| game.played().map(|(board, ..)| board));
        let scores = boards.map(|board| [&start, &fitted].map(|it| it.score(crate::board::isa::Portable, board)));
        scores.map(|[old, new]| u64::from(old.abs_diff(new)).pow(2)).sum::<u64>()
    };
    let (forgetful, stored, rebuilt) =
        (movement(0, Some(&first)), movement(FIT.memory, Some(&first)), movement(FIT.memory, None));
    assert!(
        3 * stored < 2 * forgetful && 3 * rebuilt < 2 * forgetful && stored != rebuilt,
        "{forgetful} {stored} {rebuilt}"
    );
}
