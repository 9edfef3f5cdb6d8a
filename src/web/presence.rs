//! Whether each player of a game is there.

use std::time::{Duration, Instant};

/// The page pings every two seconds. One that has missed several has lost its connection.
const SILENCE: Duration = Duration::from_secs(6);
/// A player who has been away this long may have the game cancelled. A reload takes far less.
const DESERTION: Duration = Duration::from_secs(15);

#[derive(Clone, Copy)]
pub(super) struct Presence {
    connections: u32,
    /// A client that has never pinged counts as there for as long as it is connected.
    pings: bool,
    heard: Instant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Whereabouts {
    Here,
    Away,
    Gone,
}

impl Presence {
    pub(super) fn new(now: Instant) -> Self {
        Self { connections: 0, pings: false, heard: now }
    }

    pub(super) fn enter(&mut self, now: Instant) {
        *self = Self { connections: self.connections + 1, pings: false, heard: now };
    }

    pub(super) fn ping(&mut self, now: Instant) {
        (self.pings, self.heard) = (true, now);
    }

    pub(super) fn leave(&mut self, now: Instant) {
        self.heard = if self.whereabouts(now) == Whereabouts::Here { now } else { self.heard };
        self.connections -= 1;
    }

    pub(super) fn whereabouts(self, now: Instant) -> Whereabouts {
        match now.duration_since(self.heard) {
            silence if self.connections > 0 && (!self.pings || silence < SILENCE) => Whereabouts::Here,
            silence if silence < DESERTION => Whereabouts::Away,
            _ => Whereabouts::Gone,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Whereabouts::*;
    use super::*;

    #[test]
    fn silence_counts_against_a_client_only_once_it_has_pinged() {
        let start = Instant::now();
        let (at, mut presence) = (|seconds| start + Duration::from_secs(seconds), Presence::new(start));
        presence.enter(at(0));
        assert_eq!(presence.whereabouts(at(100)), Here);
        presence.ping(at(100));
        assert_eq!([105, 107, 116].map(|seconds| presence.whereabouts(at(seconds))), [Here, Away, Gone]);
        presence.enter(at(200));
        presence.leave(at(300));
        presence.leave(at(300));
        assert_eq!([301, 316].map(|seconds| presence.whereabouts(at(seconds))), [Away, Gone]);
    }
}
