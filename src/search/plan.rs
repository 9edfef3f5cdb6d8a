//! The iterations that a search goes through: deeper and deeper, and then to the end with less and less pruning.

use super::aim::{Aim, Level};
use super::{Goal, Limits, params};

/// A search limited only by a depth up to this is not pruned. It is quick anyway, and its scores are then the same
/// however many moves are asked for.
const UNPRUNED_DEPTH: i32 = 4;
/// A search that may be cut short keeps deepening to this many plies from the end, where a selective solve costs
/// about as much as the next ply.
const SOLVE_GAP: i32 = 9;

/// The aims of the iterations for a position with this many empties. There is at least one.
pub(super) fn iterations(limits: &Limits, empties: i32) -> Vec<Aim> {
    let timed = limits.time.is_some() || limits.nodes.is_some() || limits.clock.is_some();
    let wanted = limits.confidence.map(Level::keeping);
    let depth = limits.depth.map(|depth| depth.clamp(1, 64) as i32).filter(|&depth| match limits.goal {
        Goal::Analyse => depth < empties,
        Goal::Play => solved_in_play(depth) < empties,
        Goal::Solve | Goal::Outcome => false,
    });
    if let Some(depth) = depth {
        let level = wanted.unwrap_or(if depth <= UNPRUNED_DEPTH && !timed { Level::UNPRUNED } else { Level::BOLDEST });
        return deepening(depth, timed).map(|depth| Aim { depth, level }).collect();
    }

    let direct = !timed && (limits.depth.is_some() || matches!(limits.goal, Goal::Solve | Goal::Outcome));
    let warm_up = (empties - if direct { params::warm_up_gap() } else { SOLVE_GAP }).max(0);
    let rungs = match direct {
        true => [params::first_rung_empties(), 99, params::second_rung_empties(), params::third_rung_empties(), 99],
        false => [16, 22, 19, 24, 28],
    };
    // Where the limits will end the search, the confidence is the least of any iteration. Elsewhere it is the last's.
    let (first, last) = match limits.goal {
        Goal::Analyse | Goal::Play if !direct => (wanted.unwrap_or(Level::BOLDEST), Level::UNPRUNED),
        _ => (Level::BOLDEST, wanted.unwrap_or(Level::UNPRUNED)),
    };
    let levels = (first.0..last.0).filter(|&level| empties >= rungs[usize::from(level)]).map(Level).chain([last]);
    let midgame = deepening(warm_up, !direct).map(|depth| Aim { depth, level: first });
    midgame.chain(levels.map(|level| Aim { depth: empties, level })).collect()
}

/// The empties from which a player of this depth solves. They are about those of Edax's levels.
fn solved_in_play(depth: i32) -> i32 {
    if depth <= 10 { 2 * depth - depth / 5 } else { (depth / 2 + 13).max(depth) }
}

/// Depths up to `last`, two plies apart unless the search may end at any of them.
fn deepening(last: i32, every_ply: bool) -> impl Iterator<Item = i32> {
    (1..=last).filter(move |depth| (last - depth) % 2 == 0 || every_ply && *depth > 6)
}

/// Roughly the most table entries that the last of these iterations can put to use.
pub(super) fn entries(last: Aim, empties: i32, limits: &Limits) -> usize {
    let doublings = match last.level {
        _ if last.depth >= empties => empties - 6,
        Level::UNPRUNED => 2 * last.depth - 2,
        _ => last.depth + 5,
    };
    let by_depth = 1usize.checked_shl(doublings.max(8) as u32 + u32::from(limits.multipv > 1));
    by_depth.unwrap_or(usize::MAX).min(limits.nodes.map_or(usize::MAX, |nodes| nodes.max(256) as usize))
}
