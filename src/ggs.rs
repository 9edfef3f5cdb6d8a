//! A player on GGS, the Generic Game Server.
//!
//! Only [`connection`] has a socket. The [`dialogue`] is given lines and told the time, and says what to send: it goes
//! through the [`login`], answers requests by the [`rules`], and keeps each game on a [`table`]. The [`thinker`] finds
//! the moves that are owed, and the [`client`] waits for all of them at once.

mod client;
mod connection;
mod dialogue;
mod login;
mod message;
mod rules;
mod table;
#[cfg(test)]
mod tests;
mod thinker;

pub(crate) use client::{Account, Client};
pub(crate) use dialogue::{Event, Outcome};
pub(crate) use rules::{Challenge, ClockSetting, MatchType, Rules};
