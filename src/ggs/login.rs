//! The two prompts at the start of a connection, and whether the answers were taken.

use super::message::Message;

/// What a message calls for.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Step {
    Name,
    Password,
    /// The commands that turn off the server's decoration and ask after the service.
    SetUp,
    /// Nothing more will help. These are the server's words.
    Refused(String),
}

/// `READY` after the password means success, but may also end a prompt. The first prompt shows whether it does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Login {
    #[default]
    Connected,
    NameSent {
        ready_ends_prompts: bool,
    },
    PasswordSent {
        prompt_is_open: bool,
    },
    Admitted,
}

impl Login {
    pub(super) fn hear(&mut self, message: &Message) -> Option<Step> {
        let step;
        (*self, step) = match (*self, message) {
            (Self::Connected, Message::Server(text)) if text.starts_with("Enter login") => {
                (Self::NameSent { ready_ends_prompts: false }, Some(Step::Name))
            }
            (Self::NameSent { .. }, Message::Ready) => (Self::NameSent { ready_ends_prompts: true }, None),
            (Self::NameSent { ready_ends_prompts }, Message::Server(text))
                if text.starts_with("Enter your password") =>
            {
                (Self::PasswordSent { prompt_is_open: ready_ends_prompts }, Some(Step::Password))
            }
            (Self::NameSent { .. } | Self::PasswordSent { .. }, Message::Server(text)) => {
                (*self, Some(Step::Refused(text.clone())))
            }
            (Self::PasswordSent { prompt_is_open: true }, Message::Ready) => {
                (Self::PasswordSent { prompt_is_open: false }, None)
            }
            (Self::PasswordSent { .. }, Message::Ready | Message::Service(_)) => (Self::Admitted, Some(Step::SetUp)),
            _ => return None,
        };
        step
    }
}
