//! One engine for every board.
//!
//! In a synchro match only one move is usually owed at a time, so it gets every thread, and the two boards share what
//! the table has learnt. When several are owed their clocks all run. They are then searched in turn, the most urgent
//! first, and a search is cut short so that those waiting still get their part.

use std::iter;
use std::time::{Duration, Instant};

use crossbeam_channel::Receiver;

use super::table::Turn;
use crate::board::{Game, Move, Position, Score, TimeControl};
use crate::engine::session::{Event, History, Session};
use crate::search::Limits;

/// No search is cut shorter than this.
const LEAST_SEARCH: Duration = Duration::from_millis(5);

struct Search {
    turn: Turn,
    /// When it must make way for another board.
    cutoff: Option<Instant>,
    stopped: bool,
}

pub(super) struct Thinker {
    session: Session,
    search: Option<Search>,
}

impl Thinker {
    /// Searches briefly through a game. The first searches unpack the weights and take their memory from the
    /// system, which on a busy machine has taken seconds, and no clock is running yet.
    pub(super) fn new(mut session: Session) -> Self {
        let next = |position: &Position| {
            position.play(position.board().legal_moves().next().map_or(Move::Pass, Move::from)).ok()
        };
        for position in iter::successors(Some(Position::START), next).step_by(8) {
            session.search(position, Limits::time(LEAST_SEARCH));
            session.events().iter().find(|event| matches!(event, Event::Done { .. }));
        }
        session.forget();
        Self { session, search: None }
    }

    pub(super) fn events(&self) -> Receiver<Event> {
        self.session.events()
    }

    /// When [`Self::attend`] must next be called, if nothing else happens.
    pub(super) fn cutoff(&self) -> Option<Instant> {
        self.search.as_ref().filter(|search| !search.stopped)?.cutoff
    }

    /// Starts, shortens or drops the search, given all the moves that are owed.
    pub(super) fn attend(&mut self, mut turns: Vec<Turn>, now: Instant) {
        let is_same = |a: &Turn, b: &Turn| a.game == b.game && a.since == b.since && a.position == b.position;
        if self.search.take_if(|search| !turns.iter().any(|turn| is_same(turn, &search.turn))).is_some() {
            self.session.abandon();
        }
        if self.search.is_none() {
            let Some(turn) = turns.iter().min_by_key(|turn| (due(turn).is_none(), due(turn))) else { return };
            self.start(turn, now);
        }
        let Some(search) = &mut self.search else { return };
        turns.retain(|turn| !is_same(turn, &search.turn));
        let boards = turns.len() as u32 + 1;
        let cutoff = |due: Instant| now + (due.saturating_duration_since(now) / boards).max(LEAST_SEARCH);
        search.cutoff = turns.iter().filter_map(due).map(cutoff).chain(search.cutoff).min();
        if search.cutoff.is_some_and(|cutoff| cutoff <= now) {
            search.stopped = true;
            self.session.stop();
        }
    }

    fn start(&mut self, turn: &Turn, now: Instant) {
        let control = |(time, increment): (Duration, Duration)| TimeControl::Game {
            main: time.saturating_sub(now - turn.since),
            increment,
        };
        self.session.history = History::from(Game::from_position(turn.position));
        self.session.clocks.set_control(turn.clock.map(control).unwrap_or_default());
        self.session.choose();
        self.search = Some(Search { turn: turn.clone(), cutoff: None, stopped: false });
    }

    /// Takes in news from the search, and returns the game, the move and its score when it is over.
    pub(super) fn accept(&mut self, event: Event) -> Option<(String, Move, Score)> {
        let Event::Done { finding, .. } = self.session.accept(event)? else { return None };
        Some((self.search.take()?.turn.game, finding.best_move(), finding.report.score()))
    }
}

/// When a move will have used an even share of its clock.
fn due(turn: &Turn) -> Option<Instant> {
    let moves = turn.position.board().empties().len() as u32 / 2 + 1;
    turn.clock.map(|(time, increment)| turn.since + (time / moves + increment).min(time / 2))
}
