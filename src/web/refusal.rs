//! Why a request was not carried out. The text is shown to the player.

use axum::Json;
use axum::extract::rejection::{BytesRejection, JsonRejection};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use crate::board::IllegalMove;

/// The most bytes in a request's body, which is enough for any one game with its comments.
pub(super) const MAX_BODY: usize = 64 << 10;

#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    /// The request makes no sense.
    #[error("{0}")]
    Malformed(String),
    #[error("the request is larger than {} KB", MAX_BODY >> 10)]
    TooLarge,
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
    fn status(&self) -> StatusCode {
        match self {
            Self::Malformed(_) => StatusCode::BAD_REQUEST,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Forbidden(_) => StatusCode::FORBIDDEN,
            Self::Unknown(_) => StatusCode::NOT_FOUND,
            Self::Untimely(_) | Self::Illegal(_) => StatusCode::CONFLICT,
            Self::TooFast => StatusCode::TOO_MANY_REQUESTS,
            Self::Full(_) => StatusCode::SERVICE_UNAVAILABLE,
            Self::Failed(_) => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }

    /// The same object answers a request and a socket's message.
    pub(super) fn to_json(&self) -> Value {
        json!({ "type": "error", "error": self.to_string() })
    }

    fn rejected(status: StatusCode, text: String) -> Self {
        if status == StatusCode::PAYLOAD_TOO_LARGE { Self::TooLarge } else { Self::Malformed(text) }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status(), Json(self.to_json())).into_response()
    }
}

impl From<JsonRejection> for Refusal {
    fn from(rejection: JsonRejection) -> Self {
        Self::rejected(rejection.status(), rejection.body_text())
    }
}

impl From<BytesRejection> for Refusal {
    fn from(rejection: BytesRejection) -> Self {
        Self::rejected(rejection.status(), rejection.body_text())
    }
}

impl From<tokio::task::JoinError> for Refusal {
    fn from(error: tokio::task::JoinError) -> Self {
        log::error!("a task failed: {error}");
        Self::Failed("finish the request")
    }
}
