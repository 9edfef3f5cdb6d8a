//! The files in which shards report, a line for each job.
//!
//! A line is the JSON `{"version":1,"result":{…},"crc":…}`, with the CRC-32 of the result as it is written there. Each
//! line is true of its position whatever the plan, so files may be repeated, late or cut short.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::error::{ProofError, at};
use super::question::Question;
use crate::board::Discs;
use crate::search::Proof;
use crate::sys::stored::check_version;

const VERSION: u32 = 1;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct JobResult {
    #[serde(flatten)]
    pub(super) question: Question,
    pub(super) lower: Discs,
    pub(super) upper: Discs,
    /// Whether it reached its node limit with the question still open.
    pub(super) ran_out: bool,
    pub(super) nodes: u64,
    /// Tells a second run of a job from a second copy of the first.
    pub(super) run: u32,
}

impl JobResult {
    pub(super) fn proof(&self) -> Proof {
        Proof::from_stored_bounds(self.lower, self.upper)
    }

    fn checksum(&self) -> u32 {
        crc32fast::hash(&serde_json::to_vec(self).expect("numbers and a position make JSON"))
    }

    /// Returns once the line is on the disk.
    pub(super) fn append_to(self, mut file: &File) -> io::Result<()> {
        let line = serde_json::to_string(&Line { version: VERSION, result: self, crc: self.checksum() })?;
        file.write_all((line + "\n").as_bytes()).and_then(|()| file.sync_data())
    }
}

#[derive(Serialize, Deserialize)]
struct Line {
    version: u32,
    result: JobResult,
    crc: u32,
}

/// All that the shards have reported.
#[derive(Default)]
pub(super) struct Results {
    /// Each once, with its file and line.
    pub(super) all: Vec<(JobResult, String)>,
    /// The files and lines that were damaged, other than by being cut short.
    pub(super) damaged: Vec<String>,
    /// The same for the same results, in any order.
    pub(super) digest: u64,
}

impl Results {
    pub(super) fn read(paths: &[PathBuf]) -> Result<Self, ProofError> {
        let (mut results, mut seen) = (Self::default(), HashSet::new());
        for path in paths {
            let bytes = fs::read(path).map_err(at(path))?;
            let lines = (1..).zip(bytes.split_inclusive(|&byte| byte == b'\n'));
            for (number, bytes) in lines.filter(|(_, bytes)| !bytes.trim_ascii().is_empty()) {
                let origin = format!("{}, line {number}", path.display());
                match parse(bytes).map_err(at(Path::new(&origin)))? {
                    Some(Line { result, crc, .. }) if seen.insert((result.run, result.question.key(), crc)) => {
                        results.digest = results.digest.wrapping_add(crc.into());
                        results.all.push((result, origin));
                    }
                    None if bytes.ends_with(b"\n") => results.damaged.push(origin),
                    _ => {}
                }
            }
        }
        Ok(results)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &JobResult> {
        self.all.iter().map(|(result, _)| result)
    }
}

/// `None` if the line is damaged.
fn parse(bytes: &[u8]) -> io::Result<Option<Line>> {
    let value: serde_json::Value = serde_json::from_slice(bytes).unwrap_or_default();
    value["version"].as_u64().map_or(Ok(()), |found| check_version(found, VERSION))?;
    Ok(serde_json::from_value(value).ok().filter(|line: &Line| line.crc == line.result.checksum()))
}
