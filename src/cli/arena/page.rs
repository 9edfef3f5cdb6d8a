//! `outflank match report --html`.

use std::path::{Path, PathBuf};

use crate::arena::{self, Report, Sprt, Summary};
use crate::cli::input::overwrite;
use crate::sys::replacement::Replacement;

pub(super) fn write(path: &Path, folders: &[PathBuf], sprt: Option<Sprt>) -> anyhow::Result<Summary> {
    overwrite::refuse(path, folders.iter().flat_map(|folder| arena::files(folder)))?;
    let mut report = Report::default();
    let summary = arena::merge(folders, sprt, Some(&mut report))?;
    let mut page = Replacement::create(path)?;
    report.write(&mut page, &summary)?;
    page.commit()?;
    Ok(summary)
}
