//! How much of a clock one move gets.
//!
//! Once the position can be solved the remaining moves are nearly free, so the time is shared among the moves until
//! then.

use std::time::Duration;

use super::Clock;

/// Seconds kept back for the operating system and the client: once, and for each move still to be made.
const RESERVE: f64 = 0.04;
const RESERVE_PER_MOVE: f64 = 0.003;
/// A solve of 20 empties takes about this many seconds on one core, and this many times as long with each one more.
const SOLVE_20: f64 = 0.06;
const SOLVE_GROWTH: f64 = 2.2;
/// Shares set aside for the moves after the first solve.
const ENDGAME_SHARES: f64 = 1.0;
/// No new iteration starts after this part of a share, and none goes on past the other.
const SOFT: f64 = 0.65;
const HARD: f64 = 2.5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Allotment {
    /// No iteration starts after this.
    pub(super) soft: Duration,
    /// The search stops here.
    pub(super) hard: Duration,
}

pub(super) fn allot(clock: Clock, empties: i32) -> Allotment {
    let [remaining, increment, overtime] =
        [clock.remaining, clock.increment, clock.overtime].map(|time| time.as_secs_f64().min(1e8));
    let own_moves = f64::from((empties + 1) / 2).min(clock.moves_to_go.map_or(f64::MAX, f64::from)).max(1.0);
    let unpaid = if overtime > 0.0 { 0.0 } else { (RESERVE_PER_MOVE - increment).max(0.0) * own_moves };
    let usable = |time: f64, reserve: f64| (time - reserve).max(time / 8.0);
    let (main, period) = (usable(remaining, RESERVE + unpaid), usable(overtime, RESERVE + overtime / 20.0));

    let solvable = 20.0 + (main.max(1e-4) / 10.0 / SOLVE_20).ln() / SOLVE_GROWTH.ln();
    let shares = (((f64::from(empties) - solvable) / 2.0).max(1.0) + ENDGAME_SHARES).min(own_moves);
    let share = (main + increment * (shares - 1.0)) / shares;
    let hard = (share * HARD).min(main * if own_moves > 1.0 { 0.6 } else { 0.9 });
    Allotment {
        soft: Duration::from_secs_f64((share * SOFT).min(hard) + period * SOFT),
        hard: Duration::from_secs_f64(hard + period),
    }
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
                let Allotment { soft, hard } = allot(clock, empties);
                assert!(soft <= hard);
                // The last dozen empties are solved at once.
                let used = lag + if empties > 12 { hard } else { Duration::ZERO };
                assert!(used < clock.remaining, "{seconds}+{increment} at {empties}");
                clock.remaining = clock.remaining - used + clock.increment;
            }
        }
    }

    #[test]
    fn overtime_is_used_but_not_overstepped() {
        let overtime = Duration::from_secs(5);
        let hard = allot(Clock { overtime, ..Clock::default() }, 40).hard;
        assert!(overtime / 2 < hard && hard < overtime);
    }
}
