//! One proof, split into jobs that any number of machines can run.
//!
//! A score is proven by two [`question`]s: it is above the odd number below it, and not above the odd number above it.
//! [`planner`] guesses the score and expands both, with one move where the answer should be yes and every move where it
//! should be no, until the leaves are enough jobs. [`worker`] answers a shard of them. [`tree`] backs the answers up, and
//! only that says what is proven: a wrong guess costs another round, and nothing else. All that the machines share is
//! a [`folder`].

mod error;
mod folder;
mod plan;
mod planner;
mod question;
mod results;
mod rounds;
mod tree;
pub(crate) mod worker;

pub(crate) use folder::Folder;
pub(crate) use plan::Settings;
pub(crate) use rounds::{Standing, leaves, merge, start};
