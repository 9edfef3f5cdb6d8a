//! What the stored formats share: each has a version, and a later one than this program knows is refused.

use std::path::Path;
use std::{fs, io};

use serde::de::DeserializeOwned;

/// Every version from 1 to the `latest` is read.
pub(crate) fn check_version(found: u64, latest: u32) -> io::Result<()> {
    let refusal = || format!("it has format version {found}, and this Outflank reads up to version {latest}");
    (1..=latest.into()).contains(&found).then_some(()).ok_or_else(|| io::Error::other(refusal()))
}

/// The JSON object in a file, if there is such a file. Its field `version` is checked before the others are read.
pub(crate) fn read_json<T: DeserializeOwned>(path: &Path, latest: u32) -> io::Result<Option<T>> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: u64,
    }
    let text = match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        text => text?,
    };
    let text = text.trim_start_matches('\u{feff}');
    check_version(serde_json::from_str::<Versioned>(text)?.version, latest)?;
    Ok(Some(serde_json::from_str(text)?))
}
