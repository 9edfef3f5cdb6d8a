//! Time management: how much of a clock one move gets.
//!
//! Once the position can be solved the remaining moves are nearly free, so the time is shared among the moves until
//! then. A move gets more than its share while the choice is in doubt, and less when it is clear.

use std::time::Duration;

use super::limits::Clock;
use crate::board::Move;

/// Seconds kept back for the operating system and the client: once, and for each move still to be made.
const RESERVE: f64 = 0.04;
const RESERVE_PER_MOVE: f64 = 0.003;
/// A solve of 20 empties takes about this many seconds on one core, and this many times as long with each one more.
const SOLVE_20: f64 = 0.06;
const SOLVE_GROWTH: f64 = 2.2;
/// Shares set aside for the moves after the first solve.
const ENDGAME_SHARES: f64 = 1.0;
/// A move with more empties than this gets only part of a share, since a deeper search gains less there.
const OPENING: f64 = 40.0;
const OPENING_SHARE: f64 = 0.7;
/// In ordinary doubt no new iteration starts after this part of a share. None ever goes on past the other.
const SOFT: f64 = 0.65;
const HARD: f64 = 4.0;
/// The same for a period of overtime, which cannot be saved up.
const SOFT_PERIOD: f64 = 0.65;
/// What a move can count on for a solve, which saves time on all that follow.
const SOLVE_SHARES: f64 = 1.35;

// Doubt is about in proportion to the discs that a search ten times as long would gain, as measured in self-play.
const LEAST_DOUBT: f64 = 0.3;
/// What is added if the other moves take all of two iterations.
const RIVALRY_DOUBT: f64 = 2.4;
/// What is added when the best move has changed, and after the next iteration.
const CHANGE_DOUBT: [f64; 2] = [0.9, 0.3];
/// What one rival adds in a softmax search, and the power of their number that counts.
const RIVAL_DOUBT: f64 = 4.0;
const RIVAL_POWER: f64 = 0.7;

/// One move's time, and how its search has gone so far.
#[derive(Debug)]
pub(super) struct TimeManager {
    /// The search stops here.
    pub(super) hard: Duration,
    /// In seconds.
    share: f64,
    period: f64,
    best: Option<Move>,
    /// Iterations since the best move changed.
    steady: usize,
    rivalry: f64,
}

impl TimeManager {
    /// Takes in an iteration's best move and the part of its nodes that went to the others. Returns the time after
    /// which no further iteration should start.
    pub(super) fn soft(&mut self, best: Option<Move>, rivalry: f64) -> Duration {
        self.steady = if std::mem::replace(&mut self.best, best) == best { self.steady + 1 } else { 0 };
        let rivalry = rivalry.midpoint(std::mem::replace(&mut self.rivalry, rivalry));
        let doubt = LEAST_DOUBT + RIVALRY_DOUBT * rivalry + CHANGE_DOUBT.get(self.steady).unwrap_or(&0.0);
        self.given(doubt)
    }

    /// The same for a softmax search whose best move has so many `rivals`.
    pub(super) fn soft_among(&self, rivals: f64) -> Duration {
        self.given(LEAST_DOUBT + RIVAL_DOUBT * libm::pow(rivals, RIVAL_POWER))
    }

    /// The time that the move can count on for a solve.
    pub(super) fn for_a_solve(&self) -> Duration {
        Duration::from_secs_f64(self.share * SOLVE_SHARES + self.period).min(self.hard)
    }

    fn given(&self, doubt: f64) -> Duration {
        Duration::from_secs_f64(self.share * SOFT * doubt + self.period * SOFT_PERIOD).min(self.hard)
    }
}

pub(super) fn allot(clock: Clock, empties: i32) -> TimeManager {
    let [remaining, increment, overtime] =
        [clock.remaining, clock.increment, clock.overtime].map(|time| time.as_secs_f64().min(1e8));
    let own_moves = f64::from((empties + 1) / 2).min(clock.moves_to_go.map_or(f64::MAX, f64::from)).max(1.0);
    let unpaid = if overtime > 0.0 { 0.0 } else { (RESERVE_PER_MOVE - increment).max(0.0) * own_moves };
    let usable = |time: f64, reserve: f64| (time - reserve).max(time / 8.0);
    let (main, period) = (usable(remaining, RESERVE + unpaid), usable(overtime, RESERVE + overtime / 20.0));

    let solvable = 20.0 + (main.max(1e-4) / 10.0 / SOLVE_20).ln() / SOLVE_GROWTH.ln();
    let shares = (((f64::from(empties) - solvable) / 2.0).max(1.0) + ENDGAME_SHARES).min(own_moves);
    let opening_moves = ((f64::from(empties) - OPENING) / 2.0).clamp(0.0, shares);
    let worth = if opening_moves > 0.0 { OPENING_SHARE } else { 1.0 };
    let share = (main + increment * (shares - 1.0)) * worth / (shares - opening_moves * (1.0 - OPENING_SHARE));
    let hard = (share * HARD).min(main * if own_moves > 1.0 { 0.6 } else { 0.9 });
    TimeManager { hard: Duration::from_secs_f64(hard + period), share, period, best: None, steady: 0, rivalry: 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_who_always_runs_to_the_hard_limit_and_lags_keeps_its_clock() {
        let lag = Duration::from_millis(2);
        for (seconds, increment) in [(0.5, 0.0), (2.0, 0.0), (1.0, 0.1), (0.1, 1.0), (900.0, 0.0)] {
            let mut clock = Clock::new(Duration::from_secs_f64(seconds), Duration::from_secs_f64(increment));
            for empties in (1..=60).rev().step_by(2) {
                let mut timeman = allot(clock, empties);
                let hard = timeman.hard;
                for best in ["f5", "d3"] {
                    assert!(timeman.soft(best.parse().ok(), 1.0) <= hard, "{seconds}+{increment} at {empties}");
                }
                // The last dozen empties are solved at once.
                let used = lag + if empties > 12 { hard } else { Duration::ZERO };
                assert!(used < clock.remaining, "{seconds}+{increment} at {empties}");
                clock.remaining = clock.remaining - used + clock.increment;
            }
        }
    }

    #[test]
    fn a_clear_choice_gets_less_time_than_a_close_or_a_changing_one() {
        let clock = Clock::new(Duration::from_secs(60), Duration::ZERO);
        let soft = |moves: [&str; 4], rivalry: f64| {
            let mut timeman = allot(clock, 36);
            moves.map(|best| timeman.soft(best.parse().ok(), rivalry))[3]
        };
        let (steady, changing) = (["f5"; 4], ["f5", "f5", "f5", "d3"]);
        assert!(3 * soft(steady, 0.0) < soft(steady, 0.5).min(soft(changing, 0.0)));
        let timeman = allot(clock, 36);
        assert!(3 * timeman.soft_among(0.0) < timeman.soft_among(0.3));
        assert!(soft(changing, 1.0).max(timeman.soft_among(30.0)) <= timeman.hard);
    }

    #[test]
    fn overtime_is_used_but_not_overstepped() {
        let overtime = Duration::from_secs(5);
        let hard = allot(Clock { overtime, ..Clock::default() }, 40).hard;
        assert!(overtime / 2 < hard && hard < overtime);
    }
}
