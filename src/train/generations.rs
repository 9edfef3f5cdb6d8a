//! Generation after generation in one folder: play, fit, calibrate, judge, and keep the winner.
//!
//! The best weights so far play the games. Each fit goes on from the one before, whether or not that won, since many
//! gains are too small to be seen one at a time. A generation ends when `run.json` records it. Until then each of its
//! stages resumes by itself or is done again, so the run may be killed at any moment.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::dataset::Dataset;
use super::judge::{Gain, Judge};
use super::optimiser::{self, Learner};
use super::{TrainError, calibrate, fit, in_file, load_weights, save, selfplay};
use crate::eval::Weights;
use crate::sys::exclusive;
use crate::sys::stored::read_json;

const VERSION: u32 = 1;

pub(crate) struct Settings {
    /// In all, with those that the folder has already.
    pub(crate) generations: usize,
    /// Each fit takes the games of this many generations.
    pub(crate) window: usize,
    pub(crate) selfplay: selfplay::Settings,
    pub(crate) fit: fit::Settings,
    pub(crate) calibrate: calibrate::Settings,
    /// For each position of the judge.
    pub(crate) nodes: u64,
}

/// What `run.json` holds.
#[derive(Serialize, Deserialize)]
struct History {
    version: u32,
    generations: Vec<Generation>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Generation {
    /// From 1. The weights that the run began with count as 0.
    pub(crate) generation: usize,
    /// Over the best weights before it.
    pub(crate) gain: Gain,
    pub(crate) kept: bool,
}

/// Hears how a run is going.
pub(crate) trait Observer {
    fn progress(&self, generation: usize, stage: &'static str, done: u64, total: u64);
    fn finished(&self, generation: Generation);
}

pub(crate) struct Run<'a> {
    folder: &'a Path,
    history: History,
    _lock: File,
}

impl<'a> Run<'a> {
    /// Opens the run in `folder`, or begins one there from `start`.
    pub(crate) fn open(folder: &'a Path, (weights, path): fit::Start) -> Result<Self, TrainError> {
        fs::create_dir_all(folder).map_err(in_file(folder))?;
        let lock = exclusive::open(&folder.join("run.lock"), &mut exclusive::in_place()).map_err(in_file(folder))?;
        let lock =
            lock.ok_or_else(|| in_file(folder)(io::Error::other("another process is training in this folder")))?;
        let mut run = Self { folder, history: History { version: VERSION, generations: Vec::new() }, _lock: lock };
        let file = folder.join("run.json");
        if let Some(history) = read_json(&file, VERSION).map_err(in_file(&file))? {
            run.history = history;
        } else {
            if let Some(learner) = path.map(|path| Learner::load(weights, path)).transpose()?.flatten() {
                learner.save(weights, &run.file(0, "weights"), false)?;
            }
            save(&run.file(0, "weights"), weights.bytes())?;
            run.record()?;
        }
        run.publish_best()?;
        Ok(run)
    }

    pub(crate) fn go(
        &mut self,
        settings: &Settings,
        judge: &Judge,
        observer: &impl Observer,
    ) -> Result<(), TrainError> {
        for generation in self.history.generations.len() + 1..=settings.generations {
            let progress = |stage| move |done, total| observer.progress(generation, stage, done, total);
            let best = load_weights(&self.file(self.best(), "weights"))?;
            let seed = settings.selfplay.seed.wrapping_add((generation as u64) << 16);
            let selfplay = selfplay::Settings { seed, ..settings.selfplay };
            selfplay::run(&self.file(generation, "games"), &best, &selfplay, progress("playing"))?;

            let window = (1..=generation).rev().take(settings.window).map(|number| self.file(number, "games"));
            let dataset = Dataset::read(&window.filter(|path| path.exists()).collect::<Vec<PathBuf>>())?;
            let [previous, fitted, candidate] =
                [(generation - 1, "weights"), (generation, "fitted"), (generation, "weights")]
                    .map(|(number, kind)| self.file(number, kind));
            // Each file is written whole, so one that is there marks its stage as done.
            if !fitted.exists() {
                let start = load_weights(&previous)?;
                fit::run(&dataset, &settings.fit, Some((&start, Some(&previous))), &fitted, progress("fitting"))?;
            }
            if !candidate.exists() {
                let [from, to] = [&fitted, &candidate].map(|path| optimiser::beside(path));
                fs::copy(&from, to).map_err(in_file(&from))?;
                let weights = load_weights(&fitted)?;
                calibrate::run(&dataset, &weights, &settings.calibrate, &candidate, progress("calibrating"))?;
            }

            progress("judging")(0, 1);
            let gain = judge.gain(&load_weights(&candidate)?, &best, settings.nodes)?;
            let result = Generation { generation, gain, kept: gain.error.mean + gain.loss.mean > 0.0 };
            self.history.generations.push(result);
            self.record()?;
            self.publish_best()?;
            self.tidy(generation)?;
            observer.finished(result);
        }
        Ok(())
    }

    fn file(&self, generation: usize, kind: &str) -> PathBuf {
        self.folder.join(format!("{generation:03}.{kind}"))
    }

    fn best(&self) -> usize {
        self.history.generations.iter().rfind(|it| it.kept).map_or(0, |it| it.generation)
    }

    fn record(&self) -> Result<(), TrainError> {
        save(&self.folder.join("run.json"), format!("{:#}\n", serde_json::json!(self.history)).as_bytes())
    }

    /// Writes `best.weights`, with the short form of their optimiser's state.
    fn publish_best(&self) -> Result<(), TrainError> {
        let (source, copy) = (self.file(self.best(), "weights"), self.folder.join("best.weights"));
        let weights: Arc<Weights> = load_weights(&source)?;
        Learner::load(&weights, &source)?.map_or(Ok(()), |learner| learner.save(&weights, &copy, false))?;
        save(&copy, weights.bytes())
    }

    /// Removes the large files that no later generation needs. Games and weights stay.
    fn tidy(&self, generation: usize) -> Result<(), TrainError> {
        let fitted = self.file(generation, "fitted");
        let outgrown =
            (0..generation).filter(|&number| number != self.best()).map(|number| self.file(number, "weights"));
        let paths = outgrown.chain([fitted.clone()]).map(|path| optimiser::beside(&path)).chain([fitted]);
        paths.filter(|path| path.exists()).try_for_each(|path| fs::remove_file(&path).map_err(in_file(&path)))
    }
}
