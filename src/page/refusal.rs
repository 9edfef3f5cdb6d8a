//! Why a request was not carried out. The text is shown to the player.

use serde_json::{Value, json};

use crate::board::{IllegalMove, TreeError};
use crate::book::BookError;
use crate::records::ReadError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    /// The request makes no sense.
    #[error("{0}")]
    Malformed(String),
    /// It is past this many bytes.
    #[error("the request is larger than {} KB", .0 >> 10)]
    TooLarge(usize),
    #[error("the request took too long to arrive")]
    TooSlow,
    /// The sender may not ask for this.
    #[error("{0}")]
    Forbidden(&'static str),
    #[error("there is no such {0}")]
    Unknown(&'static str),
    /// The state of the game does not allow it.
    #[error("{0}")]
    Untimely(&'static str),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("too many requests: wait a moment and try again")]
    TooFast,
    /// One of the server's limits has been reached.
    #[error("the server has too many {0}: try again later")]
    Full(&'static str),
    /// The cause is for the operator, and has been logged.
    #[error("the server could not {0}, so nothing has changed")]
    Failed(&'static str),
}

impl Refusal {
    /// The same object answers a request and a socket's message.
    pub(crate) fn to_json(&self) -> Value {
        json!({ "type": "error", "error": self.to_string() })
    }
}

impl From<ReadError> for Refusal {
    fn from(error: ReadError) -> Self {
        Self::Malformed(error.to_string())
    }
}

impl From<TreeError> for Refusal {
    fn from(error: TreeError) -> Self {
        Self::Malformed(error.to_string())
    }
}

impl From<serde_json::Error> for Refusal {
    fn from(error: serde_json::Error) -> Self {
        Self::Malformed(format!("the message is malformed: {error}"))
    }
}

impl From<BookError> for Refusal {
    fn from(error: BookError) -> Self {
        log::error!("{error}");
        Self::Failed("read its book")
    }
}
