//! From one round to the next: what `plan` and `merge` do to a folder.

use std::fs;
use std::sync::Arc;

use serde::Serialize;

use super::error::ProofError;
use super::folder::Folder;
use super::plan::{Plan, Settings, Split, VERSION};
use super::planner::Planner;
use super::results::Results;
use super::tree::Tree;
use crate::board::{Discs, Move, Position};
use crate::engine::{Engine, Options};
use crate::search::{Journal, Proof};

/// A merge keeps the shards' records that cost one part in this many of the proof so far, or more parts for many jobs.
const PARTS: u64 = 1 << 16;
const PARTS_PER_JOB: u64 = 16;

/// How a proof stands.
#[derive(Serialize)]
pub(crate) struct Standing {
    pub(crate) position: Position,
    pub(crate) lower: Discs,
    pub(crate) upper: Discs,
    pub(crate) exact: bool,
    /// These two are known only when it is exact.
    pub(crate) score: Option<Discs>,
    pub(crate) best: Option<Move>,
    pub(crate) jobs_left: usize,
    /// In all rounds, planning included.
    pub(crate) nodes: u64,
    pub(crate) round: u32,
    pub(crate) guess: Discs,
    /// For the jobs that are left.
    pub(crate) expected_nodes: u64,
    /// The lines of results that were passed over.
    #[serde(skip)]
    pub(crate) damaged: Vec<String>,
}

/// Plans the first round. In a folder that has one for this position, it plans again with these settings.
pub(crate) fn start(
    folder: Folder,
    position: Position,
    settings: Settings,
    options: Options,
    progress: impl Fn(Discs, usize),
) -> Result<Standing, ProofError> {
    if let Some(Plan { position: other, .. }) = folder.find_plan()?.filter(|plan| plan.position != position) {
        return Err(ProofError::OtherPosition { folder: folder.0.to_owned(), position: other });
    }
    let journal = Arc::new(folder.open_journal()?);
    let mut engine = Engine::new(Options { journal: Some(Arc::clone(&journal)), ..options })?;
    let plan = match folder.find_plan()? {
        Some(plan) => Plan { settings, grain: 0, ..plan },
        None => first_guess(&mut engine, position, settings),
    };
    advance(folder, plan, &folder.results()?, (&mut engine, &journal), progress)
}

fn first_guess(engine: &mut Engine, position: Position, settings: Settings) -> Plan {
    let report = engine.search(position.board(), &settings.guessing(position, position));
    let guess = 2 * (report.score().as_f64() / 2.0).round() as Discs;
    let splits = vec![Split { position, favourite: report.best_move() }];
    let (nodes, jobs) = (report.nodes, Vec::new());
    Plan { version: VERSION, position, settings, round: 0, guess, nodes, grain: 0, basis: 0, splits, jobs }
}

/// Combines the results, and plans another round if there are new ones and they do not settle the score.
pub(crate) fn merge(folder: Folder, options: Options, progress: impl Fn(Discs, usize)) -> Result<Standing, ProofError> {
    let (plan, results) = (folder.plan()?, folder.results()?);
    if plan.basis == results.digest {
        return Ok(standing(&plan, &Tree::new(plan.position, &plan.splits, &results)?, &results));
    }
    let journal = Arc::new(folder.open_journal()?);
    let mut engine = Engine::new(Options { journal: Some(Arc::clone(&journal)), ..options })?;
    // Another merge may have ended before the journal was locked.
    advance(folder, folder.plan()?, &results, (&mut engine, &journal), progress)
}

fn advance(
    folder: Folder,
    mut plan: Plan,
    results: &Results,
    (engine, journal): (&mut Engine, &Journal),
    progress: impl Fn(Discs, usize),
) -> Result<Standing, ProofError> {
    let (mut tree, journals) = (Tree::new(plan.position, &plan.splits, results)?, folder.shard_journals()?);
    if let Some(score) = tree.proof(plan.position).exact() {
        (plan.guess, plan.jobs) = (score, Vec::new());
    } else {
        let parts = PARTS.max(PARTS_PER_JOB * plan.settings.jobs as u64);
        journals.iter().for_each(|path| journal.absorb(path, nodes(&plan, results) / parts));
        Planner::new(engine.searcher(), &mut tree, &plan, results).next_round(&mut plan, progress)?;
        journal.sync()?;
    }
    plan.basis = results.digest;
    folder.save(&plan)?;
    // One that cannot be removed is in use, and the next merge reads it again.
    journals.iter().for_each(|path| _ = fs::remove_file(path));
    Ok(standing(&plan, &tree, results))
}

fn nodes(plan: &Plan, results: &Results) -> u64 {
    results.iter().map(|result| result.nodes).fold(plan.nodes, u64::saturating_add)
}

fn standing(plan: &Plan, tree: &Tree, results: &Results) -> Standing {
    let proof = tree.proof(plan.position);
    Standing {
        position: plan.position,
        lower: proof.lower(),
        upper: proof.upper(),
        exact: proof.exact().is_some(),
        score: proof.exact(),
        best: proof.exact().and_then(|_| tree.best()),
        jobs_left: plan.jobs.len(),
        nodes: nodes(plan, results),
        round: plan.round,
        guess: plan.guess,
        expected_nodes: plan.jobs.iter().map(|job| job.size).fold(0, u64::saturating_add),
        damaged: results.damaged.clone(),
    }
}

/// The bounds of the position, and the leaves that they rest on.
pub(crate) fn leaves(folder: Folder) -> Result<(Proof, Vec<(Position, Proof)>), ProofError> {
    let (plan, results) = (folder.plan()?, folder.results()?);
    let tree = Tree::new(plan.position, &plan.splits, &results)?;
    Ok((tree.proof(plan.position), tree.leaves()))
}
