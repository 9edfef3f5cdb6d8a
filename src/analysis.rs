//! Uses of the engine beyond one search.

pub(crate) mod batch;
pub(crate) mod bench;
pub(crate) mod coach;
pub(crate) mod collection;
pub(crate) mod deep_solve;
pub(crate) mod difficulty;
pub(crate) mod drill;
pub(crate) mod explorer;
pub(crate) mod html;
pub(crate) mod names;
pub(crate) mod player;
pub(crate) mod puzzles;
pub(crate) mod rating;
pub(crate) mod review;
pub(crate) mod variations;
