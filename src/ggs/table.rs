//! One game as the server has told it, and the time that is left for the next move in it.

use std::cmp::Ordering;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::rules::MatchType;
use crate::board::{Color, GameClock, Move, Position, Termination, TimeControl};
use crate::records::{Annotation, Record, Verdict, ggf};

/// The lag that is assumed until a move has been echoed.
const FIRST_LAG: Duration = Duration::from_millis(250);
/// The least time that is reported. The server's echo leaves out a shorter one.
const LEAST_TIME: Duration = Duration::from_millis(10);
/// What even an instant move is taken to cost on a busy machine, which must wake three threads for it.
const MOVE_COST: Duration = Duration::from_millis(30);
/// Passes that the reserve for lag allows for.
const SPARE_MOVES: u32 = 3;

/// What the way to the server and back costs. Each figure is a peak that fades by a tenth with each move.
#[derive(Clone, Copy, Default)]
pub(super) struct Lag {
    round_trip: Option<Duration>,
    /// What a move is charged beyond the time reported for it. A server that trusts the report charges nothing more.
    surcharge: Option<Duration>,
}

impl Lag {
    fn note(&mut self, round_trip: Duration, surcharge: Duration) {
        for (peak, seen) in [(&mut self.round_trip, round_trip), (&mut self.surcharge, surcharge)] {
            *peak = Some(seen.max(peak.unwrap_or_default() * 9 / 10));
        }
    }
}

/// A move that is owed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Turn {
    pub(super) game: String,
    pub(super) position: Position,
    /// When the position arrived.
    pub(super) since: Instant,
    /// The time that could safely be used for the rest of the game at that moment, and what each move adds to it.
    pub(super) clock: Option<(Duration, Duration)>,
}

/// A move that is on its way.
#[derive(Clone, Copy)]
struct Sent {
    played: Move,
    at: Instant,
    reported: Duration,
}

pub(super) struct Table {
    record: Record,
    login: String,
    /// Whether the players have still to bid for the first move, and so for the komi.
    bidding: bool,
    since: Instant,
    sent: Option<Sent>,
    /// Whether a player has run out of time.
    timed_out: bool,
}

impl Table {
    /// Reads the game of a `join`. There is no table if `login` is only watching.
    pub(super) fn join(text: &str, login: &str, now: Instant) -> Result<Option<Self>> {
        let record = ggf::parse(text)?;
        let kind = record.details.match_type.as_deref().unwrap_or("8").parse::<MatchType>();
        let kind = kind.map_err(anyhow::Error::msg)?;
        ensure!(kind.is_playable(), "games of type {kind} are not played");
        let bidding = kind.komi && record.game.plies().is_empty();
        let table = Self { record, login: login.to_owned(), bidding, since: now, sent: None, timed_out: false };
        Ok(table.side_of(login).is_some().then_some(table))
    }

    fn name(&self, side: Color) -> &str {
        let details = &self.record.details;
        if side == Color::Black { &details.black } else { &details.white }.as_deref().unwrap_or_default()
    }

    fn side_of(&self, name: &str) -> Option<Color> {
        Color::BOTH.into_iter().find(|&side| self.name(side) == name)
    }

    pub(super) fn opponent(&self) -> &str {
        self.name(self.side_of(&self.login).map_or(Color::Black, Color::other))
    }

    pub(super) fn match_type(&self) -> &str {
        self.record.details.match_type.as_deref().unwrap_or("8")
    }

    pub(super) fn is_bidding(&self) -> bool {
        self.bidding && self.record.verdict().is_none()
    }

    /// Our lead net of komi, once the game is over.
    pub(super) fn lead(&self) -> Option<f64> {
        Some(self.side_of(&self.login)?.signed(self.record.net_lead()?))
    }

    /// The side whose clock runs, if it is ours and has not moved yet.
    fn owing(&self) -> Option<Color> {
        let mover = self.record.game.position().side_to_move();
        let side = match self.bidding {
            true => self.side_of(&self.login).filter(|&side| self.record.details.komi.bids[side].is_none()),
            false => (self.name(mover) == self.login).then_some(mover),
        };
        side.filter(|_| self.sent.is_none() && self.record.verdict().is_none())
    }

    /// The move that is owed, if there is one, with a clock that leaves `margin` and the lag of every move to come.
    pub(super) fn turn(&self, game: &str, lag: Lag, margin: Duration) -> Option<Turn> {
        let position = self.record.game.position();
        let clock = self.clock(self.owing()?).map(|clock| {
            let (main, increment) = clock.control.times();
            let [round_trip, surcharge] = [lag.round_trip, lag.surcharge].map(|lag| lag.unwrap_or(FIRST_LAG));
            let surcharge = surcharge + MOVE_COST;
            let moves = (position.board().empties().len() as u32).div_ceil(2) + SPARE_MOVES;
            let reserve = margin.min(main / 4) + round_trip + surcharge.saturating_sub(increment) * moves;
            (clock.remaining.saturating_sub(reserve), increment.saturating_sub(surcharge))
        });
        Some(Turn { game: game.to_owned(), position, since: self.since, clock })
    }

    /// A side's clock, from the times that the server has charged. The extension counts only once it has begun.
    fn clock(&self, side: Color) -> Option<GameClock> {
        let (Record { game, details, annotations, .. }, first) =
            (&self.record, self.record.game.start().side_to_move());
        let (control, mut extension) = details.clock(side);
        let mut clock = GameClock::new(control.filter(|&it| it != TimeControl::Untimed || !extension.is_zero())?);
        // The bid that won is the first move of the game.
        let bid = details.komi.bids[side].filter(|_| side != first).map(|(_, notes)| notes);
        let own = game.plies().iter().enumerate().filter(|(_, ply)| ply.before.side_to_move() == side);
        for notes in bid.into_iter().chain(own.map(|(ply, _)| annotations.get(ply).copied().unwrap_or_default())) {
            let time = notes.time.unwrap_or_default();
            if time >= clock.remaining {
                clock.remaining += std::mem::take(&mut extension);
            }
            clock.charge(time);
        }
        Some(clock)
    }

    /// Notes that the owed move is being sent, and returns the time to report for it.
    pub(super) fn send(&mut self, played: Move, now: Instant) -> Duration {
        let reported = (now - self.since).max(LEAST_TIME);
        self.sent = Some(Sent { played, at: now, reported });
        reported
    }

    /// Plays a move that the server announces. The echo of our own measures the lag.
    pub(super) fn update(&mut self, turn: Option<(Move, Annotation)>, lag: &mut Lag, now: Instant) -> Result<()> {
        let (played, mut notes) = turn.context("a move could not be read")?;
        if let Some(sent) = self.sent.take() {
            let charged = *notes.time.get_or_insert(now - self.since);
            lag.note(now - sent.at, charged.saturating_sub(sent.reported));
        }
        let position = self.record.game.position();
        let passes_first = played != Move::Pass && position.board().must_pass();
        let side = if passes_first { position.side_to_move().other() } else { position.side_to_move() };
        (self.since, self.bidding) = (now, false);
        Ok(self.record.play(side, played, notes)?)
    }

    pub(super) fn note_timeout(&mut self) {
        self.timed_out = true;
    }

    /// Takes the server's result, as `name`'s lead net of komi.
    pub(super) fn conclude(&mut self, name: &str, lead: f64) {
        let Some(side) = self.side_of(name) else { return };
        let lead = (side.signed(lead) + self.record.details.komi.discs.unwrap_or_default()).round() as i32;
        let ending = match self.record.game.result().map(|count| count.difference().cmp(&lead)) {
            Some(Ordering::Equal) => Termination::Finished,
            // A clock that ran out before an adjournment is not announced again.
            Some(_) => Termination::Time,
            None if self.timed_out => Termination::Time,
            None => Termination::Resignation,
        };
        self.record.details.stated = Some(Verdict::from_lead(lead, ending));
    }

    /// Whether this is `earlier` again. A move or two that were on their way may have been lost, or have arrived unseen.
    pub(super) fn resumes(&self, earlier: &Self) -> bool {
        let (now, then) = (&self.record.game, &earlier.record.game);
        Color::BOTH.iter().all(|&side| self.name(side) == earlier.name(side))
            && now.start() == then.start()
            && now.plies().len().abs_diff(then.plies().len()) <= 2
            && now.plies().iter().zip(then.plies()).all(|(now, then)| now == then)
    }

    /// The game, to be saved. A last move whose echo never came is taken to have arrived.
    pub(super) fn into_record(mut self) -> Record {
        let ends = |sent: &Sent| self.record.game.position().play(sent.played).is_ok_and(|it| it.board().is_over());
        if let Some(sent) = self.sent.filter(|sent| ends(sent) && self.record.verdict().is_none()) {
            self.record.game.play(sent.played).expect("it has just been tried");
        }
        self.record
    }
}
