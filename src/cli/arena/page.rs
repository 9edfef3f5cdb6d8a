//! `outflank match report --html`.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use same_file::is_same_file;

use crate::arena::{self, Report, Sprt, Summary};
use crate::sys::replacement::Replacement;

pub(super) fn write(path: &Path, folders: &[PathBuf], sprt: Option<Sprt>) -> anyhow::Result<Summary> {
    let is_output = |file: PathBuf| is_same_file(file, path).unwrap_or(false);
    ensure!(!folders.iter().flat_map(|it| arena::files(it)).any(is_output), "{} is part of the match", path.display());
    let mut report = Report::default();
    let summary = arena::merge(folders, sprt, Some(&mut report))?;
    let mut page = Replacement::create(path)?;
    report.write(&mut page, &summary)?;
    page.commit()?;
    Ok(summary)
}
