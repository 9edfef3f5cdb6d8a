//! One game at a time, on the runner's own board and clocks.

use std::time::Instant;

use super::driver::{Question, Turn};
use super::link::{Fault, Patience};
use super::logs::Logs;
use super::plan::{Fixture, Plan};
use super::player::{Player, StartError};
use super::result::{Loss, Played, Scoresheet};
use crate::board::{Color, GameClock, Position};
use crate::records::{Annotation, printable};
use crate::search::Stop;

/// Tries at restarting an engine in the middle of a match, before the match is given up.
const RESTARTS: usize = 3;

/// Runs one copy of every engine of a match, and plays games between them.
pub(super) struct Referee<'a> {
    plan: &'a Plan,
    patience: Patience,
    logs: &'a Logs,
    stop: &'a Stop,
    needs_positions: bool,
    /// Empty until the engines are started. After that an engine is missing only from a forfeit until its next game.
    players: Vec<Option<Player>>,
}

impl<'a> Referee<'a> {
    pub(super) fn new(plan: &'a Plan, patience: Patience, logs: &'a Logs, stop: &'a Stop) -> Self {
        let needs_positions = plan.openings().iter().any(|opening| opening.start() != Position::START);
        Self { plan, patience, logs, stop, needs_positions, players: Vec::new() }
    }

    pub(super) fn start_engines(&mut self) -> Result<(), Box<StartError>> {
        for engine in 0..self.plan.identity.engines.len() {
            self.players.push(Some(self.start(engine)?));
        }
        Ok(())
    }

    fn start(&self, engine: usize) -> Result<Player, Box<StartError>> {
        let spec = &self.plan.identity.engines[engine];
        let transcript = self.logs.open(engine, "start", &printable(&spec.command_line()));
        Player::start(spec, self.needs_positions, self.patience.timeout, self.stop, transcript)
    }

    /// Plays the game at `index`. There is no result if the match is stopped first.
    pub(super) fn play(&mut self, index: u64) -> Result<Option<Played>, Box<StartError>> {
        let fixture = self.plan.fixture(index);
        for engine in fixture.engines {
            if self.players[engine].is_none() {
                let player = (1..RESTARTS).fold(self.start(engine), |tried, _| tried.or_else(|_| self.start(engine)));
                self.players[engine] = Some(player?);
            }
        }
        let specs = fixture.engines.map(|engine| &self.plan.identity.engines[engine]);
        let (number, [black, white]) = (index + 1, specs.map(|spec| &spec.name));
        let title = format!("game {number}: {black} (Black) against {white} (White)");
        for side in Color::BOTH {
            let transcript = self.logs.open(fixture.engines[side as usize], &format!("game-{number}"), &title);
            self.player(&fixture, side).link.transcript = transcript;
        }
        let mut sheet = Scoresheet { game: fixture.opening.clone(), turns: Vec::new(), thought: Default::default() };
        let loss = match self.play_out(&fixture, &mut sheet) {
            Ok(()) => None,
            Err((_, Fault::Cancelled)) => return Ok(None),
            Err((side, fault)) => {
                self.player(&fixture, side).link.note_fault(&fault);
                // Dropping the engine kills it. One that resigns has done nothing wrong.
                let culprit =
                    self.players[fixture.engines[side as usize]].take_if(|_| !matches!(fault, Fault::Resigned));
                Some(Loss { side, fault, last_line: culprit.and_then(|player| player.link.last_output().pop()) })
            }
        };
        Ok(Some(Played::new(index, specs, sheet, loss)))
    }

    fn player(&mut self, fixture: &Fixture, side: Color) -> &mut Player {
        self.players[fixture.engines[side as usize]].as_mut().expect("both engines were started before the game")
    }

    fn play_out(&mut self, fixture: &Fixture, sheet: &mut Scoresheet) -> Result<(), (Color, Fault)> {
        let controls = fixture.engines.map(|engine| self.plan.identity.engines[engine].limits.time);
        let mut clocks = controls.map(|control| control.map(GameClock::new));
        // The margin goes on the clock, so that under a game clock it can be spent only once.
        clocks.iter_mut().flatten().for_each(|clock| clock.remaining += self.patience.margin);
        for side in Color::BOTH {
            self.player(fixture, side).new_game(fixture.opening).map_err(|fault| (side, fault))?;
        }
        while !sheet.game.is_over() {
            let side = sheet.game.position().side_to_move();
            // Nobody is asked to pass, since engines disagree on how to answer.
            let notes = if sheet.game.pass_if_forced() {
                Annotation::default()
            } else {
                let allowed = clocks[side as usize].map(|clock| clock.remaining);
                let [remaining, opponent_remaining] = [side, side.other()].map(|side| {
                    clocks[side as usize].map(|clock| clock.remaining.saturating_sub(self.patience.margin))
                });
                let question = Question { turns: &sheet.turns, side, remaining, allowed, opponent_remaining };
                let asked = Instant::now();
                let answer = self.player(fixture, side).choose(&question);
                sheet.thought[side as usize] += answer.as_ref().map_or_else(|_| asked.elapsed(), |answer| answer.time);
                let answer = answer.map_err(|fault| (side, fault))?;
                sheet.game.play(answer.played).map_err(|cause| (side, Fault::Illegal(cause)))?;
                Annotation { score: answer.score, time: Some(answer.time) }
            };
            if let Some(clock) = &mut clocks[side as usize] {
                clock.charge(notes.time.unwrap_or_default());
            }
            sheet.turns.extend(sheet.game.plies().last().map(|&ply| Turn { ply, notes }));
        }
        Ok(())
    }
}

impl Drop for Referee<'_> {
    fn drop(&mut self) {
        self.players.drain(..).flatten().for_each(|player| player.link.quit());
    }
}
