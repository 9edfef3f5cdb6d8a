//! The network, in integers.
//!
//! Each term picks a row of [`WIDTH`] small numbers. The rows that touch one corner are added up and cut off at zero,
//! so patterns can combine where they meet. The four corners and the remaining rows add up to the board's *features*,
//! which are the same for all its images. A head for the number of empty squares scores those,
//! and tells how uncertain that score is.

use bytemuck::{Pod, Zeroable, cast};
use seq_macro::seq;

use super::evaluation::Uncertainty;
use super::layout::SLOTS;
use super::stage::Stage;
use super::terms::{AT_CORNER, Terms};
use crate::board::isa::Isa;

pub(crate) const HALF: usize = 16;
pub(crate) const WIDTH: usize = 2 * HALF;
/// Units in a head's hidden layer.
pub(crate) const HIDDEN: usize = 16;
pub(crate) const HEADS: usize = 16;
pub(super) const HEAD_BYTES: usize = size_of::<[Head; HEADS]>();
/// Bits after the binary point of a hidden weight.
pub(crate) const HIDDEN_BITS: u32 = 12;
/// Bits that a head's sums have beyond those of its outputs.
pub(crate) const SCORE_BITS: u32 = 11;

pub(crate) type Row = [[i8; HALF]; 2];
type Lanes = [i16; HALF];
pub(crate) type Features = [Lanes; 2];

/// Every slot's row, with the halves in the two bytes of each lane.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub(super) struct Slots(pub(super) [Lanes; SLOTS]);

/// Makes the low byte unsigned, so that a shift recovers the high one.
const BIAS: i16 = 128;

pub(super) fn pack(low: &[i8; HALF], high: &[i8; HALF]) -> Lanes {
    std::array::from_fn(|lane| i16::from(high[lane]) << 8 | (i16::from(low[lane]) + BIAS))
}

/// A head serves eight counts of empty squares, odd or even.
#[inline(always)]
pub(crate) fn head_for(empties: usize) -> usize {
    empties.min(63) / 8 * 2 + empties % 2
}

#[inline(always)]
fn zip<T: Copy, const N: usize>(mut left: [T; N], right: [T; N], join: impl Fn(T, T) -> T) -> [T; N] {
    for lane in 0..N {
        left[lane] = join(left[lane], right[lane]);
    }
    left
}

/// A sum of packed rows. Adding whole lanes and their high bytes costs less than widening both halves.
#[derive(Clone, Copy)]
struct Sum {
    whole: Lanes,
    high: Lanes,
    rows: i16,
}

impl Sum {
    #[inline(always)]
    fn of(row: Lanes) -> Self {
        Self { whole: row, high: zip(row, row, |lane, _| lane >> 8), rows: 1 }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let whole = zip(self.whole, other.whole, i16::wrapping_add);
        Self { whole, high: zip(self.high, other.high, i16::wrapping_add), rows: self.rows + other.rows }
    }

    #[inline(always)]
    fn unpacked(self) -> Features {
        let low = |whole: i16, high: i16| whole.wrapping_sub(high << 8).wrapping_sub(self.rows * BIAS);
        [zip(self.whole, self.high, low), self.high]
    }
}

#[inline(always)]
pub(super) fn features(stage: Stage, slots: &Slots, terms: &Terms) -> Features {
    // Written out, so that each slot's place is a constant.
    macro_rules! sums {
        ($($first:literal $($member:literal)*),*) => {
            [$(Sum::of(slots.0[terms.slot($first)])$(.plus(Sum::of(slots.0[terms.slot($member)])))*),*]
        };
    }
    let mut groups = sums!(
        0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17,
        18 19 20 21 22, 23 24 25 26 27, 28 29 30 31 32, 33 34 35 36 37,
        38 39 40 41, 42 43 44 45, 46 47 48 49, 50 51 52 53,
        54 55 56, 57 58 59
    );
    if stage.has_all_terms() {
        let more = sums!(60 61 62, 63 64 65, 66 67 68, 69 70 71, 72, 73, 74, 75);
        let [_, at_corners @ ..] = &mut groups;
        seq!(GROUP in 0..8 {
            at_corners[GROUP] = at_corners[GROUP].plus(more[GROUP]);
        });
    }
    let mut features = groups[0].unpacked();
    let add = |sum: i16, lane: i16| sum.wrapping_add(lane.max(0));
    seq!(CORNER in 0..4 {
        let [own, row, column, diagonal] = AT_CORNER[CORNER];
        let corner = groups[own].plus(groups[row]).plus(groups[column]).plus(groups[diagonal]).unpacked();
        features = [zip(features[0], corner[0], add), zip(features[1], corner[1], add)];
    });
    features
}

/// Weights for the features as they are, and for them cut off at zero.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Direct {
    pub(crate) plain: Features,
    pub(crate) rectified: Features,
}

impl Direct {
    #[inline(always)]
    fn sums<I: Isa>(&self, isa: I, features: &Features) -> Sums {
        let mut sums = [0; 8];
        for (half, &lanes) in features.iter().enumerate() {
            sums = add(sums, isa.paired_products(lanes, self.plain[half]));
            sums = add(sums, isa.paired_products(zip(lanes, [0; HALF], i16::max), self.rectified[half]));
        }
        sums
    }
}

type Sums = [i32; 8];

#[inline(always)]
fn add(left: Sums, right: Sums) -> Sums {
    zip(left, right, i32::wrapping_add)
}

#[inline(always)]
fn output(sums: Sums) -> i32 {
    sums.into_iter().fold(1 << (SCORE_BITS - 1), i32::wrapping_add) >> SCORE_BITS
}

/// Scores features, both directly and through a hidden layer.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Head {
    /// By pair of features, then by unit, then within the pair.
    pub(crate) hidden: [[[i16; 2]; HIDDEN]; HALF],
    pub(crate) direct: Direct,
    pub(crate) thresholds: [i32; HIDDEN],
    pub(crate) outputs: [i32; HIDDEN],
    pub(crate) uncertainty: Direct,
}

/// The bytes of [`HEADS`] heads from before they told their uncertainty, with zeros to fill each up to this `size`.
pub(crate) fn with_blank_uncertainty(heads: &[u8], size: usize) -> Vec<u8> {
    let padded = |head: &[u8]| [head, &vec![0; size - head.len()]].concat();
    heads.chunks(heads.len() / HEADS).flat_map(padded).collect()
}

impl Head {
    /// In steps of [`Score`](crate::board::Score).
    #[inline(always)]
    pub(super) fn score<I: Isa>(&self, isa: I, features: &Features) -> i32 {
        let mut units: [Sums; 2] = cast(self.thresholds);
        // From memory a pair is broadcast as it is loaded, with no shuffle.
        let pairs: [u32; HALF] = cast(*features);
        for (&pair, &weights) in std::hint::black_box(&pairs).iter().zip(&self.hidden) {
            let (pair, weights): (Lanes, [Lanes; 2]) = (cast([pair; 8]), cast(weights));
            units = [
                add(units[0], isa.paired_products(pair, weights[0])),
                add(units[1], isa.paired_products(pair, weights[1])),
            ];
        }
        let (mut sums, outputs): (Sums, [Sums; 2]) = (self.direct.sums(isa, features), cast(self.outputs));
        for half in 0..2 {
            sums = add(
                sums,
                zip(units[half], outputs[half], |unit, output| (unit.max(0) >> HIDDEN_BITS).wrapping_mul(output)),
            );
        }
        output(sums)
    }

    #[inline(always)]
    pub(super) fn uncertainty<I: Isa>(&self, isa: I, features: &Features) -> Uncertainty {
        Uncertainty::new(output(self.uncertainty.sums(isa, features)))
    }
}
