//! Matches between engines.
//!
//! A `plan` numbers the games, the `runner` hands them out in pairs, the `referee` plays one between two `player`s,
//! the `store` keeps its `result`, and the `tally` turns results into a `summary`. A `report` shows it all as a page.

mod driver;
mod edax;
mod gtp;
mod link;
mod logs;
mod nboard;
pub(crate) mod openings;
mod plan;
mod player;
mod referee;
mod report;
mod result;
mod runner;
mod spec;
mod sprt;
mod store;
mod summary;
mod tally;
mod xboard;

pub(crate) use link::Patience;
pub(crate) use logs::Logs;
pub(crate) use plan::{Format, Plan};
pub(crate) use report::Report;
pub(crate) use result::GameResult;
pub(crate) use runner::Match;
pub(crate) use spec::{EngineSpec, PlayLimits, parse_clock, parse_per_move};
pub(crate) use sprt::Sprt;
pub(crate) use store::{files, merge};
pub(crate) use summary::Summary;
