//! Endgames in which few moves keep the result: making them, and playing them out.

mod make;
mod playout;
mod puzzle;

pub(crate) use make::{Recipe, invent, make};
pub(crate) use playout::Playout;
pub(crate) use puzzle::{MOST_EMPTIES, Puzzle};
