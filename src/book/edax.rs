//! Edax's binary book, version 4.
//!
//! It has the same graph as ours and chooses the same mirror image. Its scores are whole discs, its positions come in
//! no order, and each carries bounds and counts of lines, which are worked out again on export.

mod export;
mod import;

pub(crate) use export::export;
pub(crate) use import::{Imported, import};

pub(super) const MAGIC: &[u8; 8] = b"XADEKOOB";
const VERSION: u8 = 4;
const HEADER: usize = 42;
/// The bytes of a position before its links. Each link, and then the leaf, is a score and a move.
const RECORD: usize = 40;
const NO_MOVE: u8 = 65;
const NO_SCORE: i8 = -127;
/// The header has this less the plies to which the book grows.
const PLIES_BASE: i32 = 61;
