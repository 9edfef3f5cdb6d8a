//! The sizes and special values of the file.

pub(in crate::book) const MAGIC: &[u8; 8] = b"XADEKOOB";
pub(super) const VERSION: u8 = 4;
pub(super) const HEADER: usize = 42;
/// The bytes of a position before its links. Each link, and then the leaf, is a score and a move.
pub(super) const RECORD: usize = 40;
pub(super) const NO_MOVE: u8 = 65;
pub(super) const NO_SCORE: i8 = -127;
/// The header has this less the plies to which the book grows.
pub(super) const PLIES_BASE: i32 = 61;
