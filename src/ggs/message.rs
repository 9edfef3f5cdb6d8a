//! What the server says, from its lines.
//!
//! The first word of a line says who speaks, and a line that starts with `|` continues the one before. Whatever another
//! user writes comes under that user's name or after a `|`, so none of it is ever read.

use super::rules::Request;
use crate::board::Move;
use crate::records::{Annotation, ggf};

/// No game takes a tenth of this.
const MAX_GAME_BYTES: usize = 64 << 10;

#[derive(Debug)]
pub(super) enum Message {
    /// The end of a batch of messages.
    Ready,
    /// The words of the server itself.
    Server(String),
    /// Whether the Othello service is there.
    Service(bool),
    Request(Request),
    /// A request was withdrawn, declined or accepted.
    Closed {
        id: String,
    },
    Started {
        id: String,
        players: [String; 2],
        kind: String,
    },
    /// A whole game, which replaces what was known of it.
    Join {
        id: String,
        ggf: String,
    },
    /// `None` is a move that could not be read.
    Update {
        id: String,
        turn: Option<(Move, Annotation)>,
    },
    /// One board of a synchro match is over, with this lead for `first`.
    End {
        id: String,
        first: String,
        lead: f64,
    },
    /// A match is over, or has stopped.
    Over {
        id: String,
        first: String,
        ending: Ending,
    },
    Timeout {
        id: String,
        player: String,
    },
    /// The service objects to something.
    Complaint(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ending {
    /// The first player's lead, net of komi.
    Lead(f64),
    Aborted,
    Adjourned,
}

/// Puts messages together. Only `join` needs more than its first line, so no other waits for `READY`.
#[derive(Default)]
pub(super) struct Parser {
    /// The id and the text so far of a game that is arriving.
    join: Option<(String, String)>,
}

impl Parser {
    pub(super) fn feed(&mut self, line: &str) -> Option<Message> {
        if let Some(more) = line.strip_prefix('|') {
            return self.extend_join(more);
        }
        let words: Vec<&str> = line.split_whitespace().collect();
        let unfinished = self.join.take_if(|_| !words.is_empty());
        match (&words[..], line.split(' ').next()?) {
            (["READY" | "ALERT"], _) => Some(unfinished.map_or(Message::Ready, |(id, ggf)| Message::Join { id, ggf })),
            ([_, sign @ ("+" | "-"), "/os", ..], ":") => Some(Message::Service(*sign == "+")),
            ([_, text @ ..], ":") => Some(Message::Server(text.join(" "))),
            ([_, "join", id, game @ ..], "/os:") => {
                self.join = Some((parse_id(id)?, String::new()));
                self.extend_join(&game.join(" "))
            }
            ([_, words @ ..], "/os:") => parse_service(words),
            _ => None,
        }
    }

    fn extend_join(&mut self, more: &str) -> Option<Message> {
        let (_, ggf) = self.join.as_mut()?;
        ggf.extend([more, " "]);
        let whole = more.contains(";)") || ggf.len() > MAX_GAME_BYTES;
        self.join.take_if(|_| whole).map(|(id, ggf)| Message::Join { id, ggf })
    }
}

fn parse_service(words: &[&str]) -> Option<Message> {
    let lead = |word: &str| word.parse().ok().filter(|lead: &f64| lead.is_finite());
    Some(match *words {
        ["+", "match", id, _, first, _, second, kind, ..] => {
            Message::Started { id: parse_id(id)?, players: [first, second].map(str::to_owned), kind: kind.to_owned() }
        }
        ["-", "match", id, _, first, _, _, _, _, ref result @ ..] => {
            let ending = match *result {
                [_, "left", ..] => Ending::Adjourned,
                _ => result.first().and_then(|word| lead(word)).map_or(Ending::Aborted, Ending::Lead),
            };
            Message::Over { id: parse_id(id)?, first: first.to_owned(), ending }
        }
        ["+", id, _, challenger, clock, kind, mode, ref rest @ ..] => {
            let rest: Vec<&str> = rest.iter().copied().filter(|word| parse_id(word).is_none()).collect();
            let clock = rest.get(2).copied().unwrap_or(clock);
            Message::Request(Request {
                id: parse_id(id)?,
                challenger: challenger.to_owned(),
                challenged: rest.get(1).copied().map(str::to_owned),
                terms: kind.parse().ok().zip(clock.parse().ok()),
                stored: mode == "S",
            })
        }
        ["-", id, ..] => Message::Closed { id: parse_id(id)? },
        ["update", id, turn, ..] => Message::Update { id: parse_id(id)?, turn: ggf::parse_move(turn).ok() },
        ["end", id, "(", first, "vs.", _, ")", result, ..] => {
            Message::End { id: parse_id(id)?, first: first.to_owned(), lead: lead(result)? }
        }
        ["timeout" | "fatal-timeout", id, player, ..] => {
            Message::Timeout { id: parse_id(id)?, player: player.to_owned() }
        }
        ["error" | "ERR" | "trust-violation", ..] => Message::Complaint(words.join(" ")),
        _ => return None,
    })
}

/// `.19` or `.5.0`. Ids are the only words of the server's that are ever sent back to it.
fn parse_id(word: &str) -> Option<String> {
    let is_number = |part: &str| (1..=12).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit());
    word.strip_prefix('.')?.splitn(2, '.').all(is_number).then(|| word.to_owned())
}

/// The match that a game belongs to: `.5` for `.5` and for `.5.1`.
pub(super) fn match_id(game: &str) -> &str {
    game.rfind('.').filter(|&dot| dot > 0).map_or(game, |dot| &game[..dot])
}
