//! Why a game ended.

use serde::{Deserialize, Serialize};

/// Why a game ended. Its JSON is part of the stored forms of a match and of the browser board's games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Termination {
    /// Neither side has a move. The browser board calls this `count`.
    #[serde(alias = "count")]
    Finished,
    Resignation,
    /// The loser's clock ran out.
    Time,
    /// The losing engine stopped answering.
    Timeout,
    Crash,
    /// The losing engine wrote without end.
    Flood,
    /// The loser made an illegal move.
    Illegal,
    /// The losing engine refused a command.
    Refusal,
    /// It was called off, and has no result.
    Cancelled,
}

impl Termination {
    /// Whether the loser was at fault, rather than beaten.
    pub(crate) fn is_forfeit(self) -> bool {
        !matches!(self, Self::Finished | Self::Resignation | Self::Cancelled)
    }
}
