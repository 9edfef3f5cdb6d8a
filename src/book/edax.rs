//! Edax's binary book, version 4.
//!
//! It has the same graph as ours and chooses the same mirror image. Its scores are whole discs, its positions come in
//! no order, and each carries bounds and counts of lines, which are worked out again on export.

mod export;
mod import;
pub(super) mod layout;

pub(crate) use export::export;
pub(crate) use import::{Imported, import};
