//! Why a proof cannot go on.

use std::io;
use std::path::{Path, PathBuf};

use crate::board::Position;
use crate::engine::EngineError;
use crate::search::JournalError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ProofError {
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("{} holds no proof: make one with `outflank proof plan`", .0.display())]
    NoPlan(PathBuf),
    #[error("{} holds the proof of another position, {position}", folder.display())]
    OtherPosition { folder: PathBuf, position: Position },
    #[error(
        "results contradict each other for {position}: {first}, but {second}. A machine may be faulty: move the files \
         that it wrote out of the folder, and merge again"
    )]
    Contradiction { position: Position, first: String, second: String },
    #[error(transparent)]
    Journal(#[from] JournalError),
    #[error(transparent)]
    Engine(#[from] EngineError),
}

pub(super) fn at(path: &Path) -> impl Fn(io::Error) -> ProofError {
    move |cause| ProofError::File { path: path.to_owned(), cause }
}
