//! A position's score without search.

/// A file that does not hold usable weights.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct WeightsError(#[from] std::io::Error);

pub(crate) struct Weights;

impl Weights {
    pub(crate) fn load(_: &std::path::Path) -> Result<Self, WeightsError> {
        Err(std::io::Error::other("weights are not supported yet").into())
    }

    pub(crate) fn embedded() -> std::sync::Arc<Self> {
        Self.into()
    }
}
