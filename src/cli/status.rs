//! What decides the exit status, and remarks that leave it alone.

use std::io::{self, Write};

pub(super) use crate::sys::interrupt::INTERRUPTED;

/// An error in how the program was called, found after the arguments were parsed. It exits with 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct Usage(pub(super) String);

pub(super) fn note(text: &str) {
    // The work goes on whether or not the remark can be shown.
    let _ = writeln!(io::stderr(), "note: {text}");
}

pub(super) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let kind = cause.downcast_ref::<io::Error>().map(io::Error::kind);
        let kind = kind.or_else(|| cause.downcast_ref::<serde_json::Error>()?.io_error_kind());
        kind == Some(io::ErrorKind::BrokenPipe)
    })
}
