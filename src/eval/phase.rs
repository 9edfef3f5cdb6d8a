//! How a weight changes as the game goes on.
//!
//! A row holds [`FACTORS`] numbers, and its weight in one phase is a fixed blend of them. So every training position
//! teaches many phases, and the file is small. The first factors change sign with the colours; the rest do not, and
//! hold what it is worth to have the move.

pub(crate) const FACTORS: usize = 16;
/// The blend that takes a factor whole.
pub(crate) const WHOLE: i32 = 64;
/// Factors are stored in steps of one disc over this.
pub(crate) const STEPS_PER_DISC: i32 = 512;

/// Empty squares at which one signed factor counts whole, fading to nothing at its neighbours.
const SIGNED_KNOTS: [i32; 7] = [2, 9, 16, 23, 31, 40, 52];
const UNSIGNED_KNOTS: [i32; 4] = [2, 12, 25, 45];
/// The factors that change sign: one for every phase, one for parity, and the knots.
pub(crate) const SIGNED_FACTORS: usize = 2 + SIGNED_KNOTS.len();
/// Whose turn it will be at the end matters less and less up to this many empty squares.
const PARITY_FADES: i32 = 28;

/// The phase of a position. It spans two counts of empty squares, both odd or both even, to save cache.
#[inline(always)]
pub(crate) fn phase(empties: usize) -> usize {
    (empties.min(63) >> 2 << 1) | empties & 1
}

pub(crate) const PHASES: usize = 32;

/// The share of each factor in a phase, out of [`WHOLE`], for a slot of this sign.
pub(crate) fn blend(phase: usize, sign: i32) -> [i16; FACTORS] {
    let empties = (phase / 2 * 4 + phase % 2 + 1) as i32;
    let parity = if phase % 2 == 1 { WHOLE / 2 } else { -WHOLE / 2 };
    let late_parity = parity * (PARITY_FADES - empties).max(0) / PARITY_FADES;
    let signed = [WHOLE, late_parity].into_iter().chain(between(SIGNED_KNOTS, empties));
    let unsigned = [WHOLE, parity, late_parity].into_iter().chain(between(UNSIGNED_KNOTS, empties));
    let mut shares = signed.map(|share| share * sign).chain(unsigned);
    std::array::from_fn(|_| shares.next().unwrap_or(0) as i16)
}

/// Shares that interpolate between the two knots around `empties`.
fn between<const N: usize>(knots: [i32; N], empties: i32) -> [i32; N] {
    let empties = empties.clamp(knots[0], knots[N - 1]);
    let below = knots[1..].iter().position(|&knot| empties <= knot).unwrap_or(0);
    let mut shares = [0; N];
    shares[below + 1] = WHOLE * (empties - knots[below]) / (knots[below + 1] - knots[below]);
    shares[below] = WHOLE - shares[below + 1];
    shares
}
