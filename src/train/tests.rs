//! Each stage, cut short and run again.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicU64, Ordering};

use super::dataset::Dataset;
use super::*;
use crate::shard::Shard;

fn play(path: &Path, games: u64, shard: Shard) -> Result<(), TrainError> {
    let settings = selfplay::Settings { games, depth: 1, exact: 6, seed: 3, shard };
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
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "a checkpoint was left behind");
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
        spoilt[place] ^= 2;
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
        let settings = fit::Settings { epochs: 2, rate: 0.2, hindsight: 0.8 };
        let fitted = fit::run(&dataset, &settings, None, path, progress).unwrap();
        assert!(last_error(&fitted) < 0.8 * last_error(&blank));
    });
    resumes(|path, progress| {
        let settings = calibrate::Settings { positions: 200, depth: 3, exact: 8 };
        calibrate::run(&dataset, &Weights::embedded(), &settings, path, progress).unwrap();
    });
}
