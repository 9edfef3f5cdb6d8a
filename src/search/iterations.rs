//! The iterations that a search goes through: deeper and deeper, and then to the end with less and less pruning.

use std::time::Duration;

use super::limits::{Clock, Goal, Limits};
use super::params;
use super::timeman::TimeManager;
use super::types::{SearchDepth, Selectivity};

/// A search limited only by a depth up to this is not pruned. It is quick anyway, and its scores are then the same
/// however many moves are asked for.
const UNPRUNED_DEPTH: i32 = 4;
/// A search that may be cut short keeps deepening to this many plies from the end, where a selective solve costs
/// about as much as the next ply.
const SOLVE_GAP: i32 = 9;
const NEVER: i32 = i32::MAX;
/// More TT entries than one thread writes in a second.
const ENTRIES_A_SECOND: f64 = 500_000.0;
/// The nodes of a softmax search on one thread in a second, and how many of them there are to each that the tree keeps.
const SOFTMAX_NODES_A_SECOND: f64 = 6e6;
const NODES_TO_ONE_KEPT: f64 = 8.0;

impl Limits {
    /// The depth limit, unless it leads to a solve.
    fn midgame_depth(&self, empties: i32) -> Option<i32> {
        self.depth.map(|depth| depth.clamp(1, 64) as i32).filter(|&depth| match self.goal {
            Goal::Analyse => depth < empties,
            Goal::Play => solved_in_play(depth) < empties,
            Goal::Solve | Goal::Outcome => false,
        })
    }

    /// Whether the search starts as a softmax search. That has no confidence, and only a nominal `depth` to play at.
    fn is_softmax(&self, empties: i32, depth: Option<i32>) -> bool {
        let is_suited = match (self.goal, depth) {
            (Goal::Play, Some(depth)) => depth >= params::softmax_depth(),
            (Goal::Analyse | Goal::Play, None) => self.window.is_none() && (self.depth.is_none() || self.is_rationed()),
            _ => false,
        };
        let is_selective = self.confidence.is_none_or(|wanted| Selectivity::keeping(wanted) == Selectivity::MAX);
        is_suited && is_selective && empties >= params::softmax_empties()
    }
}

/// What a softmax search may spend.
pub(super) struct SoftmaxPlan {
    /// The most nodes that it can add to the tree.
    pub(super) kept: usize,
    /// The nominal depth at which it ends.
    pub(super) depth: Option<i32>,
    /// The nodes after which it gives way to a solve, if the limits leave room for one.
    pub(super) hand_over: Option<u64>,
}

impl SoftmaxPlan {
    /// The plan, if these limits allow such a search. A time manager stands for their clock.
    pub(super) fn new(limits: &Limits, timeman: Option<&TimeManager>, empties: i32, threads: usize) -> Option<Self> {
        let depth = limits.midgame_depth(empties);
        if !limits.is_softmax(empties, depth) {
            return None;
        }
        let by_depth = depth.map_or(f64::MAX, |depth| libm::exp2(7.0 + f64::from(depth) / 2.0));
        let by_nodes = limits.nodes.map_or(f64::MAX, |nodes| nodes as f64);
        let by_time = |of_clock: fn(&TimeManager) -> Duration| {
            let time = limits.time.into_iter().chain(timeman.map(of_clock)).min();
            time.map_or(f64::MAX, |time| time.as_secs_f64() * SOFTMAX_NODES_A_SECOND * threads as f64)
        };
        let first = libm::exp2(f64::from(params::hand_over() + (empties - 20) * params::hand_over_growth()) / 100.0);
        let has_room = first * f64::from(params::solve_room_nodes()) <= by_nodes
            && first * f64::from(params::solve_room_time()) <= by_time(TimeManager::for_a_solve);
        let hand_over = (has_room && depth.is_none()).then_some(first);
        let kept = by_nodes.min(by_time(|it| it.hard)).min(hand_over.unwrap_or(by_depth)) / NODES_TO_ONE_KEPT;
        Some(Self { kept: kept as usize, depth, hand_over: hand_over.map(|nodes| nodes as u64) })
    }
}

/// The best solve that tells less than a softmax search which has run until its hand-over.
pub(super) fn rough_solve(empties: i32) -> SearchDepth {
    SearchDepth { plies: empties, selectivity: Selectivity::keeping(params::rough_confidence() as u8) }
}

/// Divides the planned `iterations` into those that only fill the TT, since they tell no more than is `known`, and the rest.
pub(super) fn beyond(known: SearchDepth, iterations: Vec<SearchDepth>, empties: i32) -> [Vec<SearchDepth>; 2] {
    let (mut warm_up, rest): (Vec<SearchDepth>, _) = iterations.into_iter().partition(|&depth| depth <= known);
    // They are those that a solve with no limit starts with.
    let first_solve = SearchDepth { plies: empties, selectivity: Selectivity::MAX };
    warm_up.retain(|&depth| depth.plies <= empties - params::warm_up_gap() || depth == first_solve);
    [warm_up, rest]
}

/// The depths of the iterations for a position with this many empties. There is at least one.
pub(super) fn plan(limits: &Limits, empties: i32) -> Vec<SearchDepth> {
    let timed = limits.is_rationed();
    let wanted = limits.confidence.map(Selectivity::keeping);
    if let Some(depth) = limits.midgame_depth(empties) {
        let selectivity =
            wanted.unwrap_or(if depth <= UNPRUNED_DEPTH && !timed { Selectivity::NONE } else { Selectivity::MAX });
        return deepening(depth).map(|plies| SearchDepth { plies, selectivity }).collect();
    }

    let direct = !timed && (limits.depth.is_some() || matches!(limits.goal, Goal::Solve | Goal::Outcome));
    let warm_up = (empties - if direct { params::warm_up_gap() } else { SOLVE_GAP }).max(0);
    // The empties from which each level of selectivity gets a pass of its own.
    let least_empties = match direct {
        true => [params::pass_73_empties(), NEVER, params::pass_95_empties(), params::pass_98_empties(), NEVER],
        false => [16, 22, 19, 19, 28],
    };
    // Where the limits will end the search, the confidence is the least of any iteration. Elsewhere it is the last's.
    let (first, last) = match limits.goal {
        Goal::Analyse | Goal::Play if !direct => (wanted.unwrap_or(Selectivity::MAX), Selectivity::NONE),
        _ => (Selectivity::MAX, wanted.unwrap_or(Selectivity::NONE)),
    };
    let levels =
        (first.0..last.0).filter(|&level| empties >= least_empties[usize::from(level)]).map(Selectivity).chain([last]);
    let midgame = deepening(warm_up).map(|plies| SearchDepth { plies, selectivity: first });
    midgame.chain(levels.map(|selectivity| SearchDepth { plies: empties, selectivity })).collect()
}

/// The empties from which a player of this depth solves.
fn solved_in_play(depth: i32) -> i32 {
    if depth <= 10 { 2 * depth - depth / 5 } else { (depth / 2 + 13).max(depth) }
}

/// Depths up to `last`, two plies apart. Those between would cost more than they give, even to a search that is cut short.
fn deepening(last: i32) -> impl Iterator<Item = i32> {
    (1..=last).filter(move |depth| (last - depth) % 2 == 0)
}

/// Roughly the most TT entries that the last of these iterations can put to use. More would only cost time: each
/// page has to be cleared, and fewer stay in the CPU's cache.
pub(super) fn entries(last: SearchDepth, empties: i32, limits: &Limits, threads: usize) -> usize {
    let doublings = match last.selectivity {
        _ if last.plies >= empties => empties - 6,
        Selectivity::NONE => 2 * last.plies - 2,
        // The most selective search grows by half with each ply, and each other level by more than the one before.
        Selectivity(level) => 7 + last.plies * (3 + i32::from(level)) / 5,
    };
    let by_depth = 1usize.checked_shl(doublings.max(8) as u32 + u32::from(limits.multipv > 1));
    // A clock counts with all that the game may yet add to it, so that the table need not grow again.
    let rest_of_game =
        |it: Clock| it.remaining.saturating_add(it.increment.max(it.overtime).saturating_mul(empties as u32));
    let time = limits.time.into_iter().chain(limits.clock.map(rest_of_game)).min();
    let by_time = time.map(|time| (time.as_secs_f64() * ENTRIES_A_SECOND * threads as f64) as usize);
    let by_nodes = limits.nodes.map(|nodes| nodes as usize);
    [by_depth, by_time, by_nodes].into_iter().flatten().min().map_or(usize::MAX, |entries| entries.max(256))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_clock_keeps_to_a_small_part_of_the_table() {
        let solve = SearchDepth { plies: 50, selectivity: Selectivity::NONE };
        let entries = |seconds, increment, threads| {
            let clock = Clock::new(Duration::from_secs(seconds), Duration::from_secs(increment));
            entries(solve, 50, &Limits { clock: Some(clock), ..Limits::default() }, threads)
        };
        assert!((100_000..1_000_000).contains(&entries(1, 0, 1)));
        assert!(entries(1, 0, 16).min(entries(1, 1, 1)).min(entries(60, 0, 1)) > 4_000_000);
    }
}
