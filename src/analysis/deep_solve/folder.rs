//! The files of a proof.
//!
//! Only `plan` and `merge` write `proof.json` and `proof.journal`. Each run of a shard writes two files of its own, in
//! `results` and `journals`, so shards need no locks and may work on copies of the folder.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::error::{ProofError, at};
use super::plan::{Plan, VERSION};
use super::results::Results;
use crate::search::Journal;
use crate::sys::replacement::Replacement;
use crate::sys::stored::read_json;

const PLAN: &str = "proof.json";
const JOURNAL: &str = "proof.journal";
/// Each is a subfolder, and the extension of its files.
const RESULTS: [&str; 2] = ["results", "jsonl"];
const JOURNALS: [&str; 2] = ["journals", "journal"];

#[derive(Clone, Copy)]
pub(crate) struct Folder<'a>(pub(crate) &'a Path);

impl Folder<'_> {
    /// The files that planning writes.
    pub(crate) fn files(self) -> [PathBuf; 2] {
        [PLAN, JOURNAL].map(|name| self.0.join(name))
    }

    pub(super) fn find_plan(self) -> Result<Option<Plan>, ProofError> {
        let path = self.0.join(PLAN);
        read_json(&path, VERSION).map_err(at(&path))
    }

    pub(super) fn plan(self) -> Result<Plan, ProofError> {
        self.find_plan()?.ok_or_else(|| ProofError::NoPlan(self.0.to_owned()))
    }

    pub(super) fn save(self, plan: &Plan) -> Result<(), ProofError> {
        let (path, text) = (self.0.join(PLAN), serde_json::to_string_pretty(plan).map_err(io::Error::from));
        text.and_then(|text| Replacement::save(&path, (text + "\n").as_bytes())).map_err(at(&path))
    }

    pub(super) fn results(self) -> Result<Results, ProofError> {
        Results::read(&self.list(RESULTS)?)
    }

    /// The planner's journal, which also keeps a second planner out.
    pub(super) fn open_journal(self) -> Result<Journal, ProofError> {
        fs::create_dir_all(self.0).map_err(at(self.0))?;
        Ok(Journal::open(&self.0.join(JOURNAL))?)
    }

    pub(super) fn shard_journals(self) -> Result<Vec<PathBuf>, ProofError> {
        self.list(JOURNALS)
    }

    /// The files of one `run` of the shard with this `name`. Its journal knows the planner's and those of earlier runs.
    pub(super) fn begin_run(self, name: &str, run: u32) -> Result<(File, PathBuf, Journal), ProofError> {
        let earlier = self.shard_journals()?;
        let [results, journal] = [RESULTS, JOURNALS].map(|[folder, extension]| {
            let folder = self.0.join(folder);
            fs::create_dir_all(&folder)
                .map_err(at(&folder))
                .map(|()| folder.join(format!("{name}-{run:08x}.{extension}")))
        });
        let (results, journal) = (results?, Journal::open(&journal?)?);
        journal.consult(&self.0.join(JOURNAL));
        let is_ours =
            |path: &&PathBuf| path.file_name().is_some_and(|it| it.to_string_lossy().starts_with(&format!("{name}-")));
        earlier.iter().filter(is_ours).for_each(|path| journal.consult(path));
        Ok((File::create_new(&results).map_err(at(&results))?, results, journal))
    }

    fn list(self, [folder, extension]: [&str; 2]) -> Result<Vec<PathBuf>, ProofError> {
        let folder = self.0.join(folder);
        let entries = match fs::read_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(at(&folder))?,
        };
        let mut paths =
            entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<PathBuf>>>().map_err(at(&folder))?;
        paths.retain(|path| path.extension().is_some_and(|found| found == extension));
        paths.sort();
        Ok(paths)
    }
}
