//! Guesses how large a proof will be, by sketching its first plies.
//!
//! In most of a solve several moves would beat the bound, and their proofs differ in size. A proof answers every reply
//! with one move, so its size is a sum over the replies of a minimum over the answers. Where the sketch ends, the size
//! follows from the lead over the bound and from the mobility that the opponent has left.
//!
//! An *effort* is the logarithm of a size, scaled so that one step of score more lead is one step less effort. `None`
//! means a stop.

use crate::board::isa::Isa;
use crate::board::{Bitboard, Board};
use crate::search::endgame::last::odd_quadrants;
use crate::search::movelist::{Child, MoveList};
use crate::search::params;
use crate::search::thread::ThreadData;

/// The most moves whose proofs are compared.
pub(super) const MOST_RIVALS: usize = 3;
/// More than any effort.
const ENDLESS: i32 = 1 << 20;
/// Each ply multiplies a sketch's cost by about three, and past this many it tells no more.
const MOST_PLIES: i32 = 8;

/// The bits of an `f32` are nearly its logarithm, and the same on every CPU.
const ONE: i32 = 1f32.to_bits() as i32;

#[inline(always)]
fn size(effort: i32) -> f32 {
    let most = 100 * params::proof_doubling();
    f32::from_bits((ONE + effort.clamp(-most, most) * ((1 << 23) / params::proof_doubling())) as u32)
}

#[inline(always)]
fn effort(size: f32) -> i32 {
    (size.to_bits() as i32 - ONE) / ((1 << 23) / params::proof_doubling())
}

/// The effort that a lead over the bound saves.
#[inline(always)]
fn comfort(lead: i32) -> i32 {
    lead - (lead - params::proof_ample_lead()).max(0) * params::proof_surplus_discount() / 128
}

/// The effort that the opponent's mobility adds.
#[inline(always)]
fn mobility(child: Board, replies: u64) -> i32 {
    replies.count_ones() as i32 * params::proof_reply()
        + (replies & Bitboard::CORNERS.0).count_ones() as i32 * params::proof_corner_reply()
        + child.frontier().count_ones() as i32 * params::proof_frontier()
}

/// The mobility that a move leaves, less what it gains by being in one of the `odd` quadrants.
#[inline(always)]
fn burden(child: Board, replies: u64, square: usize, odd: u64) -> i32 {
    mobility(child, replies) - (odd >> (square & 63) & 1) as i32 * params::proof_odd_quadrant()
}

/// Moves to the front the rival that should take least to show that its position's score exceeds `alpha`.
///
/// Sketches grow two plies at a time up to `plies`, and rivals that fall behind drop out.
#[inline(always)]
pub(super) fn choose<I: Isa>(
    isa: I,
    thread: &mut ThreadData,
    rivals: &mut [Child],
    alpha: i32,
    plies: i32,
) -> Option<()> {
    let (plies, top, mut left) = (plies.min(MOST_PLIES), rivals[0].order_score, rivals.len());
    let mut efforts = [0; MOST_RIVALS];
    for round in (plies % 2..=plies).step_by(2) {
        let (mut least, slack) = (ENDLESS, if round < plies { params::proof_slack() } else { 0 });
        for index in 0..left {
            let Child { board, moves, order_score, .. } = rivals[index];
            let doubt = (top - order_score) * params::proof_prior() / 128;
            efforts[index] = doubt + defence(isa, thread, (board, moves), alpha, round, least + slack - doubt)?;
            least = least.min(efforts[index]);
            for place in (1..=index).rev() {
                if efforts[place] < efforts[place - 1] {
                    efforts.swap(place, place - 1);
                    rivals.swap(place, place - 1);
                }
            }
        }
        left = efforts[..left].partition_point(|&effort| effort <= least + slack);
        if left == 1 {
            break;
        }
    }
    Some(())
}

/// The size of a proof that the score `is_above` alpha, or that it is not, from a sketch of an even number of plies.
#[inline(always)]
pub(in crate::search) fn sketch<I: Isa>(
    isa: I,
    thread: &mut ThreadData,
    board: Board,
    alpha: i32,
    is_above: bool,
    plies: i32,
) -> Option<f32> {
    let node = (board, isa.moves(board));
    Some(size(match is_above {
        true => attack(isa, thread, node, alpha, plies)?,
        false => defence(isa, thread, node, -alpha, plies, ENDLESS)?,
    }))
}

/// The effort of answering all the opponent's `replies`, or some effort above `limit`. `alpha` is the prover's.
#[inline(always)]
fn defence<I: Isa>(
    isa: I,
    thread: &mut ThreadData,
    (board, replies): (Board, u64),
    alpha: i32,
    plies: i32,
    limit: i32,
) -> Option<i32> {
    isa.outlined(
        #[inline(always)]
        move || {
            let (mut sum, mut left) = (0.0, Bitboard(replies));
            while sum <= size(limit + 1)
                && let Some(square) = left.next()
            {
                let (flips, moves) = isa.flips_and_replies(board, square.index());
                sum += size(attack(isa, thread, (board.after(square.index(), flips), moves), alpha, plies)?);
            }
            if replies != 0 {
                return Some(effort(sum));
            }
            let again = (board.swapped(), isa.moves(board.swapped()));
            Some(attack(isa, thread, again, alpha, plies)? + params::proof_pass())
        },
    )
}

/// The effort after the prover's best move. With no `plies` left the moves are only counted, and with one evaluated.
#[inline(always)]
fn attack<I: Isa>(
    isa: I,
    thread: &mut ThreadData,
    (board, moves): (Board, u64),
    alpha: i32,
    plies: i32,
) -> Option<i32> {
    thread.enter()?;
    let (lead, odd) = (thread.static_eval(isa, board) - alpha, odd_quadrants(board.empties().0));
    if moves == 0 {
        let (board, replies) = (board.swapped(), isa.moves(board.swapped()));
        let effort = match plies < 2 || replies == 0 {
            true => mobility(board, replies) - comfort(lead),
            false => defence(isa, thread, (board, replies), alpha, plies - 2, ENDLESS)?,
        };
        return Some(effort + params::proof_pass());
    }
    let mut least = ENDLESS;
    if plies == 0 {
        for square in Bitboard(moves) {
            let (flips, replies) = isa.flips_and_replies(board, square.index());
            least = least.min(burden(board.after(square.index(), flips), replies, square.index(), odd));
        }
        return Some(least - comfort(lead));
    }

    // As in the picker, a move is evaluated only when it comes to the front.
    let (mut list, hope) = (MoveList::of(board), comfort(lead + params::proof_hope()));
    for square in Bitboard(moves) {
        let (square, (flips, replies)) = (square.index(), isa.flips_and_replies(board, square.index()));
        list.push(square, flips, replies, hope - burden(board.after(square, flips), replies, square, odd));
    }
    let (mut evaluated, mut first) = (0u64, None);
    while let Some(Child { board, moves, square, order_score }) = list.next() {
        if first.is_some_and(|first| order_score < first - params::proof_beam()) {
            break;
        }
        if evaluated >> square & 1 == 0 {
            (evaluated, thread.nodes) = (evaluated | 1 << square, thread.nodes + 1);
            let change = (-thread.static_eval(isa, board) - alpha - lead) * params::proof_trust() / 128;
            list.put_back(comfort(lead + change) - burden(board, moves, square.into(), odd));
            continue;
        }
        if plies == 1 {
            return Some(-order_score);
        }
        least = least.min(defence(isa, thread, (board, moves), alpha, plies - 2, least)?);
        if first.replace(order_score).is_some() {
            break;
        }
    }
    Some(least)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_equal_proofs_take_one_doubling_more_effort_than_one() {
        for one in (-30_000..30_000).step_by(97) {
            assert_eq!(effort(size(one)), one);
            assert!((effort(size(one) + size(one)) - one - params::proof_doubling()).abs() <= 1, "{one}");
        }
        assert!(size(-ENDLESS) > 0.0 && (64.0 * size(ENDLESS)).is_finite());
    }
}
