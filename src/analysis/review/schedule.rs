//! Which positions of a game are searched, and in what order.

use super::backup::{Step, Worth, back_up};
use super::effort::{Budget, CONFIRMED_TO_THE_END, Effort};
use crate::analysis::coach::MISTAKE;
use crate::board::Score;
use crate::engine::Engine;
use crate::search::{Goal, Line, Stop};

/// Searches `steps` but for the first `dealt`, and returns their worths, or `None` if it was stopped. `progress` gets the
/// searches done, and the number now expected in all.
pub(super) fn search(
    engine: &mut Engine,
    steps: &mut [Step],
    dealt: usize,
    effort: &Effort,
    stop: &Stop,
    mut progress: impl FnMut(usize, usize),
) -> Option<Vec<Worth>> {
    let mut budget = Budget::new(effort, steps[dealt..].iter().map(|step| step.position.board()));
    let mut done = 0;
    // From the end, so that the table holds what followed.
    let mut pending: Vec<(usize, u32)> = (dealt..steps.len()).map(|index| (index, 0)).collect();
    loop {
        while let Some((index, round)) = pending.pop() {
            look(engine, &mut steps[index], &mut budget, round, stop);
            if stop.is_raised() {
                return None;
            }
            done += 1;
            progress(done, (done + pending.len() + 1).max(2 * steps.len()));
        }
        let worths = back_up(steps);
        let Some((index, round)) = next_doubt(steps, &worths, &budget) else { return Some(worths) };
        pending.extend([index, index + 1].into_iter().filter(|&it| steps[it].searched() < round).map(|it| (it, round)));
    }
}

fn look(engine: &mut Engine, step: &mut Step, budget: &mut Budget, round: u32, stop: &Stop) {
    let limits = budget.limits(step.position.board(), round);
    // A solve that is sure to finish needs no second line: if the played move is best, it lost nothing.
    let is_sure = limits.goal == Goal::Solve && !limits.is_bounded() && limits.confidence.is_none();
    let limits = limits.with_multipv(if is_sure || step.played.is_none() { 1 } else { 2 });
    let report = engine.search_with(step.position.board(), &limits, stop, |_| {});
    log::debug!("round {round}, {} empties: {} nodes", step.position.board().empties().len(), report.nodes);
    budget.nodes += report.nodes;
    // Near the end, a pruned search that gets there knows more than a warier one that does not.
    let is_late = step.position.board().empties().len() <= CONFIRMED_TO_THE_END as usize;
    let reach = |line: &Line| (line.is_exact(), if is_late { 0 } else { line.confidence }, line.depth, line.confidence);
    if step.lines.first().is_none_or(|old| reach(report.best()) >= reach(old)) {
        step.lines = report.lines().to_vec();
    }
    step.round = round;
}

/// The move that most needs a deeper search, and the round to give it.
fn next_doubt(steps: &[Step], worths: &[Worth], budget: &Budget) -> Option<(usize, u32)> {
    let next_round = |index: usize| steps[index].searched().min(steps[index + 1].searched()).checked_add(1);
    // The latest first, since what it turns out to be worth changes the losses before it.
    let open = (0..steps.len() - 1).rev().filter(|&index| !worths[index].exact && !steps[index].lines.is_empty());
    let open = open.filter_map(|index| Some((index, next_round(index)?)));
    let open: Vec<(usize, u32)> = open.collect();
    let is_suspect = |index: usize| worths[index].suspected() >= MISTAKE || worths[index].changes_the_lead();
    if let Some(&unconfirmed) = open.iter().find(|&&(index, round)| round == 1 && is_suspect(index)) {
        return Some(unconfirmed);
    }
    let (last_change, deciding) = (worths.iter().rposition(Worth::changes_the_lead), decisive(steps, worths));
    let decides = |index: usize| [last_change, deciding].contains(&Some(index));
    // The rounds by which a move is kept ahead of an ordinary mistake. A close one may be a later change of the lead.
    let head_start = |index: usize| match &worths[index] {
        _ if decides(index) => Some(2),
        worth if worth.changes_the_lead() || worth.is_close() && Some(index) > last_change => Some(1),
        _ => is_suspect(index).then_some(0),
    };
    let affordable = open.into_iter().filter(|&(index, round)| budget.affords(round, decides(index)));
    let ranked = affordable.filter_map(|(index, round)| Some((i64::from(round) - head_start(index)?, (index, round))));
    ranked.min_by_key(|&(rank, _)| rank).map(|(_, doubt)| doubt)
}

/// The step of the mistake that changed who was winning for the last time. When the lead changed hands by less than a
/// mistake, or was slight from the start, it is the loser's next mistake, unless that is proven to have changed nothing.
pub(super) fn decisive(steps: &[Step], worths: &[Worth]) -> Option<usize> {
    let standing = |score: Score| score.cmp(&Score::ZERO);
    let black = |index: usize| steps[index].position.side_to_move().signed(worths[index].best_score);
    let last = black(steps.len() - 1);
    let change = (0..steps.len()).rposition(|index| standing(black(index)) != standing(last));
    let since = change.or_else(|| (-MISTAKE < black(0) && black(0) < MISTAKE).then_some(0))?;
    let first = (since..steps.len()).find(|&index| {
        let is_mistake = worths[index].best_score - worths[index].score >= MISTAKE;
        is_mistake && steps[index].position.side_to_move().signed(last) <= Score::ZERO
    })?;
    let Worth { score, best_score, exact, .. } = worths[first];
    (!exact || standing(score) != standing(best_score)).then_some(first)
}
