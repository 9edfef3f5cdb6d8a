//! The compiled part of the Python package, which `outflank/__init__.py` presents. Reports cross as JSON text, and arrays
//! as their bytes.

mod engine;
mod games;

use std::io;

use pyo3::PyErr;
use pyo3::exceptions::PyValueError;

fn invalid(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// A file that is there but is not what it should be is bad input. One that cannot be read is an `OSError`.
fn unusable(error: io::Error) -> PyErr {
    if error.kind() == io::ErrorKind::InvalidData { invalid(error) } else { error.into() }
}

#[pyo3::pymodule(name = "_core")]
mod module {
    #[pymodule_export]
    use super::engine::{Engine, legal_moves_many, play_many};
    #[pymodule_export]
    use super::games::{Book, Game, Games, Position};
}
