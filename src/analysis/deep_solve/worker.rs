//! Runs one shard of a round's jobs.

use std::collections::HashSet;
use std::sync::Arc;

use serde::Serialize;

use super::error::{ProofError, at};
use super::folder::Folder;
use super::plan::Job;
use super::results::JobResult;
use super::tree::Tree;
use crate::engine::{Engine, Options};
use crate::search::{Limits, Stop};
use crate::shard::Shard;

/// What one run has done so far.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Tally {
    /// The shard's jobs that were still open when it began.
    pub(crate) jobs: usize,
    pub(crate) proven: usize,
    pub(crate) ran_out: usize,
    pub(crate) nodes: u64,
    /// By the expected sizes, from 0 to 1.
    #[serde(skip)]
    pub(crate) share: f64,
}

/// The jobs get every thread in turn, and share a table.
pub(crate) fn run(
    folder: Folder,
    shard: Shard,
    options: Options,
    stop: &Stop,
    progress: impl Fn(&Tally),
) -> Result<Tally, ProofError> {
    let (plan, results) = (folder.plan()?, folder.results()?);
    let tree = Tree::new(plan.position, &plan.splits, &results)?;
    let given_up: HashSet<_> = results.iter().filter(|it| it.ran_out).map(|it| it.question.key()).collect();
    let is_open = |job: &Job| tree.answer(job.question).is_none() && !given_up.contains(&job.question.key());
    let ours = (0..).zip(plan.jobs).filter(|&(index, _)| shard.takes(index));
    let jobs: Vec<Job> = ours.map(|(_, job)| job).filter(is_open).collect();
    let mut tally = Tally { jobs: jobs.len(), ..Tally::default() };
    if jobs.is_empty() {
        return Ok(tally);
    }
    let (name, run) = (format!("round-{}-shard-{}-of-{}", plan.round, shard.number, shard.count), fastrand::u32(..));
    let (file, path, journal) = folder.begin_run(&name, run)?;
    let journal = Arc::new(journal);
    let mut engine = Engine::new(Options { journal: Some(Arc::clone(&journal)), ..options })?;
    let total: f64 = jobs.iter().map(|job| job.size as f64).sum();
    for Job { question, size, limit } in jobs.into_iter().take_while(|_| !stop.is_raised()) {
        progress(&tally);
        let board = question.position.board();
        let (finding, nodes) = engine.searcher().test(board, question.above, &Limits::solve(), (stop, limit));
        let is_proven = finding.proof.is_above(question.above).is_some();
        let (lower, upper, ran_out) = (finding.proof.lower(), finding.proof.upper(), !is_proven && !stop.is_raised());
        JobResult { question, lower, upper, ran_out, nodes, run }.append_to(&file).map_err(at(&path))?;
        tally.proven += usize::from(is_proven);
        tally.ran_out += usize::from(ran_out);
        tally.nodes += nodes;
        tally.share += size as f64 / total;
    }
    journal.sync()?;
    Ok(tally)
}
