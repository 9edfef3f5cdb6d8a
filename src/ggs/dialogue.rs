//! Our side of the conversation, with no socket and no clock of its own.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use serde::Serialize;

use super::login::{Login, Step};
use super::message::{Ending, Message, Parser, match_id};
use super::rules::{Request, Rules};
use super::table::{Lag, Table, Turn};
use crate::board::{Move, Score};
use crate::records::{Annotation, Record, ggf};

const SET_UP: [&str; 3] = ["vt100 -", "verbose -news -faq -help -ack", "notify + /os"];
/// How often stored matches are asked for, which also keeps the connection alive.
const KEEP_ALIVE: Duration = Duration::from_secs(60);
/// The time that a stored match gets to resume before a new one is asked for.
const HEAD_START: Duration = Duration::from_secs(2);
/// The shortest and the longest wait before something that failed is tried again.
const RETRY: (Duration, Duration) = (Duration::from_secs(1), Duration::from_secs(60));
/// Adjourned games that are kept in case they resume. An older one is saved as it stands.
const MAX_ADJOURNED: usize = 64;

/// Waits that double.
#[derive(Default)]
pub(super) struct Backoff(Duration);

impl Backoff {
    pub(super) fn next(&mut self) -> Duration {
        self.0 = (self.0 * 2).clamp(RETRY.0, RETRY.1);
        self.0
    }
}

/// A finished match, from our side.
#[derive(Debug, PartialEq, Serialize)]
pub(crate) struct Outcome {
    #[serde(rename = "match")]
    pub(crate) id: String,
    pub(crate) opponent: String,
    #[serde(rename = "type")]
    pub(crate) kind: String,
    /// The lead net of komi. In a synchro match it is the mean of both boards.
    pub(crate) discs: f64,
}

/// What the user is to know. Its text may come from the server.
#[derive(Debug, PartialEq)]
pub(crate) enum Event {
    Note(String),
    /// A game that will not change any more.
    Game(Box<Record>),
    Finished(Outcome),
}

#[derive(Debug, PartialEq)]
pub(super) enum Action {
    Send(String),
    /// The dialogue never knows the password.
    SendPassword,
    /// The login was refused, in these words.
    Refused(String),
    Report(Event),
}

/// Our latest challenge.
enum Asking {
    /// Another is due at this time.
    At(Instant),
    /// It stands, under this id.
    Standing(String),
}

pub(super) struct Dialogue {
    name: String,
    rules: Rules,
    pub(super) actions: VecDeque<Action>,
    parser: Parser,
    login: Login,
    /// Whether the Othello service is there.
    service: bool,
    keep_alive: Instant,
    asking: Asking,
    ask_backoff: Backoff,
    /// Our matches under way, and the boards of each, by their ids.
    matches: BTreeMap<String, BTreeMap<String, Table>>,
    adjourned: VecDeque<Table>,
    finished: u64,
    lag: Lag,
}

impl Dialogue {
    pub(super) fn new(name: &str, rules: Rules, now: Instant) -> Self {
        Self {
            name: name.to_owned(),
            rules,
            actions: VecDeque::new(),
            parser: Parser::default(),
            login: Login::default(),
            service: false,
            keep_alive: now + KEEP_ALIVE,
            asking: Asking::At(now),
            ask_backoff: Backoff::default(),
            matches: BTreeMap::new(),
            adjourned: VecDeque::new(),
            finished: 0,
            lag: Lag::default(),
        }
    }

    pub(super) fn is_logged_in(&self) -> bool {
        self.login == Login::Admitted
    }

    /// Whether as many matches have been played as were wanted.
    pub(super) fn is_done(&self) -> bool {
        self.matches.is_empty() && self.rules.matches.is_some_and(|wanted| self.finished >= wanted)
    }

    /// Takes in a line that arrived at `now`.
    pub(super) fn hear(&mut self, line: &str, now: Instant) {
        let Some(message) = self.parser.feed(line) else { return };
        match self.login.hear(&message) {
            None => {}
            Some(Step::Name) => self.actions.push_back(Action::Send(self.name.clone())),
            Some(Step::Password) => self.actions.push_back(Action::SendPassword),
            Some(Step::SetUp) => self.actions.extend(SET_UP.map(|command| Action::Send(command.to_owned()))),
            Some(Step::Refused(reason)) => self.actions.push_back(Action::Refused(reason)),
        }
        if self.is_logged_in() {
            self.react(message, now);
        }
    }

    /// Does what has fallen due.
    pub(super) fn tick(&mut self, now: Instant) {
        if self.is_logged_in() && now >= self.keep_alive {
            self.keep_alive = now + KEEP_ALIVE;
            let line = if self.service { "tell /os continue" } else { "" };
            self.actions.push_back(Action::Send(line.to_owned()));
        }
        let due = self.service && self.has_room() && matches!(self.asking, Asking::At(time) if now >= time);
        if let Some(challenge) = self.rules.challenge.as_ref().filter(|_| due) {
            self.tell(&format!("ask {challenge}"));
            // The server's announcement of the request puts this off until it is answered.
            self.asking = Asking::At(now + HEAD_START + self.ask_backoff.next());
        }
    }

    /// The moves that are owed.
    pub(super) fn turns(&self) -> Vec<Turn> {
        // In a synchro match the outcome of one board's bids may come early, but play starts on both together.
        let open = self.matches.values().flat_map(|tables| {
            let is_bidding = tables.values().any(Table::is_bidding);
            tables.iter().filter(move |(_, table)| table.is_bidding() == is_bidding)
        });
        open.filter_map(|(id, table)| table.turn(id, self.lag, self.rules.margin)).collect()
    }

    /// Sends an owed move. While bidding for komi, its score is the bid.
    pub(super) fn play(&mut self, game: &str, played: Move, score: Option<Score>, now: Instant) {
        let Some(time) = self.table(game).map(|table| table.send(played, now)) else { return };
        self.tell(&format!("play {game} {}", ggf::write_move(played, Annotation { score, time: Some(time) })));
    }

    /// Adjourns every match, as the server does when a connection ends.
    pub(super) fn disconnect(&mut self) {
        self.lose_service();
        (self.parser, self.login) = Default::default();
        self.actions.retain(|action| matches!(action, Action::Report(_)));
    }

    /// Gives up on the adjourned games, and has them saved as they stand.
    pub(super) fn close(&mut self) {
        self.disconnect();
        std::mem::take(&mut self.adjourned).into_iter().for_each(|table| self.save(table));
    }

    fn react(&mut self, message: Message, now: Instant) {
        match message {
            Message::Ready | Message::Server(_) => {}
            Message::Service(true) => self.greet_service(now),
            Message::Service(false) => {
                self.note("the Othello service is away".to_owned());
                self.lose_service();
            }
            Message::Request(request) => self.answer(&request),
            Message::Closed { id } => {
                if matches!(&self.asking, Asking::Standing(own) if *own == id) {
                    self.asking = Asking::At(now + HEAD_START + self.ask_backoff.next());
                }
            }
            Message::Started { id, players: [first, second], kind } => {
                if first == self.name || second == self.name {
                    self.note(format!("match {id} of type {kind} has begun between {first} and {second}"));
                    self.matches.entry(id).or_default();
                    (self.asking, self.ask_backoff) = (Asking::At(now + HEAD_START), Backoff::default());
                }
            }
            Message::Join { id, ggf } => self.join(id, &ggf, now),
            Message::Update { id, turn } => {
                let table = self.matches.get_mut(match_id(&id)).and_then(|tables| tables.get_mut(&id));
                if let Some(Err(error)) = table.map(|table| table.update(turn, &mut self.lag, now)) {
                    self.give_up(&id, &error);
                }
            }
            Message::End { id, first, lead } => self.table(&id).into_iter().for_each(|it| it.conclude(&first, lead)),
            Message::Over { id, first, ending } => self.conclude(id, &first, ending, now),
            Message::Timeout { id, player } => {
                if self.table(&id).map(Table::note_timeout).is_some() {
                    self.note(format!("{player} has run out of time in game {id}"));
                }
            }
            Message::Complaint(text) => self.note(format!("the server says: {text}")),
        }
    }

    fn greet_service(&mut self, now: Instant) {
        if std::mem::replace(&mut self.service, true) {
            return;
        }
        self.note(format!("logged in as {}", self.name));
        let open = format!("open {}", self.rules.concurrency);
        let commands = ["client +", "trust +", &open].into_iter().chain(self.rules.rated.then_some("rated +"));
        commands.for_each(|command| self.tell(command));
        self.asking = Asking::At(now);
        self.resume(now);
    }

    /// Asks for the stored matches, ahead of any challenge.
    fn resume(&mut self, now: Instant) {
        self.tell("continue");
        self.keep_alive = now + KEEP_ALIVE;
        if let (Asking::At(time), false) = (&mut self.asking, self.adjourned.is_empty()) {
            *time = now + HEAD_START;
        }
    }

    fn lose_service(&mut self) {
        self.service = false;
        for (id, tables) in std::mem::take(&mut self.matches) {
            let leads: Option<Vec<f64>> = tables.values().map(Table::lead).collect();
            match leads.filter(|leads| !leads.is_empty()) {
                // Only the announcement of the result was lost.
                Some(leads) => self.finish(id, tables, leads.iter().sum::<f64>() / leads.len() as f64),
                None => self.adjourn(&id, tables),
            }
        }
    }

    fn has_room(&self) -> bool {
        let begun = self.finished + self.matches.len() as u64;
        self.matches.len() < self.rules.concurrency && self.rules.matches.is_none_or(|wanted| begun < wanted)
    }

    fn answer(&mut self, request: &Request) {
        let Request { id, challenger, challenged, stored, .. } = request;
        if *challenger == self.name {
            if !stored {
                self.asking = Asking::Standing(id.clone());
            }
            return;
        }
        let objection = self.rules.objection(request).or((!self.has_room()).then_some("no board is free"));
        match (challenged, objection) {
            (Some(name), _) if *name != self.name => {}
            (None, _) if *stored => {}
            (None, Some(_)) => {}
            (_, None) => self.tell(&format!("accept {id}")),
            (_, Some(reason)) => {
                self.tell(&format!("decline {id}"));
                self.note(format!("declined request {id} from {challenger}: {reason}"));
            }
        }
    }

    fn join(&mut self, id: String, ggf: &str, now: Instant) {
        match Table::join(ggf, &self.name, now) {
            Ok(None) => {}
            Ok(Some(table)) => {
                if let Some(place) = self.adjourned.iter().rposition(|earlier| table.resumes(earlier)) {
                    self.adjourned.remove(place);
                }
                self.matches.entry(match_id(&id).to_owned()).or_default().insert(id, table);
            }
            Err(error) if self.matches.contains_key(match_id(&id)) => self.give_up(&id, &error),
            Err(_) => {}
        }
    }

    /// Adjourns a game that cannot be followed, rather than move on a board that may be wrong.
    fn give_up(&mut self, game: &str, error: &anyhow::Error) {
        let id = match_id(game);
        self.note(format!("game {game} cannot be played: {error}"));
        self.tell(&format!("break {id}"));
        self.matches.remove(id).into_iter().for_each(|tables| self.adjourn(id, tables));
    }

    fn conclude(&mut self, id: String, first: &str, ending: Ending, now: Instant) {
        let Some(mut tables) = self.matches.remove(&id) else { return };
        match ending {
            Ending::Lead(lead) => {
                tables.get_mut(&id).into_iter().for_each(|table| table.conclude(first, lead));
                self.finish(id, tables, if first == self.name { lead } else { -lead });
            }
            Ending::Aborted => {
                self.note(format!("match {id} was aborted"));
                tables.into_values().for_each(|table| self.save(table));
            }
            Ending::Adjourned => self.adjourn(&id, tables),
        }
        if let Asking::At(time) = &mut self.asking {
            *time = if ending == Ending::Adjourned { now + HEAD_START } else { now };
        }
        if ending != Ending::Adjourned && !self.adjourned.is_empty() && self.has_room() {
            self.resume(now);
        }
    }

    fn finish(&mut self, id: String, tables: BTreeMap<String, Table>, lead: f64) {
        let describe = |table: &Table| (table.opponent().to_owned(), table.match_type().to_owned());
        let (opponent, kind) = tables.values().next().map(describe).unwrap_or_default();
        tables.into_values().for_each(|table| self.save(table));
        self.finished += 1;
        // Adding zero drops the minus sign of a draw.
        self.actions.push_back(Action::Report(Event::Finished(Outcome { id, opponent, kind, discs: lead + 0.0 })));
    }

    fn adjourn(&mut self, id: &str, tables: BTreeMap<String, Table>) {
        self.note(format!("match {id} is adjourned"));
        self.adjourned.extend(tables.into_values());
        while self.adjourned.len() > MAX_ADJOURNED {
            self.adjourned.pop_front().into_iter().for_each(|table| self.save(table));
        }
    }

    /// A game with neither a move nor a result is not worth keeping.
    fn save(&mut self, table: Table) {
        let record = table.into_record();
        if !record.game.plies().is_empty() || record.verdict().is_some() {
            self.actions.push_back(Action::Report(Event::Game(Box::new(record))));
        }
    }

    fn table(&mut self, game: &str) -> Option<&mut Table> {
        self.matches.get_mut(match_id(game))?.get_mut(game)
    }

    fn tell(&mut self, command: &str) {
        self.actions.push_back(Action::Send(format!("tell /os {command}")));
    }

    fn note(&mut self, text: String) {
        self.actions.push_back(Action::Report(Event::Note(text)));
    }
}
