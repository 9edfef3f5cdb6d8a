//! A game, its clocks and an engine that thinks on another thread.
//!
//! A front end changes the game, asks for a search and goes on reading its input. What the search finds comes back as
//! [`Event`]s. Each search has a channel of its own, so one that was abandoned can never be taken for a later one.

mod clocks;
mod event;
mod history;
mod strength;
mod worker;

use std::time::{Duration, Instant};

use crossbeam_channel::Receiver;

pub(crate) use clocks::Clocks;
pub(crate) use event::{Event, Finding, Task};
pub(crate) use history::{History, Refusal};
pub(crate) use strength::Strength;

use super::{Engine, EngineError, Options};
use crate::board::{ByColor, Color, Game, IllegalMove, Move, Position};
use crate::book::Library;
use crate::records::Record;
use crate::search::Limits;
use worker::{Job, Worker};

/// The search under way.
struct Running {
    task: Task,
    job: Job,
    position: Position,
    limits: Limits,
    started: Instant,
    nodes: u64,
}

/// One client's game and engine.
pub(crate) struct Session {
    pub(crate) history: History,
    pub(crate) clocks: Clocks,
    pub(crate) strength: Strength,
    /// Whether to think in the opponent's time.
    pub(crate) ponders: bool,
    /// The engine's book, to look at without waiting for the engine.
    pub(crate) book: Library,
    options: Options,
    // Declared before the worker, so that the search is stopped before its thread is joined.
    running: Option<Running>,
    worker: Worker,
    /// The position after the engine's last move, and the one expected after the reply.
    forecast: Option<(Position, Position)>,
    /// The last hint that ran to its depth. The same depth gives the same move, at once.
    hinted: Option<(Limits, Finding)>,
}

impl Session {
    /// A session at the standard start. `limits` hold until the client sets its own.
    pub(crate) fn new(options: Options, limits: &Limits) -> Result<Self, EngineError> {
        let engine = Engine::new(options.clone())?;
        let book = engine.book().clone();
        let worker = Worker::start(engine).map_err(|cause| EngineError::Threads { threads: options.threads, cause })?;
        Ok(Self {
            history: History::default(),
            clocks: Clocks::default(),
            strength: Strength::new(limits),
            ponders: false,
            book,
            options,
            running: None,
            worker,
            forecast: None,
            hinted: None,
        })
    }

    pub(crate) fn position(&self) -> Position {
        self.history.game().position()
    }

    /// Starts a game with full clocks and an engine that remembers nothing.
    pub(crate) fn new_game(&mut self, start: Position) {
        self.open_game(Game::from_position(start));
    }

    /// The same, for a game that is already under way.
    pub(crate) fn open_game(&mut self, game: Game) {
        self.history = History::from(game);
        self.clocks.reset();
        self.forget();
    }

    /// Takes over a record's game, with its clocks as its time control and the times of its moves leave them.
    pub(crate) fn load(&mut self, record: Record) {
        self.clocks.set_controls(ByColor::from_fn(|side| record.details.clock(side).0.unwrap_or_default()));
        for (place, ply) in record.game.plies().iter().enumerate() {
            let time = record.annotations.get(place).and_then(|annotation| annotation.time);
            self.clocks.charge(ply.before.side_to_move(), time.unwrap_or_default());
        }
        self.history = History::from(record.game);
    }

    /// Plays a client's move, and charges its player the time that the client reports.
    pub(crate) fn record_move(&mut self, played: Move, time: Option<Duration>) -> Result<(), IllegalMove> {
        self.history.play(played)?;
        self.clocks.charge(self.position().side_to_move().other(), time.unwrap_or_default());
        Ok(())
    }

    /// Empties the table of searched positions.
    pub(crate) fn forget(&mut self) {
        (self.running, self.forecast, self.hinted) = (None, None, None);
        self.worker.change(Engine::clear);
    }

    /// Replaces the engine with one whose options are changed, or keeps the old one if that fails.
    pub(crate) fn reconfigure(&mut self, change: impl FnOnce(&mut Options)) -> Result<(), EngineError> {
        let mut options = self.options.clone();
        change(&mut options);
        options.threads = options.threads.clamp(1, Options::MAX_THREADS);
        let replacement = Engine::new(options.clone())?;
        (self.options, self.running, self.book) = (options, None, replacement.book().clone());
        self.worker.change(|engine| *engine = replacement);
        Ok(())
    }

    /// Chooses a move within the limits and the mover's clock, and plays it.
    pub(crate) fn play(&mut self) {
        self.think(Task::Play);
    }

    /// As [`Self::play`], but the move is only reported.
    pub(crate) fn choose(&mut self) {
        self.think(Task::Choose);
    }

    /// Plays for `color`, after the other side's pass if that is due.
    pub(crate) fn play_for(&mut self, color: Color) -> Result<(), Refusal> {
        self.history.give_turn_to(color)?;
        self.play();
        Ok(())
    }

    /// As [`Self::play_for`], but the game stays as it is.
    pub(crate) fn choose_for(&mut self, color: Color) -> Result<(), Refusal> {
        let kept = self.history.clone();
        self.history.give_turn_to(color)?;
        self.choose();
        self.history = kept;
        Ok(())
    }

    /// Scores the best `moves` moves, from the book as far as it has them. The game clock does not apply.
    pub(crate) fn hint(&mut self, moves: usize) {
        let (position, limits) = (self.position(), self.limits_for_hint().with_multipv(moves));
        let job = self.worker.hint(position, limits.clone());
        self.track(Task::Hint, position, limits, job);
    }

    pub(crate) fn limits_for_hint(&self) -> Limits {
        self.strength.limits(self.position().board(), self.clocks.for_hint(self.position().side_to_move()))
    }

    /// Adds the game to the learned book. Nothing stops this early, since the next game would be played without it.
    pub(crate) fn learn(&mut self) {
        let job = self.worker.learn(self.history.game().clone(), self.strength.depth_for_learning());
        self.track(Task::Learn, self.position(), Limits::default(), job);
    }

    /// Searches any position within limits of the caller's, as a [`Task::Hint`] without the book.
    pub(crate) fn search(&mut self, position: Position, limits: Limits) {
        self.start(Task::Hint, position, limits);
    }

    /// Searches the position with no limit. Asking again for the same position changes nothing.
    pub(crate) fn analyse(&mut self) {
        let position = self.position();
        if !self.running.as_ref().is_some_and(|it| it.task == Task::Analyse && it.position == position) {
            self.start(Task::Analyse, position, Limits::default());
        }
    }

    /// Scores every position of the game, the last one first, so that each search helps the next.
    pub(crate) fn review(&mut self) {
        let game = self.history.game();
        let positions: Vec<Position> = game.positions().collect();
        let limits = self.strength.limits_for_review(positions.len());
        let job = self.worker.review(positions, limits.clone());
        self.track(Task::Review, self.position(), limits, job);
    }

    /// Starts or ends pondering, as the game now calls for. Call it when no command is waiting.
    pub(crate) fn rest(&mut self) {
        let now = self.position();
        let awaited = self.forecast.filter(|&(after, _)| self.ponders && after == now);
        match (self.task(), awaited) {
            (None, Some((_, expected))) => {
                self.start(Task::Ponder, expected, self.strength.limits_for_pondering(expected.board()));
            }
            (Some(Task::Ponder), None) => self.abandon(),
            _ => {}
        }
    }

    /// Makes the search end now, with the best that it has.
    pub(crate) fn stop(&self) {
        if let Some(running) = &self.running {
            running.job.stop.raise();
        }
    }

    /// Ends the search, and any pondering that was due, with no further event.
    pub(crate) fn abandon(&mut self) {
        (self.running, self.forecast) = (None, None);
    }

    /// What the engine is doing.
    pub(crate) fn task(&self) -> Option<Task> {
        self.running.as_ref().map(|running| running.task)
    }

    /// Whether the client is owed the answer of a search. The game must not be changed until it comes.
    pub(crate) fn is_busy(&self) -> bool {
        !matches!(self.task(), None | Some(Task::Analyse | Task::Ponder))
    }

    /// The nodes of the search up to its last iteration, and its age.
    pub(crate) fn effort(&self) -> Option<(u64, Duration)> {
        self.running.as_ref().map(|running| (running.nodes, running.started.elapsed()))
    }

    /// Where the next event will arrive. Give each to [`Self::accept`].
    pub(crate) fn events(&self) -> Receiver<Event> {
        self.running.as_ref().map_or_else(crossbeam_channel::never, |running| running.job.events.clone())
    }

    /// Brings the game and the clocks up to date with an event, and returns it if it concerns the client.
    pub(crate) fn accept(&mut self, mut event: Event) -> Option<Event> {
        let running = self.running.as_mut()?;
        let task = running.task;
        match &mut event {
            Event::Progress(finding) => running.nodes = finding.report.nodes,
            Event::Scored { .. } | Event::Warning(_) => {}
            Event::Learned(outcome) => {
                (self.running, self.hinted) = (None, None);
                outcome.iter().for_each(|book| self.book = book.clone());
            }
            Event::Done { finding, stopped } => {
                let running = self.running.take()?;
                // A stop that came just too late for the search still counts for what the client does next.
                *stopped |= running.job.stop.is_raised();
                self.conclude(running, finding, *stopped);
            }
        }
        (task != Task::Ponder).then_some(event)
    }

    fn conclude(&mut self, running: Running, finding: &Finding, stopped: bool) {
        match running.task {
            Task::Play | Task::Choose => self.forecast = forecast(finding),
            Task::Hint if !stopped => self.hinted = Some((running.limits.with_multipv(1), finding.clone())),
            Task::Ponder => self.forecast = None,
            Task::Hint | Task::Review | Task::Learn | Task::Analyse => {}
        }
        if running.task == Task::Play {
            self.clocks.spend(finding.position.side_to_move(), running.started.elapsed());
            if let Err(refusal) = self.history.play(finding.best_move()) {
                log::error!("the game changed during a search: {refusal}");
            }
        }
    }

    fn think(&mut self, task: Task) {
        let position = self.position();
        let limits = self.strength.limits(position.board(), self.clocks.for_move(position.side_to_move()));
        let known = self.hinted.take().filter(|(hinted, finding)| {
            let same = finding.position == position && *hinted == Limits { clock: None, ..limits.clone() };
            let searched = self.book.moves(position.board()).is_ok_and(|moves| moves.is_empty());
            same && searched && self.options.skill == Options::FULL_SKILL
        });
        match known {
            Some((_, finding)) => self.track(task, position, limits, Job::finished(Finding { task, ..finding })),
            None => self.start(task, position, limits),
        }
    }

    fn start(&mut self, task: Task, position: Position, limits: Limits) {
        let job = self.worker.search(task, position, limits.clone());
        self.track(task, position, limits, job);
    }

    fn track(&mut self, task: Task, position: Position, limits: Limits, job: Job) {
        self.running = Some(Running { task, job, position, limits, started: Instant::now(), nodes: 0 });
    }
}

/// The position after the best move, and the one to ponder: after the expected reply, if the search has one.
fn forecast(finding: &Finding) -> Option<(Position, Position)> {
    let after = finding.position.play(finding.best_move()).ok()?;
    let reply = finding.report.best().pv.get(1).and_then(|&reply| after.play(reply).ok());
    Some((after, reply.unwrap_or(after)))
}
